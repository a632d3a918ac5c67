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
mod lesson;
mod levels;
mod rules;
mod solve;
mod table;
mod text;

use self::table::Table;
use crate::error::{Error, Field, Result};
use crate::grid::{Cell, Size, read_rows};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::story::Game;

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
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

impl Transfer {
    /// The move from one cell to another.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self { from, to }
    }
}

impl Chips {
    /// A puzzle from the rows of its two tables. A cell is its chips as the numbers 0 and 1, front first.
    ///
    /// ```
    /// use rookwise::{Cell, chips::Chips};
    ///
    /// let start = [[vec![0, 1], vec![1]], [vec![0], vec![0]]];
    /// let target = [[vec![0], vec![1, 1]], [vec![0], vec![0]]];
    /// let tables = Chips::new(start, target)?;
    /// assert_eq!(tables.target_cell(Cell::new(0, 1)), Some(&[1, 1][..]));
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the table at fault.
    pub fn new(
        start: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>,
        target: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>,
    ) -> Result<Self, Error> {
        let (size, start) = table_of(start, Field::Start)?;
        check_size(size).map_err(|cause| Field::Start.error(cause))?;
        let (target_size, target) = table_of(target, Field::Target)?;
        if target_size != size {
            return Err(Field::Target.error(format!("the target is {target_size}, but the start is {size}")));
        }
        Ok(Self { size, start, target })
    }

    /// The chips of a cell at the start, front first.
    pub fn start_cell(&self, cell: Cell) -> Option<&[u8]> {
        self.size.contains(cell).then(|| self.start.cell(self.size.index(cell)))
    }

    /// The chips that a cell must end with, front first.
    pub fn target_cell(&self, cell: Cell) -> Option<&[u8]> {
        self.size.contains(cell).then(|| self.target.cell(self.size.index(cell)))
    }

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

fn check_size(size: Size) -> Result<(), String> {
    if size.rows < 2 || size.columns < 2 {
        return Err(format!("the tables are {size}, but chips needs at least 2 rows and 2 columns"));
    }
    Ok(())
}

fn too_many_chips() -> String {
    format!("a table is past the limit of {} chips", limits::CHIPS)
}

fn table_of(
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>,
    field: Field,
) -> Result<(Size, Table)> {
    let mut table = Table::new();
    let size = read_rows(rows, field, limits::CHIPS, |cell| {
        let chips = cell.as_ref();
        if table.chips() + chips.len() > limits::CHIPS {
            return Err(field.error(too_many_chips()));
        } else if chips.is_empty() || chips.iter().any(|&chip| chip > 1) {
            return Err(field.error("a cell has one or more chips, each 0 or 1"));
        }
        table.digits.extend_from_slice(chips);
        table.end_cell();
        Ok(())
    })?;
    Ok((size, table))
}

impl Game<'_, Chips> {
    /// The chips that a cell holds now, front first.
    pub fn chips(&self, cell: Cell) -> Option<Vec<u8>> {
        let puzzle = self.puzzle();
        puzzle.size.contains(cell).then(|| puzzle.contents(self.state(), puzzle.size.index(cell)))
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
