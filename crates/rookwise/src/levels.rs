//! Packs of new levels: a count, a range of difficulty, and no two alike.
//!
//! ```
//! use rookwise::toggle::{Rule, Setup, Toggle};
//! use rookwise::{Budget, Size, levels};
//!
//! let like = Toggle::blank(Size::new(5, 5), &Setup::new(Rule::Plus))?;
//! let pack = levels::make(&like, &levels::Order::new(1).with_count(4).with_moves(2..=8), &Budget::default())?;
//! assert_eq!(pack.levels.iter().map(|&(_, moves)| moves).collect::<Vec<_>>(), [2, 4, 6, 8]);
//! # Ok::<(), rookwise::Error>(())
//! ```

mod impossible;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

pub(crate) use self::impossible::make_with_impossible;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::LEVELS;
pub use crate::order::Order;
use crate::puzzle::{Attempt, Puzzle};
use crate::random::Random;
use crate::words::Noun;

const LEVEL: Noun = Noun("level", "levels");

/// New levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack<P, Moves = u64> {
    /// Each with its count of moves, in rising order. For an order with moves, the count is proved to be the fewest.
    pub levels: Vec<(P, Moves)>,
    /// Why there are fewer levels than were ordered, if there are.
    pub shortfall: Option<String>,
}

/// Makes levels `like` a puzzle: with its wiring, holes and goal, its size and colours, or its size and number of
/// chips. No two are the same up to a turn, a mirror image or a shift of a torus that keeps those.
///
/// # Errors
///
/// [`Error::Request`] for an empty range, a count outside 1 to 100,000, or an order that has a size, a shape, chips
/// or colours; and those of [`solve`](crate::solve()).
pub fn make<P: Puzzle>(like: &P, order: &Order, budget: &Budget) -> Result<Pack<P>, Error> {
    if !(1..=LEVELS).contains(&order.count()) {
        return Err(Error::Request(format!("a pack has 1 to {LEVELS} levels")));
    } else if order.moves.as_ref().is_some_and(RangeInclusive::is_empty) {
        return Err(Error::Request("a range of moves runs from the fewer to the more".into()));
    }
    order.refuse_own_pattern()?;
    if order.impossible > 0 {
        return Err(Error::Request(
            "an impossible puzzle has no count of moves; use AnyPuzzle::generate".into(),
        ));
    }
    let mut maker = Maker {
        like,
        order,
        budget,
        seeds: Random::new(order.seed),
        first_seed: Some(order.seed),
        levels: Vec::new(),
        seen: FxHashSet::default(),
        found: BTreeMap::new(),
        closed: BTreeSet::new(),
    };
    let none_above = match &order.moves {
        Some(moves) => maker.spread(*moves.start(), *moves.end())?,
        None => maker.at_random().map(|()| None)?,
    };
    let mut levels = maker.levels;
    levels.sort_by_key(|&(_, moves)| moves);
    let shortfall =
        (levels.len() < order.count()).then(|| shortfall::<P>(order, levels.len(), none_above, budget));
    Ok(Pack { levels, shortfall })
}

fn shortfall<P: Puzzle>(order: &Order, found: usize, none_above: Option<u64>, budget: &Budget) -> String {
    let moves = order.moves.as_ref().map(|moves| match moves.start() == moves.end() {
        true => P::MOVE.counted(*moves.start()),
        false => format!("{} to {}", moves.start(), P::MOVE.counted(*moves.end())),
    });
    let mut of = moves.as_ref().map_or_else(String::new, |moves| format!(" of {moves}"));
    of.extend(order.is_unique.then_some(" with one shortest solution"));
    match (found, moves.zip(none_above)) {
        (0, Some((moves, most))) => format!("no level needs {moves}: none needs more than {most}"),
        (0, None) => format!("no level{of} was found, though one may exist"),
        _ => {
            let reason = match (budget.is_over(), order.is_unique) {
                (true, _) => "the time ran out",
                (false, true) => "the search kept meeting those again, or levels with ties",
                (false, false) => "the search kept meeting those again",
            };
            format!("found only {}{of}, not {}: {reason}", LEVEL.counted(found), order.count())
        }
    }
}

struct Maker<'a, P> {
    like: &'a P,
    order: &'a Order,
    budget: &'a Budget,
    seeds: Random,
    /// The first try takes the order's own seed, so that one level is the one that the seed has always given.
    first_seed: Option<u64>,
    levels: Vec<(P, u64)>,
    seen: FxHashSet<u64>,
    /// How many levels each difficulty has, and the difficulties that give no more.
    found: BTreeMap<Option<u64>, usize>,
    closed: BTreeSet<u64>,
}

impl<P: Puzzle> Maker<'_, P> {
    fn at_random(&mut self) -> Result<()> {
        while self.levels.len() < self.order.count() {
            let share = 1.0 / (self.order.count() - self.levels.len()) as f64;
            if self.add(None, &self.budget.portion(share))?.is_some() || self.budget.is_over() {
                break;
            }
        }
        Ok(())
    }

    /// Fills the pack from the hardest level down. Gives the count that no level passes, if the range lies above it.
    fn spread(&mut self, least: u64, mut most: u64) -> Result<Option<u64>> {
        let count = self.order.count() as u128;
        // A range may reach far past the hardest level, so its top is found before it is shared out.
        loop {
            most = match self.add(Some(most), &self.budget.portion(if least == most { 1.0 } else { 0.2 }))? {
                None => break,
                Some(Attempt::NoneAbove(hardest)) if hardest < least => return Ok(Some(hardest)),
                Some(Attempt::NoneAbove(hardest)) => hardest,
                Some(_) if most == least || self.budget.is_over() => return Ok(None),
                Some(_) => most - 1 - (most - least) / 8,
            };
        }
        let span = u128::from(most - least);
        for place in (0..count - 1).rev() {
            let wanted = least
                + if count > span { place * (span + 1) / count } else { place * span / (count - 1) } as u64;
            loop {
                let Some(moves) = self.open_near(wanted, least..=most) else { return Ok(None) };
                match self.add(Some(moves), &self.budget.portion(if least == most { 1.0 } else { 0.25 }))? {
                    _ if self.budget.is_over() => return Ok(None),
                    None => break,
                    Some(_) => self.closed.insert(moves),
                };
            }
        }
        Ok(None)
    }

    /// The difficulty that is wanted or, if that gives no more, a near one that has few levels so far.
    fn open_near(&self, wanted: u64, range: RangeInclusive<u64>) -> Option<u64> {
        let reach =
            if self.closed.contains(&wanted) { self.closed.len() + self.found.len() } else { 0 } as u64;
        let near = (0..=reach)
            .flat_map(|distance| [wanted.saturating_add(distance), wanted.saturating_sub(distance)]);
        near.filter(|moves| range.contains(moves) && !self.closed.contains(moves))
            .min_by_key(|&moves| self.found.get(&Some(moves)))
    }

    /// Adds one level that is new. Gives the attempt that failed, if it cannot.
    fn add(&mut self, moves: Option<u64>, budget: &Budget) -> Result<Option<Attempt<P>>> {
        // The last of n levels turns up once in n tries, or several times as rarely if it is symmetric.
        for _ in 0..200 + 100 * self.found.get(&moves).unwrap_or(&0) {
            let seed = self.first_seed.take().unwrap_or_else(|| self.seeds.word());
            let (level, count) = match self.like.level(moves, seed, budget)? {
                Attempt::Found(level, count) => (level, count),
                failure => return Ok(Some(failure)),
            };
            // Skipping an undecided level would make the pack depend on the speed of the machine.
            let Some(is_fit) = (if self.order.is_unique { level.is_unique(budget)? } else { Some(true) })
            else {
                break;
            };
            if is_fit && (self.order.count() == 1 || self.seen.insert(level.signature())) {
                self.levels.push((level, count));
                *self.found.entry(moves).or_default() += 1;
                self.budget.report("making levels", self.levels.len() as f64 / self.order.count() as f64);
                return Ok(None);
            } else if self.budget.is_over() {
                break;
            }
        }
        Ok(Some(Attempt::NotFound))
    }
}
