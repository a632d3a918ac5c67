//! Pictures of the tables.

use super::rules::Queues;
use super::table::{Table, spelled};
use super::{Chips, Counts, Transfer};
use crate::frame::{Panel, Role, Shape, Tile, Tone, Window};
use crate::grid::Size;
use crate::puzzle::Drawing;

/// A queue of more chips than this is drawn by its two ends, since those are what moves touch.
const MOST_DRAWN: usize = 120;

fn shortened(digits: &[u8]) -> String {
    const END: usize = 10;
    let text = |digits: &[u8]| spelled(digits.iter().copied());
    if digits.len() <= MOST_DRAWN {
        return text(digits);
    }
    format!("{}…{}", text(&digits[..END - 1]), text(&digits[digits.len() - END..]))
}

pub fn tile(digits: &[u8]) -> Tile {
    if digits.is_empty() { Tile::new("-", Tone::Off) } else { Tile::new(shortened(digits), Tone::Plain) }
}

impl Chips {
    pub(super) fn corner(&self) -> Window {
        self.window(&[], Self::WINDOW)
    }

    pub(super) fn table_panel(&self, title: &str, table: &Table) -> Panel {
        self.corner().panel(title, |cell| tile(table.cell(cell)))
    }
}

impl Drawing for Chips {
    const WINDOW: Size = Size::new(12, 8);

    fn board(&self) -> Size {
        self.size
    }

    fn window(&self, focus: &[usize], most: Size) -> Window {
        Window::new(self.size, most, focus.iter().copied()).in_shape(Shape::Queues)
    }

    fn receiver(&self, step: Transfer) -> Option<usize> {
        Some(self.size.index(step.to))
    }

    fn tile(&self, queues: &Queues, cell: usize) -> Tile {
        tile(&self.contents(queues, cell))
    }

    fn acted_on(&self, step: Transfer) -> Vec<usize> {
        vec![self.size.index(step.from), self.size.index(step.to)]
    }

    fn asides(&self, window: &Window, _: Option<Transfer>) -> Vec<Panel> {
        vec![window.panel("Target", |cell| tile(self.target.cell(cell))).in_role(Role::Target).into_aside()]
    }

    fn draw_proof(&self, counts: &Counts) -> Vec<Panel> {
        let title = |name: &str, side: usize| {
            format!("{name}: 0 × {}, 1 × {}", counts.zeros[side], counts.ones[side])
        };
        vec![
            self.table_panel(&title("Start", 0), &self.start),
            self.table_panel(&title("Target", 1), &self.target),
        ]
    }
}
