//! Teaches a toggle puzzle by the smallest true story that fits its wiring.
//!
//! | Wiring | Story |
//! |---|---|
//! | Lit-only presses, or a walk | `ordering`: find the presses that count, and then a legal way to make them |
//! | End stops, limits, or dials of different sizes | `counting`: work out each button's count on paper, then order the presses |
//! | The rook rule with two states and even sides, or a small wiring in which little is forced | `alone`: change one light at a time |
//! | Any other full board with the rook rule | `line_sums`: find the presses of each row and column first |
//! | Everything else | `chasing`: each light forces a press, and a table gives the presses that are not forced |
//!
//! `first_rows` is the story of the judges' Lights Out problems, which a program solves by trying every first row.
//!
//! Where a story has a choice, it chooses as the solution does. So its presses cancel down to that solution.

mod alone;
mod chasing;
mod counting;
mod first_rows;
mod forcing;
mod invariant;
mod line_sums;
mod ordering;
mod tally;
mod wording;

use self::forcing::Forcing;
use super::circuit::Lights;
use super::draw::amount_tile;
use super::layout::Form;
use super::solve::Route;
use super::{Goal, Press, Proof, Rule, Toggle, Total, Which};
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::frame::{Mark, Panel, Role, Tile, Tone, Window};
use crate::grid::{Cell, Size};
use crate::puzzle::{Drawing, Rules, Script, Solution, Teaching};
use crate::words::Noun;

/// How many repeated steps a story shows one by one.
const MOST_STEPS: usize = 10;

/// What every story works with.
struct Lesson<'a, 'b> {
    puzzle: &'a Toggle,
    script: &'a mut Script<'b, Toggle>,
    /// A position that meets the goal: the one that the solution reaches, if there is a solution.
    end: Digits,
}

impl<'a, 'b> Lesson<'a, 'b> {
    fn new(
        puzzle: &'a Toggle,
        script: &'a mut Script<'b, Toggle>,
        solution: Option<&Solution<Toggle>>,
    ) -> Self {
        let reached =
            solution.map(|solution| puzzle.circuit.shown(&script.after(&puzzle.start(), solution.moves())));
        Self { puzzle, script, end: reached.unwrap_or_else(|| puzzle.circuit.goal_states()) }
    }

    /// How many more turns a light needs. A light that may end as anything needs none.
    fn need(&self, lights: &Lights, light: usize) -> u8 {
        let circuit = &self.puzzle.circuit;
        let turns = i16::from(self.end.get(light)) - i16::from(circuit.state_of(lights, light));
        if circuit.is_free(light) { 0 } else { turns.rem_euclid(circuit.modulus_of(light).into()) as u8 }
    }

    fn say_that_order_is_free(&mut self) {
        let Noun(button, buttons) = self.puzzle.pressed();
        let (round, question) = match self.puzzle.modulus() {
            2 => ("Two presses".into(), format!("which {buttons} to press")),
            states => (
                format!("A full round is {states} turns, so {states} presses"),
                format!("how often to press each {button}"),
            ),
        };
        let text = format!(
            "{round} of the same {button} cancel. The order of the presses does not matter. So the only \
             question is {question}."
        );
        self.script.show(text, &[]);
    }
}

impl Toggle {
    /// Whether any button can be pressed at any time, and all lights have one number of states.
    fn is_freely_pressed(&self) -> bool {
        self.circuit.moduli.is_none() && self.circuit.is_linear()
    }

    fn construct<'a, 'b>(
        &'a self,
        script: &'a mut Script<'b, Self>,
        solution: &Solution<Self>,
    ) -> Lesson<'a, 'b> {
        let mut lesson = Lesson::new(self, script, Some(solution));
        if self.circuit.goal == Goal::Equal {
            let (parts, state) = (self.part().1, self.state_name(lesson.end.get(self.circuit.first_light())));
            let text = format!(
                "All {parts} must end alike, so try each state as the goal. This answer makes them all \
                 show {state}."
            );
            lesson.script.show(text, &[]);
        }
        if self.circuit.has_cell_conditions() {
            lesson.put_in_order(solution);
            return lesson;
        } else if !self.is_freely_pressed() {
            lesson.count_on_paper(solution);
            return lesson;
        }
        let answer = Digits::of_integers(self.circuit.modulus(), &solution.plan.net(self.circuit.buttons()));
        let has_even_sides = self.size().rows.is_multiple_of(2) && self.size().columns.is_multiple_of(2);
        lesson.say_that_order_is_free();
        match self.circuit.route() {
            Route::Rook if self.modulus() == 2 && has_even_sides => lesson.flip_crosses(solution),
            Route::Rook => lesson.sum_lines(&answer, solution),
            _ => {
                let forcing = Forcing::for_chasing(self);
                match self.recipes(&forcing) {
                    Some(recipes) => lesson.follow_recipes(&recipes, solution),
                    None => {
                        lesson.chase(&forcing, Some(&answer));
                        lesson.cancel(solution);
                    }
                }
            }
        }
        lesson
    }
}

impl Teaching for Toggle {
    fn name(&self) -> String {
        self.player_name()
    }

    fn goal_in_words(&self) -> String {
        self.player_goal()
    }

    fn rules_in_words(&self) -> String {
        self.player_rules()
    }

    fn rule_panel(&self) -> Option<Panel> {
        let Some(Rule::Stencil(stencil)) = self.rule() else {
            return (self.layout.form == Form::Flip)
                .then(|| self.wiring_panel(&self.window(&[], Self::WINDOW), None));
        };
        let turns: Vec<u8> = stencil.rows().flatten().copied().collect();
        let size = Size::new(stencil.rows().count(), turns.len() / stencil.rows().count());
        let panel = Window::new(size, size, []).panel("Stencil", |cell| {
            amount_tile(turns[cell], "+", 1).marked_if(cell == turns.len() / 2, Mark::Acted)
        });
        Some(panel.in_role(Role::Buttons))
    }

    fn example_move(&self) -> Option<Press> {
        let (size, start) = (self.size(), self.start());
        let middle = if self.has_buttons_on_cells() {
            size.index(Cell::new(size.rows / 2, size.columns / 2))
        } else {
            0
        };
        self.options(&start).min_by_key(|press| press.button.abs_diff(middle))
    }

    fn order_matters(&self) -> bool {
        self.is_ordered()
    }

    fn other_solutions(&self, budget: &Budget) -> Option<String> {
        let total = |which| self.listing(which, 0, budget).ok().map(|(total, _)| total);
        let all = match total(Which::All)? {
            Total::Exactly(1) => return Some("No other solution.".into()),
            Total::Exactly(all) => Noun("other solution", "other solutions").counted(all - 1),
            Total::TooLarge(Some(all)) => format!("{all} solutions in all"),
            _ => return None,
        };
        Some(match total(Which::Shortest) {
            Some(Total::Exactly(1)) => format!("{all}; no tie for the fewest."),
            Some(Total::Exactly(ties)) => format!("{all}; {ties} tie for the fewest."),
            _ => all + ".",
        })
    }

    fn answer_grid(&self) -> Option<Panel> {
        self.has_buttons_on_cells().then(|| {
            self.numbers_on_cells(
                if self.is_ordered() { "Your steps in order" } else { "Your presses" },
                |_| Tile::new("", Tone::Plain),
            )
        })
    }

    fn key_panel(&self, solution: &Solution<Self>) -> Option<Panel> {
        if self.circuit.has_cell_conditions() {
            let numbers = solution.step_numbers();
            let tile = |cell| {
                numbers
                    .get(&cell)
                    .map_or(Tile::new("·", Tone::Plain), |steps| Tile::new(steps, Tone::Color(1)))
            };
            return Some(self.numbers_on_cells("Steps in order", tile));
        }
        let net = solution.plan.net(self.circuit.buttons());
        self.has_buttons_on_cells().then(|| self.presses_panel("Presses", |button| net[button]))
    }

    fn brief_move(&self, Press { button, times, is_back }: Press) -> String {
        let (way, times) = (
            if is_back { " back" } else { "" },
            if times > 1 { format!(" ×{times}") } else { String::new() },
        );
        format!("{}{way}{times}", self.button_heading(button))
    }

    fn parts(&self) -> usize {
        self.circuit.cells().max(self.circuit.buttons())
    }

    fn idea(&self) -> &'static str {
        "Each light gives one equation: the presses that reach it must take it from its start to its goal. \
         Solving the equations gives the number of presses of each button."
    }

    fn teach(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        self.construct(script, solution).why_no_fewer(solution);
    }

    fn teach_classic(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        let lesson = self.construct(script, solution);
        if !solution.is_optimal() {
            let text = "This method stops at the first answer that works. Where it had a choice, another \
                        may be shorter.";
            lesson.script.show(text, &[]);
        }
    }

    fn teach_proof(&self, script: &mut Script<'_, Self>, proof: &Proof) {
        let mut lesson = Lesson::new(self, script, None);
        if self.is_freely_pressed() && self.circuit.goal != Goal::Equal && self.circuit.route() != Route::Rook
        {
            lesson.say_that_order_is_free();
            lesson.chase(&Forcing::for_chasing(self), None);
        }
        lesson.show_invariant(proof);
    }
}
