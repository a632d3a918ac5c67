//! Move chips between the queues of a grid until it matches a target.
//!
//! A move takes the last chip of a cell to the front of another cell in its row or column.
//!
//! ```
//! use rookwise::{Budget, Method, chips::Chips};
//!
//! let tables: Chips = "2 2\n00 10\n01 11\n10 01\n10 01".parse()?;
//! let outcome = rookwise::solve(&tables, Method::Best, &Budget::default())?;
//! assert_eq!(outcome.summary(&tables), "4 moves, the fewest possible");
//! # Ok::<(), rookwise::Error>(())
//! ```

mod contest;
mod draw;
mod rules;
mod solve;
mod table;
mod text;

use self::table::Table;
use crate::grid::{Cell, Size};
use crate::puzzle::Puzzle;

/// A start table and a target table, whose cells hold chips marked 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chips {
    size: Size,
    start: Table,
    target: Table,
}

/// One move: the last chip of a cell goes to the front of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfer {
    /// The cell that gives.
    pub from: Cell,
    /// The cell that takes.
    pub to: Cell,
}

/// How many chips of each digit the start and the target hold. No move changes these, so a difference
/// proves that the puzzle is impossible.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// The zeros of the start and of the target.
    pub zeros: [u64; 2],
    /// The ones of the start and of the target.
    pub ones: [u64; 2],
}

/// A move as the planners keep it: the indices of the giver and the taker.
type Hop = [u32; 2];

fn hop(giver: usize, taker: usize) -> Hop {
    [giver as u32, taker as u32]
}

impl Chips {
    /// The size of each table.
    pub fn size(&self) -> Size {
        self.size
    }

    fn counts(&self) -> Counts {
        let tables = [&self.start, &self.target];
        let ones = tables.map(|table| table.ones() as u64);
        Counts { zeros: [0, 1].map(|side| tables[side].chips() as u64 - ones[side]), ones }
    }
}

impl Counts {
    fn are_equal(&self) -> bool {
        self.zeros[0] == self.zeros[1] && self.ones[0] == self.ones[1]
    }
}

impl Puzzle for Chips {
    fn describe(&self) -> String {
        format!("{} table of {} chips", self.size, self.start.chips())
    }
}
