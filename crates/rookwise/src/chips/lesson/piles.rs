//! The lesson of the textbook construction: sort the start into two piles, and undo the sorting of the target.

use super::MOST_STEPS;
use crate::chips::solve::classic;
use crate::chips::{Chips, Transfer};
use crate::lesson::{Script, board};
use crate::puzzle::{Rules, Solution};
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
            "This method always works, though it is not short. First sort the chips into two piles: the ones in (1, 1), and \
             the zeros in (2, 1). Then build the target from the piles.",
            &piles,
        );
        script.show(
            "Move each cell's own chips once, in reading order. A 1 goes along its column to row 1, and a 0 to row 2. A chip \
             that is in that row already goes to its pile. A chip that is on its pile steps aside, to column 2.",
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
            "Now row 1 holds all the ones, and row 2 all the zeros. Move every chip that is not on its pile along its row to \
             the pile.",
            gathering.to_vec(),
            &[],
        );

        let undone =
            |moves: &[Transfer]| arrows(moves.iter().rev().map(|step| Transfer::new(step.to, step.from)));
        script.say(
            format!(
                "Next, on paper only, sort the target into the same piles by the same rules. But take each chip from the left \
                 end of its cell, and add it on the right. Write the moves down: {}.",
                undone(unsorting)
            ),
            vec![self.table_panel("Target", &self.target), board(self, script.state(), "Piles", &piles)],
        );
        let first = match dealing {
            [] => String::new(),
            _ => format!(
                " First the chips leave the piles along their rows: {}.",
                arrows(dealing.iter().copied())
            ),
        };
        script.play(
            format!("A real move undoes a paper move. So read that list from its end, with each arrow turned round.{first}"),
            dealing.to_vec(),
            &[],
        );
        script.section(MOST_STEPS, "Fill the remaining cells in the same way.", |script| {
            let mut rest = filling;
            for (cell, wanted) in self.target.cells().enumerate().collect::<Vec<_>>().into_iter().rev() {
                let own = rest.split_off(..wanted.len()).expect("each chip of the target has a move");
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
