//! All presses of a board in one SVG. Cells of one colour share a path, so a million of them stay a few megabytes.

use std::fmt::Write as _;
use std::io::Write;

use crate::error::Error;
use crate::frame::{PALETTE, Tone};
use crate::grid::{Cell, Line};
use crate::limits::CHART_SIDE;
use crate::puzzle::{Puzzle, Solution};
use crate::story::escaped;
use crate::toggle::Toggle;
use crate::toggle::layout::{Arrangement, Buttons, Form};

/// The width of a cell, in the units of the drawing. It is also the height of a square.
const STEP: usize = 14;
const HEXAGON_HEIGHT: usize = 12;
/// Room for the numbers of the lines, and above them for two lines of text.
const LEFT: usize = 36;
const TOP: usize = 56;

struct Chart<'a> {
    puzzle: &'a Toggle,
    is_slanted: bool,
}

impl Solution<Toggle> {
    /// Draws the whole board as SVG, with a dot or a count on each cell or line that is to be pressed.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] for a wired puzzle, [`Error::TooLarge`] past 1000 cells a side, and those of `output`.
    pub fn write_chart(&self, puzzle: &Toggle, mut output: impl Write) -> Result<(), Error> {
        puzzle.check_chart()?;
        let (size, chart) =
            (puzzle.size(), Chart { puzzle, is_slanted: puzzle.layout.lights == Arrangement::Hexagons });
        let (title, summary) = (puzzle.describe(), self.summary());
        let right = chart.centre(Cell::new(0, size.columns)).0 + 2 * STEP;
        let width = right.max(2 * STEP + 6 * title.chars().count().max(summary.len()));
        let height = chart.centre(Cell::new(size.rows, 0)).1 + 2 * STEP;
        let zoom = if size.rows.max(size.columns) <= 40 { 2 } else { 1 };
        let (title, shown_width, shown_height) = (escaped(&title), zoom * width, zoom * height);
        write!(
            output,
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{shown_width}" height="{shown_height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui, sans-serif" font-size="7" fill="#1d2433">
<title>{title}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{STEP}" y="18" font-size="10" font-weight="600">{summary}</text>
<text x="{STEP}" y="32" font-size="9">{title}</text>
{}<g text-anchor="middle">
{}{}</g>
</svg>
"##,
            chart.lights(),
            chart.numbers(),
            chart.presses(self)
        )?;
        Ok(())
    }
}

impl Toggle {
    /// Says why [`Solution::write_chart`] would refuse this puzzle, before it is solved.
    ///
    /// # Errors
    ///
    /// As for that.
    pub fn check_chart(&self) -> Result<(), Error> {
        let size = self.size();
        if self.layout.form == Form::Wired {
            Err(Error::Request("a wired puzzle has no board to draw its presses on".into()))
        } else if size.rows.max(size.columns) > CHART_SIDE {
            Err(Error::TooLarge(format!("{size} is past the limit of {CHART_SIDE} a side for one picture")))
        } else {
            Ok(())
        }
    }
}

impl Chart<'_> {
    /// The middle of a cell, which may lie just past the board.
    fn centre(&self, Cell { row, column }: Cell) -> (usize, usize) {
        let (slant, height) = match self.is_slanted {
            true => ((self.puzzle.size().rows - row) * STEP / 2, HEXAGON_HEIGHT),
            false => (0, STEP),
        };
        (LEFT + slant + column * STEP, TOP + row * height)
    }

    fn lights(&self) -> String {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let mut paths = vec![(String::new(), (0, 0)); puzzle.modulus().into()];
        for (light, state) in puzzle.states().enumerate() {
            let Some((path, last)) = state.map(|state| &mut paths[usize::from(state)]) else { continue };
            let (x, y) = self.centre(size.cell(light));
            // Each shape ends where it began, at the middle of its top, so the next is a short step away.
            let top = (x as isize, y as isize - if self.is_slanted { 7 } else { 6 });
            let shape = if self.is_slanted { "l6 3v8l-6 3-6-3v-8z" } else { "h6v12h-12v-12z" };
            let _ = write!(path, "m{} {}{shape}", top.0 - last.0, top.1 - last.1);
            *last = top;
        }
        let any_light = puzzle.circuit.first_light();
        let drawn = (0..).zip(paths).filter(|(_, (path, _))| !path.is_empty()).map(|(state, (path, _))| {
            let fill = match puzzle.light_tile(any_light, state).1 {
                Tone::Color(color) => PALETTE[usize::from(color)],
                Tone::On => "#ffd873",
                _ => "#e4e7ee",
            };
            format!("<path fill=\"{fill}\" d=\"{path}\"/>\n")
        });
        drawn.collect()
    }

    /// The numbers of the rows and columns. Three digits are wider than a cell, so then every fifth column has one.
    fn numbers(&self) -> String {
        let size = self.puzzle.size();
        let rows = (0..size.rows).map(|row| {
            let (x, y) = self.centre(Cell::new(row, 0));
            text(x - STEP - 2, y, row + 1)
        });
        let columns = (0..size.columns).filter(|column| *column < 99 || column % 5 == 4).map(|column| {
            let (x, y) = self.centre(Cell::new(0, column));
            text(x, y - STEP, column + 1)
        });
        format!("<g fill=\"#5d6679\">\n{}</g>\n", rows.chain(columns).collect::<String>())
    }

    fn presses(&self, solution: &Solution<Toggle>) -> String {
        let size = self.puzzle.size();
        let (mut dots, mut counts) = (String::new(), String::new());
        for press in solution.moves() {
            let (x, y) = self.centre(match (&self.puzzle.layout.buttons, size.line(press.button)) {
                (Buttons::OnCells, _) => size.cell(press.button),
                (Buttons::Named(_), Line::Row(row)) => Cell::new(row, size.columns),
                (Buttons::Named(_), Line::Column(column)) => Cell::new(size.rows, column),
            });
            match self.puzzle.modulus() {
                2 => _ = write!(dots, "M{x} {y}h0"),
                _ => counts += &text(x, y, press.times as usize),
            }
        }
        format!(
            "<path stroke=\"#1d2433\" stroke-width=\"6\" stroke-linecap=\"round\" d=\"{dots}\"/>\n<g font-weight=\"700\">\n{counts}</g>\n"
        )
    }
}

fn text(x: usize, middle: usize, number: usize) -> String {
    format!("<text x=\"{x}\" y=\"{}\">{number}</text>\n", middle + 3)
}
