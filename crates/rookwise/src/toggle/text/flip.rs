//! Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`.

use std::io::Read;

use crate::algebra::{Digits, Matrix};
use crate::error::{Error, Remedy, Result};
use crate::grid::Size;
use crate::limits::{JSON_BYTES, WIRED};
use crate::text::{Position, empty_input, read_whole};
use crate::toggle::circuit::Circuit;
use crate::toggle::circuit::wiring::{Links, Wiring};
use crate::toggle::layout::{Form, Layout};
use crate::toggle::{Spelling, Toggle};
use crate::words::quoted;

impl Toggle {
    /// Reads a game ID of Simon Tatham's Flip.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read_flip(input: impl Read) -> Result<Self, Error> {
        let text = read_whole(input, JSON_BYTES)?;
        let text = String::from_utf8_lossy(&text);
        let mut ids = ids(&text);
        let (id, position) = ids.next().ok_or_else(empty_input)?;
        let game = game(id, position)?;
        ids.next().map_or(Ok(game), |(_, position)| {
            Err(position.error("a second game ID").remedied_by(Remedy::ReadAsPack))
        })
    }

    pub(super) fn flip(start: Matrix, buttons: Vec<Links>) -> Self {
        let circuit = Circuit::new(start, Wiring::Listed(buttons.into()));
        Self::of(circuit, Layout::squares(Form::Flip), Spelling::Numbers)
    }

    /// Reads one game ID from each line.
    pub(crate) fn read_flip_pack(text: Vec<u8>) -> Result<Vec<Self>> {
        ids(&String::from_utf8_lossy(&text)).map(|(id, position)| game(id, position)).collect()
    }
}

/// Each line's ID, without the quotes, the fence or the address of the game around it.
fn ids(text: &str) -> impl Iterator<Item = (&str, Position)> {
    (1..).zip(text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))).filter_map(
        |(number, line)| {
            let after_address = line.split_once(".html#").map_or(line, |(_, id)| id);
            let rest = after_address.trim_start_matches(is_around);
            let column = 1 + line[..line.len() - rest.len()].chars().count();
            let id = rest.trim_end_matches(is_around);
            (!id.is_empty()).then_some((id, Position { line: number, column }))
        },
    )
}

fn is_around(character: char) -> bool {
    character.is_whitespace() || "\"'`“”‘’,".contains(character)
}

fn game(id: &str, position: Position) -> Result<Toggle> {
    let form = match id.contains('#') || id.contains("%23") {
        true => "a Flip game ID is `WxH:MATRIX,GRID`; copy it from Game > Specific, not the random seed",
        false => "a Flip game ID is `WxH:MATRIX,GRID`, as Game > Specific shows it",
    };
    let (size, matrix, grid) = id
        .split_once(':')
        .and_then(|(size, rest)| rest.split_once(',').map(|(matrix, grid)| (size, matrix, grid)))
        .ok_or_else(|| position.error(form))?;
    let matrix_position = position.shifted(size.len() + 1);
    // A last letter names the kind of wiring, which the matrix spells out anyway.
    let size = size.trim_end_matches(['c', 'r']);
    let square = size.parse().map(|side| Size::new(side, side));
    let size = square.or_else(|_| size.parse()).map_err(|_| position.error(form))?.transposed();
    size.check_limits(WIRED).map_err(|cause| position.error(cause))?;
    let cells = size.cells();
    let effects =
        Matrix::new(Size::new(cells, cells), bits(matrix, cells * cells, "matrix", matrix_position)?);
    let start = Matrix::new(size, bits(grid, cells, "grid", matrix_position.shifted(matrix.len() + 1))?);
    let links =
        effects.rows().map(|row| Links::plain(row.nonzero().map(|(light, _)| light as u16).collect()));
    Ok(Toggle::flip(start, links.collect()))
}

/// `count` bits in hexadecimal, the high bit first.
fn bits(text: &str, count: usize, part: &str, position: Position) -> Result<Digits> {
    if let Some((offset, stray)) = text.char_indices().find(|(_, digit)| !digit.is_ascii_hexdigit()) {
        return Err(position
            .shifted(offset)
            .error(format!("{} is not a hexadecimal digit", quoted(&stray.to_string()))));
    } else if text.len() != count.div_ceil(4) {
        let cause = format!(
            "the {part} has {} digits, but this size needs {}; copy the whole ID",
            text.len(),
            count.div_ceil(4)
        );
        return Err(position.shifted(text.len().min(count.div_ceil(4))).error(cause));
    }
    let word = |digits: &[u8]| {
        let nibbles = digits.iter().filter_map(|&digit| char::from(digit).to_digit(16));
        (nibbles.fold(0, |word, nibble| word << 4 | u64::from(nibble)) << (64 - 4 * digits.len()))
            .reverse_bits()
    };
    Ok(Digits::from_words(text.as_bytes().chunks(16).map(word).collect(), count))
}
