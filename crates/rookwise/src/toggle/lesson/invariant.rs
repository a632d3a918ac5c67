//! The lesson of an impossible puzzle: a sum that no press changes, checked on one press.

use super::Lesson;
use crate::algebra::Digits;
use crate::puzzle::{Drawing, Notation, Rules, board};
use crate::toggle::proof::weighted_sum;
use crate::toggle::{Goal, Proof};
use crate::words::Noun;

impl Lesson<'_, '_> {
    pub(super) fn show_invariant(&mut self, proof: &Proof) {
        let Proof::Weights(weights) = proof else { return };
        let (puzzle, weights) = (self.puzzle, &*self.puzzle.fitted(weights));
        let (Noun(part, parts), modulus, start) = (puzzle.part(), weights.modulus().get(), puzzle.start());
        let marked: Vec<usize> = weights.nonzero().map(|(light, _)| light).collect();
        let sum = |states: &Digits| weighted_sum(weights, states);
        let (before, [now, wanted]) = (sum(&puzzle.circuit.start.digits), puzzle.sums(weights));

        let task = match puzzle.modulus() {
            _ if weights.iter().any(|weight| weight > 1) => {
                format!("multiply each marked {part}'s state, counted from 0, by its weight, and add up")
            }
            2 => format!("count the marked {parts} that show {}", puzzle.state_name(1)),
            _ => format!("add up the states of the marked {parts}, counted from 0"),
        };
        let remainder = |remainder: u8| match modulus {
            2 => format!("is {}", ["even", "odd"][usize::from(remainder)]),
            _ => format!("leaves {remainder} after division by {modulus}"),
        };
        let goal = if puzzle.circuit.goal == Goal::Equal { "When all are alike" } else { "At the goal" };
        self.script.say(
            format!(
                "One number proves that this is impossible. Rookwise found the marked {parts}, and you only \
                 need to check them. On the start, {task}. That gives {before}, which {}. {goal}, the \
                 number {}.",
                remainder(now),
                remainder(wanted)
            ),
            puzzle.draw_proof(proof),
        );

        let after = |press| sum(&puzzle.circuit.shown(&self.script.after(&start, [press])));
        let touches = |button| puzzle.turns(button).any(|(light, _)| weights.get(light) != 0);
        let examples = puzzle.options(&start).filter(|press| touches(press.button));
        let Some(press) = examples.min_by_key(|&press| after(press) == before) else {
            return self.script.say(
                format!(
                    "Check each button. After any of them the number still {}, so the goal is never \
                     reached.",
                    remainder(now)
                ),
                puzzle.draw_proof(proof),
            );
        };
        let text = format!(
            "For example, {}. The number becomes {}, which again {}. Check each of the other presses in the \
             same way. The number always {2}, so the goal is never reached.",
            puzzle.describe_move(press),
            after(press),
            remainder(now)
        );
        let panels = [("Before", start.clone()), ("After", self.script.after(&start, [press]))];
        let panels = panels.map(|(title, lights)| board(puzzle, &lights, title, &marked));
        self.script.say(text, panels.into());
    }
}
