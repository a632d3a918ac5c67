//! Few strokes for a picture with `?`, or over a canvas that has paint on it already.
//!
//! No line needs painting twice, so a plan is a set of lines, and peeling tells whether a set is sufficient. A
//! branch-and-bound search looks for the largest set of lines that can be excluded from the plan. That is a maximum
//! independent set in the graph of [`conflicts`], and the bound covers the candidates with cliques (Tomita and Seki,
//! 2003).

use super::agreement::{Side, spare_lines};
use super::conflicts::{Bits, conflicts};
use super::peel::peel;
use crate::budget::Budget;
use crate::paint::palette::{ColorSet, is_color};
use crate::paint::rules::{Canvas, satisfies};
use crate::paint::{BLANK, Paint, Stroke};
use crate::puzzle::Solution;

/// The search usually takes at most this many steps, which takes about a second.
const USUAL_WORK: u64 = 1 << 27;
/// A larger picture gets only the heuristic in `agreement`, since the search could not even try each line once.
const MOST_SEARCHED_CELLS: usize = 1 << 18;
/// The search recurses once for each excluded line, so this limits the depth of the stack.
const MOST_SEARCHED_LINES: usize = 2000;

/// Improves on `plan`, which turns `canvas` into the picture.
///
/// The exact search visits O(2^(rows + columns)) sets of lines in the worst case.
pub fn shorten(picture: &Paint, canvas: &Canvas, plan: Vec<Stroke>, budget: &Budget) -> Solution<Paint> {
    let sides = Side::both(picture, canvas);
    let hardest_line = sides[0].hardest_line().max(sides[1].hardest_line());
    let bound = (sides[0].least_painted() + sides[1].least_painted())
        .max(hardest_line)
        .max(independent_cells(picture, canvas));
    let plan = spare_lines(picture, &sides, plan, bound, budget);
    let excluded = picture.forbidden();
    let paintable = excluded.iter().filter(|&&is_excluded| !is_excluded).count();
    let is_blank = canvas.cells().all(|cell| cell == BLANK);
    let mut search = Search { picture, canvas, is_blank, budget, excluded, bound, best: plan, work: 0 };
    let is_small = picture.cells.len() <= MOST_SEARCHED_CELLS && paintable <= MOST_SEARCHED_LINES;
    let is_proved = search.best.len() <= bound || is_small && search.run(paintable).is_some();
    let bound = if is_proved { search.best.len() } else { search.bound };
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
    is_blank: bool,
    budget: &'a Budget,
    excluded: Vec<bool>,
    bound: usize,
    best: Vec<Stroke>,
    work: u64,
}

/// The candidates in an order of cliques, each with the number of cliques so far. A set without conflicts has at most
/// one line of each clique.
fn clique_cover(conflicts: &[Bits], mut candidates: Bits) -> Vec<(usize, usize)> {
    let mut covered = Vec::new();
    for cliques in 1.. {
        let (mut joining, before) = (candidates.clone(), covered.len());
        while let Some(place) = joining.pop_first() {
            joining.keep(&conflicts[place]);
            candidates.remove(place);
            covered.push((place, cliques));
        }
        if covered.len() == before {
            break;
        }
    }
    covered
}

/// Each method returns `None` if the search was cut short.
impl Search<'_> {
    fn run(&mut self, paintable: usize) -> Option<()> {
        let mut lines = Vec::new();
        for line in 0..self.excluded.len() {
            if !std::mem::replace(&mut self.excluded[line], true) {
                lines.extend(self.can_paint()?.then_some(line));
                self.excluded[line] = false;
            }
        }
        self.spend(lines.len().pow(2) * self.excluded.len() / 32)?;
        let conflicts = conflicts(self.picture, self.canvas, &mut lines);
        let all = Bits::of(lines.iter().map(|_| true));
        let cliques = clique_cover(&conflicts, all.clone()).last().map_or(0, |&(_, cliques)| cliques);
        self.bound = self.bound.max(paintable - cliques);
        self.exclude_more(&lines, &conflicts, all, paintable)
    }

    /// Tries to exclude further lines from `candidates`, which are places in `lines`, while `paintable` lines are not
    /// yet excluded.
    fn exclude_more(
        &mut self,
        lines: &[usize],
        conflicts: &[Bits],
        mut candidates: Bits,
        paintable: usize,
    ) -> Option<()> {
        let covered = clique_cover(conflicts, candidates.clone());
        self.spend(16 + covered.len() * (4 + lines.len() / 128))?;
        for (place, cliques) in covered.into_iter().rev() {
            if self.best.len() <= self.bound.max(paintable - cliques) {
                break;
            }
            candidates.remove(place);
            self.excluded[lines[place]] = true;
            // On a blank canvas the conflicts tell all, so only a set that gives a shorter plan is peeled.
            if self.is_blank && paintable > self.best.len() || self.can_paint()? {
                self.exclude_more(lines, conflicts, candidates.without(&conflicts[place]), paintable - 1)?;
            }
            self.excluded[lines[place]] = false;
        }
        Some(())
    }

    /// Whether the lines that are not excluded suffice. Keeps their plan if it is the shortest so far.
    fn can_paint(&mut self) -> Option<bool> {
        self.spend(self.picture.cells.len() + 64)?;
        let peeling = peel(self.picture, &self.excluded);
        let works = peeling.unpainted(self.picture, |cell| self.canvas.at(cell)).is_none();
        if works && peeling.strokes.len() < self.best.len() {
            self.best = peeling.plan();
        }
        Some(works)
    }

    fn spend(&mut self, work: usize) -> Option<()> {
        self.work += work as u64;
        (self.work <= self.budget.steps(USUAL_WORK) && self.budget.allows(8 * work as u64, "sparing lines"))
            .then_some(())
    }
}
