//! Tables that stress a solution in different ways.

use std::collections::VecDeque;

use crate::chips::table::Table;
use crate::chips::{Chips, too_many_chips};
use crate::contest::Shape;
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits;
use crate::order::Order;
use crate::random::Random;

pub const CONTEST_SIDE: usize = 300;
pub const CONTEST_CHIPS: usize = 100_000;

pub const SHAPES: &[Shape] = &[
    Shape::new("random", "random chips in random cells"),
    Shape::new("singles", "one chip in every cell"),
    Shape::new("one-digit", "only zeros or only ones"),
    Shape::new("huge-cell", "all spare chips in one cell of the start"),
    Shape::new("huge-target", "all spare chips in one cell of the target"),
    Shape::new("sorted", "the ones go from the top left to the bottom right"),
    Shape::new("two-rows", "the fewest rows"),
    Shape::new("two-columns", "the fewest columns"),
    Shape::new("crowded", "2x2, with the chips of a table of the given size"),
    Shape::new("solved", "the start is the target"),
    Shape::new("nearly-solved", "at most five moves from the target"),
    Shape::new("largest", "300x300 with 100,000 chips"),
    Shape::beyond_contest("impossible", "one digit of the target is changed"),
];

pub fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Chips> {
    let side = if shape == "largest" { CONTEST_SIDE } else { 3 };
    let asked = order.size.unwrap_or(Size::new(side, side));
    asked.check_limits(limits::CHIPS).map_err(Error::TooLarge)?;
    let size = match shape {
        "two-rows" => Size::new(2, asked.columns),
        "two-columns" => Size::new(asked.rows, 2),
        "crowded" => Size::new(2, 2),
        _ => asked,
    };
    let cells = size.cells();
    let count = match (shape, order.chips) {
        ("singles", None) => cells,
        (_, Some(count)) => count,
        ("largest", None) => CONTEST_CHIPS.max(cells),
        (_, None) => (asked.cells() + random.between(asked.cells() / 2, 2 * asked.cells()))
            .min(CONTEST_CHIPS)
            .max(cells),
    };
    if count > limits::CHIPS {
        return Err(Error::TooLarge(too_many_chips()));
    } else if order.colors.is_some() {
        return Err(Error::Request("chips have no colours to count".into()));
    } else if size.rows < 2 || size.columns < 2 {
        return Err(Error::Request("chips needs at least 2 rows and 2 columns".into()));
    } else if count < cells {
        return Err(Error::Request(format!(
            "a {size} table needs at least {cells} chips, one for each cell"
        )));
    }

    let only_digit = (shape == "one-digit").then(|| random.below(2));
    let digits: Vec<u8> = (0..count).map(|_| only_digit.unwrap_or_else(|| random.below(2)) as u8).collect();
    let mut start = deal(digits.clone(), cells, shape == "huge-cell", random);
    let mut target = deal(digits, cells, shape == "huge-target", random);
    match shape {
        "solved" => target = start.clone(),
        "nearly-solved" => target = stirred(&start, size, random),
        "impossible" => target.digits[random.below(count)] ^= 1,
        "sorted" => {
            for index in 0..cells {
                let (cell, span) = (size.cell(index), start.span(index));
                start.digits[span].fill(u8::from(cell.row < size.rows / 2 && cell.column < size.columns / 2));
            }
            target = Table::of((0..cells).rev().map(|cell| start.cell(cell)));
        }
        _ => {}
    }
    Ok(Chips { size, start, target })
}

/// Gives each cell a chip, and the spare ones to random cells or all to one.
fn deal(mut digits: Vec<u8>, cells: usize, one_huge: bool, random: &mut Random) -> Table {
    random.shuffle(&mut digits);
    let huge = one_huge.then(|| random.below(cells));
    let mut bounds = vec![1; cells + 1];
    for _ in cells..digits.len() {
        bounds[1 + huge.unwrap_or_else(|| random.below(cells))] += 1;
    }
    bounds[0] = 0;
    for cell in 0..cells {
        bounds[cell + 1] += bounds[cell];
    }
    Table { digits, bounds }
}

/// The table after a few random moves that empty no cell.
fn stirred(table: &Table, size: Size, random: &mut Random) -> Table {
    let mut cells: Vec<VecDeque<u8>> = table.cells().map(|cell| cell.iter().copied().collect()).collect();
    for _ in 0..5 {
        let first = random.below(cells.len());
        let Some(giver) = (first..cells.len()).chain(0..first).find(|&cell| cells[cell].len() > 1) else {
            break;
        };
        let taker = random.pick(&size.in_line_with(giver).collect::<Vec<_>>());
        if let Some(chip) = cells[giver].pop_back() {
            cells[taker].push_front(chip);
        }
    }
    Table::of(cells.into_iter().map(Vec::from))
}
