//! The one interface that every puzzle implements, and the outcome of solving one.
//!
//! Only [`Puzzle`] can be named outside the crate. Its parts stay private so that they can change.

use std::fmt::{Debug, Display};
use std::io::{self, Write};

use serde::de::DeserializeOwned;

use crate::budget::Budget;
use crate::error::Result;
use crate::frame::{Frame, Panel, Tile, Window};
use crate::grid::Size;
use crate::text::tokens::{Fault, Tokens};
use crate::words::Noun;

/// A puzzle that has been read and is valid: [`Toggle`](crate::toggle::Toggle),
/// [`Chips`](crate::chips::Chips) or [`Paint`](crate::paint::Paint).
///
/// Each has a type `Move` and a type `Proof` of impossibility, and displays as its text form. The
/// trait is sealed.
pub trait Puzzle: Rules + Solvers + Notation + Drawing + Display + Clone + Debug {
    /// How the puzzle was read, such as "5x5 board, plus rule, 2 states, goal 0".
    fn describe(&self) -> String;
}

/// What a move does and what a proof shows. Checking relies on these and on no solver.
pub trait Rules: Sized {
    type Move: Copy + Debug + PartialEq;
    /// Many moves, stored as tightly as the puzzle allows.
    type Plan: Clone + Debug;
    type Proof: Clone + Debug;
    type State: Clone;

    /// What a move is called.
    const MOVE: Noun;

    /// The most moves that an answer may have, or `None` where only the fewest will do.
    fn move_limit(&self) -> Option<u64>;

    fn start(&self) -> Self::State;

    /// Makes a move, or says why it is illegal and leaves the state alone.
    fn play(&self, state: &mut Self::State, step: Self::Move) -> Result<(), String>;

    /// How many moves this one counts as.
    fn cost(_step: Self::Move) -> u64 {
        1
    }

    /// The cells that differ from the goal, in reading order.
    fn wrong_cells(&self, state: &Self::State) -> impl Iterator<Item = usize>;

    /// What a wrong cell holds, and what was wanted.
    fn describe_wrong(&self, state: &Self::State, cell: usize) -> String;

    /// Every legal move that a shortest plan could need.
    fn options(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// Appends bytes that are equal for two states exactly when the boards are.
    fn fingerprint(&self, state: &Self::State, bytes: &mut Vec<u8>);

    fn plan(&self, moves: Vec<Self::Move>) -> Self::Plan;

    fn moves(plan: &Self::Plan) -> impl Iterator<Item = Self::Move>;

    fn count(plan: &Self::Plan) -> u64;

    /// Says why a proof of impossibility does not hold, if it does not.
    fn verify(&self, proof: &Self::Proof) -> Result<(), String>;
}

/// A puzzle's own algorithms.
pub trait Solvers: Rules {
    fn classic(&self) -> Result<Outcome<Self>>;

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>>;

    /// The best way on from the middle of a game, if there is one.
    fn best_from(&self, state: &Self::State, budget: &Budget) -> Result<Option<Solution<Self>>>;
}

/// Moves and proofs as text and as JSON.
pub trait Notation: Rules {
    type JsonMove: DeserializeOwned;

    /// The most bytes that the moves of a sensible answer take as text.
    fn longest_answer(&self) -> u64;

    /// Appends a move's lines.
    fn write_move(&self, step: Self::Move, text: &mut Vec<u8>);

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Self::Move, Fault>;

    fn write_json_move(&self, step: Self::Move, json: &mut Vec<u8>);

    fn read_json_move(&self, json: Self::JsonMove) -> Result<Self::Move, String>;

    /// A move in words, such as "paint row 2 with P".
    fn describe_move(&self, step: Self::Move) -> String;

    fn write_proof(&self, proof: &Self::Proof, output: &mut dyn Write) -> io::Result<()>;

    fn read_proof(&self, json: &str) -> Result<Self::Proof, String>;

    /// A sentence that lets a person check the proof.
    fn describe_proof(&self, proof: &Self::Proof) -> String;
}

/// How a puzzle looks, and how its method is taught.
pub trait Drawing: Rules {
    /// The most rows and columns that are drawn at once.
    const WINDOW: Size;

    fn board(&self) -> Size;

    fn tile(&self, state: &Self::State, cell: usize) -> Tile;

    /// The cells that a move is made on. The first ones decide where a window lies.
    fn acted_on(&self, step: Self::Move) -> Vec<usize>;

    /// What stands beside the board: a target, or a wiring with the button of `step` marked.
    fn asides(&self, window: &Window, step: Option<Self::Move>) -> Vec<Panel>;

    fn draw_proof(&self, proof: &Self::Proof) -> Vec<Panel>;

    /// Frames that explain why a solution is what it is. `is_classic` says which method made it.
    fn lesson(&self, solution: &Solution<Self>, is_classic: bool) -> Vec<Frame>;
}

/// A plan, or a proof that there is none.
#[derive(Clone, Debug)]
pub enum Outcome<P: Rules> {
    /// The puzzle has this solution.
    Solved(Solution<P>),
    /// The puzzle has no solution, for this reason.
    Impossible(P::Proof),
}

impl<P: Rules> Outcome<P> {
    /// The solution, unless the puzzle is impossible.
    pub fn solution(&self) -> Option<&Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) => None,
        }
    }

    pub(crate) fn into_solution(self) -> Option<Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible(_) => None,
        }
    }
}

impl<P: Puzzle> Outcome<P> {
    /// One line for a person: "7 strokes, the fewest possible", or why the puzzle is impossible.
    pub fn summary(&self, puzzle: &P) -> String {
        match self {
            Self::Solved(solution) => solution.summary(),
            Self::Impossible(proof) => format!("impossible: {}", puzzle.describe_proof(proof)),
        }
    }
}

/// A plan that solves a puzzle, and how far from the shortest it can be.
#[derive(Clone, Debug)]
pub struct Solution<P: Rules> {
    pub(crate) plan: P::Plan,
    count: u64,
    lower_bound: u64,
}

impl<P: Rules> Solution<P> {
    pub(crate) fn new(plan: P::Plan, lower_bound: u64) -> Self {
        let count = P::count(&plan);
        debug_assert!(lower_bound <= count, "a bound of {lower_bound} on a plan of {count}");
        Self { plan, count, lower_bound }
    }

    /// The moves, in the order in which they are made.
    pub fn moves(&self) -> impl Iterator<Item = P::Move> {
        P::moves(&self.plan)
    }

    /// The number of moves. A button that is pressed twice counts twice.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// No plan has fewer moves than this.
    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the plan is proved to be a shortest one.
    pub fn is_optimal(&self) -> bool {
        self.count == self.lower_bound
    }

    pub(crate) fn summary(&self) -> String {
        let moves = P::MOVE.counted(self.count);
        if self.is_optimal() {
            format!("{moves}, the fewest possible")
        } else {
            format!("{moves}, not proved the fewest: at least {}", self.lower_bound)
        }
    }
}
