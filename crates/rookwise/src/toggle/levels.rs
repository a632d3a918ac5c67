//! New levels for a puzzle's wiring and goal.
//!
//! Every choice here depends on the seed and on proved counts, never on which of several shortest plans a
//! solver returns. That keeps a seed's level the same in every release.

use super::{Analysis, Toggle, Total, Which};
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::DIAGNOSED_CELLS;
use crate::puzzle::{Attempt, Levels, Rules, Solvers};
use crate::random::Random;

/// How many boards are solved in the search for one level.
pub const MOST_TRIES: usize = 200_000;
/// After this many, it is worth counting distances to see whether there is such a level at all.
const TRIES_BEFORE_COUNTING: usize = 5_000;

impl Levels for Toggle {
    fn random(&self, seed: u64) -> Result<Self> {
        Ok(self.random_level(seed))
    }

    fn level(&self, presses: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>> {
        match self.circuit.is_plain() {
            true => self.level_of(presses, seed, budget),
            false => self.level_by_walking(presses, seed, budget),
        }
    }

    fn altered(&self, random: &mut Random) -> Self {
        let circuit = &self.circuit;
        let lights: Vec<usize> = (0..circuit.cells()).filter(|&cell| !circuit.holes.contains(cell)).collect();
        let (light, mut states) = (random.pick(&lights), circuit.start.digits.clone());
        let count = usize::from(circuit.modulus_of(light));
        let state = (usize::from(states.get(light)) + random.between(1, count - 1)) % count;
        states.add_at(light, circuit.modulus().subtract(state as u8, states.get(light)));
        self.starting_at(states)
    }

    /// The boards that can be solved are closed under addition, so it is enough to solve each single wrong light.
    fn is_always_solvable(&self) -> bool {
        let circuit = &self.circuit;
        if let Ok(analysis) = Analysis::of(self, None) {
            return analysis.solvable_one_in.value == Some(1);
        }
        let can_be_fixed = |light: usize| {
            let mut states = circuit.goal_states();
            states.add_at(light, 1);
            let outcome = self.starting_at(circuit.reduced(states)).classic();
            outcome.is_ok_and(|outcome| outcome.solution().is_some())
        };
        circuit.is_linear()
            && circuit.cells() <= DIAGNOSED_CELLS
            && (0..circuit.cells()).filter(|&light| !circuit.is_free(light)).all(can_be_fixed)
    }

    fn signature(&self) -> u64 {
        self.circuit.signature()
    }

    fn check_unique(&self) -> Result<()> {
        self.refuse_mechanics("the search for `unique` levels", &[])
    }

    fn is_unique(&self, budget: &Budget) -> Result<Option<bool>> {
        Ok(match self.listing(Which::Shortest, 0, budget)?.0 {
            Total::AtLeast(..=1) => None,
            total => Some(total == Total::Exactly(1)),
        })
    }
}

impl Toggle {
    /// The work of making one trial board, and of looking it up in a table.
    pub(super) fn try_work(&self) -> u64 {
        500 + 10 * self.circuit.links() as u64
    }

    /// The board that these presses solve.
    pub(super) fn scrambled_by(&self, presses: &Digits) -> Self {
        self.starting_at(self.circuit.start_solved_by(presses))
    }

    pub(super) fn random_digits(&self, count: usize, random: &mut Random) -> Digits {
        Digits::of(
            self.circuit.modulus(),
            (0..count).map(|_| random.below(self.circuit.modulus().get().into()) as u8),
        )
    }

    /// A random solvable level with this puzzle's wiring, holes and goal. It is unsolved if any can be.
    pub fn random_level(&self, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let mut levels = std::iter::repeat_with(|| match self.circuit.is_linear() {
            false => self.walked_from_goal(self.long_walk(), &mut random),
            true => self.scrambled_by(&self.random_digits(self.circuit.buttons(), &mut random)),
        })
        .take(64);
        levels.find(|level| level.wrong_cells(&level.start()).next().is_some()).unwrap_or_else(|| {
            self.scrambled_by(&Digits::zeros(self.circuit.modulus(), self.circuit.buttons()))
        })
    }

    /// As [`Self::random_level`]. Where the conditions on a board's cells leave only the solved board, that is a mistake in
    /// the settings.
    pub(crate) fn playable_level(&self, seed: u64) -> Result<Self> {
        let level = self.random_level(seed);
        let cause = "no presses were found that lead to this goal; check the goal against the presses that are allowed";
        match level.circuit.has_cell_conditions() && level.circuit.is_solved(&level.start()) {
            true => Err(Error::Request(cause.into())),
            false => Ok(level),
        }
    }

    /// A level with this puzzle's wiring, holes and goal whose fewest presses are exactly `presses`.
    fn level_of(&self, presses: u64, seed: u64, budget: &Budget) -> Result<Attempt<Self>> {
        let (modulus, mut random) = (self.circuit.modulus(), Random::new(seed));
        let mut buttons: Vec<u32> = self.circuit.enabled().map(|button| button as u32).collect();
        let most_times = usize::from(modulus.get() - 1);
        let ceiling = buttons.len() as u64 * most_times as u64;
        if presses > ceiling {
            return Ok(Attempt::NoneAbove(self.hardest(budget).unwrap_or(ceiling)));
        }

        // Start from that many random presses. They are often the fewest already.
        let mut scramble = Digits::zeros(modulus, self.circuit.buttons());
        let mut open = buttons.len();
        for _ in 0..presses {
            let place = random.below(open);
            let button = buttons[place] as usize;
            scramble.add_at(button, 1);
            if usize::from(scramble.get(button)) == most_times {
                open -= 1;
                buttons.swap(place, open);
            }
        }
        // Then climb. One more press raises the fewest by at most one, so no count is jumped over.
        let (mut trial, mut reached, try_work) = (scramble.clone(), 0, self.try_work());
        for tries in 0..MOST_TRIES {
            let level = self.scrambled_by(&trial);
            let Some(solution) =
                level.best_prepared(budget)?.into_solution().filter(|solution| solution.is_optimal())
            else {
                break;
            };
            if solution.count() == presses {
                return Ok(Attempt::Found(level, solution));
            } else if solution.count() >= reached || random.below(32) == 0 {
                (scramble, reached) = (trial, solution.count());
            }
            if tries == TRIES_BEFORE_COUNTING
                && let Some(hardest) = self.hardest(budget).filter(|&hardest| hardest < presses)
            {
                return Ok(Attempt::NoneAbove(hardest));
            } else if !budget.allows(try_work, "looking for a level") {
                break;
            }
            trial = scramble.clone();
            trial.add_at(random.pick(&buttons) as usize, 1);
        }
        Ok(Attempt::NotFound)
    }

    /// A count that no level needs more than, if the distances can be counted. A looser goal only
    /// shortens solutions.
    fn hardest(&self, budget: &Budget) -> Option<u64> {
        self.circuit.uniform().distances(budget).ok().map(|(counts, _)| counts.len() as u64 - 1)
    }
}
