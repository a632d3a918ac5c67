//! The lesson of a lock: work out on paper how often each button is pressed, and then find an order that is not blocked.

use super::forcing::{Forced, Forcing};
use super::{Lesson, MOST_STEPS};
use crate::frame::Panel;
use crate::puzzle::{Drawing, Rules, Solution, board};
use crate::toggle::circuit::{Lights, TwoWay};
use crate::toggle::{Press, Toggle};
use crate::words::{Noun, capitalized};

impl Lesson<'_, '_> {
    pub(super) fn count_on_paper(&mut self, solution: &Solution<Toggle>) {
        let (puzzle, Noun(part, parts)) = (self.puzzle, self.puzzle.part());
        let (forcing, net) = (Forcing::greedy(puzzle, |_| true), solution.plan.net(puzzle.circuit.buttons()));
        let has_stops = puzzle.stops().next().is_some();
        let ends = if has_stops { ", and ignore the ends" } else { "" };
        let backwards = if puzzle.circuit.mechanics.two_way == TwoWay::None {
            ""
        } else {
            " A backward press counts as -1, so ×-2 means two presses backwards."
        };
        self.script.show(
            format!(
                "First work out on paper how often each button is pressed{ends}.{backwards} Look for a \
                 {part} that only one button without a count changes. It forces that button's count."
            ),
            &[],
        );

        let mut decided = forcing.chosen.clone();
        if !decided.is_empty() {
            let limits = if puzzle.circuit.mechanics.limits.is_empty() { "" } else { " within the limits" };
            let text = format!(
                "No {part} forces {}. So guess, with small counts first, and work out the rest. Guess again \
                 unless all {parts} come right{limits}. The table shows a guess that works.",
                puzzle.buttons_in_words(&decided)
            );
            self.script.say(text, puzzle.paper(&net, &decided, None));
        }
        let texts: Vec<String> =
            forcing.stages.iter().flatten().map(|&forced| self.deduction(&forcing, &net, forced)).collect();
        self.script.section(MOST_STEPS, "Work out the other counts in the same way.", |script| {
            for (&forced, text) in forcing.stages.iter().flatten().zip(texts) {
                decided.push(forced.button);
                script.say(text, puzzle.paper(&net, &decided, Some(forced)));
            }
        });

        let check = match &forcing.left[..] {
            [] => String::new(),
            left => format!("Check that these counts also suit {}. ", puzzle.parts_in_words(left)),
        };
        let order = match has_stops {
            true => {
                "Now find an order. Take any press that you have yet to make and that is not blocked. If \
                 all are blocked, make room with another press and undo it later, or go back and choose \
                 differently."
            }
            false => "Now make the presses, in any order.",
        };
        self.script.say(format!("{check}{order}"), puzzle.paper(&net, &decided, None));
        let mut due = net;
        self.script.play_each(solution.moves(), |lights, press| {
            let text = puzzle.reason_for(press, lights, &due);
            due[press.button] -= press.net();
            text
        });
    }

    fn deduction(&self, forcing: &Forcing, net: &[i64], Forced { light, button }: Forced) -> String {
        let (puzzle, circuit) = (self.puzzle, &self.puzzle.circuit);
        let amount = |button: usize| puzzle.signed(light, forcing.amounts[button][light]);
        let (start, end) = (circuit.start.digits.get(light), self.end.get(light));
        let way = i64::from(end) - i64::from(start);
        let others = (0..net.len()).filter(|&other| other != button && amount(other) != 0);
        let done: i64 = others.clone().map(|other| net[other] * amount(other)).sum();
        let (name, own) = (puzzle.button_in_words(button), net[button] * amount(button));

        let mut text = format!(
            "{} must go from {} to {}, which is {way:+}.",
            capitalized(&puzzle.parts_in_words(&[light])),
            puzzle.state_name(start),
            puzzle.state_name(end)
        );
        if others.count() > 0 {
            text += &format!(" The counts so far give it {done:+}, which leaves {:+}.", way - done);
        }
        let states = i64::from(circuit.modulus_of(light));
        if own != way - done {
            text += &format!(" A full round is {states}, so {own:+} does the same.");
        }
        text += &format!(
            " Of its buttons only {name} has no count yet, and gives {:+} a press. So its count is {}.",
            amount(button),
            net[button]
        );
        // Full rounds of this light may still change another light.
        let period = (1..=states).find(|presses| presses * amount(button) % states == 0).unwrap_or(states);
        let changes = |(other, amount): (usize, &i64)| {
            *amount != 0
                && (circuit.has_stops(other) || period * amount % i64::from(circuit.modulus_of(other)) != 0)
        };
        if !circuit.has_stops(light) && forcing.amounts[button].iter().enumerate().any(changes) {
            let step = if net[button] < 0 || !circuit.is_two_way(button) { period } else { -period };
            text += &format!(
                " That is a choice: {} fits too, and so on in steps of {period}. Once you have an answer, \
                 try each such count that is smaller than that answer.",
                net[button] + step
            );
        }
        text
    }
}

impl Toggle {
    /// The start, and the wiring with the count of each button that is decided.
    fn paper(&self, net: &[i64], decided: &[usize], forced: Option<Forced>) -> Vec<Panel> {
        let marked = Vec::from_iter(forced.map(|forced| forced.light));
        let mut asides =
            self.asides(&self.window(&marked, Self::WINDOW), forced.map(|forced| Press::new(forced.button)));
        let wiring = asides.last_mut().expect("only a wired puzzle has these mechanics");
        for row in &mut wiring.rows {
            row.note =
                if decided.contains(&row.index) { format!("×{}", net[row.index]) } else { "?".into() };
        }
        wiring.aside = false;
        [vec![board(self, &self.start(), "Start", &marked)], asides].concat()
    }

    /// A press in words, with what blocks another press that is `due`.
    fn reason_for(&self, press: Press, lights: &Lights, due: &[i64]) -> String {
        let next =
            |button: usize| if due[button] < 0 { Press::new(button).backwards() } else { Press::new(button) };
        let obstacle = |button: usize| self.play(&mut lights.clone(), next(button)).err();
        let blocked = (0..due.len()).filter(|&button| due[button] != 0).find_map(obstacle);
        let blocked = blocked.map(|cause| capitalized(&cause.replace('`', "")) + ". ").unwrap_or_default();
        let is_due = press.net().signum() == due[press.button].signum()
            && press.net().abs() <= due[press.button].abs();
        let room = if is_due { "" } else { " That goes past its count: it makes room, and is undone later." };
        format!("{blocked}{}.{room}", capitalized(&self.presses_in_words(&[press])))
    }
}
