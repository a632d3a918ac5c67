//! The rules of chips in words, and the lessons of its two methods.
//!
//! A queue is drawn with its front on the left, so the lessons say "left" and "right".

mod deliveries;
mod piles;

use super::{Chips, Counts, Transfer};
use crate::puzzle::{Drawing, Script, Solution, Teaching};

/// How many cells, or other repeated steps, a lesson shows one by one.
const MOST_STEPS: usize = 9;

impl Teaching for Chips {
    fn name(&self) -> String {
        format!("Chips, {}×{}", self.size.rows, self.size.columns)
    }

    fn goal_in_words(&self) -> String {
        "move chips until every cell matches the target".into()
    }

    fn rules_in_words(&self) -> String {
        "Each cell holds a line of chips, marked 0 or 1, and may run empty. A move takes the rightmost chip \
         of a cell, and puts it at the left end of another cell in the same row or column."
            .into()
    }

    fn brief_move(&self, Transfer { from, to }: Transfer) -> String {
        format!("{from}→{to}").replace(' ', "")
    }

    fn parts(&self) -> usize {
        self.start.chips().max(self.target.chips())
    }

    fn idea(&self) -> &'static str {
        "Two moves take any chip to a pile for its digit, and two more take it to any cell. A short plan \
         leaves in place the chips that can stay, and sends the others straight to cells that need them."
    }

    fn teach(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        self.teach_deliveries(script, solution);
    }

    fn teach_classic(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        self.teach_piles(script, solution);
    }

    fn teach_proof(&self, script: &mut Script<'_, Self>, counts: &Counts) {
        script.say(
            "A move only carries a chip to another cell. So count the zeros and the ones of each table. If \
             the counts agree, the puzzle can always be solved. Here they differ.",
            self.draw_proof(counts),
        );
    }
}
