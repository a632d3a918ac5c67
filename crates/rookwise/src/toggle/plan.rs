//! The presses of a solution.

use super::Press;
use super::circuit::Circuit;
use crate::algebra::Digits;

#[derive(Clone, Debug)]
pub enum Presses {
    /// How often each button is pressed forwards. On a large board this takes a bit or a byte for each cell.
    Counts(Digits),
    /// Runs of one button, in the order of play.
    Runs(Vec<Press>),
}

impl Presses {
    /// The cheapest presses that give each button its residue.
    pub fn of_residues(circuit: &Circuit, residues: Digits) -> Self {
        if !circuit.has_backward_presses() {
            return Self::Counts(residues);
        }
        Self::Runs(residues.nonzero().map(|(button, residue)| circuit.press_for(button, residue)).collect())
    }

    /// Joins neighbours that press one button the same way.
    pub fn in_runs(presses: &[Press]) -> Self {
        let runs = presses.chunk_by(|one, other| (one.button, one.is_back) == (other.button, other.is_back));
        Self::Runs(runs.map(|run| run[0].repeated(run.iter().map(|press| press.times).sum())).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = Press> {
        let (counts, runs) = match self {
            Self::Counts(counts) => (Some(counts), &[][..]),
            Self::Runs(runs) => (None, &runs[..]),
        };
        let counts = counts.into_iter().flat_map(Digits::nonzero);
        counts.map(|(button, times)| Press::new(button).repeated(times.into())).chain(runs.iter().copied())
    }

    pub fn count(&self) -> u64 {
        match self {
            Self::Counts(counts) => counts.weight(),
            Self::Runs(runs) => runs.iter().map(|run| u64::from(run.times)).sum(),
        }
    }

    /// The forward presses minus the backward presses of each of the first `buttons`.
    pub fn net(&self, buttons: usize) -> Vec<i64> {
        let mut net = vec![0; buttons];
        for press in self.iter().filter(|press| press.button < buttons) {
            net[press.button] += press.net();
        }
        net
    }
}
