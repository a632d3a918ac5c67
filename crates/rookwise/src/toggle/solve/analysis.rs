//! Facts about a wiring that hold whatever the lights show.

use super::Route;
use super::plus;
use super::system::Idle;
use crate::algebra::linear::{Solved, Wanted};
use crate::algebra::{Digits, Modulus};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits::NULLITY_SIDE;
use crate::toggle::circuit::Circuit;
use crate::toggle::{Goal, Setup, Toggle};

/// Quiet patterns are spelled out only on boards up to this size, and only this many.
const PATTERN_CELLS: usize = 10_000;
const MOST_PATTERNS: usize = 64;

/// How many boards can be cleared, and in how many ways. The start and the goal play no part.
///
/// ```
/// use rookwise::{Size, toggle::{Analysis, Rule, Setup}};
///
/// let analysis = Analysis::of_size(Size::new(5, 5), &Setup::new(Rule::Plus))?;
/// assert_eq!((analysis.nullity, analysis.solvable_one_in), (Some(2), vec![(2, 2)]));
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The number of independent quiet patterns, if the modulus is prime.
    pub nullity: Option<u64>,
    /// One board in this many can be solved. The number is given as primes and their powers.
    pub solvable_one_in: Vec<(u8, u64)>,
    /// Each of those boards has this many solutions, given in the same way.
    pub solutions_each: Vec<(u8, u64)>,
    /// Presses that change nothing, with a count for each button. They generate all such patterns, unless
    /// there are more than 64 or the board has over 10,000 cells.
    pub quiet_patterns: Vec<Vec<u8>>,
    /// How many generators `quiet_patterns` leaves out.
    pub patterns_left_out: usize,
}

impl Analysis {
    /// Analyses a board without holes. Plain Lights Out needs no board, and may be far larger than others.
    ///
    /// # Errors
    ///
    /// [`Error::Request`] if the setup contradicts itself, and [`Error::TooLarge`] past the limits.
    pub fn of_size(size: Size, setup: &Setup) -> Result<Self, Error> {
        let setup = setup.clone().with_goal(Goal::State(0));
        let is_plain =
            setup.locked.is_empty() && Toggle::blank(Size::new(3, 3), &setup)?.circuit.route() == Route::Plus;
        if !is_plain || size.rows.saturating_mul(size.columns) <= PATTERN_CELLS {
            return Self::of(&Toggle::blank(size, &setup)?);
        } else if size.rows.max(size.columns) > NULLITY_SIDE {
            return Err(Error::TooLarge(format!("{size} is past the limit of {NULLITY_SIDE} a side")));
        }
        Ok(Self::new(Modulus::TWO, &vec![2; plus::nullity(size)], &[], 0, Vec::new()))
    }

    /// Analyses the wiring of a puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::TooLarge`] past the limits.
    pub fn of(puzzle: &Toggle) -> Result<Self, Error> {
        let cleared = puzzle.circuit.uniform().cleared();
        let most = if cleared.buttons() <= PATTERN_CELLS { MOST_PATTERNS } else { 0 };
        let Solved::Coset(coset) = cleared.solutions(
            cleared.route(),
            Idle::Counted,
            Wanted { generator: &|count| count < most, ..Wanted::NONE },
        )?
        else {
            unreachable!("a cleared board is solved")
        };
        let patterns = coset.generators.iter().take(most).map(|pattern| pattern.iter().collect()).collect();
        let extra_lights =
            (cleared.cells() - cleared.holes.count()) as i64 - cleared.enabled().count() as i64;
        let steps: Vec<u8> = (0..cleared.cells())
            .map(|light| puzzle.circuit.step_of(light))
            .filter(|&step| step > 1)
            .collect();
        Ok(Self::new(cleared.modulus(), &coset.orders, &steps, extra_lights, patterns))
    }

    /// The presses reach k^buttons / solutions of the k^lights boards. A light that moves in steps leaves fewer.
    fn new(
        modulus: Modulus,
        orders: &[u8],
        steps: &[u8],
        extra_lights: i64,
        quiet_patterns: Vec<Vec<u8>>,
    ) -> Self {
        let power = |prime: u8, number: u8| {
            std::iter::successors(Some(number), |rest| Some(rest / prime))
                .take_while(|rest| rest.is_multiple_of(prime))
                .count() as i64
        };
        let factored = |extra: i64, steps: &[u8]| -> Vec<(u8, u64)> {
            let primes = (2..=modulus.get())
                .filter_map(Modulus::new)
                .filter(|prime| prime.is_prime())
                .map(Modulus::get);
            let powers = primes.map(|prime| {
                let total = |numbers: &[u8]| numbers.iter().map(|&number| power(prime, number)).sum::<i64>();
                (prime, (total(orders) + extra * power(prime, modulus.get()) - total(steps)) as u64)
            });
            powers.filter(|&(_, power)| power > 0).collect()
        };
        Self {
            nullity: modulus.is_prime().then_some(orders.len() as u64),
            solvable_one_in: factored(extra_lights, steps),
            solutions_each: factored(0, &[]),
            patterns_left_out: orders.len() - quiet_patterns.len(),
            quiet_patterns,
        }
    }
}

impl Circuit {
    /// The same wiring with all lights at the goal of state 0.
    fn cleared(&self) -> Self {
        Self { goal: Goal::State(0), ..self.starting_at(Digits::zeros(self.modulus(), self.cells())) }
    }
}
