//! Few strokes for a picture with `?`, or over a canvas that has paint on it already.
//!
//! No line needs painting twice, so a plan is a set of lines, and peeling says whether a set is enough.
//! The search looks for the most lines that can be left alone.

use super::agreement::{Side, spare_lines};
use super::peel::peel;
use crate::budget::Budget;
use crate::paint::rules::{Canvas, satisfies};
use crate::paint::{Paint, Stroke};
use crate::puzzle::Solution;

/// The search usually reads at most this many cells, which takes about a second.
const USUAL_WORK: u64 = 1 << 27;
/// A larger picture is left to the agreement of its lines, since the search would not get round them once.
const MOST_SEARCHED_CELLS: usize = 1 << 18;
/// It goes one call deeper for each line that it holds.
const MOST_SEARCHED_LINES: usize = 2000;

/// Improves on `plan`, which turns `canvas` into the picture.
pub fn shorten(picture: &Paint, canvas: &Canvas, plan: Vec<Stroke>, budget: &Budget) -> Solution<Paint> {
    let sides = Side::both(picture, canvas);
    let hardest_line = sides[0].hardest_line().max(sides[1].hardest_line());
    let bound = (sides[0].least_painted() + sides[1].least_painted())
        .max(hardest_line)
        .max(cells_apart(picture, canvas));
    let plan = spare_lines(picture, &sides, plan, bound, budget);
    let held = picture.forbidden();
    let free: Vec<usize> = (0..held.len()).filter(|&line| !held[line]).collect();
    let mut search = Search { picture, canvas, budget, held, bound, best: plan, work: 0 };
    let is_small = picture.cells.len() <= MOST_SEARCHED_CELLS && free.len() <= MOST_SEARCHED_LINES;
    let proved = is_small && search.hold_more(&free, free.len()).is_some();
    let bound = if proved { search.best.len() } else { bound };
    Solution::new(search.best, bound as u64)
}

/// A stroke has one colour and one line, so cells of a colour that share no line need a stroke each.
pub fn cells_apart(picture: &Paint, canvas: &Canvas) -> usize {
    let mut columns = vec![0_u32; picture.size.columns];
    let mut shown = canvas.cells();
    let mut cells_apart = 0;
    for cells in picture.rows() {
        let mut row = 0;
        for ((&wanted, column), shown) in cells.iter().zip(&mut columns).zip(&mut shown) {
            if wanted.is_ascii_uppercase() && !satisfies(shown, wanted) {
                let color = 1 << (wanted - b'A');
                if (row | *column) & color == 0 {
                    (row, *column, cells_apart) = (row | color, *column | color, cells_apart + 1);
                }
            }
        }
    }
    cells_apart
}

struct Search<'a> {
    picture: &'a Paint,
    canvas: &'a Canvas,
    budget: &'a Budget,
    held: Vec<bool>,
    bound: usize,
    best: Vec<Stroke>,
    work: u64,
}

impl Search<'_> {
    /// Tries to hold lines among `candidates` as well, when `unheld` lines may still be painted. Gives
    /// `None` if the search was cut short.
    fn hold_more(&mut self, candidates: &[usize], unheld: usize) -> Option<()> {
        // A line that cannot be held now cannot be held along with more lines either.
        let mut possible = Vec::new();
        for &line in candidates {
            if self.best.len() > self.bound && self.can_hold(line)? {
                possible.push(line);
            }
        }
        for (place, &line) in possible.iter().enumerate() {
            if self.best.len() <= self.bound.max(unheld - (possible.len() - place)) {
                break;
            }
            self.held[line] = true;
            self.hold_more(&possible[place + 1..], unheld - 1)?;
            self.held[line] = false;
        }
        Some(())
    }

    fn can_hold(&mut self, line: usize) -> Option<bool> {
        self.work += self.picture.cells.len() as u64 + 64;
        if self.work > self.budget.work(USUAL_WORK) || self.budget.is_over() {
            return None;
        }
        self.held[line] = true;
        let peeling = peel(self.picture, &self.held);
        self.held[line] = false;
        let works = peeling.unpainted(self.picture, |cell| self.canvas.at(cell)).is_none();
        if works && peeling.strokes.len() < self.best.len() {
            self.best = peeling.plan();
        }
        Some(works)
    }
}
