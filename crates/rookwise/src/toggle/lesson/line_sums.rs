//! The lesson of Alien Tiles, and of a fridge with an odd side: the presses of the whole board give those of each line,
//! and those give the presses of each cell. `solve/rook` has the same equations.

use super::Lesson;
use crate::algebra::{Digits, Matrix};
use crate::frame::{Mark, Panel, Tile, Tone};
use crate::puzzle::{Rules, Solution, board};
use crate::toggle::Toggle;
use crate::words::{COLUMN, Noun, ROW};

/// Writes a number at the end of each row and each column. A line whose number is not known yet gets a question mark.
fn with_notes(mut panel: Panel, numbers: [Option<&Digits>; 2]) -> Panel {
    for (headings, numbers) in [&mut panel.rows, &mut panel.columns].into_iter().zip(numbers) {
        for heading in headings {
            heading.note =
                numbers.map_or_else(|| "?".into(), |numbers| numbers.get(heading.index).to_string());
        }
    }
    panel
}

impl Lesson<'_, '_> {
    pub(super) fn sum_lines(&mut self, answer: &Digits, solution: &Solution<Toggle>) {
        let (puzzle, size, modulus) = (self.puzzle, self.puzzle.size(), self.puzzle.circuit.modulus());
        let (Noun(part, parts), changes, states) = (puzzle.part(), puzzle.change().1, modulus.get());
        let start = puzzle.start();
        let needs = Digits::of(modulus, (0..size.cells()).map(|light| self.need(&start, light)));
        let [line_needs, line_presses] =
            [&needs, answer].map(|digits| Matrix::new(size, digits.clone()).line_sums());
        let [all_needs, all_presses] = [&needs, answer].map(|digits| modulus.reduce(digits.weight()));
        let needs_panel = |marked: &dyn Fn(usize) -> bool| {
            let tile =
                |cell| Tile::new(needs.get(cell).to_string(), Tone::Plain).marked_if(marked(cell), Mark::Key);
            with_notes(puzzle.numbers_on_cells("Needs", tile), line_needs.each_ref().map(Some))
        };
        let unknown_panel = |known: [bool; 2]| {
            let panel = puzzle.numbers_on_cells("Presses", |_| Tile::new("?", Tone::Plain));
            with_notes(panel, [0, 1].map(|side| known[side].then_some(&line_presses[side])))
        };
        // Whether more than one number, times this factor, can give the same remainder.
        let is_open = |factor: usize| !modulus.is_unit(modulus.reduce(factor as u64));

        self.script.say(
            format!(
                "Write down how many {changes} each {part} needs, and add up each row and each column. In \
                 every sum, keep only the remainder after division by {states}: {} counts as 1, and -1 as \
                 {}.",
                u32::from(states) + 1,
                states - 1
            ),
            vec![board(puzzle, &start, "Start", &[]), needs_panel(&|_| false)],
        );
        let reach = size.lines() - 1;
        let others = if is_open(reach) {
            " Other numbers fit too; take one for which the next steps work."
        } else {
            ""
        };
        self.script.say(
            format!(
                "First find T, the presses of the whole board. Each press {changes} {} + {} - 1 = {reach} \
                 {parts}, and all needs add up to {all_needs}. So {reach} × T must count as {all_needs}. \
                 Try each number from 0: T = {all_presses} fits.{others}",
                size.columns, size.rows
            ),
            vec![needs_panel(&|_| false)],
        );
        for (side, (line, letter, length)) in
            [(ROW, 'R', size.columns), (COLUMN, 'C', size.rows)].into_iter().enumerate()
        {
            let (Noun(line, lines), extra) = (line, length - 1);
            let (need, presses) = (line_needs[side].get(0), line_presses[side].get(0));
            let choice = match is_open(extra) {
                true => format!(
                    " Several numbers fit here: choose any that add up to T over all {lines}. If no T allows \
                     that, the puzzle is impossible."
                ),
                false => String::new(),
            };
            self.script.say(
                format!(
                    "Next find {letter}, the presses in each {line}. Every press {changes} one {part} of a \
                     {line}, and a press in that {line} {changes} its other {extra} too. So T + {extra} × \
                     {letter} must count as the {line}'s need. For {line} 1 that need is {need}, and with T \
                     = {all_presses}, {letter} = {presses} fits. Do the same for each {line}.{choice}"
                ),
                vec![
                    needs_panel(&|cell| size.lines_through(cell)[side] == side * size.rows),
                    unknown_panel([true, side == 1]),
                ],
            );
        }

        let example = answer.first_nonzero(0).unwrap_or(0);
        let place = size.cell(example);
        let presses = puzzle.numbers_on_cells("Presses", |cell| {
            Tile::new(answer.get(cell).to_string(), Tone::Plain).marked_if(cell == example, Mark::Key)
        });
        self.script.say(
            format!(
                "R + C counts a {part}'s own presses twice, so subtract them once to get its {changes}. To \
                 meet its need, its presses must be R + C - its need. For {place} that is {} + {} - {}, \
                 which counts as {}. Do the same for each {part}.",
                line_presses[0].get(place.row),
                line_presses[1].get(place.column),
                needs.get(example),
                answer.get(example)
            ),
            vec![
                needs_panel(&|cell| cell == example),
                with_notes(presses, line_presses.each_ref().map(Some)),
            ],
        );
        let moves: Vec<_> = solution.moves().collect();
        let backwards = if puzzle.circuit.has_backward_presses() {
            " A press goes backwards where that is shorter."
        } else {
            ""
        };
        self.script.play(format!("Now {}.{backwards}", puzzle.presses_in_words(&moves)), moves, &[]);
    }
}
