//! The problems. A new one is a description here, and a row of `Problem::ALL` in `crates/judging`.

use super::Exercise;
use super::input::{Board, Dimensions, Input};
use super::output::Output;
use super::shapes::{FULL, IMPOSSIBLE, ONE_PRESS, RANDOM, SOLVED, TIES};
use crate::error::Result;
use crate::grid::Size;
use crate::toggle::{Goal, Rule, Setup, Toggle, Wired};

/// POJ 1753: make a 4×4 board all black or all white.
pub static FLIP_GAME: Exercise = Exercise {
    input: Input { has_count: false, dimensions: Dimensions::Fixed(Size::new(4, 4)), symbols: "wb", gap: "" },
    puzzle: |board| Toggle::new(board.rows(), &Setup::new(Rule::Plus).with_goal(Goal::Equal)),
    output: Output::Count { impossible: "Impossible" },
    shapes: &[RANDOM, IMPOSSIBLE, ONE_PRESS, SOLVED, FULL],
};

/// POJ 3279: Lights Out up to 15×15, with the lexicographically first of the shortest answers.
pub static FLIPTILE: Exercise = Exercise {
    input: Input { has_count: false, dimensions: Dimensions::UpTo(15), symbols: "01", gap: " " },
    puzzle: lights_out,
    output: Output::Grid { heading: None, impossible: "IMPOSSIBLE" },
    shapes: &[RANDOM, TIES, IMPOSSIBLE, ONE_PRESS, SOLVED, FULL],
};

/// POJ 1222: several boards of Lights Out on 5×6, each of which has one solution.
pub static EXTENDED_LIGHTS_OUT: Exercise = Exercise {
    input: Input { has_count: true, dimensions: Dimensions::Fixed(Size::new(5, 6)), symbols: "01", gap: " " },
    puzzle: lights_out,
    output: Output::Grid { heading: Some("PUZZLE"), impossible: "IMPOSSIBLE" },
    shapes: &[RANDOM, ONE_PRESS, SOLVED, FULL],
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
