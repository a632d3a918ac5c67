//! The list of problems, what is particular to each, and their tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use rookwise::Size;
use rookwise::chips::Chips;
use rookwise::contest::exercise::{self, Exercise};
use rookwise::contest::{self, Jury, Test};
use rookwise::levels::Order;
use rookwise::paint::Paint;
use rookwise::toggle::Toggle;

pub struct Problem {
    /// Its name on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    pub jury: &'static dyn Jury,
    /// The jury again, if the problem is no puzzle of its own name.
    pub exercise: Option<&'static Exercise>,
    /// A problem with many right answers can be packaged.
    pub materials: Option<Materials>,
}

/// What a package holds besides its secret tests.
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

impl Problem {
    pub const ALL: &[Self] = &[
        Self {
            name: "fridge",
            title: "Fridge",
            source: "POJ 2965",
            jury: contest::jury::<Toggle>(),
            exercise: None,
            materials: Some(Materials {
                short_name: "fri",
                seconds: 1,
                // PyPy, with which the ICPC tools run the Python solution, cannot start in 64 MiB.
                memory_mebibytes: 256,
                statement: contest_file!("fridge", "statement.tex"),
                sample: "-+--\n----\n----\n-+--\n",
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
            }),
        },
        Self {
            name: "chips",
            title: "Chips",
            source: "Codeforces 1054E",
            jury: contest::jury::<Chips>(),
            exercise: None,
            materials: Some(Materials {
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
            }),
        },
        Self {
            name: "paint",
            title: "Paint",
            source: "Potyczki Algorytmiczne 2024",
            jury: contest::jury::<Paint>(),
            exercise: None,
            materials: Some(Materials {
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
            }),
        },
        Self::of_exercise("poj1753", "Flip Game", "POJ 1753", &exercise::FLIP_GAME),
        Self::of_exercise("poj3279", "Fliptile", "POJ 3279", &exercise::FLIPTILE),
        Self::of_exercise("poj1222", "Extended Lights Out", "POJ 1222", &exercise::EXTENDED_LIGHTS_OUT),
        Self::of_exercise("poj1166", "The Clocks", "POJ 1166", &exercise::CLOCKS),
    ];

    const fn of_exercise(
        name: &'static str,
        title: &'static str,
        source: &'static str,
        exercise: &'static Exercise,
    ) -> Self {
        Self { name, title, source, jury: exercise, exercise: Some(exercise), materials: None }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|problem| problem.name == name)
    }

    /// The library's schedule of tests. A test that repeats an earlier one is replaced, if a new one can be found.
    pub fn tests(&self, count: usize, seed: u64) -> impl Iterator<Item = Result<(Order, Test)>> {
        let (hasher, mut seen) = (BuildHasherDefault::<DefaultHasher>::default(), HashSet::new());
        contest::schedule(self.jury, count, seed).map(move |scheduled| {
            for order in self.variants(&scheduled) {
                let test = self.jury.generate(&order)?;
                if seen.insert(hasher.hash_one(&test.text)) {
                    return Ok((order, test));
                }
            }
            Ok((scheduled.clone(), self.jury.generate(&scheduled)?))
        })
    }

    /// The order, and then orders that differ from it more and more. A narrow shape or a tiny size has few tests.
    fn variants(&self, order: &Order) -> impl Iterator<Item = Order> {
        const SEEDS_A_STAGE: u64 = 16;
        const STAGES: usize = 6;
        (0..STAGES).flat_map(move |stage| {
            let grown = |side: usize| (side + stage.saturating_sub(1)).min(self.jury.sides().1);
            let size = order.size.map(|size| Size::new(grown(size.rows), grown(size.columns)));
            let shape = if stage == 0 { order.shape.as_deref() } else { Some(self.jury.shapes()[0].name) };
            let seeds = order.seed..order.seed + SEEDS_A_STAGE;
            seeds.map(|seed| Order::new(seed).with_shape(shape).with_size(size)).collect::<Vec<_>>()
        })
    }
}
