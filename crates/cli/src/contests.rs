//! What is particular to each contest.

use crate::puzzles::ContestName;

pub struct Problem {
    pub title: &'static str,
    pub source: &'static str,
    pub statement: &'static str,
    pub sample: &'static str,
    /// The folder of the verdict that each must get, its name and its code.
    pub submissions: &'static [(&'static str, &'static str, &'static str)],
}

macro_rules! submission {
    ($verdict:literal, $contest:literal, $name:literal) => {
        ($verdict, $name, include_str!(concat!("../contests/", $contest, "/", $name)))
    };
}

pub fn problem(name: ContestName) -> Problem {
    match name {
        ContestName::Fridge => Problem {
            title: "Fridge",
            source: "POJ 2965",
            statement: include_str!("../contests/fridge/statement.tex"),
            sample: "-+--\n----\n----\n-+--\n",
            submissions: &[
                submission!("accepted", "fridge", "fridge_parity.rs"),
                submission!("wrong_answer", "fridge", "fridge_counts_twice.rs"),
                submission!("wrong_answer", "fridge", "fridge_off_by_one.rs"),
            ],
        },
        ContestName::Chips => Problem {
            title: "Chips",
            source: "Codeforces 1054E",
            statement: include_str!("../contests/chips/statement.tex"),
            sample: "2 2\n00 10\n01 11\n10 01\n10 01\n",
            submissions: &[
                submission!("accepted", "chips", "chips_canonical.rs"),
                submission!("wrong_answer", "chips", "chips_self_move.rs"),
                submission!("run_time_error", "chips", "chips_off_by_one.rs"),
            ],
        },
        ContestName::Paint => Problem {
            title: "Paint",
            source: "Potyczki Algorytmiczne 2024",
            statement: include_str!("../contests/paint/statement.tex"),
            sample: "2 3\nAAA\nPPP\n",
            submissions: &[
                submission!("accepted", "paint", "paint_peeling.rs"),
                submission!("wrong_answer", "paint", "paint_reversed.rs"),
                submission!("time_limit_exceeded", "paint", "paint_quadratic.rs"),
            ],
        },
    }
}
