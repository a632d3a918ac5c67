//! Few strokes for a picture with `?`, or over a canvas that has paint on it already.
//!
//! No line needs painting twice, so a plan is a set of lines, and peeling tells whether a set is sufficient. A
//! branch-and-bound search looks for the largest set of lines that can be excluded from the plan.

use super::agreement::{Side, spare_lines};
use super::peel::peel;
use crate::budget::Budget;
use crate::paint::palette::{ColorSet, is_color};
use crate::paint::rules::{Canvas, satisfies};
use crate::paint::{Paint, Stroke};
use crate::puzzle::Solution;

/// The search usually reads at most this many cells, which takes about a second.
const USUAL_WORK: u64 = 1 << 27;
/// A larger picture gets only the heuristic in `agreement`, since the search could not even try each line once.
const MOST_SEARCHED_CELLS: usize = 1 << 18;
/// The search recurses once for each excluded line, so this limits the depth of the stack.
const MOST_SEARCHED_LINES: usize = 2000;

/// Improves on `plan`, which turns `canvas` into the picture.
///
/// The exact search peels O(2^(rows + columns)) sets of lines in the worst case, in O(rows · columns) time each.
pub fn shorten(picture: &Paint, canvas: &Canvas, plan: Vec<Stroke>, budget: &Budget) -> Solution<Paint> {
    let sides = Side::both(picture, canvas);
    let hardest_line = sides[0].hardest_line().max(sides[1].hardest_line());
    let bound = (sides[0].least_painted() + sides[1].least_painted())
        .max(hardest_line)
        .max(independent_cells(picture, canvas));
    let plan = spare_lines(picture, &sides, plan, bound, budget);
    let excluded = picture.forbidden();
    let free: Vec<usize> = (0..excluded.len()).filter(|&line| !excluded[line]).collect();
    let mut search = Search { picture, canvas, budget, excluded, bound, best: plan, work: 0 };
    let is_small = picture.cells.len() <= MOST_SEARCHED_CELLS && free.len() <= MOST_SEARCHED_LINES;
    let proved = is_small && search.exclude_more(&free, free.len()).is_some();
    let bound = if proved { search.best.len() } else { bound };
    Solution::new(search.best, bound as u64)
}

/// A lower bound: a stroke has one colour and one line, so cells that differ in colour or share no line need
/// separate strokes. Counts a greedy set of such cells.
pub fn independent_cells(picture: &Paint, canvas: &Canvas) -> usize {
    let mut columns = vec![ColorSet::default(); picture.size.columns];
    let mut shown = canvas.cells();
    let mut independent_cells = 0;
    for cells in picture.rows() {
        let mut row = ColorSet::default();
        for ((&wanted, column), shown) in cells.iter().zip(&mut columns).zip(&mut shown) {
            if is_color(wanted)
                && !satisfies(shown, wanted)
                && !row.contains(wanted)
                && !column.contains(wanted)
            {
                row.insert(wanted);
                column.insert(wanted);
                independent_cells += 1;
            }
        }
    }
    independent_cells
}

struct Search<'a> {
    picture: &'a Paint,
    canvas: &'a Canvas,
    budget: &'a Budget,
    excluded: Vec<bool>,
    bound: usize,
    best: Vec<Stroke>,
    work: u64,
}

impl Search<'_> {
    /// Tries to exclude further lines from `candidates`, while `paintable` lines are not yet excluded. Returns
    /// `None` if the search was cut short.
    fn exclude_more(&mut self, candidates: &[usize], paintable: usize) -> Option<()> {
        // A line that cannot be excluded now cannot be excluded together with more lines either.
        let mut possible = Vec::new();
        for &line in candidates {
            if self.best.len() > self.bound && self.can_exclude(line)? {
                possible.push(line);
            }
        }
        for (place, &line) in possible.iter().enumerate() {
            if self.best.len() <= self.bound.max(paintable - (possible.len() - place)) {
                break;
            }
            self.excluded[line] = true;
            self.exclude_more(&possible[place + 1..], paintable - 1)?;
            self.excluded[line] = false;
        }
        Some(())
    }

    fn can_exclude(&mut self, line: usize) -> Option<bool> {
        self.work += self.picture.cells.len() as u64 + 64;
        if self.work > self.budget.work(USUAL_WORK) || self.budget.is_over() {
            return None;
        }
        self.excluded[line] = true;
        let peeling = peel(self.picture, &self.excluded);
        self.excluded[line] = false;
        let works = peeling.unpainted(self.picture, |cell| self.canvas.at(cell)).is_none();
        if works && peeling.strokes.len() < self.best.len() {
            self.best = peeling.plan();
        }
        Some(works)
    }
}
