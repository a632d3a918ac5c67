//! What a cell of a board can be.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::algebra::{Digits, Modulus};
use crate::error::{Remedy, Result};
use crate::limits;
use crate::text::Position;
use crate::text::cells::Cells;
use crate::text::row::{Row, float_in};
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
    Hole,
    Any,
}

pub struct States {
    pub digits: Digits,
    pub holes: Marks,
    /// The cells that hold `?`, where that is allowed.
    pub any: Option<Marks>,
    spelling: Spelling,
    family: Option<Family>,
    /// Whether a number can have more than one digit.
    has_long_numbers: bool,
}

fn word_state(word: &str) -> Option<u8> {
    let words = [("off", 0), ("on", 1), ("false", 0), ("true", 1)];
    words.into_iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|(_, state)| state)
}

/// What NumPy, pandas, R, JSON and Python print where a value is missing.
fn is_missing_value(word: &str) -> bool {
    ["nan", "<na>", "na", "null", "none"].iter().any(|known| word.eq_ignore_ascii_case(known))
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
            family: None,
            has_long_numbers,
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
        Self { digits: self.digits.slice(cells), holes, any: None, spelling: self.spelling.clone(), ..*self }
    }

    fn meaning(&self, cell: &str, position: Position) -> Result<Meaning> {
        let modulus = self.digits.modulus().get();
        if let Some(state) = self.spelling.state(cell) {
            return Ok(Meaning::State(state, None));
        }
        let refusal = |complaint: &str| position.error(format!("{} {complaint}", quoted(cell)));
        let number = |state: Option<u8>| match state {
            Some(state) if state < modulus => Ok(Meaning::State(state, Some(Family::Numbers))),
            _ => {
                let packing = if self.has_long_numbers { ", and cells are parted by spaces" } else { "" };
                let complaint = format!("is no state: they run from 0 to {}{packing}", modulus - 1);
                Err(refusal(&complaint).remedied_by(Remedy::GiveModulus))
            }
        };
        match cell {
            "_" => Ok(Meaning::Hole),
            "?" if self.any.is_some() => Ok(Meaning::Any),
            "?" => Err(refusal("belongs in a target; a board gives the state of every light")),
            _ if self.spelling.symbols().is_some() => Err(refusal("is not one of the symbols")),
            "+" => Ok(Meaning::State(1, Some(Family::Signs))),
            // The minus sign, and the dashes that word processors make of a hyphen.
            "-" | "−" | "–" | "—" => Ok(Meaning::State(0, Some(Family::Signs))),
            _ if is_number(cell) && cell.len() > 1 && (cell.starts_with('0') || !self.has_long_numbers) => {
                Err(refusal(
                    "is not one state; give each row a line, with all of its cells parted or none (above 10 states, all)",
                ))
            }
            _ if is_number(cell) => number(cell.parse().ok()),
            _ if is_missing_value(cell) => {
                Err(refusal("is a missing value; give the state, or write a hole as `_`"))
            }
            _ => match (float_in(cell), word_state(cell)) {
                (Some(float), _) if float.fract() == 0.0 && float >= 0.0 => number(Some(float as u8)),
                (Some(_), _) => Err(refusal("is not a whole number from 0")),
                (None, Some(state)) => Ok(Meaning::State(state, Some(Family::Words))),
                (None, None) => Err(refusal("is not a state").remedied_by(Remedy::NameSymbols)),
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
            (None, Some(Family::Signs)) => Some(*b"-+"),
            _ => None,
        }
    }
}

/// Every other byte of a line, if one separator stands between them all.
fn unparted(line: &[u8]) -> Option<Vec<u8>> {
    let separator = *line.get(1).filter(|byte| b" ,;\t".contains(byte))?;
    let is_parted = line.iter().skip(1).step_by(2).all(|&byte| byte == separator);
    is_parted.then(|| line.iter().step_by(2).copied().collect())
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
    const MOST_CELLS: usize = limits::CELLS;

    fn take_clean(&mut self, line: &[u8], width: usize) -> bool {
        let Some(symbols) = self.binary_symbols() else { return false };
        let unparted = (line.len() > width).then(|| unparted(line)).flatten();
        let line = unparted.as_deref().unwrap_or(line);
        if line.len() != width {
            return false;
        }
        dispatch!(Level::new(), simd => packed(simd, line, symbols))
            .map(|row| self.digits.extend(&row))
            .is_some()
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        for (cell, position) in row.cells(self.is_packed(row)) {
            let index = self.digits.len();
            self.digits.grow(1);
            match self.meaning(cell, position)? {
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

    fn is_cell(&self, word: &str) -> bool {
        self.meaning(word, Position::START).is_ok()
    }

    fn is_run(&self, word: &str) -> bool {
        self.spelling.symbols().is_some()
            || !self.has_long_numbers && word_state(word).is_none() && float_in(word).is_none()
    }

    fn has_digits(&self) -> bool {
        self.spelling.symbols().is_none()
    }
}
