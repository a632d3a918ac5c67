//! Facts about a wiring that hold whatever the lights show.

use std::fmt;

use serde::Serialize;

use super::Route;
use super::plus;
use super::system::Idle;
use crate::algebra::linear::{Solved, Wanted};
use crate::algebra::{Digits, Modulus};
use crate::budget::Budget;
use crate::error::{Error, Field, Result};
use crate::grid::Size;
use crate::limits::NULLITY_SIDE;
use crate::toggle::circuit::Circuit;
use crate::toggle::{Goal, Setup, Toggle};

/// Quiet patterns are spelled out only on boards up to this size, and only this many.
const PATTERN_CELLS: usize = 10_000;
const MOST_PATTERNS: usize = 64;

/// How many boards can be solved, and in how many ways. The start plays no part. It serializes as the JSON of
/// `rookwise analyze`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Analysis {
    /// The number of independent quiet patterns, if the modulus is prime.
    pub nullity: Option<u64>,
    /// One board in this many can be solved.
    pub solvable_one_in: Factored,
    /// Each of those boards has this many solutions.
    pub solutions_each: Factored,
    /// Presses that change nothing, each as rows of counts. Buttons that are not cells stand in one row. The patterns
    /// generate all others, unless there are more than 64 or the board has over 10,000 cells.
    pub quiet_patterns: Vec<Vec<Vec<u8>>>,
    /// How many generators `quiet_patterns` leaves out.
    pub patterns_left_out: usize,
    /// How many boards need 0, 1, 2, … presses, if the distances were asked for and each count fits 64 bits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by_distance: Option<Vec<u64>>,
    /// The fewest presses of the hardest boards, if the distances were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub most_presses: Option<u64>,
    /// Up to four of the boards that need the most presses, if the distances were asked for. Each is rows of states, with
    /// `None` for a hole.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hardest: Vec<Vec<Vec<Option<u8>>>>,
}

/// A number that may be far too large to write out. It displays as `1024`, or as `2^100 * 3^7` if that is too long.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Factored {
    /// The number, if it fits.
    pub value: Option<u64>,
    /// Its prime factors, each with its exponent.
    pub prime_powers: Vec<(u8, u64)>,
}

impl Factored {
    pub(super) fn product(factors: &[u8]) -> Self {
        Self::new(primes().map(|prime| (prime, exponent(prime, factors) as u64)).collect())
    }

    fn new(mut prime_powers: Vec<(u8, u64)>) -> Self {
        prime_powers.retain(|&(_, power)| power > 0);
        let value = prime_powers.iter().try_fold(1_u64, |product, &(prime, power)| {
            product.checked_mul(u64::from(prime).checked_pow(power.try_into().ok()?)?)
        });
        Self { value, prime_powers }
    }
}

fn primes() -> impl Iterator<Item = u8> {
    (2..=u8::MAX).filter_map(Modulus::new).filter(|number| number.is_prime()).map(Modulus::get)
}

/// The exponent of `prime` in the product of `factors`.
fn exponent(prime: u8, factors: &[u8]) -> i64 {
    let quotients = |&factor: &u8| std::iter::successors(Some(factor), move |rest| Some(rest / prime));
    factors
        .iter()
        .map(|factor| quotients(factor).take_while(|rest| rest.is_multiple_of(prime)).count() as i64)
        .sum()
}

impl fmt::Display for Factored {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(number @ ..1_000_000_000_000) = self.value {
            return number.fmt(formatter);
        }
        let powers: Vec<_> =
            self.prime_powers.iter().map(|(prime, power)| format!("{prime}^{power}")).collect();
        formatter.write_str(&powers.join(" * "))
    }
}

/// Every goal that fixes each light gives the same figures. A looser goal would give others, which are not computed.
fn check_goal(goal: &Goal, holes: usize) -> Result<()> {
    let looser = match goal {
        Goal::Equal => "`equal`",
        Goal::Target(target) if target.states().filter(Option::is_none).count() > holes => {
            "a target with free cells"
        }
        _ => return Ok(()),
    };
    Err(Field::Goal.error(format!("analyze needs a goal that fixes every light, and {looser} does not")))
}

impl Analysis {
    /// Analyses a board without holes. Plain Lights Out needs no board, and so may be far larger than other rules.
    /// With a budget, the distances are counted too.
    pub(crate) fn of_size(size: Size, setup: &Setup, distances: Option<&Budget>) -> Result<Self> {
        setup.goal.iter().try_for_each(|goal| check_goal(goal, 0))?;
        let any_size = setup.clone().with_goal(Goal::State(0));
        let is_plain = setup.locked.is_empty()
            && Toggle::blank(Size::new(3, 3), &any_size)?.circuit.route() == Route::Plus;
        if !is_plain || distances.is_some() || size.rows.saturating_mul(size.columns) <= PATTERN_CELLS {
            return Self::of(&Toggle::blank(size, setup)?, distances);
        } else if size.rows.max(size.columns) > NULLITY_SIDE {
            return Err(Error::TooLarge(format!("{size} is past the limit of {NULLITY_SIDE} a side")));
        }
        Ok(Self::new(Modulus::TWO, &vec![2; plus::nullity(size)], &[], 0, Vec::new()))
    }

    /// Analyses the wiring and the holes of a puzzle.
    pub(crate) fn of(puzzle: &Toggle, distances: Option<&Budget>) -> Result<Self> {
        check_goal(puzzle.goal(), puzzle.circuit.holes.count())?;
        puzzle.refuse_mechanics("analyze", &[Field::Limit])?;
        if distances.is_some() {
            puzzle.refuse_mechanics("counting distances", &[Field::TwoWay])?;
        }
        puzzle.circuit.check_size()?;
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
        let width = if puzzle.button_cell(0).is_some() { puzzle.size().columns } else { usize::MAX };
        let in_rows =
            |pattern: &Digits| pattern.iter().collect::<Vec<_>>().chunks(width).map(Vec::from).collect();
        let patterns = coset.generators.iter().take(most).map(in_rows).collect();
        let extra_lights =
            (cleared.cells() - cleared.holes.count()) as i64 - cleared.enabled().count() as i64;
        let steps: Vec<u8> = (0..cleared.cells())
            .map(|light| puzzle.circuit.step_of(light))
            .filter(|&step| step > 1)
            .collect();
        let (by_distance, hardest_plans) = match distances {
            None => (None, Vec::new()),
            Some(_) if coset.orders.is_empty() => {
                (puzzle.circuit.plans_by_length(), vec![puzzle.circuit.longest_plan()])
            }
            Some(budget) => {
                let (counts, plans) = puzzle.circuit.uniform().distances(budget)?;
                (Some(counts), plans)
            }
        };
        let board = |plan: &Digits| {
            let states: Vec<Option<u8>> = puzzle.scrambled_by(plan).states().collect();
            states.chunks(puzzle.size().columns).map(Vec::from).collect()
        };
        Ok(Self {
            by_distance,
            most_presses: hardest_plans.first().map(Digits::weight),
            hardest: hardest_plans.iter().map(board).collect(),
            ..Self::new(cleared.modulus(), &coset.orders, &steps, extra_lights, patterns)
        })
    }

    /// The presses reach k^buttons / solutions of the k^lights boards. A light that moves in steps leaves fewer.
    fn new(
        modulus: Modulus,
        orders: &[u8],
        steps: &[u8],
        extra_lights: i64,
        quiet_patterns: Vec<Vec<Vec<u8>>>,
    ) -> Self {
        let unsolvable = primes().filter(|&prime| modulus.get().is_multiple_of(prime)).map(|prime| {
            let of_boards = extra_lights * exponent(prime, &[modulus.get()]) - exponent(prime, steps);
            (prime, (exponent(prime, orders) + of_boards) as u64)
        });
        Self {
            nullity: modulus.is_prime().then_some(orders.len() as u64),
            solvable_one_in: Factored::new(unsolvable.collect()),
            solutions_each: Factored::product(orders),
            patterns_left_out: orders.len() - quiet_patterns.len(),
            quiet_patterns,
            by_distance: None,
            most_presses: None,
            hardest: Vec::new(),
        }
    }
}

impl Circuit {
    /// The same wiring with all lights at the goal of state 0.
    fn cleared(&self) -> Self {
        Self { goal: Goal::State(0), ..self.starting_at(Digits::zeros(self.modulus(), self.cells())) }
    }
}
