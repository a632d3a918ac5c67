//! An answer in the shape of its board, read back.

use super::states::States;
use crate::algebra::Digits;
use crate::text::sheet::{Sheet, Wanted};
use crate::text::tokens::Tokens;
use crate::toggle::layout::{Buttons, Names};
use crate::toggle::plan::Presses;
use crate::toggle::{Press, Spelling, Toggle};

impl Toggle {
    /// The presses of each button, if the text gives just that. A negative number stands for backward presses.
    pub(super) fn presses_in(&self, text: &[u8]) -> Option<Presses> {
        let net = match &self.layout.buttons {
            // A grid has no order, and so cannot answer a puzzle whose order matters.
            _ if self.is_ordered() => return None,
            Buttons::OnCells if !text.contains(&b'-') => {
                return self.presses_on_cells(text).map(Presses::Counts);
            }
            Buttons::OnCells => self.signed_presses_on_cells(str::from_utf8(text).ok()?)?,
            Buttons::Named(names) => presses_by_name(names, str::from_utf8(text).ok()?)?,
        };
        let runs = net.into_iter().enumerate().filter(|&(_, net)| net != 0);
        Some(Presses::Runs(
            runs.map(|(button, net)| Press { button, times: net.unsigned_abs(), is_back: net < 0 }).collect(),
        ))
    }

    fn signed_presses_on_cells(&self, text: &str) -> Option<Vec<i32>> {
        let rows = text.lines().filter(|line| !line.trim().is_empty()).map(|line| {
            let cells =
                line.split_whitespace().map(|cell| if cell == "_" { Some(0) } else { cell.parse().ok() });
            cells.collect::<Option<Vec<i32>>>().filter(|row| row.len() == self.size().columns)
        });
        let rows = rows.collect::<Option<Vec<_>>>()?;
        (rows.len() == self.size().rows).then(|| rows.concat())
    }

    fn presses_on_cells(&self, text: &[u8]) -> Option<Digits> {
        let mut presses = States::new(self.circuit.modulus(), Spelling::Numbers);
        let mut sheet = Sheet::new(text, presses.alphabet(), Wanted::Grid).with_size_line(Some(false));
        let size = sheet.grid(&mut presses).ok()?.size;
        // A list of moves may have its line breaks anywhere, and so by chance have the board's shape.
        let mut tokens = Tokens::new(text);
        let is_list =
            tokens.integer("a count").is_ok_and(|count| (0..count).all(|_| tokens.cell(size).is_ok()))
                && tokens.peek().is_empty();
        (size == self.size() && !is_list).then_some(presses.digits)
    }
}

fn presses_by_name(names: &Names, text: &str) -> Option<Vec<i32>> {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty()).enumerate();
    let net = lines.map(|(button, line)| {
        let (times, name) = line.split_once(' ')?;
        times.parse().ok().filter(|_| names.place(name) == Some(button))
    });
    net.collect::<Option<Vec<i32>>>().filter(|net| net.len() == names.list().len())
}
