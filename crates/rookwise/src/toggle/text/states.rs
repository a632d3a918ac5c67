//! What a cell of a board can be.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::algebra::{Digits, Modulus};
use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::text::Position;
use crate::text::cells::{Alphabet, Cells, NOT_A_CELL};
use crate::text::row::{Row, float_in, is_missing_value, is_same_symbol, symbols_in};
use crate::toggle::Spelling;
use crate::toggle::circuit::Marks;
use crate::words::quoted;

/// The families of cells that need no `--symbols`. A board keeps to one, since a `-` among digits might as
/// well be a hole.
#[derive(Clone, Copy, PartialEq)]
enum Family {
    Numbers,
    Signs,
    Words,
}

enum Meaning {
    State(u8, Option<Family>),
    /// A number that is too large for a state.
    Excess(u8),
    Hole,
    Any,
}

const NO_STATE: &str = "is not a state";

#[derive(Clone)]
pub struct States {
    pub digits: Digits,
    pub holes: Marks,
    /// The cells that hold `?`, where that is allowed.
    pub any: Option<Marks>,
    spelling: Spelling,
    /// The symbol of a hole, besides `_`.
    pub hole: Option<String>,
    family: Option<Family>,
    /// Whether a number can have more than one digit.
    has_long_numbers: bool,
    /// Whether the user has said how many states there are.
    is_modulus_given: bool,
    /// The first number that is too large for a state, and the largest such number.
    excess: Option<(Position, String, u8)>,
}

fn word_state(word: &str) -> Option<u8> {
    let words = [("off", 0), ("on", 1), ("false", 0), ("true", 1)];
    words.into_iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|(_, state)| state)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

impl States {
    pub fn new(modulus: Modulus, spelling: Spelling) -> Self {
        let has_long_numbers = modulus.get() > 10 && spelling == Spelling::Numbers;
        Self {
            digits: Digits::zeros(modulus, 0),
            holes: Marks::default(),
            any: None,
            spelling,
            hole: None,
            family: None,
            has_long_numbers,
            is_modulus_given: false,
            excess: None,
        }
    }

    pub fn with_given_modulus(self, is_modulus_given: bool) -> Self {
        Self { is_modulus_given, ..self }
    }

    pub fn alphabet(&self) -> Alphabet {
        let (states, symbols) = (self.clone(), self.spelling.symbols());
        let is_cell = move |field: &str| {
            states.meaning(field).is_ok_and(|meaning| !matches!(meaning, Meaning::Excess(_)))
        };
        let (has_digits, has_long_numbers) = (symbols.is_none(), self.has_long_numbers);
        let is_one_word =
            |field: &str| word_state(field).is_some() || float_in(field).is_some() || is_missing_value(field);
        Alphabet {
            is_run: Box::new(move |field| !has_digits || !has_long_numbers && !is_one_word(field)),
            symbols: symbols.map_or(String::new(), |symbols| symbols.concat())
                + self.hole.as_deref().unwrap_or_default(),
            empty_cell: Some("a hole is `_`"),
            takes_size: true,
            has_digits,
            ..Alphabet::new(limits::CELLS, is_cell)
        }
    }

    pub fn spelling(&self) -> Spelling {
        let has_signs = self.family == Some(Family::Signs) && self.digits.modulus().is_two();
        if has_signs { Spelling::signs() } else { self.spelling.clone() }
    }

    /// Some of the cells of a pack.
    pub fn part(&self, cells: Range<usize>) -> Self {
        let holes =
            cells.clone().filter(|&cell| self.holes.contains(cell)).map(|cell| cell - cells.start).collect();
        Self { digits: self.digits.slice(cells), holes, ..self.emptied() }
    }

    /// These cells in another order, with a hole for each `None`.
    pub fn rearranged(&self, cells: impl Iterator<Item = Option<usize>>) -> Self {
        let mut states = self.emptied();
        for (index, cell) in cells.enumerate() {
            states.digits.push(cell.map_or(0, |cell| self.digits.get(cell)));
            if cell.is_none_or(|cell| self.holes.contains(cell)) {
                states.holes.insert(index);
            } else if cell.zip(self.any.as_ref()).is_some_and(|(cell, any)| any.contains(cell)) {
                states.any.get_or_insert_default().insert(index);
            }
        }
        states
    }

    fn emptied(&self) -> Self {
        Self { family: self.family, ..Self::new(self.digits.modulus(), self.spelling.clone()) }
    }

    /// What a cell stands for, or else a complaint about it.
    fn meaning(&self, cell: &str) -> Result<Meaning, &'static str> {
        if let Some(state) = self.spelling.state(cell) {
            return Ok(Meaning::State(state, None));
        } else if self.hole.as_ref().is_some_and(|hole| is_same_symbol(hole, cell)) {
            return Ok(Meaning::Hole);
        }
        let number = |state: u8| match state < self.digits.modulus().get() {
            true => Meaning::State(state, Some(Family::Numbers)),
            false => Meaning::Excess(state),
        };
        match cell {
            "_" => Ok(Meaning::Hole),
            "?" if self.any.is_some() => Ok(Meaning::Any),
            "?" => Err("belongs in a target; a board gives the state of every light"),
            _ if is_missing_value(cell) => Err("is a missing value; give the state, or write a hole as `_`"),
            _ if self.spelling.symbols().is_some() => Err("is not one of the symbols"),
            "+" => Ok(Meaning::State(1, Some(Family::Signs))),
            // The minus sign, and the dashes that word processors make of a hyphen.
            "-" | "−" | "–" | "—" => Ok(Meaning::State(0, Some(Family::Signs))),
            _ if is_number(cell) && cell.len() > 1 && (cell.starts_with('0') || !self.has_long_numbers) => {
                Err(
                    "is not one state; give each row a line, with all of its cells separated or none (above 10 states, all)",
                )
            }
            _ if is_number(cell) => Ok(number(cell.parse().unwrap_or(u8::MAX))),
            _ => match (float_in(cell), word_state(cell)) {
                (Some(float), _) if float.fract() == 0.0 && float >= 0.0 => Ok(number(float as u8)),
                (Some(_), _) => Err("is not a whole number from 0"),
                (None, Some(state)) => Ok(Meaning::State(state, Some(Family::Words))),
                (None, None) => Err(NO_STATE),
            },
        }
    }

    /// The bytes for states 0 and 1, where a clean row of a two-state board is made of just those.
    fn binary_symbols(&self) -> Option<[u8; 2]> {
        match (self.spelling.symbols(), self.family) {
            _ if !self.digits.modulus().is_two() => None,
            (Some([off, on]), _) if off.len() == 1 && on.len() == 1 => {
                Some([off.as_bytes()[0], on.as_bytes()[0]])
            }
            (None, Some(Family::Numbers)) => Some(*b"01"),
            (None, Some(Family::Signs)) if self.hole.is_none() => Some(*b"-+"),
            _ => None,
        }
    }
}

/// Every other byte of a line, if one separator stands between them all.
fn without_separators(line: &[u8]) -> Option<Vec<u8>> {
    let separator = *line.get(1).filter(|byte| b" ,;\t".contains(byte))?;
    let is_separated = line.iter().skip(1).step_by(2).all(|&byte| byte == separator);
    is_separated.then(|| line.iter().step_by(2).copied().collect())
}

/// A row's bits, if all of its bytes are `off` or `on`.
#[inline(always)]
fn packed<S: Simd>(simd: S, line: &[u8], [off, on]: [u8; 2]) -> Option<Digits> {
    let (whole, rest) = line.as_chunks::<64>();
    let mut last = [off; 64];
    last[..rest.len()].copy_from_slice(rest);
    let (mut words, mut known) = (Vec::with_capacity(whole.len() + 1), u64::MAX);
    for chunk in whole.iter().chain([&last]) {
        let bytes = u8x64::from_slice(simd, chunk);
        let lit = bytes.simd_eq(on).to_bitmask();
        known &= lit | bytes.simd_eq(off).to_bitmask();
        words.push(lit);
    }
    (known == u64::MAX).then(|| Digits::from_words(words, line.len()))
}

impl Cells for States {
    fn take_clean(&mut self, line: &[u8], width: usize) -> bool {
        let Some(symbols) = self.binary_symbols() else { return false };
        let without_separators = (line.len() > width).then(|| without_separators(line)).flatten();
        let line = without_separators.as_deref().unwrap_or(line);
        if line.len() != width {
            return false;
        }
        dispatch!(Level::new(), simd => packed(simd, line, symbols))
            .map(|row| self.digits.extend(&row))
            .is_some()
    }

    fn states_by_byte(&self, is_packed: bool) -> Option<[u8; 256]> {
        if !self.holes.is_empty() || self.excess.is_some() || is_packed && self.has_long_numbers {
            return None;
        }
        let mut states = [NOT_A_CELL; 256];
        // Other punctuation may be markup or code.
        for byte in (0..128).filter(|byte: &u8| byte.is_ascii_alphanumeric() || b"+-.#*".contains(byte)) {
            if let Ok(Meaning::State(state, family)) = self.meaning(char::from(byte).encode_utf8(&mut [0]))
                && family == self.family
            {
                states[usize::from(byte)] = state;
            }
        }
        Some(states)
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        for (cell, position) in row.cells() {
            let index = self.digits.len();
            self.digits.grow(1);
            let meaning = self.meaning(cell).map_err(|complaint| {
                let error = position.error(format!("{} {complaint}", quoted(cell)));
                let could_be_symbol = complaint == NO_STATE && symbols_in(cell).count() == 1;
                if could_be_symbol { error.remedied_by(Remedy::NameSymbols) } else { error }
            })?;
            match meaning {
                Meaning::Excess(number) => {
                    let (_, _, largest) = self.excess.get_or_insert_with(|| (position, quoted(cell), number));
                    *largest = number.max(*largest);
                    // Any state but 0 will do here, since only the presence of 0 decides the advice.
                    self.digits.add_at(index, 1);
                }
                Meaning::Hole => self.holes.insert(index),
                Meaning::Any => self.any.get_or_insert_default().insert(index),
                Meaning::State(_, family) if self.family.is_some_and(|known| Some(known) != family) => {
                    return Err(position.error(format!(
                        "{} is not like the cells before it; keep to digits, to `+` and `-`, or to `on` and `off`, \
                         and write a hole as `_`",
                        quoted(cell)
                    )));
                }
                Meaning::State(state, family) => {
                    self.family = family;
                    self.digits.add_at(index, state);
                }
            }
        }
        Ok(())
    }

    fn has_one_state(&self) -> bool {
        let mut lights = self.digits.iter().enumerate().filter(|(cell, _)| !self.holes.contains(*cell));
        let first = lights.next().map(|(_, state)| state);
        lights.all(|(_, state)| Some(state) == first)
    }

    /// A board without a 0 may count its states from 1. A larger modulus would then give useless presses.
    fn held_error(&self) -> Option<Error> {
        let (position, cell, largest) = self.excess.clone()?;
        let modulus = self.digits.modulus().get();
        let is_light =
            |cell| !self.holes.contains(cell) && !self.any.as_ref().is_some_and(|any| any.contains(cell));
        let has_zero = self.digits.iter().enumerate().any(|(cell, state)| state == 0 && is_light(cell));
        let may_count_from_one = !has_zero && (largest == modulus || !self.is_modulus_given);
        let cause = format!("{cell} is no state: they run from 0 to {}", modulus - 1);
        Some(match largest {
            ..=9 if may_count_from_one => position.error(cause).remedied_by(Remedy::CountFromOne(largest)),
            _ if may_count_from_one => {
                position.error(cause + "; if yours count from 1, subtract 1 from each")
            }
            _ if self.has_long_numbers => {
                position.error(cause + ", with spaces between cells").remedied_by(Remedy::GiveModulus)
            }
            _ => position.error(cause).remedied_by(Remedy::GiveModulus),
        })
    }
}
