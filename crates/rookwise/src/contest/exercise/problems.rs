//! The problems. A new one is a description here, and a row of `Problem::ALL` in `crates/judging`.

use super::Exercise;
use super::input::{Board, Dimensions, Input};
use super::output::Output;
use super::shapes::{FULL, IMPOSSIBLE, ONE_PRESS, RANDOM, SOLVED, TIES};
use crate::contest::{Jury, PuzzleJury};
use crate::error::Result;
use crate::grid::Size;
use crate::lesson;
use crate::solve::Method;
use crate::toggle::{Goal, Press, Rule, Setup, Toggle, Wired};

/// AcWing 116: the fridge of POJ 2965, with the presses listed in reading order.
pub static ORDERED_FRIDGE: &dyn Jury = &PuzzleJury::<Toggle> { check_order: Some(check_reading_order) };

fn check_reading_order(presses: &[Press]) -> Result<(), String> {
    match presses.windows(2).position(|pair| pair[1].button < pair[0].button) {
        Some(before) => Err(format!(
            "press {}: not in order: the presses must be listed from top to bottom, and from left to right in a row",
            before + 2
        )),
        None => Ok(()),
    }
}

/// POJ 1753: make a 4×4 board all black or all white.
pub static FLIP_GAME: Exercise = Exercise {
    input: Input { has_count: false, dimensions: Dimensions::Fixed(Size::new(4, 4)), symbols: "wb", gap: "" },
    puzzle: |board| Toggle::new(board.rows(), &Setup::new(Rule::Plus).with_goal(Goal::Equal)),
    output: Output::Count { impossible: "Impossible" },
    shapes: &[RANDOM, IMPOSSIBLE, ONE_PRESS, SOLVED, FULL],
    lesson: Toggle::teach_first_rows,
    algorithm: [
        "The algorithm: for each of the two colours and each of the 16 first rows, make those presses and chase the \
         other colour down the board. If the last row comes out right, count the presses. Print the least count, or \
         Impossible.",
        "Complexity: O(2^m · nm) for n rows and m columns. That is 2 · 16 chases of 16 cells.",
    ],
    tie_remark: "",
};

/// POJ 3279: as [`LUOGU_FLIPTILE`], but POJ has accepted programs that choose another of the ties.
pub static FLIPTILE: Exercise = Exercise {
    tie_remark: "; the statement asks for the first, but POJ's tests seem not to enforce that",
    ..LUOGU_FLIPTILE
};

/// Luogu P1985: Lights Out up to 15×15, with the lexicographically first of the shortest answers.
pub const LUOGU_FLIPTILE: Exercise = Exercise {
    input: Input { has_count: false, dimensions: Dimensions::UpTo(15), symbols: "01", gap: " " },
    puzzle: lights_out,
    output: Output::Grid { heading: None, impossible: "IMPOSSIBLE" },
    shapes: &[RANDOM, TIES, IMPOSSIBLE, ONE_PRESS, SOLVED, FULL],
    lesson: Toggle::teach_first_rows,
    algorithm: [
        "The algorithm: count a mask from 0 to 2^m - 1, with column 1 as its highest bit, and take it as the first \
         row. Chase the lights down a fresh copy of the board. If the last row comes out dark, count the presses. \
         Replace the best answer only by one with strictly fewer presses, so that the first of the ties stays. If no \
         mask works, print IMPOSSIBLE.",
        "Complexity: O(2^m · nm) time and O(nm) memory for n rows and m columns. At 15×15 that is about 7 million \
         cells.",
    ],
    tie_remark: "",
};

/// POJ 1222: several boards of Lights Out on 5×6, each of which has one solution.
pub static EXTENDED_LIGHTS_OUT: Exercise = Exercise {
    input: Input { has_count: true, dimensions: Dimensions::Fixed(Size::new(5, 6)), symbols: "01", gap: " " },
    puzzle: lights_out,
    output: Output::Grid { heading: Some("PUZZLE"), impossible: "IMPOSSIBLE" },
    shapes: &[RANDOM, ONE_PRESS, SOLVED, FULL],
    lesson: Toggle::teach_first_rows,
    algorithm: [
        "The algorithm: for each board, try the 64 first rows. Make those presses on a fresh copy of the board, and \
         chase the lights down. On 5×6 exactly one first row leaves the last row dark. Print its presses.",
        "Complexity: O(2^m · nm) for n rows and m columns. That is 64 chases of 30 cells for each board.",
    ],
    tie_remark: "",
};

/// POJ 1166: nine moves, each of which turns some of nine clocks by a quarter.
pub static CLOCKS: Exercise = Exercise {
    input: Input {
        has_count: false,
        dimensions: Dimensions::Fixed(Size::new(3, 3)),
        symbols: "0123",
        gap: " ",
    },
    puzzle: clocks,
    output: Output::SortedButtons,
    shapes: &[RANDOM, ONE_PRESS, FULL],
    lesson: |dials, outcome| lesson::teach(dials, outcome, Method::Best),
    algorithm: [
        "The algorithm: four uses of a move cancel, so each move is used 0 to 3 times. Try every choice of the nine \
         counts, and test whether all clocks end at 0. Exactly one choice works. Print each move as often as it is \
         used, in rising order.",
        "Complexity: O(4^k · k) for k moves and k clocks, if the clocks are updated as the counts change. That is \
         262,144 choices.",
    ],
    tie_remark: "",
};

fn lights_out(board: &Board) -> Result<Toggle> {
    Toggle::new(board.rows(), &Setup::new(Rule::Plus))
}

fn clocks(board: &Board) -> Result<Toggle> {
    let moves = ["ABDE", "ABC", "BCEF", "ADG", "BDEFH", "CFI", "DEGH", "GHI", "EFHI"];
    let dials = Wired::new(board.cells.iter().copied())
        .with_modulus(4)
        .with_columns(3)
        .with_light_names(('A'..='I').map(String::from));
    let add = |dials: Wired, (number, clocks): (u8, &str)| {
        dials.with_button(number.to_string(), clocks.bytes().map(|clock| usize::from(clock - b'A')))
    };
    (1..).zip(moves).fold(dials, add).build()
}
