//! The contest method for Lights Out: try every first row, and let each row force the next.

use super::{Lesson, MOST_STEPS};
use crate::budget::Budget;
use crate::frame::{Mark, Panel, Role, Tile, Tone, Window};
use crate::grid::Size;
use crate::lesson::{self, Steps};
use crate::puzzle::{Outcome, Rules, Solution};
use crate::solve::Method;
use crate::toggle::{Goal, Press, Toggle, Which};
use crate::words::capitalized;

/// More solutions than any board of the judges has.
const MOST_SOLUTIONS: usize = 1 << 10;
/// How many of the first rows that work are shown.
const SHOWN_ROWS: usize = 8;

impl Toggle {
    /// For a full board with the plus rule and two states. A solution must be the first of the shortest ones.
    pub(crate) fn teach_first_rows(&self, outcome: &Outcome<Self>) -> Steps<Self> {
        let best = outcome.solution();
        if best.is_some_and(|best| best.count() == 0) {
            return lesson::teach(self, outcome, Method::Best);
        }
        let mut script = lesson::opening(self, outcome);
        let mut lesson = Lesson::new(self, &mut script, best);
        lesson.say_that_order_is_free();
        lesson.try_first_rows();
        match best {
            Some(best) => lesson.choose_first_row(best),
            None => lesson.script.show("Here no first row works, so the puzzle is impossible.", &[]),
        }
        script.into_steps()
    }

    /// The first row of each solution, with its number of presses.
    fn first_rows_panel(&self, solutions: &[&Solution<Self>], chosen: usize) -> Panel {
        let size = Size::new(solutions.len(), self.size().columns);
        let mut panel = Window::new(size, size, []).panel("First rows that work", |index| {
            let cell = size.cell(index);
            let tile = match solutions[cell.row].moves().any(|press| press.button == cell.column) {
                true => Tile::new("1", Tone::Color(1)),
                false => Tile::new("0", Tone::Plain),
            };
            tile.marked_if(cell.row == chosen, Mark::Key)
        });
        for (row, solution) in panel.rows.iter_mut().zip(solutions) {
            row.label = Self::MOVE.counted(solution.count());
        }
        panel.in_role(Role::Buttons)
    }
}

impl Lesson<'_, '_> {
    fn try_first_rows(&mut self) {
        let (puzzle, size) = (self.puzzle, self.puzzle.size());
        let goal = match puzzle.circuit.goal {
            Goal::Equal => format!(
                " Do that for each state as the goal; here it is done for {}.",
                puzzle.state_name(self.end.get(0))
            ),
            _ => String::new(),
        };
        self.script.show(
            format!(
                "Suppose that the presses of the first row are made. A wrong light in that row can then be changed \
                 only by the cell just below it, so the presses of the second row are forced. They force the third \
                 row, and so on. That is called a chase. Only the first row is a choice, so try all {} first \
                 rows.{goal}",
                1_u64 << size.columns
            ),
            &Vec::from_iter(0..size.columns),
        );

        let (mut lights, mut presses) = (puzzle.start(), Vec::new());
        for cell in size.columns..size.cells() {
            if self.need(&lights, cell - size.columns) != 0 {
                presses.push(Press::new(cell));
                puzzle.circuit.press(&mut lights, Press::new(cell));
            }
        }
        let verdict = match (0..size.cells()).any(|cell| self.need(&lights, cell) != 0) {
            true => "Here it is still wrong, so this first row fails.",
            false => "Here it is right, so this first row works. Another may need fewer presses.",
        };
        let panels = self.script.before_and_after(&puzzle.start(), &presses, &[]);
        self.script.say(
            format!(
                "On a copy of the board, try pressing nothing in the first row, and chase. No press is left to fix \
                 the last row. {verdict}"
            ),
            panels,
        );
    }

    fn choose_first_row(&mut self, best: &Solution<Toggle>) {
        let (puzzle, columns) = (self.puzzle, self.puzzle.size().columns);
        let listing = puzzle.listing(Which::All, MOST_SOLUTIONS, &Budget::default());
        let all = listing.map_or_else(|_| vec![best.clone()], |(_, solutions)| solutions);
        let place = all.iter().position(|solution| solution.moves().eq(best.moves())).unwrap_or(0);
        let first_shown = place.saturating_sub(SHOWN_ROWS - 1);
        let shown: Vec<_> = all.iter().skip(first_shown).take(SHOWN_ROWS).collect();
        let fewest = Toggle::MOVE.counted(best.count());
        let choice = match (all.len(), all.iter().filter(|solution| solution.count() == best.count()).count())
        {
            (1, _) => format!("Only one works, and it takes {fewest}."),
            (count, 1) => format!("Of those, {count} work. The marked one is the shortest, with {fewest}."),
            (count, ties) => format!(
                "Of those, {count} work, and {ties} tie for the fewest, {fewest}. The marked one is the first of the \
                 ties: it has 0 where it first differs from another."
            ),
        };
        self.script.say(
            format!("Try the other first rows in the same way, in the order of binary numbers. {choice}"),
            vec![puzzle.first_rows_panel(&shown, place - first_shown)],
        );
        let presses: Vec<Press> = best.moves().collect();
        self.script.section(MOST_STEPS, "Chase in the same way to the end.", |script| {
            for row in presses.chunk_by(|one, next| one.button / columns == next.button / columns) {
                let words = puzzle.presses_in_words(row);
                let above: Vec<usize> =
                    row.iter().filter_map(|press| press.button.checked_sub(columns)).collect();
                let text = match row[0].button / columns {
                    0 => format!("{}, as that first row says.", capitalized(&words)),
                    number => format!("To fix row {number}, {words}."),
                };
                script.play(text, row.to_vec(), &above);
            }
        });
    }
}
