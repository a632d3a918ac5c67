//! The rules of a board: the one list of their names, and the lights that each reaches.

use std::str::FromStr;

use super::circuit::Marks;
use super::circuit::walls::Segments;
use super::circuit::wiring::{Offset, Pattern, Wiring};
use crate::algebra::Modulus;
use crate::error::{Error, Field, Result};
use crate::grid::{Size, Slant, read_rows};
use crate::limits::STENCIL_SIDE;
use crate::words::{list, quoted};

/// Which lights a press turns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Rule {
    /// Its row and its column.
    Rook,
    /// Its row and its column, each as far as the first hole.
    RookBlocked,
    /// Itself and its 4 neighbours.
    Plus,
    /// Itself and its 4 diagonal neighbours.
    X,
    /// Itself and all 8 neighbours.
    King,
    /// Itself and the 8 cells that are a knight's move away.
    Knight,
    /// All 8 neighbours, but not itself.
    Ring,
    /// Itself and its 6 neighbours among hexagons. Each row lies half a cell to the left of the one above.
    Hex,
    /// The same among hexagons whose rows each lie half a cell to the right of the one above.
    HexMirrored,
    /// A whole row or a whole column. The buttons are named `R1`, `C1` and so on.
    Lines,
    /// Any pattern.
    Stencil(Stencil),
}

/// A grid of digits with odd sides. Its centre lies on the pressed cell, and each digit is how many times
/// the light under it turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stencil {
    size: Size,
    /// In reading order.
    turns: Vec<u8>,
}

impl Rule {
    /// Every rule that has a name.
    pub const NAMED: &[Self] = &[
        Self::Rook,
        Self::RookBlocked,
        Self::Plus,
        Self::X,
        Self::King,
        Self::Knight,
        Self::Ring,
        Self::Hex,
        Self::HexMirrored,
        Self::Lines,
    ];

    /// The name that [`str::parse`] reads, or `custom` for a stencil.
    pub fn name(&self) -> &'static str {
        self.words().0
    }

    /// What a pressed cell turns, in a few words.
    pub fn about(&self) -> &'static str {
        self.words().1
    }

    fn words(&self) -> (&'static str, &'static str) {
        match self {
            Self::Rook => ("rook", "its row and its column"),
            Self::RookBlocked => ("rook-blocked", "its row and its column, as far as the first wall"),
            Self::Plus => ("plus", "itself and its 4 neighbours"),
            Self::X => ("x", "itself and its 4 diagonal neighbours"),
            Self::King => ("king", "itself and all 8 neighbours"),
            Self::Knight => ("knight", "itself and the cells a knight's move away"),
            Self::Ring => ("ring", "its 8 neighbours, but not itself"),
            Self::Hex => ("hex", "itself and 6 hexagons, in rows that step left"),
            Self::HexMirrored => ("hex-mirrored", "itself and 6 hexagons, in rows that step right"),
            Self::Lines => ("lines", "a whole row, or a whole column, which does not slide"),
            Self::Stencil(_) => ("custom", "a stencil of your own"),
        }
    }

    /// The named rules that differ on a board with these holes, and whose buttons are cells.
    pub(super) fn on_cells(holes: &Marks) -> impl Iterator<Item = &'static Self> {
        Self::NAMED
            .iter()
            .filter(|&rule| *rule != Self::Lines && (*rule != Self::RookBlocked || !holes.is_empty()))
    }

    pub(super) fn slant(&self) -> Option<Slant> {
        match self {
            Self::Hex => Some(Slant::Left),
            Self::HexMirrored => Some(Slant::Right),
            _ => None,
        }
    }

    pub(super) fn wiring(&self, wrap: bool, size: Size, holes: &Marks, modulus: Modulus) -> Wiring {
        let torus = wrap.then_some(size);
        // A light that a named rule reaches twice turns once, while a stencil's digits add up.
        let named = |rows: &[&str]| {
            let turns = rows.iter().flat_map(|row| row.bytes().map(|digit| digit - b'0')).collect();
            let stencil = Stencil { size: Size::new(rows.len(), rows.len()), turns };
            Pattern::new(stencil.offsets(), torus, modulus, |turns| turns.min(1))
        };
        Wiring::Pattern(match self {
            Self::RookBlocked if !holes.is_empty() => {
                return Wiring::Blocked(Segments::new(size, holes, wrap).into());
            }
            Self::Rook | Self::RookBlocked => return Wiring::Rook,
            Self::Lines => return Wiring::Lines,
            Self::Hex => named(&["110", "111", "011"]),
            Self::HexMirrored => named(&["011", "111", "110"]),
            Self::Plus => named(&["010", "111", "010"]),
            Self::X => named(&["101", "010", "101"]),
            Self::King => named(&["111", "111", "111"]),
            Self::Knight => named(&["01010", "10001", "00100", "10001", "01010"]),
            Self::Ring => named(&["111", "101", "111"]),
            Self::Stencil(stencil) => Pattern::new(stencil.offsets(), torus, modulus, |turns| turns),
        })
    }
}

/// Reads the name of one of [`Rule::NAMED`].
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::NAMED.iter().find(|rule| rule.name() == text).cloned().ok_or_else(|| {
            let names = list(Self::NAMED.iter().map(Self::name));
            Error::Request(format!("there is no rule {}; the rules are {names}", quoted(text)))
        })
    }
}

impl Stencil {
    /// A stencil from its rows of turns.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] if the rows differ in length, a side is even, or it is past the limit.
    pub fn new(rows: impl IntoIterator<Item: IntoIterator<Item = u8>>) -> Result<Self, Error> {
        let mut turns = Vec::new();
        let size = read_rows(rows, Field::Rule, STENCIL_SIDE * STENCIL_SIDE, |cell| {
            turns.push(cell);
            Ok(())
        })?;
        Self::sized(size, turns).map_err(|cause| Field::Rule.error(cause))
    }

    pub(super) fn sized(size: Size, turns: Vec<u8>) -> Result<Self, String> {
        if size.rows.is_multiple_of(2) || size.columns.is_multiple_of(2) {
            Err(format!("the stencil is {size} and has no centre; pad it with zeros to odd sides"))
        } else if size.rows.max(size.columns) > STENCIL_SIDE {
            Err(format!("the stencil is {size}, past the limit of {STENCIL_SIDE} a side"))
        } else {
            Ok(Self { size, turns })
        }
    }

    /// The rows of turns.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.turns.chunks_exact(self.size.columns)
    }

    fn offsets(&self) -> Vec<Offset> {
        let from_centre = |place: usize, side: usize| place as isize - (side / 2) as isize;
        let offset = |(index, &turns): (usize, &u8)| {
            let cell = self.size.cell(index);
            (from_centre(cell.row, self.size.rows), from_centre(cell.column, self.size.columns), turns)
        };
        self.turns.iter().enumerate().map(offset).collect()
    }
}
