//! The lesson of the fridge: presses that change one light alone are made for each wrong light, and most of them cancel.

use super::Lesson;
use super::forcing::Forcing;
use super::tally::TIME;
use crate::algebra::Digits;
use crate::frame::{Mark, Role, Tile, Tone, Window};
use crate::grid::Size;
use crate::puzzle::{Drawing, Rules, Solution, Solvers, board};
use crate::toggle::draw::amount_tile;
use crate::toggle::plan::Presses;
use crate::toggle::{Goal, Press, Toggle};
use crate::words::{Noun, capitalized};

/// How many wrong lights get a step each.
const MOST_LIGHTS: usize = 4;
/// The most lights of a wiring that is taught by a recipe for each.
const MOST_RECIPES: usize = 9;

/// For each light, how often to press each button so that this light alone turns once.
pub type Recipes = Vec<Vec<i64>>;

impl Toggle {
    /// The recipes of a small wiring, if they are a shorter story than a chase and lead to the only solution.
    pub(super) fn recipes(&self, forcing: &Forcing) -> Option<Recipes> {
        let circuit = &self.circuit;
        let is_suitable = !self.has_buttons_on_cells()
            && circuit.cells() <= MOST_RECIPES
            && 2 * forcing.chosen.len() > circuit.buttons()
            && circuit.goal != Goal::Equal
            && circuit.free_cells().next().is_none();
        let recipe = |light| {
            let mut start = circuit.goal_states();
            start.add_at(light, circuit.modulus().negate(1));
            let puzzle = self.starting_at(start);
            let solution = puzzle.classic().ok()?.into_solution()?;
            puzzle.has_one_answer().then(|| solution.plan.net(circuit.buttons()))
        };
        is_suitable.then(|| (0..circuit.cells()).map(recipe).collect())?
    }
}

impl Lesson<'_, '_> {
    fn wrong_lights(&self) -> Vec<usize> {
        let start = self.puzzle.start();
        (0..self.puzzle.circuit.cells()).filter(|&light| self.need(&start, light) != 0).collect()
    }

    /// The rook rule with two states and even sides, where the recipe for a light is its row and its column.
    pub(super) fn flip_crosses(&mut self, solution: &Solution<Toggle>) {
        let (puzzle, size, Noun(part, parts)) = (self.puzzle, self.puzzle.size(), self.puzzle.part());
        let cross = |light: usize| [light].into_iter().chain(size.in_line_with(light));
        let presses = |light: usize| cross(light).map(Press::new).collect::<Vec<_>>();
        let wrong = self.wrong_lights();
        let (first, place) = (wrong[0], size.cell(wrong[0]));
        self.script.play(
            format!(
                "One {part} can be flipped alone. To flip {place}, press it and every other {part} in its \
                 row and its column, once each."
            ),
            presses(first),
            &[first],
        );
        let flips =
            |cell: usize| cross(cell).filter(|&pressed| cross(first).any(|other| other == pressed)).count();
        let counts = puzzle.numbers_on_cells("Flips", |cell| {
            Tile::new(flips(cell).to_string(), Tone::Plain).marked_if(cell == first, Mark::Key)
        });
        self.script.say(
            format!(
                "Count the flips to see why. All {0} presses flip {place}, and {0} is odd. Every other \
                 {part} gets an even number, so it ends as it was. This needs an even number of rows and of \
                 columns.",
                flips(first)
            ),
            vec![counts],
        );
        self.script.section(MOST_LIGHTS, &format!("Do the same for the other wrong {parts}."), |script| {
            for &light in &wrong[1..] {
                script.play(
                    format!("Flip {} alone in the same way.", size.cell(light)),
                    presses(light),
                    &[light],
                );
            }
        });
        self.cancel(solution);

        let counted = |cell: usize| cross(cell).filter(|light| wrong.contains(light)).collect::<Vec<_>>();
        let example = |parity: usize| {
            (0..size.cells())
                .rev()
                .filter(|&cell| counted(cell).len() % 2 == parity)
                .max_by_key(|&cell| counted(cell).len().min(3))
        };
        let mut lead = format!(
            "You can skip to that answer. A {part} was pressed once for each wrong {part} in its row or its \
             column, itself included. So count those on the start. "
        );
        for (cell, verdict) in [(example(1), "odd, so press it"), (example(0), "even, so leave it")] {
            let Some(cell) = cell else { continue };
            let (marked, lead) = (counted(cell), std::mem::take(&mut lead));
            let text =
                format!("{lead}For {}, the count is {}. That is {verdict}.", size.cell(cell), marked.len());
            let mut start = board(puzzle, &puzzle.start(), "Start", &marked);
            let shown = puzzle.window(&marked, Toggle::WINDOW).cells().collect::<Vec<_>>();
            for (tile, other) in start.tiles.iter_mut().zip(shown) {
                tile.2 = if cross(cell).any(|light| light == other) { tile.2 } else { Mark::Faded };
            }
            self.script.say(text, vec![start]);
        }
    }

    pub(super) fn follow_recipes(&mut self, recipes: &Recipes, solution: &Solution<Toggle>) {
        let (puzzle, Noun(part, _), change) = (self.puzzle, self.puzzle.part(), self.puzzle.change());
        let size = Size::new(recipes.len(), puzzle.circuit.buttons());
        let mut window = Window::new(size, size, []);
        window.names = (0..size.columns).map(|button| puzzle.button_heading(button)).collect();
        let mut table = window.panel("Recipes", |index| {
            amount_tile(recipes[index / size.columns][index % size.columns], "×", 3)
        });
        table.rows.iter_mut().for_each(|row| row.label = puzzle.light_heading(row.index));
        self.script.say(
            format!(
                "Each {part} has a recipe: presses that give it one {}, and cancel on every other {part}. \
                 To find one, add up rows of the buttons' table until only one column is left. The recipes \
                 work for every start.",
                change.0
            ),
            vec![
                table.in_role(Role::Buttons),
                puzzle.wiring_panel(&puzzle.window(&[], Toggle::WINDOW), None),
            ],
        );
        for light in self.wrong_lights() {
            let need = self.need(self.script.state(), light);
            let counts = Digits::of_integers(puzzle.circuit.modulus(), &recipes[light]).scaled(need);
            let presses = Vec::from_iter(Presses::of_residues(&puzzle.circuit, counts).iter());
            let text = format!(
                "{} needs {}, so take its recipe {}: {}.",
                capitalized(&puzzle.parts_in_words(&[light])),
                change.counted(need),
                if need == 1 { "once".into() } else { TIME.counted(need) + ", less any full rounds" },
                puzzle.presses_in_words(&presses)
            );
            self.script.play(text, presses, &[light]);
        }
        self.cancel(solution);
    }
}
