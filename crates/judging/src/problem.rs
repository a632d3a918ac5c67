//! What is particular to each contest, and its tests.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::time::Duration;

use anyhow::Result;
use rookwise::contest::{self, Contest};
use rookwise::levels::Order;
use rookwise::{Budget, Method, Puzzle, Size};

/// The puzzles that were set in a contest.
#[derive(Clone, Copy, PartialEq)]
pub enum ContestName {
    Fridge,
    Chips,
    Paint,
}

impl ContestName {
    pub const ALL: &[Self] = &[Self::Fridge, Self::Chips, Self::Paint];

    pub fn name(self) -> &'static str {
        match self {
            Self::Fridge => "fridge",
            Self::Chips => "chips",
            Self::Paint => "paint",
        }
    }
}

impl fmt::Display for ContestName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Evaluates `$body` with `$contest` as the type of the puzzle that `$name` names.
#[macro_export]
macro_rules! with_contest {
    ($name:expr, $contest:ident => $body:expr) => {
        match $name {
            $crate::ContestName::Fridge => {
                type $contest = rookwise::toggle::Toggle;
                $body
            }
            $crate::ContestName::Chips => {
                type $contest = rookwise::chips::Chips;
                $body
            }
            $crate::ContestName::Paint => {
                type $contest = rookwise::paint::Paint;
                $body
            }
        }
    };
}

pub struct Problem {
    pub title: &'static str,
    pub source: &'static str,
    pub statement: &'static str,
    pub sample: &'static str,
    /// The least and the most rows or columns.
    pub sides: (usize, usize),
    pub time_limit: Duration,
    pub memory_mebibytes: u64,
    /// The C++ that reads a test, that checks an answer, and that validates a test.
    pub test_source: &'static str,
    pub check_source: &'static str,
    pub validate_source: &'static str,
    /// The folder of the verdict that each must get, its name and its code.
    pub submissions: &'static [(&'static str, &'static str, &'static str)],
}

/// The text of a file in `contests/`.
macro_rules! contest_file {
    ($folder:literal, $name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/contests/", $folder, "/", $name))
    };
}

pub(crate) use contest_file;

macro_rules! submission {
    ($verdict:literal, $contest:literal, $name:literal) => {
        ($verdict, $name, contest_file!($contest, $name))
    };
}

impl Problem {
    pub fn of(name: ContestName) -> Self {
        match name {
            ContestName::Fridge => Self {
                title: "Fridge",
                source: "POJ 2965",
                statement: contest_file!("fridge", "statement.tex"),
                sample: "-+--\n----\n----\n-+--\n",
                sides: (4, 4),
                time_limit: Duration::from_secs(1),
                memory_mebibytes: 64,
                test_source: contest_file!("fridge", "test.hpp"),
                check_source: contest_file!("fridge", "check.hpp"),
                validate_source: contest_file!("fridge", "validate.hpp"),
                submissions: &[
                    submission!("accepted", "fridge", "fridge_parity.cpp"),
                    submission!("accepted", "fridge", "fridge_parity.py"),
                    submission!("accepted", "fridge", "fridge_parity.rs"),
                    submission!("wrong_answer", "fridge", "fridge_counts_twice.rs"),
                    submission!("wrong_answer", "fridge", "fridge_off_by_one.rs"),
                ],
            },
            ContestName::Chips => Self {
                title: "Chips",
                source: "Codeforces 1054E",
                statement: contest_file!("chips", "statement.tex"),
                sample: "2 2\n00 10\n01 11\n10 01\n10 01\n",
                sides: (2, 300),
                time_limit: Duration::from_secs(1),
                memory_mebibytes: 256,
                test_source: contest_file!("chips", "test.hpp"),
                check_source: contest_file!("chips", "check.hpp"),
                validate_source: contest_file!("chips", "validate.hpp"),
                submissions: &[
                    submission!("accepted", "chips", "chips_canonical.cpp"),
                    submission!("accepted", "chips", "chips_canonical.py"),
                    submission!("accepted", "chips", "chips_canonical.rs"),
                    submission!("wrong_answer", "chips", "chips_self_move.rs"),
                    submission!("run_time_error", "chips", "chips_off_by_one.rs"),
                ],
            },
            ContestName::Paint => Self {
                title: "Paint",
                source: "Potyczki Algorytmiczne 2024",
                statement: contest_file!("paint", "statement.tex"),
                sample: "2 3\nAAA\nPPP\n",
                sides: (1, 2000),
                time_limit: Duration::from_secs(2),
                memory_mebibytes: 1024,
                test_source: contest_file!("paint", "test.hpp"),
                check_source: contest_file!("paint", "check.hpp"),
                validate_source: contest_file!("paint", "validate.hpp"),
                submissions: &[
                    submission!("accepted", "paint", "paint_peeling.cpp"),
                    submission!("accepted", "paint", "paint_peeling.py"),
                    submission!("accepted", "paint", "paint_peeling.rs"),
                    submission!("wrong_answer", "paint", "paint_reversed.rs"),
                    submission!("time_limit_exceeded", "paint", "paint_quadratic.rs"),
                ],
            },
        }
    }

    /// The library's schedule of tests. A test that repeats an earlier one is replaced, if a new one can be found.
    pub fn tests<P: Contest>(&self, count: usize, seed: u64) -> impl Iterator<Item = Result<(Order, P)>> {
        let (hasher, mut seen) = (BuildHasherDefault::<DefaultHasher>::default(), HashSet::new());
        contest::schedule::<P>(count, seed).map(move |scheduled| {
            for order in self.variants(&scheduled, P::SHAPES[0].name) {
                let puzzle: P = contest::generate(&order)?;
                if seen.insert(hasher.hash_one(puzzle.to_string())) {
                    return Ok((order, puzzle));
                }
            }
            Ok((scheduled.clone(), contest::generate(&scheduled)?))
        })
    }

    /// The order, and then orders that differ from it more and more. A narrow shape or a tiny size has few tests.
    fn variants(&self, order: &Order, widest_shape: &str) -> impl Iterator<Item = Order> {
        const SEEDS_A_STAGE: u64 = 16;
        const STAGES: usize = 6;
        (0..STAGES).flat_map(move |stage| {
            let grown = |side: usize| (side + stage.saturating_sub(1)).min(self.sides.1);
            let size = order.size.map(|size| Size::new(grown(size.rows), grown(size.columns)));
            let shape = if stage == 0 { order.shape.as_deref() } else { Some(widest_shape) };
            let seeds = order.seed..order.seed + SEEDS_A_STAGE;
            seeds.map(|seed| Order::new(seed).with_shape(shape).with_size(size)).collect::<Vec<_>>()
        })
    }
}

pub fn right_answer<P: Puzzle>(puzzle: &P) -> Result<String> {
    let mut answer = Vec::new();
    rookwise::solve(puzzle, Method::Best, &Budget::default())?.write_text(puzzle, &mut answer)?;
    Ok(String::from_utf8(answer)?)
}
