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
mod maker;

use std::ops::RangeInclusive;

pub(crate) use self::impossible::make_with_impossible;
use self::maker::{Maker, Stop};
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::LEVELS;
pub use crate::order::Order;
use crate::puzzle::{Puzzle, Solution};
use crate::words::Noun;

const LEVEL: Noun = Noun("level", "levels");
const STAGE: &str = "making levels";

/// New levels.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pack<P, Moves = u64> {
    /// Each with its count of moves, in rising order. For an order with moves, the count is proved to be the fewest.
    pub levels: Vec<(P, Moves)>,
    /// Why there are fewer levels than were ordered, if there are.
    pub shortfall: Option<String>,
}

impl<P, Moves> Pack<P, Moves> {
    pub(crate) fn map<Q, Other>(self, convert: impl FnMut((P, Moves)) -> (Q, Other)) -> Pack<Q, Other> {
        Pack { levels: self.levels.into_iter().map(convert).collect(), shortfall: self.shortfall }
    }
}

/// Makes levels `like` a puzzle: with its wiring, holes and goal, its size and colours, or its size and number of
/// chips. No two are the same up to a turn, a mirror image or a shift of a torus that keeps those.
///
/// A whole pack is the same on every machine and under every budget. If the budget ends first, the pack has a
/// `shortfall`, and some of the levels of the whole one.
///
/// # Errors
///
/// [`Error::Request`] for an empty range, a count outside 1 to 100,000, or an order that has a size, a shape, chips
/// or colours; and those of [`solve`](crate::solve()).
pub fn make<P: Puzzle>(like: &P, order: &Order, budget: &Budget) -> Result<Pack<P>, Error> {
    Ok(make_solved(like, order, budget)?.map(|(level, solution)| (level, solution.count())))
}

/// As [`make`], with the solutions that gave the counts.
fn make_solved<P: Puzzle>(like: &P, order: &Order, budget: &Budget) -> Result<Pack<P, Solution<P>>> {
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
    like.check_size()?;
    if order.is_unique {
        like.check_unique()?;
    }
    let mut maker = Maker::new(like, order, budget);
    let stop = maker.fill().err();
    let mut levels = maker.into_levels();
    levels.sort_by_key(|(_, solution)| solution.count());
    let shortfall = stop.map(|stop| shortfall::<P>(order, levels.len(), stop)).transpose()?;
    Ok(Pack { levels, shortfall })
}

fn shortfall<P: Puzzle>(order: &Order, found: usize, stop: Stop) -> Result<String> {
    let moves = order.moves.as_ref().map(|moves| match moves.start() == moves.end() {
        true => P::MOVE.counted(*moves.start()),
        false => format!("{} to {}", moves.start(), P::MOVE.counted(*moves.end())),
    });
    let mut of = moves.as_ref().map_or_else(String::new, |moves| format!(" of {moves}"));
    of.extend(order.is_unique.then_some(" with one shortest solution"));
    let reason = match stop {
        Stop::Failed(error) => return Err(error),
        Stop::NoneAbove(most) => {
            return Ok(format!("no level needs {}: none needs more than {most}", moves.unwrap_or_default()));
        }
        Stop::Time if found == 0 => {
            return Ok(format!("no level{of} was found before the time ran out, though one may exist"));
        }
        Stop::NotFound if found == 0 => return Ok(format!("no level{of} was found, though one may exist")),
        Stop::Time => "the time ran out",
        Stop::NotFound if order.is_unique => "the search kept meeting those again, or levels with ties",
        Stop::NotFound => "the search kept meeting those again",
    };
    Ok(format!("found only {}{of}, not {}: {reason}", LEVEL.counted(found), order.count()))
}
