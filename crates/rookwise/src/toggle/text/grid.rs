//! An answer in the shape of its board, read back.

use super::states::States;
use crate::algebra::Digits;
use crate::text::sheet::{Sheet, Wanted};
use crate::text::tokens::Tokens;
use crate::toggle::layout::{Buttons, Names};
use crate::toggle::{Spelling, Toggle};

impl Toggle {
    /// The presses of each button, if the text gives just that.
    pub(super) fn presses_in(&self, text: &[u8]) -> Option<Digits> {
        match &self.layout.buttons {
            Buttons::OnCells => self.presses_on_cells(text),
            Buttons::Named(names) => self.presses_by_name(names, str::from_utf8(text).ok()?),
        }
    }

    fn presses_on_cells(&self, text: &[u8]) -> Option<Digits> {
        let mut presses = States::new(self.circuit.modulus(), Spelling::Numbers);
        let size = Sheet::new(text, Wanted::Grid).with_size_line(Some(false)).grid(&mut presses).ok()?.size;
        // A list of moves may have its line breaks anywhere, and so by chance have the board's shape.
        let mut tokens = Tokens::new(text);
        let is_list =
            tokens.integer("a count").is_ok_and(|count| (0..count).all(|_| tokens.cell(size).is_ok()))
                && tokens.peek().is_empty();
        (size == self.size() && !is_list).then_some(presses.digits)
    }

    fn presses_by_name(&self, names: &Names, text: &str) -> Option<Digits> {
        let mut presses = Digits::zeros(self.circuit.modulus(), 0);
        for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
            let (times, name) = line.split_once(' ')?;
            let times = times.parse().ok().filter(|&times| times < self.modulus())?;
            (names.place(name)? == presses.len()).then(|| presses.push(times))?;
        }
        (presses.len() == self.circuit.buttons()).then_some(presses)
    }
}
