//! Pictures of lights, wirings and weights.

mod chart;

use std::collections::BTreeSet;

use super::circuit::Lights;
use super::layout::{Arrangement, Buttons, Form};
use super::{Goal, Press, Proof, Rule, Toggle};
use crate::algebra::Digits;
use crate::frame::{Light, Mark, PALETTE, Panel, Rgb, Role, Shape, Sign, Tile, Tone, Track, Window};
use crate::grid::{Size, Slant};
use crate::puzzle::Drawing;

/// A name that fits beside its row. Its end is kept too, since that is where numbered names differ.
pub(super) fn shortened(name: &str) -> String {
    const HEAD: usize = 15;
    const TAIL: usize = 8;
    let characters: Vec<char> = name.chars().collect();
    if characters.len() <= HEAD + 1 + TAIL {
        return name.into();
    }
    characters[..HEAD].iter().chain(&['…']).chain(&characters[characters.len() - TAIL..]).collect()
}

/// A tile of a table: a dot for 0, and any other amount after its prefix.
pub(super) fn amount_tile(amount: impl Into<i64>, prefix: &str, color: u8) -> Tile {
    match amount.into() {
        0 => Tile::new("·", Tone::Plain),
        amount => Tile::new(format!("{prefix}{amount}"), Tone::Color(color)),
    }
}

impl Toggle {
    pub(in crate::toggle) fn light_tile(&self, cell: usize, state: u8) -> Tile {
        let tone = match state {
            _ if self.circuit.holes.contains(cell) => return Tile::new("_", Tone::Hole),
            0 => Tone::Off,
            _ if self.circuit.modulus().is_two() => Tone::On,
            _ => Tone::Color((state - 1) % PALETTE.len() as u8),
        };
        let light = Light {
            state,
            states: self.circuit.modulus_of(cell),
            sign: self.sign_on(cell, self.circuit.mechanics.walk.map(|walk| walk.from)),
            track: (!self.circuit.mechanics.stops.is_empty()).then(|| Track {
                wraps: !self.circuit.has_stops(cell),
                goal: (self.circuit.goal != Goal::Equal && !self.circuit.is_free(cell))
                    .then(|| self.circuit.wanted(cell, 0)),
            }),
        };
        let name = self.spelling.of(state);
        let tone = Rgb::named(&name).map_or(tone, Tone::Named);
        Tile(name, tone, Mark::None, Some(light))
    }

    fn sign_on(&self, cell: usize, walker: Option<usize>) -> Option<Sign> {
        let is_exit = self.circuit.mechanics.walk.is_some_and(|walk| walk.to == Some(cell));
        let signs = [
            (walker == Some(cell), Sign::Walker),
            (is_exit, Sign::Exit),
            (self.is_locked(cell), Sign::Locked),
        ];
        signs.into_iter().find_map(|(applies, sign)| applies.then_some(sign))
    }

    fn with_walker(&self, mut tile: Tile, cell: usize, walker: Option<usize>) -> Tile {
        tile.3.iter_mut().for_each(|light| light.sign = self.sign_on(cell, walker));
        tile
    }

    /// A number for each cell, with those that are not zero marked.
    fn numbers_panel(&self, window: &Window, title: &str, numbers: &Digits) -> Panel {
        window.panel(title, |cell| match numbers.get(cell) {
            _ if self.circuit.holes.contains(cell) => self.light_tile(cell, 0),
            0 => Tile::new("0", Tone::Plain),
            number => Tile::new(number.to_string(), Tone::Plain).marked(Mark::Key),
        })
    }

    /// Whether the puzzle is the fridge, whose lights are drawn as handles.
    pub(in crate::toggle) fn has_handles(&self) -> bool {
        self.rule() == Some(&Rule::Rook) && self.has_signs()
    }

    /// A light's name, number or cell, as short as the heading of a column must be.
    pub(in crate::toggle) fn light_heading(&self, light: usize) -> String {
        self.light_name(light).map_or_else(|| self.light_label(light).replace(['(', ' ', ')'], ""), shortened)
    }

    /// A button's name or cell, without quotes.
    pub(in crate::toggle) fn button_heading(&self, button: usize) -> String {
        self.button_name(button).map_or_else(|| self.button_label(button), shortened)
    }

    /// A row for each button of a wired puzzle or a Flip game, with its turns of each light.
    pub(in crate::toggle) fn wiring_panel(&self, lights: &Window, pressed: Option<usize>) -> Panel {
        let size = Size::new(self.circuit.buttons(), self.circuit.cells());
        let mut window = Window::new(size, lights.most, pressed.map(|button| button * size.columns));
        if self.size().rows == 1 {
            window.columns.clone_from(&lights.columns);
        }
        window.names = window.columns.iter().map(|&light| self.light_heading(light)).collect();
        let mut effect = (usize::MAX, Vec::new());
        let mut panel = window.panel("Buttons", |index| {
            let cell = size.cell(index);
            if effect.0 != cell.row {
                effect = (cell.row, self.matrix_row(cell.row));
            }
            let turns = self.signed(cell.column, effect.1[cell.column]);
            amount_tile(turns, if turns > 0 { "+" } else { "" }, 1)
                .marked_if(turns != 0 && pressed == Some(cell.row), Mark::Acted)
        });
        for row in &mut panel.rows {
            row.label = self.button_heading(row.index);
            let both_ways = self.is_two_way(row.index).then(|| "↔".to_string());
            let limit = self.limit(row.index).map(|limit| format!("at most {limit}"));
            row.note = both_ways.into_iter().chain(limit).collect::<Vec<_>>().join(" ");
        }
        panel.in_role(Role::Buttons).into_aside()
    }
}

impl Drawing for Toggle {
    const WINDOW: Size = Size::new(32, 32);

    fn board(&self) -> Size {
        self.size()
    }

    fn window(&self, focus: &[usize], most: Size) -> Window {
        let mut window = Window::new(self.size(), most, focus.iter().copied());
        if let Arrangement::Hexagons(slant) = self.layout.lights {
            window.shape = if slant == Slant::Left { Shape::Hexagons } else { Shape::MirroredHexagons };
        } else if self.has_handles() {
            window.shape = Shape::Handles;
        } else if self.layout.form == Form::Wired {
            window.shape = Shape::Dials;
        }
        if self.size().rows == 1 {
            window.names =
                window.columns.iter().filter_map(|&light| self.light_name(light)).map(shortened).collect();
        }
        window
    }

    fn tile(&self, lights: &Lights, cell: usize) -> Tile {
        self.with_walker(self.light_tile(cell, self.circuit.state_of(lights, cell)), cell, lights.walker)
    }

    fn acted_on(&self, press: Press) -> Vec<usize> {
        match self.layout.buttons {
            Buttons::OnCells => vec![press.button],
            Buttons::Named(_) => {
                let slid = self.circuit.slides(press.button).iter().map(|&(light, _)| light);
                self.turns(press.button)
                    .map(|(light, _)| light)
                    .chain(slid)
                    .collect::<BTreeSet<_>>()
                    .into_iter()
                    .collect()
            }
        }
    }

    fn asides(&self, window: &Window, press: Option<Press>) -> Vec<Panel> {
        let target = if let Goal::Target(target) = &self.circuit.goal { Some(target) } else { None };
        let target = target.map(|target| {
            let tile = |cell| match target.any.contains(cell) && !self.circuit.holes.contains(cell) {
                true => Tile::new("?", Tone::Plain),
                false => self.with_walker(self.light_tile(cell, target.states.digits.get(cell)), cell, None),
            };
            window.panel("Target", tile).in_role(Role::Target).into_aside()
        });
        let wiring = (self.layout.form == Form::Wired)
            .then(|| self.wiring_panel(window, press.map(|press| press.button)));
        target.into_iter().chain(wiring).collect()
    }

    fn draw_proof(&self, proof: &Proof) -> Vec<Panel> {
        let weights = &match proof {
            Proof::Weights(weights) => self.fitted(weights).into_owned(),
            Proof::Search => Digits::zeros(self.circuit.modulus(), self.circuit.cells()),
        };
        let window = self.window(weights.first_nonzero(0).as_slice(), Self::WINDOW);
        let board = window.panel("Board", |cell| {
            self.light_tile(cell, self.circuit.start.digits.get(cell))
                .marked_if(weights.get(cell) != 0, Mark::Key)
        });
        let weights =
            weights.iter().any(|weight| weight > 1).then(|| self.numbers_panel(&window, "Weights", weights));
        [board].into_iter().chain(weights).chain(self.asides(&window, None)).collect()
    }
}
