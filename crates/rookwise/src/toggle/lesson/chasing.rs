//! The lesson of Lights Out, for any wiring: chase once, look up the presses that fix what is left, and chase again.

use super::forcing::{Forced, Forcing};
use super::{Lesson, MOST_STEPS};
use crate::algebra::Digits;
use crate::frame::{Mark, Panel, Role, Tile, Tone, Window};
use crate::grid::Size;
use crate::puzzle::Drawing;
use crate::toggle::circuit::Lights;
use crate::toggle::{Goal, Press, Rule, Toggle};
use crate::words::{Noun, capitalized, list};

/// With more rows than this, nobody would find the right ones of a table by trial.
const ROWS_FOR_TRIAL: usize = 7;

impl Lesson<'_, '_> {
    /// Without an `answer`, the story ends where it finds that the puzzle is impossible.
    pub(super) fn chase(&mut self, forcing: &Forcing, answer: Option<&Digits>) {
        let puzzle = self.puzzle;
        self.introduce(forcing);
        self.chase_once(forcing, true);

        let choices = forcing.chosen.iter().filter_map(|&button| {
            let times = answer?.get(button);
            (times > 0).then(|| puzzle.circuit.press_for(button, times))
        });
        let choices: Vec<Press> = choices.collect();
        let rows: Vec<Vec<u8>> =
            forcing.chosen.iter().map(|&button| self.table_row(forcing, button).1).collect();
        let needed: Vec<u8> =
            forcing.left.iter().map(|&light| self.need(self.script.state(), light)).collect();
        match rows.iter().position(|row| row.iter().any(|&turns| turns != 0)) {
            Some(example) => {
                self.explain_table(forcing, &needed, forcing.chosen[example]);
                let table = puzzle.lookup_table(forcing, &rows, &needed, &choices);
                self.script
                    .say(puzzle.how_to_look_up(forcing, &needed, answer.map(|_| &choices[..])), vec![table]);
            }
            None => self.explain_without_table(forcing, answer.is_some()),
        }
        if !choices.is_empty() {
            let reason = if needed.iter().all(|&turns| turns == 0) {
                "Another choice may be shorter, so"
            } else {
                "So"
            };
            self.script.play(
                format!("{reason} {}. Then chase again.", puzzle.presses_in_words(&choices)),
                choices,
                &[],
            );
            self.chase_once(forcing, false);
        }
    }

    fn introduce(&mut self, forcing: &Forcing) {
        let (puzzle, Noun(part, parts)) = (self.puzzle, self.puzzle.part());
        let until = if puzzle.modulus() == 2 { "" } else { " until it is right" };
        let (text, marked) = match forcing.direction {
            Some(direction) => {
                let spared =
                    if forcing.chosen.is_empty() { "" } else { " A chase never presses the marked cells." };
                let text = format!(
                    "Chase the wrong {parts} down the board, in reading order. To fix a {part}, press \
                     {}{until}. That does not disturb the {parts} that you have fixed.{spared}",
                    puzzle.direction_in_words(direction)
                );
                (text, &forcing.chosen[..])
            }
            None => {
                let spared = match forcing.chosen.is_empty() {
                    true => String::new(),
                    false => format!(
                        " When no {part} is like that, put a button aside and look again. Here, put aside \
                         {}.",
                        puzzle.buttons_in_words(&forcing.chosen)
                    ),
                };
                let text = format!(
                    "Look for a {part} that only one button can still change. That {part} forces the \
                     button's presses, and the button is then done. Repeating this is called a \
                     chase.{spared}"
                );
                (text, if puzzle.has_buttons_on_cells() { &forcing.chosen[..] } else { &[] })
            }
        };
        self.script.show(text, marked);
    }

    /// The presses that fix the lights of a stage, each with its light.
    fn fixing(&self, forcing: &Forcing, stage: &[Forced], lights: &Lights) -> (Vec<usize>, Vec<Press>) {
        let circuit = &self.puzzle.circuit;
        let fix = |&Forced { light, button }: &Forced| {
            let (amount, need) = (forcing.amounts[button][light] as u8, self.need(lights, light));
            let times = (1..circuit.modulus().get())
                .find(|&times| circuit.modulus().multiply(amount, times) == need)?;
            Some((light, circuit.press_for(button, times)))
        };
        stage.iter().filter_map(fix).unzip()
    }

    fn chase_once(&mut self, forcing: &Forcing, is_first: bool) {
        let (puzzle, mut lights) = (self.puzzle, self.script.state().clone());
        let mut steps = Vec::new();
        for stage in &forcing.stages {
            let (fixed, presses) = self.fixing(forcing, stage, &lights);
            lights = self.script.after(&lights, presses.iter().copied());
            let order = match (&fixed[..], &stage[..]) {
                ([], [_]) => "It is right already.".into(),
                ([], _) => "They are right already.".into(),
                _ => format!(
                    "To fix {}, {}.",
                    puzzle.parts_in_words(&fixed),
                    puzzle.presses_in_words(&presses)
                ),
            };
            if is_first && forcing.direction.is_none() {
                let (forcers, buttons): (Vec<_>, Vec<_>) =
                    stage.iter().map(|forced| (forced.light, forced.button)).unzip();
                let (lights, buttons) = (puzzle.parts_in_words(&forcers), puzzle.buttons_in_words(&buttons));
                let reason = match stage.len() {
                    1 => format!("Only {buttons} can still change {lights}."),
                    _ => format!("{} each have one button left: {buttons}.", capitalized(&lights)),
                };
                steps.push((format!("{reason} {order}"), presses, forcers));
            } else if !presses.is_empty() {
                steps.push((order, presses, fixed));
            }
        }
        self.script.section(MOST_STEPS, "Chase in the same way to the end.", |script| {
            for (text, presses, marked) in steps {
                script.play(text, presses, &marked);
            }
        });
    }

    fn solved_board(&self) -> Lights {
        self.puzzle.circuit.starting_at(self.end.clone()).lights()
    }

    /// One press of a chosen button on a solved board with the chase after it, and the turns of the lights that are left.
    fn table_row(&self, forcing: &Forcing, button: usize) -> (Vec<Press>, Vec<u8>) {
        let mut presses = vec![Press::new(button)];
        let mut lights = self.script.after(&self.solved_board(), [Press::new(button)]);
        for stage in &forcing.stages {
            for press in self.fixing(forcing, stage, &lights).1 {
                self.puzzle.circuit.press(&mut lights, press);
                presses.push(press);
            }
        }
        let turns = |&light: &usize| self.puzzle.circuit.modulus().negate(self.need(&lights, light));
        (presses, forcing.left.iter().map(turns).collect())
    }

    fn explain_table(&mut self, forcing: &Forcing, needed: &[u8], example: usize) {
        let (puzzle, parts) = (self.puzzle, self.puzzle.part().1);
        let outcome = match needed.iter().filter(|&&turns| turns != 0).count() {
            0 => "This time they are all right. When they are not,".into(),
            1 => "One is still wrong. To fix it,".into(),
            wrong => format!("Of those, {wrong} are still wrong. To fix them,"),
        };
        self.script.show(
            format!(
                "The chase has no press for the marked {parts}. {outcome} use what the chase never presses: \
                 {}.",
                puzzle.buttons_in_words(&forcing.chosen)
            ),
            &forcing.left,
        );
        let (presses, turns) = self.table_row(forcing, example);
        let changed: Vec<usize> = forcing
            .left
            .iter()
            .zip(turns)
            .filter(|(_, turns)| *turns != 0)
            .map(|(&light, _)| light)
            .collect();
        let chase = match &presses[1..] {
            [] => "The chase then needs no press.".into(),
            forced => format!("Then chase: {}.", puzzle.presses_in_words(forced)),
        };
        let marked = if puzzle.has_buttons_on_cells() { vec![example] } else { Vec::new() };
        let panels = self.script.before_and_after(&self.solved_board(), &presses, &marked);
        self.script.say(
            format!(
                "Find out what such a press does, on a spare solved board. There, {}. {chase} In the end \
                 that {} only {}, and it does the same on any board.",
                puzzle.presses_in_words(&presses[..1]),
                puzzle.change().1,
                puzzle.parts_in_words(&changed)
            ),
            panels,
        );
    }

    /// The chosen buttons, if there are any, cannot change the lights that are left.
    fn explain_without_table(&mut self, forcing: &Forcing, is_solved: bool) {
        let (puzzle, Noun(part, parts)) = (self.puzzle, self.puzzle.part());
        let choice = match forcing.chosen.is_empty() {
            true => "No press was a choice.".into(),
            false => format!(
                "It left out {}. But if you press there and chase again, you end on the same board.",
                puzzle.buttons_in_words(&forcing.chosen)
            ),
        };
        let outcome = match is_solved {
            _ if forcing.left.is_empty() => format!("Every {part} is right."),
            true => format!(
                "The marked {parts} have come right by themselves. Otherwise the puzzle would be impossible."
            ),
            false => format!("A marked {part} is still wrong, so the puzzle is impossible."),
        };
        self.script.show(format!("The chase is over. {choice} {outcome}"), &forcing.left);
    }
}

impl Toggle {
    pub(super) fn buttons_in_words(&self, buttons: &[usize]) -> String {
        list(buttons.iter().map(|&button| self.button_in_words(button)))
    }

    fn direction_in_words(&self, (down, right): (isize, isize)) -> String {
        let way = |steps: isize, [less, more]: [&str; 2]| {
            (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { less } else { more }))
        };
        match (down, right) {
            _ if self.rule().and_then(Rule::slant).is_some() && down == 1 => {
                "the hexagon below it on the right".into()
            }
            (0, 0) => "its own cell".into(),
            (1, 0) => "the cell just below it".into(),
            _ => {
                let ways = [way(down, ["up", "down"]), way(right, ["to the left", "to the right"])];
                format!("the cell {} from it", ways.into_iter().flatten().collect::<Vec<_>>().join(" and "))
            }
        }
    }

    /// `choices` is `None` if no choice works.
    fn how_to_look_up(&self, forcing: &Forcing, needed: &[u8], choices: Option<&[Press]>) -> String {
        let task = match self.modulus() {
            2 => "Pick rows that together flip just what is needed; two flips in a column cancel.".into(),
            states => format!(
                "Pick rows, as often as you like, that add up to the turns that are needed; {states} turns \
                 count as 0."
            ),
        };
        let way = match forcing.chosen.len() {
            1 => "",
            2..=ROWS_FOR_TRIAL => " Try single rows first, then pairs, and so on.",
            _ => " A table this large takes Gaussian elimination.",
        };
        let result = match choices {
            None => "Here no choice works, so the puzzle is impossible.",
            Some([]) => "Here it works to pick nothing.",
            Some(_) if needed.iter().all(|&turns| turns == 0) => {
                "Nothing is needed here, and the marked choice adds up to nothing, so it works."
            }
            Some(_) => "The marked choice works.",
        };
        let has_others = choices.is_some() && self.circuit.goal != Goal::Equal && !self.has_one_answer();
        let others = if has_others {
            " So do other choices, which may lead to longer or shorter answers."
        } else {
            ""
        };
        let rows = if forcing.chosen.len() > 1 { " Make the other rows in the same way." } else { "" };
        format!(
            "That gives a row of this table, which has a column for each {} that the chase left.{rows} \
             {task}{way} {result}{others}",
            self.part().0
        )
    }

    /// What each chosen button does to the lights that are left, and below that what those lights need.
    fn lookup_table(&self, forcing: &Forcing, rows: &[Vec<u8>], needed: &[u8], choices: &[Press]) -> Panel {
        let size = Size::new(rows.len() + 1, needed.len());
        let choice = |row: usize| choices.iter().find(|press| forcing.chosen.get(row) == Some(&press.button));
        let mut window = Window::new(size, Self::WINDOW, [size.cells() - size.columns]);
        window.names =
            window.columns.iter().map(|&column| self.light_heading(forcing.left[column])).collect();
        let mut panel =
            window.panel(&format!("What a press and its chase do to the {}", self.part().1), |index| {
                let cell = size.cell(index);
                let (turns, color) = rows.get(cell.row).map_or((needed, 2), |row| (row, 1));
                match turns[cell.column] {
                    0 => Tile::new("·", Tone::Plain),
                    turns => {
                        let text = if self.modulus() == 2 { "flip".into() } else { format!("+{turns}") };
                        Tile::new(text, Tone::Color(color)).marked_if(choice(cell.row).is_some(), Mark::Key)
                    }
                }
            });
        for row in &mut panel.rows {
            row.label = forcing
                .chosen
                .get(row.index)
                .map_or_else(|| "needed".into(), |&button| self.button_heading(button));
            row.note = choice(row.index).map(|press| format!("×{}", press.net())).unwrap_or_default();
        }
        panel.in_role(Role::Buttons)
    }
}
