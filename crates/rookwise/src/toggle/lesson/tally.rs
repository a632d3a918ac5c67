//! The end of a story: which of its presses cancel, and why no answer is shorter.

use std::time::Duration;

use super::Lesson;
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::frame::{Mark, Panel, Tile, Window};
use crate::grid::Size;
use crate::puzzle::{Drawing, Rules, Solution, Teaching};
use crate::toggle::draw::amount_tile;
use crate::toggle::{Goal, Toggle, Total};
use crate::words::{Noun, list};

/// Up to so many answers are compared one by one.
const COMPARED: usize = 8;

pub const TIME: Noun = Noun("time", "times");

impl Toggle {
    /// A number for each button, on its cell if it has one. A backward press counts as -1.
    pub(in crate::toggle) fn presses_panel(&self, title: &str, presses: impl Fn(usize) -> i64) -> Panel {
        let tile = |button| amount_tile(presses(button), "", 1);
        if self.has_buttons_on_cells() {
            return self.numbers_on_cells(title, tile);
        }
        let mut window = Window::new(Size::new(1, self.circuit.buttons()), Self::WINDOW, []);
        window.names = window.columns.iter().map(|&button| self.button_heading(button)).collect();
        window.panel(title, tile)
    }

    /// The shape of the board, with other tiles in place of its lights.
    pub(in crate::toggle) fn numbers_on_cells(&self, title: &str, tile: impl Fn(usize) -> Tile) -> Panel {
        let tile =
            |cell| if self.circuit.holes.contains(cell) { self.light_tile(cell, 0) } else { tile(cell) };
        self.window(&[], Self::WINDOW).panel(title, tile)
    }
}

impl Lesson<'_, '_> {
    /// Adds up the presses that the reader has made, and drops the full rounds.
    pub(super) fn cancel(&mut self, solution: &Solution<Toggle>) {
        let puzzle = self.puzzle;
        let (mut made, mut net) = (vec![0; puzzle.circuit.buttons()], vec![0; puzzle.circuit.buttons()]);
        for press in self.script.moves() {
            made[press.button] += i64::from(press.times);
            net[press.button] += press.net();
        }
        let answer = solution.plan.net(made.len());
        let (count, answer_panel) =
            (Toggle::MOVE.counted(solution.count()), puzzle.presses_panel("Answer", |button| answer[button]));
        let Some(example) = (0..made.len()).find(|&button| made[button] != answer[button].abs()) else {
            return self.script.say(
                format!("The puzzle is solved. No presses cancel, so the answer has {count}."),
                vec![answer_panel],
            );
        };
        let backwards =
            if puzzle.circuit.has_backward_presses() { ", with -1 for a backward press" } else { "" };
        let rule = format!("Every {} presses of the same {} cancel", puzzle.modulus(), puzzle.pressed().0);
        let mut tally = puzzle.presses_panel("Your presses", |button| net[button]);
        let place = if puzzle.has_buttons_on_cells() {
            puzzle.window(&[], Toggle::WINDOW).cells().position(|cell| cell == example)
        } else {
            Some(example)
        };
        if let Some(tile) = place.and_then(|place| tally.tiles.get_mut(place)) {
            tile.2 = Mark::Key;
        }
        self.script.say(
            format!(
                "The puzzle is solved, after {}. Now add them up{backwards}. {rule}: at {}, {} becomes {}. \
                 What remains is the answer, with {count}.",
                Toggle::MOVE.counted(made.iter().sum::<i64>()),
                puzzle.button_in_words(example),
                net[example],
                answer[example]
            ),
            vec![tally, answer_panel],
        );
    }

    pub(super) fn why_no_fewer(&mut self, solution: &Solution<Toggle>) {
        let (puzzle, count) = (self.puzzle, solution.count());
        let net = solution.plan.net(puzzle.circuit.buttons());
        let steps = puzzle.key_panel(solution).filter(|_| puzzle.is_ordered());
        let mut panels = vec![steps.unwrap_or_else(|| puzzle.presses_panel("Answer", |button| net[button]))];
        let searched = match solution.is_optimal() {
            true => format!("finds none with fewer than {}", Toggle::MOVE.counted(count)),
            false => format!(
                "shows only that none has fewer than {}",
                Toggle::MOVE.counted(solution.lower_bound())
            ),
        };
        let reason = match puzzle.all_answers() {
            Some((Total::Exactly(1), _)) => {
                "No. The method has no other choice that works, so these counts are the only ones. Any \
                 other answer just adds presses that cancel."
                    .into()
            }
            Some((Total::Exactly(total), answers)) if total <= COMPARED as u64 => {
                let cost = |answer: &Digits| puzzle.circuit.costs().weight(answer);
                let mut costs: Vec<u64> = answers.iter().map(cost).collect();
                costs.sort_unstable();
                let presses =
                    |answer: &Digits, button| puzzle.circuit.press_for(button, answer.get(button)).net();
                let others = answers
                    .iter()
                    .filter(|answer| (0..net.len()).any(|button| presses(answer, button) != net[button]));
                panels.extend(others.min_by_key(|answer| cost(answer)).map(|other| {
                    puzzle.presses_panel(&format!("Another, with {}", cost(other)), |button| {
                        presses(other, button)
                    })
                }));
                let goals = if puzzle.circuit.goal == Goal::Equal { ", for every goal" } else { "" };
                format!(
                    "The method had a choice on the way. Finish it with each choice that works{goals}, and \
                     count the presses that do not cancel. That gives {total} answers, with {} presses. So \
                     {} is the fewest.",
                    list(costs.iter()),
                    costs[0]
                )
            }
            Some((Total::Exactly(total), _)) => {
                format!("The choices lead to {total} different answers. A search of those {searched}.")
            }
            _ if puzzle.is_ordered() => {
                format!(
                    "Every answer must have counts that fit, in an order that is not blocked. A search of \
                     those {searched}."
                )
            }
            _ => format!("Each choice that works gives an answer. A search of those {searched}."),
        };
        self.script.say(format!("Could fewer presses do? {reason}"), panels);
    }
}

impl Toggle {
    pub(super) fn has_one_answer(&self) -> bool {
        matches!(self.all_answers(), Some((Total::Exactly(1), _)))
    }

    /// The number of solutions and the first of them, unless the mechanics rule some out.
    fn all_answers(&self) -> Option<(Total, Vec<Digits>)> {
        self.circuit.is_linear().then_some(())?;
        // A lesson's puzzle is small, so the algebra needs no deadline.
        self.circuit.uniform().all_solutions(COMPARED, &Budget::within(Duration::MAX)).ok()
    }
}
