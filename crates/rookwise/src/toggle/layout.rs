//! Where the lights and buttons lie, and what they are called. No solver looks at any of this.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::circuit::Marks;
use super::{Press, Rule, Toggle};
use crate::grid::{Cell, Size, Slant};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    pub form: Form,
    pub lights: Arrangement,
    pub light_names: Option<Arc<Names>>,
    pub buttons: Buttons,
    /// If a stencil must fit the board: the cells that cannot be pressed for that reason alone.
    pub unfit: Option<Arc<Marks>>,
}

/// How the puzzle was stated, which is how it is written out again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Form {
    Board { rule: Rule, wrap: bool },
    Flip,
    Wired,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Known by their row and column.
    Squares,
    Hexagons(Slant),
    /// Known by their number.
    List,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Buttons {
    /// Each lies on the light with its number.
    OnCells,
    Named(Arc<Names>),
}

/// Different names, in order.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Names {
    list: Vec<String>,
    places: FxHashMap<String, usize>,
}

impl Layout {
    /// Squares that are pressed themselves.
    pub fn squares(form: Form) -> Self {
        Self { form, lights: Arrangement::Squares, light_names: None, buttons: Buttons::OnCells, unfit: None }
    }

    pub fn of_board(rule: &Rule, wrap: bool, size: Size) -> Self {
        let squares = Self::squares(Form::Board { rule: rule.clone(), wrap });
        match (rule, rule.slant()) {
            (_, Some(slant)) => Self { lights: Arrangement::Hexagons(slant), ..squares },
            (Rule::Lines, _) => {
                let rows = (1..=size.rows).map(|row| format!("R{row}"));
                let list: Vec<String> =
                    rows.chain((1..=size.columns).map(|column| format!("C{column}"))).collect();
                let places = list.iter().cloned().zip(0..).collect();
                Self { buttons: Buttons::Named(Arc::new(Names { list, places })), ..squares }
            }
            _ => squares,
        }
    }
}

impl Names {
    /// Adds the name of a `noun`. It must be fit to stand as a line of an answer.
    pub fn push(&mut self, name: String, noun: &str) -> Result<(), String> {
        if name.is_empty() || name.trim() != name || name.contains(char::is_control) {
            let name = quoted(&name);
            return Err(format!(
                "{name} cannot name a {noun}: a name is one line, with no space at its ends"
            ));
        } else if self.places.contains_key(&name) {
            return Err(format!("two {noun}s are named {}", quoted(&name)));
        }
        self.places.insert(name.clone(), self.list.len());
        self.list.push(name);
        Ok(())
    }

    pub fn list(&self) -> &[String] {
        &self.list
    }

    pub fn place(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }
}

impl Toggle {
    /// The name of a button, unless the buttons are the cells of a board.
    pub fn button_name(&self, button: usize) -> Option<&str> {
        match &self.layout.buttons {
            Buttons::OnCells => None,
            Buttons::Named(names) => names.list.get(button).map(String::as_str),
        }
    }

    /// The name of a light, if the lights have names.
    pub fn light_name(&self, light: usize) -> Option<&str> {
        self.layout.light_names.as_ref()?.list.get(light).map(String::as_str)
    }

    /// The cell of a button, if the buttons are the cells of a board.
    pub fn button_cell(&self, button: usize) -> Option<Cell> {
        (self.layout.buttons == Buttons::OnCells && button < self.circuit.cells())
            .then(|| self.size().cell(button))
    }

    /// One press of the button on a cell, if there is one that can be pressed.
    pub fn press_at(&self, cell: Cell) -> Option<Press> {
        let has_button = self.layout.buttons == Buttons::OnCells && self.size().contains(cell);
        let button = has_button.then(|| self.size().index(cell))?;
        (!self.circuit.disabled.contains(button)).then_some(Press::new(button))
    }

    /// One press of the button with this name, if there is one.
    pub fn press_named(&self, name: &str) -> Option<Press> {
        match &self.layout.buttons {
            Buttons::OnCells => None,
            Buttons::Named(names) => names.place(name).map(Press::new),
        }
    }

    /// A button in a message: "(2, 3)" or "`A`".
    pub(super) fn button_label(&self, button: usize) -> String {
        self.button_name(button).map_or_else(|| self.size().cell(button).to_string(), quoted)
    }

    /// A light in a message, after its noun: "(2, 3)", "4" or "`inner`".
    pub(super) fn light_label(&self, light: usize) -> String {
        match self.layout.lights {
            _ if self.layout.light_names.is_some() => quoted(self.light_name(light).unwrap_or_default()),
            Arrangement::Squares | Arrangement::Hexagons(_) => self.size().cell(light).to_string(),
            Arrangement::List => (light + 1).to_string(),
        }
    }

    pub(super) fn light_noun(&self) -> &'static str {
        match self.layout.lights {
            Arrangement::Squares | Arrangement::Hexagons(_) if self.layout.light_names.is_none() => "cell",
            _ => "light",
        }
    }
}
