//! The lesson of the textbook construction: sort the start into two piles, and undo the sorting of the target.

use super::MOST_STEPS;
use crate::chips::solve::classic;
use crate::chips::{Chips, Transfer};
use crate::puzzle::{Rules, Script, Solution, board};
use crate::words::list;

fn arrows(moves: impl ExactSizeIterator<Item = Transfer>) -> String {
    list(moves.map(|step| format!("{} → {}", step.from, step.to)))
}

impl Chips {
    pub(super) fn teach_piles(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        let (moves, piles) = (solution.moves().collect::<Vec<_>>(), [0, self.size.columns]);
        let (sorting, unsorting) = moves.split_at(classic::plan(self).1);
        // In each half every chip has one move from or to its own cell. The other moves run along the piles' rows.
        let (emptying, gathering) = sorting.split_at(self.start.chips());
        let (dealing, filling) = unsorting.split_at(unsorting.len() - self.target.chips());

        script.show(
            "This method always works, though it is not short. First sort the chips into two piles: the \
             ones in (1, 1), and the zeros in (2, 1). Then build the target from the piles.",
            &piles,
        );
        script.show(
            "Cell by cell, move each chip that was there at the start. A 1 goes along its column to row 1, \
             and a 0 to row 2. A chip that is in that row already goes to its pile. A chip that is on its \
             pile steps aside to column 2, so that it blocks no other chip.",
            &[],
        );
        script.section(MOST_STEPS, "Do the same for the remaining cells.", |script| {
            for cell in 0..self.size.cells() {
                let own = &emptying[self.start.span(cell)];
                let chips = self.start.cell(cell).iter().rev().zip(own);
                let words = list(chips.map(|(digit, step)| format!("the {digit} to {}", step.to)));
                script.play(format!("From {}, move {words}.", self.size.cell(cell)), own.to_vec(), &[]);
            }
        });
        script.play(
            "Now row 1 holds all the ones, and row 2 all the zeros. Move every chip that is not on its pile \
             along its row to the pile.",
            gathering.to_vec(),
            &[],
        );

        script.say(
            "Next, on paper only, sort the target into the same piles by the same rules. But take each chip \
             from the left end of its cell, and add it on the right. Write each move down.",
            vec![self.table_panel("Target", &self.target), board(self, script.state(), "Piles", &piles)],
        );
        // The target's cells are filled last to first, and each from its rightmost chip.
        let own_moves = |cell: usize| {
            let (span, chips) = (self.target.span(cell), self.target.chips());
            &filling[chips - span.end..chips - span.start]
        };
        script.section(
            MOST_STEPS,
            "Write down the moves of the remaining cells in the same way.",
            |script| {
                for (cell, wanted) in self.target.cells().enumerate() {
                    let chips = wanted.iter().zip(own_moves(cell).iter().rev());
                    let words = list(chips.map(|(digit, step)| format!("the {digit} to {}", step.from)));
                    let target = self.list_panel("Target", &[cell], |cell| self.target.cell(cell));
                    script
                        .say(format!("On paper, from {}, move {words}.", self.size.cell(cell)), vec![target]);
                }
            },
        );
        if !dealing.is_empty() {
            let undone = dealing.iter().rev().map(|step| Transfer::new(step.to, step.from));
            let text = format!("On paper, gather the chips along rows 1 and 2: {}.", arrows(undone));
            script.say(text, vec![board(self, script.state(), "Piles", &piles)]);
        }
        let first = match dealing {
            [] => String::new(),
            _ => format!(
                " First the chips leave the piles along their rows: {}.",
                arrows(dealing.iter().copied())
            ),
        };
        script.play(
            format!(
                "A real move undoes a paper move. So read your list from its end, and make each move the \
                 other way.{first}"
            ),
            dealing.to_vec(),
            &[],
        );
        script.section(MOST_STEPS, "Fill the remaining cells in the same way.", |script| {
            for cell in (0..self.size.cells()).rev() {
                let (wanted, own) = (self.target.cell(cell), own_moves(cell));
                let words = list(
                    wanted.iter().rev().zip(own).map(|(digit, step)| format!("a {digit} from {}", step.from)),
                );
                script.play(format!("Bring to {} {words}.", self.size.cell(cell)), own.to_vec(), &[]);
            }
        });
        script.show(
            format!(
                "That took {}. No chip needs more than 2 moves to reach its pile, and 2 to leave it.",
                Self::MOVE.counted(solution.count())
            ),
            &[],
        );
    }
}
