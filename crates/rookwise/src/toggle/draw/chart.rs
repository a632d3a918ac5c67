//! All presses of a board in one SVG. The cells of a row that have one colour share a path, to keep it small.

use std::collections::BTreeMap;
use std::fmt::{Display, Write as _};
use std::io::Write;

use crate::error::Error;
use crate::frame::{PALETTE, Tone};
use crate::grid::{Cell, Line, Slant};
use crate::limits::CHART_SIDE;
use crate::puzzle::{Puzzle, Solution};
use crate::story::escaped;
use crate::toggle::layout::{Buttons, Form};
use crate::toggle::{Rule, Toggle};

/// The width of a cell, in the units of the drawing. It is also the height of a square.
const STEP: usize = 14;
const HEXAGON_HEIGHT: usize = 12;
/// Room for the numbers of the lines, and above them for two lines of text.
const LEFT: usize = 36;
const TOP: usize = 56;

struct Chart<'a> {
    puzzle: &'a Toggle,
    slant: Option<Slant>,
}

impl Solution<Toggle> {
    /// Draws the whole board as SVG, with a dot or a count on each cell or line that is to be pressed.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] for a wired puzzle, [`Error::TooLarge`] past 1000 cells a side, and those of `output`.
    pub fn write_chart(&self, puzzle: &Toggle, mut output: impl Write) -> Result<(), Error> {
        puzzle.check_chart()?;
        let (size, chart) = (puzzle.size(), Chart { puzzle, slant: puzzle.rule().and_then(Rule::slant) });
        let (title, summary) = (puzzle.describe(), self.summary());
        let [top, bottom] = [0, size.rows].map(|row| chart.centre(Cell::new(row, size.columns)).0);
        let right = top.max(bottom) + 2 * STEP;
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
<g stroke-width="12" stroke-dasharray="12 2">
{}</g>
<g text-anchor="middle">
{}{}</g>
</svg>
"##,
            (0..size.rows).map(|row| chart.lights(row)).collect::<String>(),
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
    /// [`Error::Request`] for a wired puzzle, and [`Error::TooLarge`] past 1000 cells a side.
    #[doc(hidden)]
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
        let (slant, height) = match self.slant {
            Some(slant) => (slant.indent(row, self.puzzle.size().rows + 1) * STEP / 2, HEXAGON_HEIGHT),
            None => (0, STEP),
        };
        (LEFT + slant + column * STEP, TOP + row * height)
    }

    fn lights(&self, row: usize) -> String {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let states: Vec<Option<u8>> =
            (0..size.columns).map(|column| puzzle.state(Cell::new(row, column))).collect();
        let (mut paths, mut column) = (BTreeMap::new(), 0);
        for run in states.chunk_by(|one, other| one == other && self.slant.is_none()) {
            let (x, y) = self.centre(Cell::new(row, column));
            column += run.len();
            let Some(state) = run[0] else { continue };
            let path: &mut String = paths.entry(state).or_default();
            // A run of squares is one dashed line.
            let _ = match self.slant.is_some() {
                true => write!(path, "M{x} {}l6 3v8l-6 3-6-3v-8z", y - 7),
                false => write!(path, "M{} {y}h{}", x - 6, STEP * run.len() - 2),
            };
        }
        let any_light = puzzle.circuit.first_light();
        let drawn = paths.into_iter().map(|(state, path)| {
            let color = match puzzle.light_tile(any_light, state).1 {
                Tone::Color(color) => PALETTE[usize::from(color)].into(),
                Tone::Named(color) => color.code(),
                Tone::On => "#ffd873".into(),
                _ => "#e4e7ee".into(),
            };
            format!(
                "<path {}=\"{color}\" d=\"{path}\"/>\n",
                if self.slant.is_some() { "fill" } else { "stroke" }
            )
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

    /// The numbers of the steps on each cell, and for a walk a line through them.
    fn numbered_path(&self, solution: &Solution<Toggle>) -> String {
        let centre = |cell: usize| self.centre(self.puzzle.size().cell(cell));
        let cells = self
            .puzzle
            .circuit
            .mechanics
            .walk
            .into_iter()
            .flat_map(|walk| [walk.from].into_iter().chain(solution.moves().map(|press| press.button)));
        let points: String = cells.map(centre).map(|(x, y)| format!("{x},{y} ")).collect();
        let label = |(cell, numbers): (usize, String)| {
            let ((x, y), size) = (centre(cell), (22.0 / numbers.len() as f64).min(6.0));
            format!("<text x=\"{x}\" y=\"{}\" font-size=\"{size:.1}\">{numbers}</text>\n", y + 2)
        };
        format!(
            "<polyline points=\"{points}\" fill=\"none\" stroke=\"#2350c8\" stroke-opacity=\"0.35\" stroke-width=\"3\" stroke-linejoin=\"round\"/>\n<g font-weight=\"700\">\n{}</g>\n",
            solution.step_numbers().into_iter().map(label).collect::<String>()
        )
    }

    fn presses(&self, solution: &Solution<Toggle>) -> String {
        let size = self.puzzle.size();
        if self.puzzle.is_ordered() {
            return self.numbered_path(solution);
        }
        let (mut dots, mut counts) = (BTreeMap::<usize, String>::new(), String::new());
        for press in solution.moves() {
            let (x, y) = self.centre(match (&self.puzzle.layout.buttons, size.line(press.button)) {
                (Buttons::OnCells, _) => size.cell(press.button),
                (Buttons::Named(_), Line::Row(row)) => Cell::new(row, size.columns),
                (Buttons::Named(_), Line::Column(column)) => Cell::new(size.rows, column),
            });
            match self.puzzle.modulus() {
                2 => _ = write!(dots.entry(y).or_default(), "M{x} {y}h0"),
                _ => counts += &text(x, y, press.net()),
            }
        }
        let dots: String = dots.values().map(|path| format!("<path d=\"{path}\"/>\n")).collect();
        format!(
            "<g stroke=\"#1d2433\" stroke-width=\"6\" stroke-linecap=\"round\">\n{dots}</g>\n<g font-weight=\"700\">\n{counts}</g>\n"
        )
    }
}

fn text(x: usize, middle: usize, number: impl Display) -> String {
    format!("<text x=\"{x}\" y=\"{}\">{number}</text>\n", middle + 3)
}
