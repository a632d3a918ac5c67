//! The list of problems, what is particular to each, and their tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use anyhow::Result;
use rookwise::Size;
use rookwise::chips::Chips;
use rookwise::contest::{self, Jury, Test, exercise};
use rookwise::levels::Order;
use rookwise::paint::Paint;
use rookwise::spec::Name;
use rookwise::toggle::Toggle;

use crate::materials::{self, Materials};

pub struct Problem {
    /// Its name on the command line.
    pub name: &'static str,
    pub title: &'static str,
    pub source: &'static str,
    pub jury: &'static dyn Jury,
    /// The puzzle that takes the same rules at any size. It may have the problem's own name.
    pub puzzle: Name,
    /// A problem that lists its moves can be packaged.
    pub materials: Option<&'static Materials>,
}

const FRIDGE: Problem = Problem {
    name: "fridge",
    title: "Fridge",
    source: "POJ 2965",
    jury: contest::jury::<Toggle>(),
    puzzle: Name::Fridge,
    materials: Some(&materials::FRIDGE),
};

const CHIPS: Problem = Problem {
    name: "chips",
    title: "Chips",
    source: "Codeforces 1054E",
    jury: contest::jury::<Chips>(),
    puzzle: Name::Chips,
    materials: Some(&materials::CHIPS),
};

const PAINT: Problem = Problem {
    name: "paint",
    title: "Paint",
    source: "Potyczki Algorytmiczne 2024",
    jury: contest::jury::<Paint>(),
    puzzle: Name::Paint,
    materials: Some(&materials::PAINT),
};

impl Problem {
    pub const ALL: &[Self] = &[
        FRIDGE,
        CHIPS,
        PAINT,
        Self { name: "poj2965", ..FRIDGE },
        Self {
            name: "acwing116",
            source: "AcWing 116",
            jury: exercise::ORDERED_FRIDGE,
            materials: Some(&materials::ORDERED_FRIDGE),
            ..FRIDGE
        },
        Self { name: "cf1054e", ..CHIPS },
        Self { name: "p10361", source: "Luogu P10361", ..PAINT },
        Self::unpackaged("poj1753", "Flip Game", "POJ 1753", &exercise::FLIP_GAME, Name::LightsOut),
        Self::unpackaged("poj3279", "Fliptile", "POJ 3279", &exercise::FLIPTILE, Name::LightsOut),
        Self::unpackaged("p1985", "Fliptile", "Luogu P1985", &exercise::LUOGU_FLIPTILE, Name::LightsOut),
        Self::unpackaged(
            "poj1222",
            "Extended Lights Out",
            "POJ 1222",
            &exercise::EXTENDED_LIGHTS_OUT,
            Name::LightsOut,
        ),
        Self::unpackaged("poj1166", "The Clocks", "POJ 1166", &exercise::CLOCKS, Name::Wired),
    ];

    const fn unpackaged(
        name: &'static str,
        title: &'static str,
        source: &'static str,
        jury: &'static dyn Jury,
        puzzle: Name,
    ) -> Self {
        Self { name, title, source, jury, puzzle, materials: None }
    }

    /// The problem of a name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|problem| problem.name.eq_ignore_ascii_case(name))
    }

    /// Whether it goes by a judge's number, and so keeps to that judge's rules and format in every command.
    pub fn is_numbered(&self) -> bool {
        self.name != self.puzzle.name()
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
