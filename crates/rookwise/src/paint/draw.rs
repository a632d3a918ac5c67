//! Pictures of a canvas, of a deadlock, and of peeling.

use super::palette::{is_color, place};
use super::rules::Canvas;
use super::{ANY, BLANK, Deadlock, Paint, Stroke};
use crate::frame::{Frame, Mark, PALETTE, Panel, Role, Tile, Tone, Window};
use crate::grid::{Cell, Line, Size};
use crate::puzzle::{Drawing, Solution};
use crate::words::{COLUMN, ROW, capitalized};

/// How many steps of peeling a lesson shows.
const PEELED: usize = 10;

/// How many cells of a stroke are marked, which is more than any picture shows.
const MARKED: usize = 1000;

/// Lines of one direction in words: "rows 1, 2 and 5".
fn named(lines: impl ExactSizeIterator<Item = Line> + Clone) -> String {
    let noun = if lines.clone().all(Line::is_row) { ROW } else { COLUMN };
    noun.listed(lines.map(|line| line.index() + 1))
}

impl Paint {
    fn tile_of(&self, cell: u8) -> Tile {
        let tone = if is_color(cell) { Tone::Color(place(cell) % PALETTE.len() as u8) } else { Tone::Plain };
        Tile::new(self.palette.name(cell), tone)
    }

    /// The picture with the `peeled` lines faded and the `key` lines marked.
    fn peeled_panel(&self, peeled: &[bool], key: &[Line]) -> Panel {
        let window = Window::new(self.size, Self::WINDOW, key.iter().map(|&line| self.size.on(line, 0)));
        window.panel("Picture", |cell| {
            let lines = self.size.lines_through(cell);
            let is_key = lines.iter().any(|&line| key.contains(&self.size.line(line)));
            self.tile_of(self.cells[cell])
                .marked_if(is_key, Mark::Key)
                .marked_if(lines.iter().any(|&line| peeled[line]), Mark::Faded)
        })
    }

    fn why_no_fewer(&self, solution: &Solution<Self>, unpainted: &[Line]) -> String {
        let (count, bound) = (solution.count(), solution.lower_bound());
        if self.has(ANY) {
            let verdict = if solution.is_optimal() {
                "No smaller set of lines can be peeled.".into()
            } else {
                format!("At least {bound} are needed.")
            };
            return format!(
                "A plan is a set of lines that can be peeled, and this one has {count}. {verdict}"
            );
        } else if self.has(BLANK) {
            return format!(
                "A blank cell forbids its row and its column. Each of the other {count} lines crosses a forbidden one in a \
                 cell that nothing else can paint, so no stroke can be saved."
            );
        }
        let (noun, other) =
            if unpainted.first().is_some_and(|line| line.is_row()) { (ROW, COLUMN) } else { (COLUMN, ROW) };
        let rule = format!(
            "Every row or every column must be painted. With every {} painted, the unpainted {} show the same colours, \
             so only identical lines can be spared, and only if the rest can be peeled without them.",
            other.0, noun.1
        );
        let spared = named(unpainted.iter().copied());
        if solution.is_optimal() {
            format!(
                "{rule} The largest such set is {spared}, so no stroke can be saved: {} lines less {} is {count}.",
                self.size.lines(),
                unpainted.len()
            )
        } else {
            format!(
                "{rule} Plain peeling spares {spared}; the largest such set would leave only {bound} strokes."
            )
        }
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

    fn lesson(&self, solution: &Solution<Self>, _: bool) -> Vec<Frame> {
        let mut peeled = vec![false; self.size.lines()];
        let idea = "Think backwards. The last stroke left a line of one colour, so peel off such a line, treat its cells as \
                    anything, and repeat. Played in reverse, the peeled lines are the strokes.";
        let mut frames = vec![Frame::new(idea, vec![self.peeled_panel(&peeled, &[])])];
        let alike = |a: &Stroke, b: &Stroke| a.color == b.color && a.line.is_row() == b.line.is_row();
        for (step, strokes) in solution.plan.chunk_by(alike).rev().enumerate() {
            if step < PEELED {
                let lines: Vec<Line> = strokes.iter().rev().map(|stroke| stroke.line).take(1000).collect();
                let named = named(strokes.iter().rev().map(|stroke| stroke.line));
                let caption = capitalized(&format!(
                    "peel {named}: only {} is left there",
                    self.color_name(strokes[0].color)
                ));
                frames.push(Frame::new(caption, vec![self.peeled_panel(&peeled, &lines)]));
            }
            for stroke in strokes {
                peeled[self.size.number(stroke.line)] = true;
            }
        }
        let unpainted: Vec<Line> =
            (0..peeled.len()).filter(|&line| !peeled[line]).map(|line| self.size.line(line)).collect();
        // Rows and columns together would mark nearly every cell, so then they are only named.
        let directions: Vec<&[Line]> = unpainted.chunk_by(|a, b| a.is_row() == b.is_row()).collect();
        let marked = if let [lines] = directions[..] { &lines[..lines.len().min(1000)] } else { &[] };
        let names: Vec<String> = directions.iter().map(|lines| named(lines.iter().copied())).collect();
        let caption = format!(
            "No stroke goes to {}. {}",
            names.join(", or to "),
            self.why_no_fewer(solution, &unpainted)
        );
        frames.push(Frame::new(caption, vec![self.peeled_panel(&vec![false; peeled.len()], marked)]));
        frames
    }
}
