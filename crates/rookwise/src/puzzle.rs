//! The one interface that every puzzle implements, and the outcome of solving one.
//!
//! Only [`Puzzle`] can be named outside the crate. Its supertraits are hidden, and change freely.

use std::fmt::{Debug, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::frame::{Panel, Tile, Window};
use crate::grid::Size;
use crate::lesson::Script;
use crate::text::json::{Fields, Node};
use crate::text::tokens::{Fault, Tokens};
use crate::words::Noun;

/// A puzzle that has been read and is valid: [`Toggle`](crate::toggle::Toggle),
/// [`Chips`](crate::chips::Chips) or [`Paint`](crate::paint::Paint).
///
/// Each has a type `Move` and a type `Proof` of impossibility. It displays as its text form, and serializes
/// as [data](crate::spec). The trait is sealed.
///
/// A `P: Puzzle` bound also lets other methods be called, which are not documented. They serve the library
/// and are not for callers: use [`solve`](crate::solve()), [`check`](crate::check()) and
/// [`Game`](crate::story::Game).
pub trait Puzzle:
    Rules + Solvers + Notation + Drawing + Teaching + Description + Levels + Display + Clone + Debug
{
    /// How the puzzle was read, such as "5x5 board, plus rule, 2 states, goal 0".
    fn describe(&self) -> String;
}

/// What a move does and what a proof shows. Checking relies on these and on no solver.
#[doc(hidden)]
pub trait Rules: Sized {
    type Move: Copy + Debug + PartialEq + Serialize + DeserializeOwned;
    /// Many moves, stored as tightly as the puzzle allows.
    type Plan: Clone + Debug;
    type Proof: Clone + Debug + Serialize + DeserializeOwned;
    type State: Clone;

    /// What a move is called.
    const MOVE: Noun;

    /// Whether breadth-first search finds the last move first. [`Rules::extend`] then puts a move before the others.
    const SEARCHES_BACKWARDS: bool = false;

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

    /// Every legal move that breadth-first search must try to find a shortest plan.
    fn options(&self, state: &Self::State) -> impl Iterator<Item = Self::Move>;

    /// Adds one of the options to a position of that search.
    fn extend(&self, state: &mut Self::State, step: Self::Move) {
        self.play(state, step).expect("options are legal");
    }

    /// Appends bytes that are equal for two states exactly when the boards are.
    fn fingerprint(&self, state: &Self::State, bytes: &mut Vec<u8>);

    fn plan(&self, moves: Vec<Self::Move>) -> Self::Plan;

    /// The plan of moves that were stored without their puzzle, if any puzzle could have it.
    fn stored_plan(moves: Vec<Self::Move>) -> Option<Self::Plan>;

    fn moves(plan: &Self::Plan) -> impl Iterator<Item = Self::Move>;

    fn count(plan: &Self::Plan) -> u64;

    /// Whether a proof says only that a complete search found nothing. Checking it means searching again.
    fn is_search(_proof: &Self::Proof) -> bool {
        false
    }

    /// Says why any other proof of impossibility does not hold, if it does not.
    fn verify(&self, proof: &Self::Proof) -> Result<(), String>;
}

/// A puzzle's own algorithms.
#[doc(hidden)]
pub trait Solvers: Rules {
    /// A construction without a search. It gives [`Outcome::Unknown`] where there is none.
    fn classic(&self) -> Result<Outcome<Self>>;

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>>;

    /// The best way on from the middle of a game, if there is one.
    fn best_from(&self, state: &Self::State, budget: &Budget) -> Result<Option<Solution<Self>>>;
}

/// Moves and proofs as text and as JSON.
#[doc(hidden)]
pub trait Notation: Rules {
    type JsonMove: Serialize + DeserializeOwned;

    /// The most bytes that the moves of a sensible answer take as text.
    fn longest_answer(&self) -> u64;

    /// Appends a move's lines.
    fn write_move(&self, step: Self::Move, text: &mut Vec<u8>);

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Self::Move, Fault>;

    /// The plan of an answer that is written in the shape of the puzzle, if this is one.
    fn read_grid(&self, _answer: &[u8]) -> Option<Self::Plan> {
        None
    }

    fn json_move(&self, step: Self::Move) -> Self::JsonMove;

    fn read_json_move(&self, json: Self::JsonMove) -> Result<Self::Move, String>;

    /// A move in words, such as "paint row 2 with P".
    fn describe_move(&self, step: Self::Move) -> String;

    fn json_proof(&self, proof: &Self::Proof) -> impl Serialize {
        proof
    }

    fn read_proof(&self, json: &str) -> Result<Self::Proof, String>;

    /// A sentence that lets a person check the proof.
    fn describe_proof(&self, proof: &Self::Proof) -> String;
}

/// A puzzle as data.
#[doc(hidden)]
pub trait Description: Rules + Serialize + DeserializeOwned {
    /// The values of the field `kind` that stand for this type.
    const KINDS: &'static [&'static str];

    /// A position, in the form that the puzzle's start or picture has.
    fn json_state(&self, state: &Self::State) -> Box<RawValue>;

    /// Builds the puzzle from the fields of one of those kinds.
    fn from_fields(kind: &str, fields: &Fields<'_>) -> Result<Self>;

    fn from_json(root: Node<'_>) -> Result<Self> {
        let (kind, fields) = root.puzzle(Self::KINDS)?;
        Self::from_fields(&kind, &fields).map_err(|error| fields.locate(error))
    }
}

/// New puzzles like this one.
#[doc(hidden)]
pub trait Levels: Sized {
    /// A level that can be solved. With `moves`, its fewest are proved to be that many.
    fn level(&self, moves: Option<u64>, seed: u64, budget: &Budget) -> Result<Attempt<Self>>;

    /// A number that is the same for two levels if a symmetry turns one into the other, and seldom otherwise.
    fn signature(&self) -> u64;

    /// Whether there is exactly one shortest solution, or `None` if the budget ends before that is known.
    fn is_unique(&self, _budget: &Budget) -> Result<Option<bool>> {
        Err(Error::Request("only toggle puzzles can be made with one shortest solution".into()))
    }
}

#[doc(hidden)]
pub enum Attempt<P> {
    /// A level, and its count of moves.
    Found(P, u64),
    NoneAbove(u64),
    NotFound,
}

impl<P: Rules> Attempt<P> {
    /// A level of whatever difficulty its outcome shows.
    pub(crate) fn rated(outcome: Outcome<P>, level: P) -> Self {
        outcome.solution().map_or(Self::NotFound, |solution| Self::Found(level, solution.count()))
    }
}

/// How a puzzle looks.
#[doc(hidden)]
pub trait Drawing: Rules {
    /// The most rows and columns that are drawn at once.
    const WINDOW: Size;

    fn board(&self) -> Size;

    /// The part of the board around some cells.
    fn window(&self, focus: &[usize], most: Size) -> Window {
        Window::new(self.board(), most, focus.iter().copied())
    }

    fn tile(&self, state: &Self::State, cell: usize) -> Tile;

    /// The cells that a move is made on. The first ones decide where a window lies.
    fn acted_on(&self, step: Self::Move) -> Vec<usize>;

    /// The one of those cells to which the move takes something, if it does.
    fn receiver(&self, _step: Self::Move) -> Option<usize> {
        None
    }

    /// What stands beside the board: a target, or a wiring with the button of `step` marked.
    fn asides(&self, window: &Window, step: Option<Self::Move>) -> Vec<Panel>;

    fn draw_proof(&self, proof: &Self::Proof) -> Vec<Panel>;
}

/// A puzzle and its methods in words, for lessons and worksheets.
#[doc(hidden)]
pub trait Teaching: Drawing {
    /// Whether every puzzle starts from an empty board, which a worksheet then leaves out.
    const STARTS_BLANK: bool = false;

    /// What a player calls the puzzle: "Lights Out, 5×5".
    fn name(&self) -> String;

    /// The goal as an order: "turn every light off".
    fn goal_in_words(&self) -> String;

    /// What a move does, in whole sentences.
    fn rules_in_words(&self) -> String;

    fn title(&self) -> String {
        format!("{}: {}", self.name(), self.goal_in_words())
    }

    /// The part of the rules that neither the words nor the asides give.
    fn rule_panel(&self) -> Option<Panel> {
        None
    }

    /// A legal first move that shows the rules well.
    fn example_move(&self) -> Option<Self::Move> {
        self.options(&self.start()).next()
    }

    /// The number of parts, such as lights or chips, that a person would have to keep track of.
    fn parts(&self) -> usize;

    /// The method in a few sentences, for a puzzle that is too large to follow.
    fn idea(&self) -> &'static str;

    /// Leads from the start to a solution that has moves. The moves of the steps cancel down to that solution.
    fn teach(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>);

    /// The same for a solution of the textbook construction.
    fn teach_classic(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>);

    /// Shows how to check a proof that is not a search.
    fn teach_proof(&self, script: &mut Script<'_, Self>, proof: &Self::Proof);

    /// An empty grid for the answer on a worksheet. Where there is none, the answer is written on lines.
    fn answer_grid(&self) -> Option<Panel> {
        None
    }

    /// A solution as a picture for the key of a worksheet. Where there is none, the key lists the moves.
    fn key_panel(&self, _solution: &Solution<Self>) -> Option<Panel> {
        None
    }

    /// A move in such a list: "row 2 A".
    fn brief_move(&self, step: Self::Move) -> String;
}

const UNDECIDED: &str = "the search reached its limit of time or memory with neither a plan nor a proof";

/// A plan, or a proof that there is none.
#[derive(Clone, Debug)]
pub enum Outcome<P: Rules> {
    /// The puzzle has this solution.
    Solved(Solution<P>),
    /// The puzzle has no solution, for this reason.
    Impossible(P::Proof),
    /// The time or the memory ran out with neither a plan nor a proof. Only a toggle puzzle with end stops, limits or
    /// very different dials can end so.
    Unknown {
        /// No plan has fewer moves than this.
        lower_bound: u64,
    },
}

impl<P: Rules> Outcome<P> {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// Turns [`Self::Unknown`] into an error, for a caller that would take a missing plan as impossible.
    pub(crate) fn decided(self) -> Result<Self> {
        match self {
            Self::Unknown { .. } => Err(Error::TooLarge(UNDECIDED.into())),
            outcome => Ok(outcome),
        }
    }

    pub(crate) fn into_solution(self) -> Option<Solution<P>> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

impl<P: Puzzle> Outcome<P> {
    /// One line for a person: "7 strokes, the fewest possible", or why the puzzle is impossible.
    pub fn summary(&self, puzzle: &P) -> String {
        match self {
            Self::Solved(solution) => solution.summary(),
            Self::Impossible(proof) => format!("impossible: {}", puzzle.describe_proof(proof)),
            Self::Unknown { lower_bound } => {
                format!("unknown: {UNDECIDED}; a plan would need at least {}", P::MOVE.counted(*lower_bound))
            }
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
