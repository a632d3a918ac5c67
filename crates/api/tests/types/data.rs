//! The shape of the JSON that the library writes as a stream, and so has no struct for. `main.rs` holds real replies to it.

#![expect(dead_code, reason = "the fields are only deserialized")]

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

macro_rules! data {
    ($($item:item)*) => {
        $(#[derive(Deserialize, JsonSchema)] #[serde(deny_unknown_fields)] $item)*
    };
}

/// Defines enums that each have one value, a string.
macro_rules! literals {
    ($($name:ident = $text:literal,)*) => {
        data! { $(#[schemars(inline)] pub enum $name { #[serde(rename = $text)] Only })* }
    };
}

literals! {
    IsBoard = "board", IsWired = "wired", IsFlip = "flip", IsChips = "chips", IsPaint = "paint", IsSolved = "solved",
    IsImpossible = "impossible", IsUnknown = "unknown", IsEqual = "equal", IsComplete = "complete",
    IsRow = "row", IsColumn = "column",
}

data! {
    #[serde(untagged)]
    #[schemars(inline)]
    pub enum Either<A, B> { First(A), Second(B) }

    /// Rows of states. `null` is a hole in a start, and any state in a goal.
    pub struct States(Vec<Vec<Option<i64>>>);

    /// A row and a column.
    pub struct Cell(u64, u64);

    /// A number from 1, or one of the names in `lights`.
    pub struct Light(Either<u64, String>);

    /// A number from 0, or one of the `symbols`.
    pub struct State(Either<u8, String>);

    /// The lights that a button turns, or the amount for each, by its name or in the shape of `start`.
    pub struct Reach(Either<Vec<Light>, Amounts>);

    pub struct Board {
        kind: IsBoard,
        /// A name, or a stencil: how many times each light around the pressed cell turns.
        rule: Either<String, Vec<Vec<u8>>>,
        start: States,
        modulus: Option<u8>,
        wrap: Option<bool>,
        goal: Option<Either<u8, Either<IsEqual, States>>>,
        symbols: Option<String>,
        /// Cells that cannot be pressed.
        locked: Option<Vec<Cell>>,
        /// Whether a press may also go backwards.
        two_way: Option<bool>,
        /// Whether a cell can be pressed only if all of its pattern lies on the board.
        fit: Option<bool>,
        /// The state that a cell must be in to be pressed.
        press_only: Option<State>,
        /// The cell where the player stands. Each move then steps to a neighbouring cell and presses it.
        walk_from: Option<Cell>,
        /// The cell where the walk must end.
        walk_to: Option<Cell>,
    }

    /// A value for each light is a list, or rows if the lights lie on a grid.
    pub struct Wired {
        kind: IsWired,
        start: EachLight<State>,
        /// Pairs keep names that are numbers in their order.
        buttons: Option<Buttons>,
        /// In place of `buttons`: a row of amounts for each button. The buttons are named 1, 2 and so on.
        matrix: Option<Vec<Vec<i64>>>,
        /// In place of `buttons`: each light turns itself and its neighbours.
        edges: Option<Vec<(Light, Light)>>,
        modulus: Option<Either<u8, EachLight<u8>>>,
        goal: Option<Either<State, EachLight<Option<State>>>>,
        lights: Option<EachLight<String>>,
        symbols: Option<Vec<State>>,
        /// The buttons that may also be pressed backwards.
        two_way: Option<Either<bool, Vec<String>>>,
        /// The most presses of each button, both ways together.
        limit: Option<Either<u32, BTreeMap<String, u32>>>,
        /// The lights that do not wrap round.
        stops: Option<Either<bool, Vec<Light>>>,
    }

    pub struct Flip { kind: IsFlip, start: Vec<Vec<u8>>, buttons: Vec<Vec<u64>> }

    pub struct Chips { kind: IsChips, start: Vec<Vec<String>>, target: Vec<Vec<String>> }

    pub struct Paint {
        kind: IsPaint,
        /// Each row is a string of letters, or a list of letters, of numbers or of words.
        picture: Vec<Either<String, Vec<Either<String, u64>>>>,
    }

    #[serde(untagged)]
    pub enum Puzzle { Board(Board), Wired(Wired), Flip(Flip), Chips(Chips), Paint(Paint) }

    #[serde(untagged)]
    pub enum Move {
        Cell { row: u64, column: u64, times: Option<u32>, back: Option<bool> },
        Button { button: String, times: Option<u32>, back: Option<bool> },
        Transfer { from: Cell, to: Cell },
        Stroke { line: Either<IsRow, IsColumn>, index: u64, color: String },
    }

    #[serde(untagged)]
    pub enum Proof {
        Weights { weights: EachLight<u8>, modulus: Option<u8> },
        Search { search: IsComplete },
        Counts { zeros: (u64, u64), ones: (u64, u64) },
        Deadlock { rows: Vec<u64>, columns: Vec<u64> },
    }

    pub struct Solved {
        status: IsSolved,
        count: u64,
        /// No answer has fewer moves.
        lower_bound: u64,
        optimal: bool,
        moves: Vec<Move>,
        /// For a board, the presses of each cell. Backward presses are negative.
        presses: Option<States>,
        summary: String,
    }

    /// The presses that leave the fewest lights wrong. No presses leave fewer than `least_wrong`.
    pub struct Closest { wrong: u64, least_wrong: u64, count: u64, optimal: bool, moves: Vec<Move> }

    pub struct Impossible { status: IsImpossible, proof: Proof, closest: Option<Closest>, summary: String }

    /// The search ended with neither a plan nor a proof.
    pub struct Unknown { status: IsUnknown, lower_bound: u64, summary: String }

    #[serde(untagged)]
    pub enum Answer { Solved(Solved), Impossible(Impossible), Unknown(Unknown) }

    pub struct Solution { status: IsSolved, count: u64, lower_bound: u64, optimal: bool, moves: Vec<Move> }

    pub struct Solutions {
        /// It is null if it is `too_large` for 64 bits, or is only known to be `at_least` some number.
        total: Either<u64, ()>,
        too_large: Option<bool>,
        prime_powers: Option<Either<Vec<(u8, u64)>, ()>>,
        at_least: Option<u64>,
        solutions: Vec<Solution>,
        summary: String,
    }

    pub struct Hint { r#move: Move, words: String, remaining: u64, optimal: bool }

    pub struct Position {
        /// It has the form of the puzzle's `start` or `picture`.
        state: EachLight<Option<State>>,
        solved: bool,
        count: u64,
    }
}

type EachLight<T> = Either<Vec<T>, Vec<Vec<T>>>;
type Amounts = Either<BTreeMap<String, i64>, Vec<Vec<i64>>>;
type Buttons = Either<BTreeMap<String, Reach>, Vec<(String, Reach)>>;
