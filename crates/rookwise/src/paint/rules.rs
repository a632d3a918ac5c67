//! What a stroke does, and what a deadlock proves.

use super::{ANY, BLANK, Deadlock, Paint, Palette, Stroke, is_color};
use crate::grid::{Line, Size};
use crate::puzzle::Rules;
use crate::words::{Noun, quoted};

/// The board while it is painted. A cell shows the later stroke of its row and its column, so a stroke
/// takes constant time.
#[derive(Clone)]
pub struct Canvas {
    size: Size,
    /// For each line by its number, when it was last painted and in what colour.
    lines: Vec<(u64, u8)>,
    strokes: u64,
}

impl Canvas {
    pub(super) fn blank(size: Size) -> Self {
        Self { size, lines: vec![(0, BLANK); size.lines()], strokes: 0 }
    }

    pub(super) fn after(size: Size, strokes: impl IntoIterator<Item = Stroke>) -> Self {
        let mut canvas = Self::blank(size);
        strokes.into_iter().for_each(|stroke| canvas.paint(stroke));
        canvas
    }

    fn paint(&mut self, stroke: Stroke) {
        self.strokes += 1;
        self.lines[self.size.number(stroke.line)] = (self.strokes, stroke.color as u8);
    }

    /// Paints as if before all other strokes. A canvas takes either these strokes or ordinary ones.
    fn paint_beneath(&mut self, stroke: Stroke) {
        self.strokes += 1;
        self.lines[self.size.number(stroke.line)] = (u64::MAX - self.strokes, stroke.color as u8);
    }

    pub(super) fn at(&self, cell: usize) -> u8 {
        let [row, column] = self.size.lines_through(cell);
        self.lines[row].max(self.lines[column]).1
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = u8> {
        let (rows, columns) = self.lines.split_at(self.size.rows);
        rows.iter().flat_map(move |row| {
            columns.iter().map(move |column| if row.0 > column.0 { row.1 } else { column.1 })
        })
    }

    /// The canvas as a picture in the colours of `palette`.
    pub(super) fn picture(&self, palette: &Palette) -> Paint {
        let mut cells = Vec::with_capacity(self.size.cells());
        self.cells().for_each(|cell| cells.push(cell));
        Paint { size: self.size, cells, palette: palette.clone() }
    }
}

pub fn satisfies(shown: u8, wanted: u8) -> bool {
    shown == wanted || wanted == ANY
}

impl Rules for Paint {
    type Move = Stroke;
    type Plan = Vec<Stroke>;
    type Proof = Deadlock;
    type State = Canvas;

    const MOVE: Noun = Noun("stroke", "strokes");

    // Any stroke could be the first, since later ones may cover it. Only a line of one colour can be the last.
    const SEARCHES_BACKWARDS: bool = true;

    fn move_limit(&self) -> Option<u64> {
        Some(self.size.lines() as u64)
    }

    fn start(&self) -> Canvas {
        Canvas::blank(self.size)
    }

    fn play(&self, canvas: &mut Canvas, stroke: Stroke) -> Result<(), String> {
        let count = if stroke.line.is_row() { self.size.rows } else { self.size.columns };
        if stroke.line.index() >= count {
            return Err(format!("there is no such {} in a {} picture", stroke.line.kind(), self.size));
        } else if !self.palette.has(stroke.color) {
            return Err(format!("{} is not {}", quoted(&stroke.color.to_string()), self.palette.expected()));
        }
        canvas.paint(stroke);
        Ok(())
    }

    fn wrong_cells(&self, canvas: &Canvas) -> impl Iterator<Item = usize> {
        let cells = canvas.cells().zip(&self.cells).enumerate();
        cells.filter(|&(_, (shown, &wanted))| !satisfies(shown, wanted)).map(|(cell, _)| cell)
    }

    fn describe_wrong(&self, canvas: &Canvas, cell: usize) -> String {
        let place = self.size.cell(cell);
        match (canvas.at(cell), self.cells[cell]) {
            (BLANK, wanted) => {
                format!("cell {place} ends blank, but {} is wanted", self.palette.name(wanted))
            }
            (shown, BLANK) => {
                format!("cell {place} ends as {}, but must stay blank", self.palette.name(shown))
            }
            (shown, wanted) => {
                format!(
                    "cell {place} ends as {}, but {} is wanted",
                    self.palette.name(shown),
                    self.palette.name(wanted)
                )
            }
        }
    }

    // A stroke beneath the others shows in the cells that are still blank, so those must all want its colour.
    fn options(&self, canvas: &Canvas) -> impl Iterator<Item = Stroke> {
        (0..self.size.lines()).map(|line| self.size.line(line)).filter_map(|line| {
            let showing = self.size.along(line).filter(|&cell| canvas.at(cell) == BLANK);
            let mut wanted = showing.map(|cell| self.cells[cell]).filter(|&wanted| wanted != ANY);
            let color = wanted.next().filter(|&color| is_color(color))?;
            wanted.all(|other| other == color).then(|| Stroke::of(line, color))
        })
    }

    fn extend(&self, canvas: &mut Canvas, stroke: Stroke) {
        canvas.paint_beneath(stroke);
    }

    fn fingerprint(&self, canvas: &Canvas, bytes: &mut Vec<u8>) {
        canvas.cells().for_each(|cell| bytes.push(cell));
    }

    fn plan(&self, strokes: Vec<Stroke>) -> Vec<Stroke> {
        strokes
    }

    fn stored_plan(strokes: Vec<Stroke>) -> Option<Vec<Stroke>> {
        Some(strokes)
    }

    fn moves(plan: &Vec<Stroke>) -> impl Iterator<Item = Stroke> {
        plan.iter().copied()
    }

    fn count(plan: &Vec<Stroke>) -> u64 {
        plan.len() as u64
    }

    fn verify(&self, deadlock: &Deadlock) -> Result<(), String> {
        let crossings = self.part(&deadlock.rows, &deadlock.columns);
        if crossings.colors().next().is_none() {
            return Err("no cell where its rows and columns cross needs paint".into());
        }
        let forbidden = self.forbidden();
        let lines = deadlock
            .rows
            .iter()
            .map(|&row| Line::Row(row))
            .chain(deadlock.columns.iter().map(|&column| Line::Column(column)));
        for (number, line) in lines.enumerate() {
            let cells = crossings.size.along(crossings.size.line(number)).map(|cell| crossings.cells[cell]);
            let mut colors = cells.filter(|&cell| is_color(cell));
            let first = colors.next();
            if !forbidden[self.size.number(line)] && colors.all(|color| Some(color) == first) {
                return Err(format!("{line} could be painted last"));
            }
        }
        Ok(())
    }
}
