//! Pictures of a canvas and of a deadlock.

use super::palette::{is_color, place};
use super::rules::Canvas;
use super::{BLANK, Deadlock, Paint, Stroke};
use crate::frame::{Mark, PALETTE, Panel, Rgb, Role, Tile, Tone, Window};
use crate::grid::{Cell, Size};
use crate::puzzle::Drawing;

/// How many cells of a stroke are marked, which is more than any picture shows.
const MARKED: usize = 1000;

impl Paint {
    pub(super) fn tile_of(&self, cell: u8) -> Tile {
        let tone = if is_color(cell) { Tone::Color(place(cell) % PALETTE.len() as u8) } else { Tone::Plain };
        let name = self.palette.name(cell);
        let tone = Rgb::named(&name).map_or(tone, Tone::Named);
        Tile::new(name, tone)
    }
}

impl Drawing for Paint {
    const WINDOW: Size = Size::new(24, 24);

    fn board(&self) -> Size {
        self.size
    }

    fn tile(&self, canvas: &Canvas, cell: usize) -> Tile {
        self.tile_of(canvas.at(cell))
    }

    fn acted_on(&self, stroke: Stroke) -> Vec<usize> {
        self.size.along(stroke.line).take(MARKED).collect()
    }

    fn asides(&self, window: &Window, _: Option<Stroke>) -> Vec<Panel> {
        vec![
            window.panel("Picture", |cell| self.tile_of(self.cells[cell])).in_role(Role::Target).into_aside(),
        ]
    }

    fn draw_proof(&self, Deadlock { rows, columns }: &Deadlock) -> Vec<Panel> {
        let diagonal = (0..rows.len().max(columns.len()))
            .map(|step| Cell::new(rows[step % rows.len()], columns[step % columns.len()]));
        let window = Window::new(self.size, Self::WINDOW, diagonal.map(|cell| self.size.index(cell)));
        vec![window.panel("Picture", |index| {
            let cell = self.size.cell(index);
            let (in_row, in_column) = (rows.contains(&cell.row), columns.contains(&cell.column));
            let is_key = in_row && in_column || (in_row || in_column) && self.cells[index] == BLANK;
            self.tile_of(self.cells[index]).marked_if(is_key, Mark::Key)
        })]
    }
}
