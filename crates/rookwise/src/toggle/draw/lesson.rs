//! Explains a solution: by parities for the fridge, by chasing for Lights Out, and as equations otherwise.

use crate::frame::{Frame, Panel, Tile, Tone, Window};
use crate::puzzle::{Drawing, Solution};
use crate::toggle::plan::Presses;
use crate::toggle::solve::Route;
use crate::toggle::{Goal, Toggle};

impl Toggle {
    pub(in crate::toggle) fn teach(&self, solution: &Solution<Self>) -> Vec<Frame> {
        let window = self.window(&[], Self::WINDOW);
        let Presses::Counts(presses) = &solution.plan else { return self.net_presses(&window, solution) };
        let mut frames = match self.circuit.route() {
            _ if self.circuit.goal == Goal::Equal => vec![self.equations(&window)],
            Route::Rook if self.circuit.modulus().is_two() => self.parities(&window),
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

    /// The lesson for a puzzle with end stops, limits or two-way buttons.
    fn net_presses(&self, window: &Window, solution: &Solution<Self>) -> Vec<Frame> {
        let net = solution.plan.net(self.circuit.buttons());
        let total: u64 = net.iter().map(|presses| presses.unsigned_abs()).sum();
        let counts = match self.wiring_panel(window, None) {
            Some(mut wiring) => {
                for row in &mut wiring.rows {
                    row.note = format!("×{}", net[row.index]);
                }
                Some(Panel { aside: false, ..wiring })
            }
            None => self
                .button_cell(0)
                .map(|_| window.panel("Presses", |cell| Tile::new(net[cell].to_string(), Tone::Plain))),
        };
        let idea = "First ignore the order. Each light gives one equation: the amounts of all presses must add up to the \
                    way from its start to its goal. A backward press counts as −1 in these sums.";
        let order = match (self.stops().next(), solution.count() - total) {
            (None, _) => "They can be made in any order.".into(),
            (_, 0) => "A search then puts them in an order in which no slider passes an end stop.".into(),
            (_, extra) => format!(
                "The end stops block them, so the search adds {extra} presses that make room and cancel out."
            ),
        };
        let result = format!(
            "These presses solve the equations, {total} in all. {order} The answer has {}.",
            solution.summary()
        );
        let start = self.start_panel(window);
        vec![
            Frame::new(idea, [start.clone()].into_iter().chain(self.asides(window, None)).collect()),
            Frame::new(result, [start].into_iter().chain(counts).collect()),
        ]
    }

    pub(super) fn start_panel(&self, window: &Window) -> Panel {
        window.panel("Board", |cell| self.light_tile(cell, self.circuit.start.digits.get(cell)))
    }

    fn equations(&self, window: &Window) -> Frame {
        let modulus = self.circuit.modulus().get();
        let (goal, needs) = match self.circuit.goal {
            Goal::Equal => ("reach one common state, which is an unknown too", None),
            _ => (
                "be what it needs",
                Some(self.numbers_panel(window, "Turns needed", &self.circuit.needs(0).digits)),
            ),
        };
        let caption = format!(
            "The order of presses does not matter, and {modulus} presses of a button change nothing. So each light is one \
             equation modulo its number of states: its turns must {goal}. Elimination solves them all at once."
        );
        Frame::new(caption, [self.start_panel(window)].into_iter().chain(needs).collect())
    }
}
