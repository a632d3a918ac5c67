//! The lesson of a board whose presses need an order: first the presses that count, and then a way to make them.

use super::Lesson;
use crate::puzzle::Solution;
use crate::toggle::Toggle;
use crate::words::{Noun, capitalized};

impl Lesson<'_, '_> {
    pub(super) fn put_in_order(&mut self, solution: &Solution<Toggle>) {
        let (puzzle, Noun(part, parts), states) =
            (self.puzzle, self.puzzle.part(), i64::from(self.puzzle.modulus()));
        let mut due: Vec<i64> =
            solution.plan.net(puzzle.circuit.buttons()).iter().map(|net| net % states).collect();
        let text = format!(
            "First ignore the order. Every {states} presses of the same {part} cancel, so a solution of the plain board says how \
             often each {part} must count. Rookwise worked out the one shown here."
        );
        self.script.say(text, vec![puzzle.presses_panel("Presses that count", |cell| due[cell])]);
        let is_walked = puzzle.circuit.mechanics.walk.is_some();
        let advice = match is_walked {
            true => format!(
                "Now find a way over those {parts}. Clear the far ones first, so that you need not go back for them."
            ),
            false => format!(
                "Now find an order. Take one of those {parts} that can be pressed, and look again after each press."
            ),
        };
        self.script.show(format!("{advice} Any other press must be repeated until it cancels."), &[]);
        self.script.play_each(solution.moves(), |_, press| {
            let (cell, is_extra) = (press.button, due[press.button] < i64::from(press.times));
            due[cell] = (due[cell] - i64::from(press.times)).rem_euclid(states);
            let extra = match is_walked {
                _ if !is_extra => "",
                true => " That step only leads on, and is cancelled later.",
                false => " That press only prepares another, and is cancelled later.",
            };
            format!("{}.{extra}", capitalized(&puzzle.presses_in_words(&[press])))
        });
    }
}
