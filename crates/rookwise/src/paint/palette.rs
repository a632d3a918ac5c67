//! The colours of a picture: the letters A to Z, or up to 250 numbers or words.
//!
//! A cell holds a code of one byte. A letter is its own code, and named colours get codes from `A` on, in the order in
//! which they first appear. The solvers see only codes.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{ANY, BLANK};
use crate::limits::COLORS;
use crate::text::row::{float_in, is_missing_value};
use crate::words::quoted;

pub fn is_color(cell: u8) -> bool {
    cell != BLANK && cell != ANY
}

/// The code of the colour at this place in a palette. Past 255 the codes wrap round, and skip the code of a blank.
pub fn code(place: usize) -> u8 {
    let code = b'A'.wrapping_add(place as u8);
    code + u8::from((BLANK..b'A').contains(&code))
}

/// The inverse of [`code`].
#[inline(always)]
pub fn place(code: u8) -> u8 {
    code.wrapping_sub(b'A') - u8::from(code > BLANK && code < b'A')
}

/// A set of colours.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct ColorSet([u64; 4]);

impl ColorSet {
    pub fn insert(&mut self, color: u8) {
        self.0[usize::from(color / 64)] |= 1 << (color % 64);
    }

    pub fn contains(&self, color: u8) -> bool {
        self.0[usize::from(color / 64)] >> (color % 64) & 1 == 1
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Letters,
    Named(Arc<[String]>),
}

impl Palette {
    /// How many colours a stroke may have.
    pub fn len(&self) -> usize {
        match self {
            Self::Letters => 26,
            Self::Named(names) => names.len(),
        }
    }

    pub fn codes(&self) -> impl Iterator<Item = u8> + use<> {
        (0..self.len()).map(code)
    }

    pub fn has(&self, color: char) -> bool {
        u8::try_from(color).is_ok_and(|code| is_color(code) && usize::from(place(code)) < self.len())
    }

    /// How a cell or a colour is written.
    pub fn name(&self, cell: u8) -> String {
        match self {
            Self::Named(names) if self.has(cell.into()) => names[usize::from(place(cell))].clone(),
            _ => char::from(cell).into(),
        }
    }

    pub fn color_named(&self, name: &str) -> Option<u8> {
        match (self, name.as_bytes()) {
            (Self::Letters, &[letter]) => letter.is_ascii_uppercase().then_some(letter),
            (Self::Letters, _) => None,
            (Self::Named(names), _) => names.iter().position(|known| known == name).map(code),
        }
    }

    /// The colours in words, to follow "is not".
    pub fn expected(&self) -> &'static str {
        if *self == Self::Letters { "a colour from A to Z" } else { "a colour of the picture" }
    }
}

/// The kinds of colour. A picture keeps to one kind, since a stray of another kind is more likely a slip.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Letter,
    Number,
    Word,
}

/// The kind of a colour, unless the text cannot be one.
pub fn kind_of(text: &str) -> Option<Kind> {
    let is_whole = |float: f64| float >= 0.0 && float.fract() == 0.0 && float < 1e15;
    let is_in_word = |character: char| character.is_alphanumeric() || "-_".contains(character);
    match text.as_bytes() {
        [letter] if letter.is_ascii_alphabetic() => Some(Kind::Letter),
        [b'0'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_digit) => Some(Kind::Number),
        _ if float_in(text).is_some() => float_in(text).is_some_and(is_whole).then_some(Kind::Number),
        [b'#', digits @ ..] if matches!(digits.len(), 3 | 6) && digits.iter().all(u8::is_ascii_hexdigit) => {
            Some(Kind::Word)
        }
        _ if text.starts_with(char::is_alphabetic)
            && text.chars().all(is_in_word)
            && !is_missing_value(text) =>
        {
            Some(Kind::Word)
        }
        _ => None,
    }
}

pub fn not_a_cell(text: &str) -> String {
    let complaint = if is_missing_value(text) { "is a missing value" } else { "is not a cell" };
    format!(
        "{} {complaint}; write a colour as a letter, a number or a word, `.` for blank, or `?` for anything",
        quoted(text)
    )
}

/// Gives codes to the colours of a picture as they are read.
#[derive(Default)]
pub struct PaletteBuilder {
    pub kind: Option<Kind>,
    names: Vec<String>,
    /// The place of each name, by its spelling in lower case.
    places: FxHashMap<String, usize>,
}

impl PaletteBuilder {
    /// The code of a cell. A letter keeps its case.
    pub fn cell(&mut self, text: &str) -> Result<u8, String> {
        if let [symbol @ (BLANK | ANY)] = *text.as_bytes() {
            return Ok(symbol);
        }
        let kind = kind_of(text).ok_or_else(|| not_a_cell(text))?;
        if *self.kind.get_or_insert(kind) != kind {
            return Err(format!(
                "{} is not like the colours before it; keep to single letters, to numbers or to words",
                quoted(text)
            ));
        } else if kind == Kind::Letter {
            return Ok(text.as_bytes()[0]);
        }
        let name = float_in(text).map_or_else(|| text.into(), |float| (float as u64).to_string());
        let key =
            if kind == Kind::Number { name.trim_start_matches('0').into() } else { name.to_lowercase() };
        let place = *self.places.entry(key).or_insert(self.names.len());
        match self.names.get(place) {
            Some(known) if *known == name => {}
            Some(known) => {
                return Err(format!(
                    "the picture has both {} and {}; write one colour in one way",
                    quoted(known),
                    quoted(&name)
                ));
            }
            None if place == COLORS => {
                return Err(format!("the picture is past the limit of {COLORS} colours"));
            }
            None => self.names.push(name),
        }
        Ok(code(place))
    }

    /// The name of a colour that is a number or a word.
    pub fn name(&self, cell: u8) -> Option<&str> {
        self.names.get(usize::from(place(cell))).filter(|_| is_color(cell)).map(String::as_str)
    }

    pub fn finish(self) -> Palette {
        if self.names.is_empty() { Palette::Letters } else { Palette::Named(self.names.into()) }
    }
}
