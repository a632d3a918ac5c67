//! Explains a solution: by parities for the fridge, by chasing for Lights Out, and as equations otherwise.

use crate::algebra::Digits;
use crate::frame::{Frame, Mark, Panel, Window};
use crate::grid::Line;
use crate::puzzle::{Drawing, Rules, Solution};
use crate::toggle::solve::Route;
use crate::toggle::{Goal, Press, Toggle};

/// How many rows of chasing a lesson shows.
const CHASED: usize = 6;

impl Toggle {
    pub(in crate::toggle) fn teach(&self, solution: &Solution<Self>) -> Vec<Frame> {
        let (window, presses) = (self.window(&[]), &solution.plan.0);
        let mut frames = match self.circuit.route() {
            _ if self.circuit.goal == Goal::Equal => vec![self.equations(&window)],
            Route::Rook if self.circuit.modulus().is_two() => vec![self.parities(&window)],
            Route::Plus => self.chasing(&window, presses),
            _ => vec![self.equations(&window)],
        };
        let verdict = match solution.is_optimal() {
            true => "Any other solution differs from this one by presses that change nothing, and none of those is shorter.".into(),
            false => format!("Other solutions differ from it by presses that change nothing; none has fewer than {}.", solution.lower_bound()),
        };
        let mut panels = vec![self.start_panel(&window)];
        panels.extend(
            self.wiring_panel(&window, None)
                .map(|mut wiring| {
                    wiring.rows.iter_mut().for_each(|row| row.note = format!("×{}", presses.get(row.index)));
                    Panel { aside: false, ..wiring }
                })
                .or_else(|| {
                    (self.circuit.route() != Route::Lines)
                        .then(|| self.numbers_panel(&window, "Presses", presses))
                }),
        );
        if self.circuit.route() == Route::Lines {
            let (Panel { rows, columns, .. }, first_column) = (&mut panels[0], self.size().rows);
            for (first, headings) in [(0, rows), (first_column, columns)] {
                for heading in headings {
                    heading.note = format!("×{}", presses.get(first + heading.index));
                }
            }
        }
        frames.push(Frame::new(
            format!("That gives these presses, {} in all, in any order. {verdict}", solution.count()),
            panels,
        ));
        frames
    }

    fn start_panel(&self, window: &Window) -> Panel {
        window.panel("Board", |cell| self.light_tile(cell, self.circuit.start.digits.get(cell)))
    }

    fn equations(&self, window: &Window) -> Frame {
        let modulus = self.circuit.modulus().get();
        let (goal, needs) = match self.circuit.goal {
            Goal::Equal => ("reach one common state, which is an unknown too", None),
            _ => (
                "be what it needs",
                Some(self.numbers_panel(
                    window,
                    "Turns needed",
                    &self.circuit.reduced(self.circuit.needs(0).digits),
                )),
            ),
        };
        let caption = format!(
            "The order of presses does not matter, and {modulus} presses of a button change nothing. So each light is one \
             equation modulo its number of states: its turns must {goal}. Elimination solves them all at once."
        );
        Frame::new(caption, [self.start_panel(window)].into_iter().chain(needs).collect())
    }

    fn parities(&self, window: &Window) -> Frame {
        let needs = self.circuit.needs(0);
        let [rows, columns] = needs.line_sums();
        let mut panel = window.panel("Parities", |cell| {
            self.light_tile(cell, self.circuit.start.digits.get(cell))
                .marked_if(needs.digits.get(cell) == 1, Mark::Key)
        });
        panel.rows.iter_mut().for_each(|row| row.note = rows.get(row.index).to_string());
        panel.columns.iter_mut().for_each(|column| column.note = columns.get(column.index).to_string());
        let method = if self.size().rows.is_multiple_of(2) && self.size().columns.is_multiple_of(2) {
            "Switching a handle's whole row and column changes that handle alone. Doing so for every marked one switches a \
             handle an odd number of times exactly when its row's parity, its column's parity and its own mark add up to odd."
        } else {
            "Every switch flips the parity of each line of odd length, so those lines must all agree, as they do here. In \
             return, switching two such lines whole changes nothing, and each line can take its cheaper side."
        };
        Frame::new(
            format!(
                "The marked handles must change. Beside each line is 1 if it has an odd number of them. {method}"
            ),
            vec![panel],
        )
    }

    fn chasing(&self, window: &Window, presses: &Digits) -> Vec<Frame> {
        let (size, mut lights) = (self.size(), self.start());
        let frames = (0..size.rows.min(CHASED)).map(|row| {
            let is_pressed = |cell: usize| size.cell(cell).row == row && presses.get(cell) == 1;
            let panel = window.panel("Board", |cell| self.tile(&lights, cell).marked_if(is_pressed(cell), Mark::Key));
            for button in size.along(Line::Row(row)).filter(|&cell| is_pressed(cell)) {
                self.play(&mut lights, Press::new(button)).expect("the board has no holes");
            }
            let caption = match row {
                0 => "Only the first row is a choice. Algebra picks the marked presses there, so that the last row will come out right.".into(),
                _ => format!("Now only row {} can mend row {row}: press under each light that is still wrong.", row + 1),
            };
            Frame::new(caption, vec![panel])
        });
        frames.collect()
    }
}
