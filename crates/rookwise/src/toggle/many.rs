//! Many starts of one puzzle, solved in one call.

use super::solve::prepared::IMPOSSIBLE;
use super::{Press, Toggle};
use crate::algebra::Digits;
use crate::budget::{Budget, SLOW_STEP};
use crate::error::{Error, Field, Result};
use crate::machine;
use crate::puzzle::{Outcome, Solvers};
use crate::words::CELL;

/// A thread takes about this many cells of starts at a time.
const CHUNK_CELLS: usize = 1 << 16;
/// A start that must be searched may take this share of the remaining time, however many starts wait.
const LEAST_SHARE: f64 = 1.0 / 64.0;

/// The results of [`Toggle::solve_many`], in the order of the starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The number of presses of each start, or [`Answers::IMPOSSIBLE`] or [`Answers::UNKNOWN`].
    pub counts: Vec<i32>,
    /// Whether each count is proved to be the fewest.
    pub optimal: Vec<bool>,
    /// For each start in turn, a byte for each of [`Toggle::button_count`] buttons: how often to press it forwards.
    /// A two-way button may be quicker backwards, as [`Toggle::presses_for`] gives it.
    pub presses: Vec<u8>,
}

impl Answers {
    /// The count of a start that has no solution.
    pub const IMPOSSIBLE: i32 = IMPOSSIBLE;
    /// The count of a start for which the budget ended before there was a plan.
    pub const UNKNOWN: i32 = -2;
    /// The byte that stands for a hole in a start. A hole may also be 0.
    pub const HOLE: u8 = u8::MAX;
}

/// Some starts, and the places of their results.
struct Chunk<'a> {
    /// How many starts there are from this chunk on.
    remaining: usize,
    starts: &'a [u8],
    counts: &'a mut [i32],
    optimal: &'a mut [bool],
    presses: &'a mut [u8],
    result: Result<()>,
}

impl Toggle {
    /// Solves this puzzle from each of many starts, on all threads. `starts` has a byte for each cell of each start, in
    /// reading order. The budget is for all starts together.
    ///
    /// ```
    /// use rookwise::toggle::{Answers, Rule, Setup, Toggle};
    ///
    /// let pair = Toggle::blank(rookwise::Size::new(1, 2), &Setup::new(Rule::Plus))?;
    /// let answers = pair.solve_many(&[0, 0, 1, 1, 0, 1], &Default::default())?;
    /// assert_eq!(answers.counts, [0, 1, Answers::IMPOSSIBLE]);
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the first start at fault. [`Error::Request`] is for a puzzle whose answers need an order,
    /// and [`Error::TooLarge`] is as for [`solve`](crate::solve()).
    pub fn solve_many(&self, starts: &[u8], budget: &Budget) -> Result<Answers, Error> {
        self.refuse_mechanics("solving many starts at once", &[])?;
        self.check_starts(starts)?;
        let (cells, buttons) = (self.circuit.cells(), self.circuit.buttons());
        let total = starts.len() / cells;
        let mut answers = Answers {
            counts: vec![Answers::UNKNOWN; total],
            optimal: vec![false; total],
            presses: vec![0; total * buttons],
        };
        let table = self.table(total);
        let length = if table.is_some() { CHUNK_CELLS / cells } else { total.div_ceil(256).max(1) };
        let mut presses = answers.presses.chunks_mut(length * buttons.max(1));
        let results = answers.counts.chunks_mut(length).zip(answers.optimal.chunks_mut(length));
        let mut chunks: Vec<_> = (starts.chunks(length * cells).zip(results).enumerate())
            .map(|(index, (starts, (counts, optimal)))| {
                let (remaining, presses) = (total - index * length, presses.next().unwrap_or_default());
                Chunk { remaining, starts, counts, optimal, presses, result: Ok(()) }
            })
            .collect();
        machine::for_each(&mut chunks, total > length, |chunk| match table {
            None => chunk.result = self.search_each(chunk, budget),
            Some(table) if budget.allows(SLOW_STEP, "solving many starts") => {
                table.solve(chunk.starts, chunk.counts, chunk.presses);
                chunk
                    .optimal
                    .iter_mut()
                    .zip(&*chunk.counts)
                    .for_each(|(optimal, &count)| *optimal = count >= 0);
            }
            Some(_) => {}
        });
        chunks.into_iter().try_for_each(|chunk| chunk.result)?;
        Ok(answers)
    }

    /// The fewest presses of a button that do what `forwards` presses do.
    pub fn presses_for(&self, button: usize, forwards: u8) -> Press {
        self.circuit.press_for(button, forwards % self.modulus())
    }

    /// The puzzle with another start, which has been checked.
    pub(crate) fn starting_at_bytes(&self, start: &[u8]) -> Self {
        let states = start.iter().map(|&state| if state == Answers::HOLE { 0 } else { state });
        self.starting_at(Digits::of(self.circuit.modulus(), states))
    }

    fn search_each(&self, chunk: &mut Chunk<'_>, budget: &Budget) -> Result<()> {
        let starts = chunk.starts.chunks(self.circuit.cells()).take_while(|_| !budget.is_over());
        for (index, start) in starts.enumerate() {
            let share = (2.0 / (chunk.remaining - index) as f64).clamp(LEAST_SHARE, 0.5);
            match self.starting_at_bytes(start).best(&budget.for_new_job().portion(share))? {
                Outcome::Solved(solution) => {
                    let too_many = |_| Error::TooLarge("a start needs more than 2^31 presses".into());
                    chunk.counts[index] = solution.count().try_into().map_err(too_many)?;
                    chunk.optimal[index] = solution.is_optimal();
                    for press in solution.moves() {
                        chunk.presses[index * self.circuit.buttons() + press.button] =
                            self.circuit.modulus().residue(press.net());
                    }
                }
                Outcome::Impossible(_) => chunk.counts[index] = Answers::IMPOSSIBLE,
                Outcome::Unknown { .. } => {}
            }
        }
        Ok(())
    }

    fn check_starts(&self, starts: &[u8]) -> Result<()> {
        let (circuit, cells) = (&self.circuit, self.circuit.cells());
        if !starts.len().is_multiple_of(cells) {
            let cause = format!("{} do not make whole starts of {cells}", CELL.counted(starts.len()));
            return Err(Field::Start.error(cause));
        }
        let largest = starts.iter().fold(0, |largest, &state| largest.max(state));
        if circuit.holes.is_empty() && self.moduli().all(|states| largest < states) {
            return Ok(());
        }
        for (number, start) in (1..).zip(starts.chunks(cells)) {
            for (cell, &state) in start.iter().enumerate() {
                let fault = match (circuit.holes.contains(cell), state) {
                    (true, 0 | Answers::HOLE) => continue,
                    (true, _) => format!("is {state}, but the puzzle has a hole there"),
                    (false, Answers::HOLE) => "is a hole, but the puzzle has a light there".into(),
                    (false, _) if state < circuit.modulus_of(cell) => continue,
                    (false, _) => {
                        format!("is {state}, but its states run from 0 to {}", circuit.modulus_of(cell) - 1)
                    }
                };
                let place =
                    if self.has_grid() { self.size().cell(cell).to_string() } else { (cell + 1).to_string() };
                return Err(Field::Start.error(format!("in start {number}, light {place} {fault}")));
            }
        }
        Ok(())
    }
}
