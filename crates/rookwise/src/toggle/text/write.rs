//! The text forms of toggle puzzles, and of a plan in the shape of its board.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use super::json::Object;
use crate::algebra::Digits;
use crate::grid::Line;
use crate::puzzle::Solution;
use crate::text::{push_number, write_in_pieces, write_json};
use crate::toggle::layout::{Buttons, Form};
use crate::toggle::plan::Presses;
use crate::toggle::{Spelling, Toggle};

/// Each byte's bits as the characters 0 and 1, the lowest first.
const SPELLED_BYTES: [[u8; 8]; 256] = {
    let (mut table, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        table[index / 8][index % 8] = b'0' + ((index / 8) >> (index % 8) & 1) as u8;
        index += 1;
    }
    table
};

impl Toggle {
    /// Appends a row of a board that holds `values`.
    fn push_row(&self, values: &Digits, row: usize, spelling: &Spelling, text: &mut Vec<u8>) {
        let width = self.size().columns;
        let cells = row * width..(row + 1) * width;
        let is_spaced = self.circuit.modulus().get() > 10 && *spelling == Spelling::Numbers;
        if self.circuit.modulus().is_two() && self.circuit.holes.is_empty() && *spelling == Spelling::Numbers
        {
            let end = text.len() + width;
            for word in values.slice(cells).words() {
                text.extend_from_slice(
                    word.to_le_bytes().map(|byte| SPELLED_BYTES[usize::from(byte)]).as_flattened(),
                );
            }
            text.truncate(end);
        } else {
            for cell in cells.clone() {
                text.extend((is_spaced && cell > cells.start).then_some(b' '));
                match (self.circuit.holes.contains(cell), spelling) {
                    (true, _) => text.push(b'_'),
                    (false, Spelling::Numbers) => push_number(text, values.get(cell).into()),
                    (false, Spelling::Symbols(symbols)) => {
                        text.extend(symbols[usize::from(values.get(cell))].bytes());
                    }
                }
            }
        }
        text.push(b'\n');
    }

    fn write_wired(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        write_json(&Object(None, self), &mut text).map_err(|_| fmt::Error)?;
        formatter.write_str(&String::from_utf8_lossy(&text))
    }

    fn write_flip(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hexadecimal = |bits: &Digits| -> String {
            let nibbles =
                (0..bits.len()).step_by(4).map(|start| (bits.word_at(start, 4) as u8).reverse_bits() >> 4);
            nibbles.filter_map(|nibble| char::from_digit(nibble.into(), 16)).collect()
        };
        let mut matrix = Digits::zeros(self.circuit.modulus(), 0);
        (0..self.circuit.buttons()).for_each(|button| matrix.extend(&self.circuit.effect(button)));
        let size = self.size();
        writeln!(
            formatter,
            "{}x{}:{},{}",
            size.columns,
            size.rows,
            hexadecimal(&matrix),
            hexadecimal(&self.circuit.start.digits)
        )
    }
}

/// A board displays as its rows, without its [`Setup`](crate::toggle::Setup); a Flip game as its ID; and a wired
/// puzzle as JSON.
impl fmt::Display for Toggle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.layout.form {
            Form::Wired => self.write_wired(formatter),
            Form::Flip => self.write_flip(formatter),
            Form::Board { .. } => (0..self.size().rows).try_for_each(|row| {
                let mut text = Vec::new();
                self.push_row(&self.circuit.start.digits, row, &self.spelling, &mut text);
                // This first row would be read as the size of the rest, unless the true size stands above it.
                if row == 0
                    && self.size().columns == 2
                    && text == format!("{} 2\n", self.size().rows - 1).as_bytes()
                {
                    writeln!(formatter, "{}", self.size())?;
                }
                formatter.write_str(&String::from_utf8_lossy(&text))
            }),
        }
    }
}

impl Solution<Toggle> {
    /// The net presses of each cell as rows, with `None` for a hole, if the buttons are the cells of a board.
    pub(crate) fn grid(&self, puzzle: &Toggle) -> Option<Vec<Vec<Option<i64>>>> {
        let net =
            (puzzle.layout.buttons == Buttons::OnCells).then(|| self.plan.net(puzzle.circuit.buttons()))?;
        let times = |cell: usize| (!puzzle.circuit.holes.contains(cell)).then(|| net[cell]);
        Some(
            (0..puzzle.size().rows)
                .map(|row| puzzle.size().along(Line::Row(row)).map(times).collect())
                .collect(),
        )
    }

    /// Each button that is pressed, with the numbers of its presses in the order of play, such as "2,7".
    pub(crate) fn step_numbers(&self) -> BTreeMap<usize, String> {
        let mut numbers = BTreeMap::<usize, String>::new();
        let buttons = self.moves().flat_map(|press| std::iter::repeat_n(press.button, press.times as usize));
        for (number, button) in (1_u64..).zip(buttons) {
            numbers
                .entry(button)
                .and_modify(|text| *text += &format!(",{number}"))
                .or_insert_with(|| number.to_string());
        }
        numbers
    }

    /// Writes the net presses of each cell in the shape of the board, with `_` for a hole. They are packed up to 10
    /// states, and spaced above that or if they can be negative. A wired puzzle gets a line `TIMES NAME` for each button.
    pub(crate) fn write_grid(&self, puzzle: &Toggle, mut output: impl Write) -> io::Result<()> {
        let (circuit, rows) = (&puzzle.circuit, 0..puzzle.size().rows);
        if let (Buttons::OnCells, Presses::Counts(counts)) = (&puzzle.layout.buttons, &self.plan) {
            return write_in_pieces(&mut output, rows, |row, text| {
                puzzle.push_row(counts, row, &Spelling::Numbers, text)
            });
        }
        let net = self.plan.net(circuit.buttons());
        match &puzzle.layout.buttons {
            Buttons::Named(names) => {
                write_in_pieces(&mut output, net.iter().zip(names.list()), |(times, name), text| {
                    text.extend(format!("{times} {name}\n").bytes());
                })
            }
            Buttons::OnCells => write_in_pieces(&mut output, rows, |row, text| {
                let times = |cell: usize| {
                    if circuit.holes.contains(cell) { "_".into() } else { net[cell].to_string() }
                };
                let cells: Vec<String> = puzzle.size().along(Line::Row(row)).map(times).collect();
                text.extend(cells.join(" ").bytes().chain([b'\n']));
            }),
        }
    }
}
