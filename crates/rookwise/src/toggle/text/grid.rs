//! An answer in the shape of its board, read back.

use super::states::States;
use crate::algebra::Digits;
use crate::text::sheet::Sheet;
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
        let size = Sheet::new(text).with_size_line(Some(false)).grid(&mut presses).ok()?.size;
        // A list of moves may have its line breaks anywhere, and so by chance have the board's shape.
        let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let count = str::from_utf8(words.next()?).ok()?.parse::<usize>().ok().filter(|&count| count > 0);
        let is_list = count.is_some_and(|count| {
            let mut numbers = 0;
            words.inspect(|_| numbers += 1).all(|word| word[0] != b'0') && numbers == count.saturating_mul(2)
        });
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
