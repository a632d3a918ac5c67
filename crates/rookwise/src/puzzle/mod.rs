//! The one interface that every puzzle implements, and the outcome of solving one.
//!
//! Only [`Puzzle`] can be named outside the crate. Its supertraits are hidden, and change freely.

mod outcome;
mod script;
mod teaching;

use std::fmt::{Debug, Display};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

pub use self::outcome::{Outcome, Solution};
pub use self::script::{Script, Step, board};
pub use self::teaching::Teaching;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::frame::{Panel, Tile, Window};
use crate::grid::Size;
use crate::random::Random;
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

    /// As [`Self::best`], for one of many puzzles that were made from one another and may share a cache.
    fn best_prepared(&self, budget: &Budget) -> Result<Outcome<Self>> {
        self.best(budget)
    }

    /// The puzzle with an empty cache.
    fn unprepared(&self) -> Self
    where
        Self: Clone,
    {
        self.clone()
    }

    /// Refuses a puzzle that is too large for every method, without building anything.
    fn check_size(&self) -> Result<()> {
        Ok(())
    }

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
pub trait Levels: Solvers {
    /// A random level that can be solved.
    fn random(&self, seed: u64) -> Result<Self>;

    /// A level whose fewest moves are proved to be `moves`. The end of the budget may make the attempt fail, but never
    /// leads to another level.
    fn level(&self, moves: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>>;

    /// The puzzle with one light, cell or chip changed, which may make it impossible.
    fn altered(&self, random: &mut Random) -> Self;

    /// Whether it is proved that every puzzle like this one can be solved.
    fn is_always_solvable(&self) -> bool;

    /// A number that is the same for two levels if a symmetry turns one into the other, and seldom otherwise.
    fn signature(&self) -> u64;

    /// Refuses a puzzle for which [`Self::is_unique`] would fail, before any level is made.
    fn check_unique(&self) -> Result<()> {
        Ok(())
    }

    /// Whether there is exactly one shortest solution, or `None` if the budget ends before that is known.
    fn is_unique(&self, _budget: &Budget) -> Result<Option<bool>> {
        Err(Error::Request("only toggle puzzles can be made with one shortest solution".into()))
    }
}

#[doc(hidden)]
pub enum Attempt<P: Rules> {
    Found(P, Solution<P>),
    NoneAbove(u64),
    NotFound,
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
