//! What the packages of each contest hold, besides their secret tests.

#[derive(Clone, Copy)]
pub struct Materials {
    /// The three letters that name the task on SIO2.
    pub short_name: &'static str,
    pub seconds: u32,
    pub memory_mebibytes: u32,
    pub statement: &'static str,
    pub sample: &'static str,
    /// The C++ that reads a test, that checks an answer, and that validates a test.
    pub test_source: &'static str,
    pub check_source: &'static str,
    pub validate_source: &'static str,
    /// The folder of the verdict that each must get, its name and its code. The first is the main solution.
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

pub const FRIDGE: Materials = Materials {
    short_name: "fri",
    seconds: 1,
    // PyPy, with which the ICPC tools run the Python solution, cannot start in 64 MiB.
    memory_mebibytes: 256,
    statement: contest_file!("fridge", "statement.tex"),
    sample: "-+--\n----\n----\n-+--\n",
    test_source: contest_file!("fridge", "test.hpp"),
    check_source: concat!(contest_file!("fridge", "replay.hpp"), "\n", contest_file!("fridge", "check.hpp")),
    validate_source: contest_file!("fridge", "validate.hpp"),
    submissions: &[
        submission!("accepted", "fridge", "fridge_parity.cpp"),
        submission!("accepted", "fridge", "fridge_parity.py"),
        submission!("accepted", "fridge", "fridge_parity.rs"),
        submission!("wrong_answer", "fridge", "fridge_counts_twice.rs"),
        submission!("wrong_answer", "fridge", "fridge_off_by_one.rs"),
    ],
};

pub const CHIPS: Materials = Materials {
    short_name: "chi",
    seconds: 1,
    memory_mebibytes: 256,
    statement: contest_file!("chips", "statement.tex"),
    sample: "2 2\n00 10\n01 11\n10 01\n10 01\n",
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
};

pub const PAINT: Materials = Materials {
    short_name: "pai",
    seconds: 2,
    memory_mebibytes: 1024,
    statement: contest_file!("paint", "statement.tex"),
    sample: "2 3\nAAA\nPPP\n",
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
};

pub const ORDERED_FRIDGE: Materials = Materials {
    statement: contest_file!("fridge", "statement_ordered.tex"),
    check_source: concat!(
        contest_file!("fridge", "replay.hpp"),
        "\n",
        contest_file!("fridge", "check_ordered.hpp")
    ),
    ..FRIDGE
};
