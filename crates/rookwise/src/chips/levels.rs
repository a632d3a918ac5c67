//! New tables that need an exact number of moves.

use std::collections::VecDeque;

use super::Chips;
use super::solve::ledger::overlap;
use super::table::Table;
use crate::budget::Budget;
use crate::contest;
use crate::error::Result;
use crate::order::Order;
use crate::puzzle::{Attempt, Levels, Outcome, Solvers};
use crate::random::{Random, hashed};

/// How many starts are dealt in the search for one level, and how many moves in a row may fail on each.
const MOST_DEALS: usize = 2_000;
const MOST_FAILURES: usize = 200;
/// The work of trying one move.
const MOVE_WORK: u64 = 200;

impl Chips {
    /// The start, with a target that is `moves` away. Each move is kept only if it leaves one more chip that cannot
    /// stay in its cell, so no plan is shorter than these moves.
    fn stirred_by(&self, moves: u64, random: &mut Random) -> Option<Self> {
        let mut cells: Vec<VecDeque<u8>> =
            self.start.cells().map(|cell| cell.iter().copied().collect()).collect();
        let mut staying: Vec<usize> = cells.iter().map(VecDeque::len).collect();
        for _ in 0..moves {
            (0..MOST_FAILURES).find_map(|_| {
                let first = random.below(cells.len());
                let giver = (first..cells.len())
                    .chain(0..first)
                    .find(|&cell| cells[cell].len() > 1 && staying[cell] > 0)?;
                let taker = self.size.in_line_with(giver).nth(random.below(self.size.lines() - 2))?;
                let chip = cells[giver].pop_back()?;
                cells[taker].push_front(chip);
                let mut stays = |cell: usize| {
                    overlap(self.start.cell(cell), cells[cell].make_contiguous(), &mut Vec::new())
                };
                if stays(giver) + 1 == staying[giver] && stays(taker) == staying[taker] {
                    staying[giver] -= 1;
                    return Some(());
                }
                cells[taker].pop_front();
                cells[giver].push_back(chip);
                None
            })?;
        }
        Some(Self { target: Table::of(cells.into_iter().map(Vec::from)), ..self.clone() })
    }
}

impl Levels for Chips {
    fn random(&self, seed: u64) -> Result<Self> {
        contest::generate(&Order::new(seed).with_size(self.size).with_chips(self.start.chips()))
    }

    fn level(&self, moves: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>> {
        let mut random = Random::new(seed);
        for _ in (0..MOST_DEALS).take_while(|_| moves <= self.start.chips() as u64) {
            // The solver must find the count too, or it would call the level unproved.
            if let Some(level) = self.random(random.word())?.stirred_by(moves, &mut random)
                && let Outcome::Solved(solution) = level.best(budget)?
                && solution.count() == moves
            {
                return Ok(Attempt::Found(level, solution));
            }
            budget.charge(MOVE_WORK * (moves + MOST_FAILURES as u64) + 10 * self.start.chips() as u64);
            if budget.is_over() {
                break;
            }
        }
        Ok(Attempt::NotFound)
    }

    fn altered(&self, random: &mut Random) -> Self {
        let mut tables = self.clone();
        if let Some(chip) = tables.target.digits.get_mut(random.below(self.target.chips().max(1))) {
            *chip ^= 1;
        }
        tables
    }

    fn is_always_solvable(&self) -> bool {
        self.start.chips() == 0
    }

    /// Zeros and ones may change places too.
    fn signature(&self) -> u64 {
        let signatures = [0, 1].into_iter().flat_map(|swap| {
            self.size.images().map(move |cells| {
                let queues = cells.flat_map(|cell| [self.start.cell(cell), self.target.cell(cell)]);
                hashed(queues.map(|chips| hashed(chips.iter().map(|&chip| u64::from(chip ^ swap)))))
            })
        });
        signatures.min().unwrap_or(0)
    }
}
