//! Chooses among the ways to paint a picture.

mod agreement;
mod conflicts;
mod fewest;
mod peel;
mod proof;
mod sums;
mod wildcards;

use self::fewest::fewest;
use self::peel::Peeling;
use super::rules::Canvas;
use super::{ANY, BLANK, Deadlock, Paint, Stroke};
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Rules, Solution, Solvers};

impl Paint {
    /// A peeling that paints the whole picture, or the reason why there is none.
    fn peel_all(&self, has_wildcards: bool) -> Result<Peeling, Deadlock> {
        let peeling = if has_wildcards { peel::peel(self, &self.forbidden()) } else { sums::peel(self) };
        match peeling.unpainted(self, |_| BLANK) {
            Some(cell) => Err(proof::deadlock(self, &peeling, cell)),
            None => Ok(peeling),
        }
    }

    /// A shortest plan for a picture without `?`.
    fn shortest(&self, peeling: Peeling) -> Vec<Stroke> {
        // A row and a column both remain after peeling only if a blank cell forbids them. Every other line then
        // crosses one of the two in a coloured cell and must be painted, so the peeling is already shortest.
        if peeling.rows.is_empty() || peeling.columns.is_empty() { fewest(peeling) } else { peeling.plan() }
    }
}

impl Solvers for Paint {
    fn classic(&self) -> Result<Outcome<Self>> {
        let has_wildcards = self.has(ANY);
        Ok(match self.peel_all(has_wildcards) {
            Err(deadlock) => Outcome::Impossible(deadlock),
            Ok(peeling) => {
                let bound = match has_wildcards {
                    true => wildcards::independent_cells(self, &self.start()),
                    false => self.shortest(peeling.clone()).len(),
                };
                Outcome::Solved(Solution::new(peeling.plan(), bound as u64))
            }
        })
    }

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>> {
        let has_wildcards = self.has(ANY);
        Ok(match self.peel_all(has_wildcards) {
            Err(deadlock) => Outcome::Impossible(deadlock),
            Ok(peeling) if has_wildcards => {
                // The plan fixes the contents of every `?`, and the resulting picture can be solved exactly.
                let settled = Canvas::after(self.size, peeling.plan()).picture(&self.palette);
                let plan = settled.shortest(sums::peel(&settled));
                Outcome::Solved(wildcards::shorten(self, &self.start(), plan, budget))
            }
            Ok(peeling) => {
                let plan = self.shortest(peeling);
                let fewest = plan.len() as u64;
                Outcome::Solved(Solution::new(plan, fewest))
            }
        })
    }

    fn best_from(&self, canvas: &Canvas, budget: &Budget) -> Result<Option<Solution<Self>>> {
        let spoiled = self.wrong_cells(canvas).any(|cell| self.cells[cell] == BLANK);
        let Some(from_blank) = self.best(budget)?.into_solution().filter(|_| !spoiled) else {
            return Ok(None);
        };
        if canvas.cells().all(|cell| cell == BLANK) {
            return Ok(Some(from_blank));
        }
        // A plan for a blank canvas also works on this canvas. Binary search finds first strokes that can be
        // skipped.
        let mut plan = from_blank.plan;
        let finishes = |strokes: &[Stroke]| {
            let mut canvas = canvas.clone();
            strokes.iter().all(|&stroke| self.play(&mut canvas, stroke).is_ok())
                && self.wrong_cells(&canvas).next().is_none()
        };
        let counts: Vec<usize> = (1..=plan.len()).collect();
        plan.drain(..counts.partition_point(|&skipped| finishes(&plan[skipped..])));
        Ok(Some(wildcards::shorten(self, canvas, plan, budget)))
    }
}
