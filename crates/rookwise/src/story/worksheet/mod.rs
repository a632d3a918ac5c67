//! Pages to print: puzzles with their rules and room to work, and then a key.
//!
//! Each page is one SVG, so the command and the web page print the same thing.

mod key;
mod sheet;

use std::io::{self, Write};

use super::render::panel::{Inks, Layout, escaped, label, opening_tag};
use super::render::{filled, wrapped};
use crate::budget::Budget;
use crate::error::Result;
use crate::frame::{Panel, Role};
use crate::limits::LESSON_PARTS;
use crate::puzzle::{Outcome, Puzzle, Solution, board};
use crate::solve::{Method, solve};
use crate::words::capitalized;

/// In CSS pixels. With margins of 12 mm this fits both A4 and US Letter.
const PAGE_WIDTH: usize = 700;
const PAGE_HEIGHT: usize = 955;
/// The height that the page's number takes.
const FOOTER: usize = 18;
/// The space between panels, and between cards.
const GAP: usize = 12;

/// Puzzles without their answers, and a key that starts on a page of its own. It is drawn in black, white and grey.
///
/// ```
/// use rookwise::{Budget, Method, paint::Paint, story::Worksheet};
///
/// let pictures = ["AB\nAB".parse::<Paint>()?.into(), "AB\nBA".parse::<Paint>()?.into()];
/// let worksheet = Worksheet::new(&pictures, Method::Best, &Budget::default())?;
/// assert_eq!(worksheet.pages().len(), 2);
/// assert!(worksheet.pages()[1].contains("Impossible"));
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet {
    title: String,
    pages: Vec<String>,
}

/// One puzzle as it is printed.
pub struct Task {
    title: String,
    /// The rules, and what to write down.
    rules: [String; 2],
    panels: Vec<Panel>,
}

/// One puzzle's part of the key.
pub struct KeyEntry {
    summary: String,
    panels: Vec<Panel>,
    /// The lines of a reason, or of the list of moves.
    details: Vec<String>,
}

impl Worksheet {
    /// Lays out at least one task, and the key to them.
    pub(crate) fn of(tasks: &[Task], answers: &[KeyEntry], method: Method) -> Self {
        let parts = [("Page", sheet::pages(tasks)), ("Key, page", key::pages(answers, method))];
        let pages = parts.iter().flat_map(|(name, bodies)| {
            (1..).zip(bodies).map(move |(number, body)| {
                let footer = format!("{name} {number} of {}", bodies.len());
                let footer =
                    label(PAGE_WIDTH - 1, PAGE_HEIGHT - 4, &footer, r#"font-size="10" text-anchor="end""#);
                format!("{}\n{body}{footer}</svg>\n", opening_tag(PAGE_WIDTH, PAGE_HEIGHT))
            })
        });
        Self { title: tasks[0].title.clone(), pages: pages.collect() }
    }

    /// Each page as an SVG.
    pub fn pages(&self) -> &[String] {
        &self.pages
    }

    /// Writes one HTML file that a browser prints page by page.
    ///
    /// # Errors
    ///
    /// Any error of writing to `output`.
    pub fn write_html(&self, mut output: impl Write) -> io::Result<()> {
        write!(
            output,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{}</title>
<style>
@page {{ margin: 12mm }}
body {{ margin: 0; background: #fff }}
svg {{ display: block; max-width: 100%; height: auto; margin: auto }}
svg + svg {{ break-before: page }}
@media screen {{ svg {{ box-sizing: border-box; padding: 16px; margin: 16px auto; outline: 1px solid #ccc }} }}
</style>
{}</html>
"#,
            escaped(&self.title),
            self.pages.concat()
        )
    }
}

impl Task {
    /// `None` if the puzzle cannot be drawn whole on one page.
    pub fn of<P: Puzzle>(puzzle: &P) -> Option<Self> {
        let size = puzzle.board();
        if puzzle.parts() > LESSON_PARTS || size.rows > P::WINDOW.rows || size.columns > P::WINDOW.columns {
            return None;
        }
        let start = board(puzzle, &puzzle.start(), "Start", &[]);
        let asides = puzzle.asides(&puzzle.window(&[], P::WINDOW), None);
        let mut panels: Vec<Panel> = [start].into_iter().chain(asides).chain(puzzle.rule_panel()).collect();
        if P::STARTS_BLANK {
            panels.remove(0);
        }
        // A third panel would make all three small, and the presses can be marked on the start.
        if panels.len() == 1 {
            panels.extend(puzzle.answer_grid());
        }
        let is_whole = !panels.iter().any(|panel| panel.is_part);
        let order = if puzzle.order_matters() { ", in order" } else { "" };
        let task = format!("Write down your {}{order}. If a puzzle cannot be solved, say why.", P::MOVE.1);
        is_whole
            .then(|| Self { title: puzzle.title(), rules: [puzzle.rules_in_words(), task], panels })
            .filter(sheet::fits)
    }
}

impl KeyEntry {
    pub fn of<P: Puzzle>(puzzle: &P, method: Method, budget: &Budget) -> Result<Self> {
        let words = |text: String| wrapped(&(capitalized(&text) + "."), key::LINE_WIDTH);
        Ok(match solve(puzzle, method, budget)? {
            Outcome::Solved(solution) => {
                let fewest = fewest_beside(puzzle, &solution, method, budget);
                let panels = Vec::from_iter(puzzle.key_panel(&solution));
                let moves = solution.moves().filter(|_| panels.is_empty());
                let mut moves: Vec<String> = moves.map(|step| puzzle.brief_move(step) + ",").collect();
                moves.last_mut().map(String::pop);
                let mut details = filled(moves, key::LINE_WIDTH);
                let others = puzzle.other_solutions(budget);
                details.extend(others.iter().flat_map(|text| wrapped(text, key::LINE_WIDTH)));
                Self { summary: format!("{}{fewest}", P::MOVE.counted(solution.count())), panels, details }
            }
            Outcome::Impossible(proof) => {
                // The marks on a board, or on a picture, show what the reason points at.
                let is_marked = |panel: &Panel| panel.role == Role::Board && panel.has_marks();
                let panels = puzzle.draw_proof(&proof).into_iter().filter(is_marked).collect();
                Self {
                    summary: "Impossible".into(),
                    panels,
                    details: words(puzzle.describe_proof(&proof).replace('`', "")),
                }
            }
            unknown => Self {
                summary: "Not decided".into(),
                panels: Vec::new(),
                details: words(unknown.summary(puzzle)),
            },
        })
    }
}

/// How a solution compares with the fewest moves. A taught method may not find those.
fn fewest_beside<P: Puzzle>(puzzle: &P, solution: &Solution<P>, method: Method, budget: &Budget) -> String {
    let is_enough = solution.is_optimal() || method == Method::Best;
    let best = if is_enough { None } else { puzzle.best(budget).ok().and_then(Outcome::into_solution) };
    let best = best.as_ref().unwrap_or(solution);
    match (best.count() < solution.count(), best.is_optimal()) {
        (false, true) => ", the fewest".into(),
        (false, false) => String::new(),
        (true, true) => format!("; the fewest is {}", best.count()),
        (true, false) => format!("; {} are enough", best.count()),
    }
}

/// The width and the height of some panels side by side.
fn extent(panels: &[Panel]) -> (usize, usize) {
    let layouts = || panels.iter().map(Layout::new);
    let width = layouts().map(|layout| layout.width + GAP).sum::<usize>().saturating_sub(GAP);
    (width, layouts().map(|layout| layout.height).max().unwrap_or(0))
}

/// The largest scale, up to 1, at which some panels fit a box.
fn scale_to_fit(panels: &[Panel], width: usize, height: usize) -> f64 {
    let (across, down) = extent(panels);
    (width as f64 / across as f64).min(height as f64 / down as f64).min(1.0)
}

fn draw_panels(panels: &[Panel], left: usize, top: usize, scale: f64) -> String {
    let (mut svg, mut offset) = (String::new(), 0);
    for panel in panels {
        let layout = Layout::new(panel);
        svg += &layout.draw(panel, Inks::Greys, offset, 0);
        offset += layout.width + GAP;
    }
    format!("<g transform=\"translate({left} {top}) scale({scale:.3})\">\n{svg}</g>\n")
}
