//! The closest that an impossible puzzle can get to its goal: the fewest wrong lights, and then the fewest presses.
//!
//! A *parity check* is a weighted sum of the lights that no press changes. An *error* says how far each light ends
//! from its goal, and can be reached exactly when it accounts for every check. So this is syndrome decoding: the
//! trellis finds the errors with the fewest wrong lights, and each of those leaves an ordinary puzzle to solve.

use std::sync::Arc;

use serde::Serialize;

use crate::algebra::lightest::Parts;
use crate::algebra::lightest::information_sets::decode;
use crate::algebra::linear::{self, Coset, Solved, Wanted};
use crate::algebra::trellis::{Paths, System, Trellis, Unknown};
use crate::algebra::{Costs, Digits, Matrix};
use crate::budget::{Budget, SLOW_STEP};
use crate::error::{Error, Field, Result};
use crate::limits::CLOSEST_LIGHTS;
use crate::puzzle::{Notation, Rules, Solution, Solvers};
use crate::text::Items;
use crate::toggle::circuit::Circuit;
use crate::toggle::{LIGHT, Press, Toggle};
use crate::words::list;

/// Presses that leave as few lights wrong as could be found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Closest {
    /// How many lights end wrong. For the goal of all alike, they are those outside the largest group.
    pub wrong: u64,
    /// No presses leave fewer lights wrong than this.
    pub least_wrong: u64,
    /// Whether it is proved that no fewer lights can be wrong, and that no fewer presses leave so few.
    pub is_optimal: bool,
    /// The closest solvable start: the lights that differ from the real start, with their states. The presses solve it.
    pub corrections: Vec<(usize, u8)>,
    pub(crate) solution: Solution<Toggle>,
}

pub struct Nearest {
    /// The error with the fewest wrong lights that was found.
    pub error: Vec<u8>,
    least_wrong: u64,
    /// All errors with so few, if it is proved that none has fewer.
    pub ties: Option<Paths>,
}

impl Closest {
    /// The presses.
    pub fn moves(&self) -> impl Iterator<Item = Press> {
        self.solution.moves()
    }

    /// The number of presses.
    pub fn count(&self) -> u64 {
        self.solution.count()
    }

    /// One line for a person, such as "1 light wrong after 4 presses, the best possible".
    pub fn summary(&self) -> String {
        let proof = match (self.is_optimal, self.wrong == self.least_wrong) {
            (true, _) => "the best possible".into(),
            (false, true) => "no fewer can be wrong, but the presses are not proved the fewest".into(),
            (false, false) => format!("not proved the closest: at least {} must be wrong", self.least_wrong),
        };
        format!("{} wrong after {}, {proof}", LIGHT.counted(self.wrong), Toggle::MOVE.counted(self.count()))
    }

    pub(crate) fn json<'a>(&'a self, puzzle: &'a Toggle) -> impl Serialize {
        #[derive(Serialize)]
        struct Json<M> {
            wrong: u64,
            least_wrong: u64,
            count: u64,
            optimal: bool,
            moves: M,
        }

        let moves = Items(|| self.moves().map(|press| puzzle.json_move(press)));
        Json {
            wrong: self.wrong,
            least_wrong: self.least_wrong,
            count: self.count(),
            optimal: self.is_optimal,
            moves,
        }
    }
}

fn wrong_lights(error: &[u8]) -> u64 {
    error.iter().filter(|&&amount| amount != 0).count() as u64
}

impl Toggle {
    pub(crate) fn check_closest(&self) -> Result<()> {
        self.refuse_mechanics("the closest board", &[Field::Limit])
    }

    /// The puzzle must pass [`Self::check_closest`].
    pub(in crate::toggle) fn nearest_errors(&self, budget: &Budget) -> Result<Nearest> {
        if self.circuit.cells() > CLOSEST_LIGHTS {
            return Err(Error::TooLarge(format!(
                "the closest board is found for at most {CLOSEST_LIGHTS} lights"
            )));
        }
        let (mut error, mut least_wrong) = (self.circuit.error_by_descent(&budget.portion(0.3)), 1);
        let (mut trellis, searching) = (self.circuit.error_trellis(budget)?, budget.portion(0.6));
        while least_wrong < wrong_lights(&error)
            && let Some(found) =
                trellis.as_mut().and_then(|trellis| trellis.search(wrong_lights(&error), &searching))
        {
            (error, least_wrong) = (found.values.unwrap_or(error), least_wrong.max(found.bound));
            if searching.is_over() {
                break;
            }
        }
        let wrong = wrong_lights(&error);
        let ties =
            trellis.filter(|_| wrong == least_wrong).and_then(|mut trellis| trellis.paths(wrong, budget));
        Ok(Nearest { error, least_wrong, ties })
    }

    /// The puzzle must be impossible, and pass [`Self::check_closest`].
    pub(crate) fn closest(&self, budget: &Budget) -> Result<Closest> {
        let Nearest { error: mut best, least_wrong, ties } = self.nearest_errors(budget)?;
        let mut solution = self.solve_with(&best, &budget.portion(0.5))?;
        let (mut bound, mut unsolved) = (solution.lower_bound(), ties.as_ref().and_then(|ties| ties.count()));
        for error in ties.iter().flat_map(|ties| ties.iter()) {
            if !budget.allows(SLOW_STEP, "comparing the closest boards") {
                break;
            }
            let other = self.solve_with(&error, &budget.portion(0.5))?;
            (bound, unsolved) = (bound.min(other.lower_bound()), unsolved.map(|count| count - 1));
            if other.count() < solution.count() {
                (solution, best) = (other, error);
            }
        }
        let is_optimal = unsolved == Some(0) && bound == solution.count();
        Ok(Closest {
            wrong: wrong_lights(&best),
            least_wrong,
            is_optimal,
            corrections: self.corrections(&best),
            solution,
        })
    }

    /// The lights of an error, each with the state at the start that would make up for it.
    pub(in crate::toggle) fn corrections(&self, error: &[u8]) -> Vec<(usize, u8)> {
        let circuit = &self.circuit;
        let corrected = |light: usize| {
            circuit.modulus().add(circuit.start.digits.get(light), error[light]) % circuit.modulus_of(light)
        };
        (0..error.len()).filter(|&light| error[light] != 0).map(|light| (light, corrected(light))).collect()
    }

    /// Corrections in words, such as "cell (1, 1) were 0".
    #[doc(hidden)]
    pub fn describe_corrections(&self, corrections: &[(usize, u8)]) -> String {
        let words = |&(light, state): &(usize, u8)| {
            format!("{} {} were {}", self.light_noun(), self.light_label(light), self.spelling.of(state))
        };
        list(corrections.iter().map(words))
    }

    /// The presses that end with each light short of its goal by its amount in `error`.
    fn solve_with(&self, error: &[u8], budget: &Budget) -> Result<Solution<Self>> {
        let circuit = &self.circuit;
        let mut states = Digits::of(circuit.modulus(), error.iter().copied());
        states.add(&circuit.start.digits);
        let outcome = self.starting_at(circuit.reduced(states)).best(budget)?;
        Ok(outcome.into_solution().expect("the error accounts for every parity check"))
    }
}

impl Circuit {
    /// A trellis whose unknowns are the errors of the lights, or `None` if it is too wide or the budget ends.
    fn error_trellis(&self, budget: &Budget) -> Result<Option<Trellis>> {
        let (uniform, modulus) = (self.uniform(), self.modulus());
        let lights: Vec<usize> = (0..self.cells()).filter(|&light| !self.is_free(light)).collect();
        let with_goal = |turns: Digits| Digits::of(modulus, lights.iter().map(|&light| turns.get(light)));
        linear::check_size(modulus, lights.len(), self.buttons() + 1)?;
        if !budget.allows(20 * (lights.len() * self.buttons()) as u64, "finding parity checks") {
            return Ok(None);
        }
        let effects =
            Matrix::from_rows(modulus, lights.len(), uniform.effect_rows().map(with_goal)).transposed();
        let (eliminating, pivot_work) = (budget.portion(0.6), effects.digits.pass_work());
        let goes_on = || eliminating.allows(pivot_work, "finding parity checks");
        let zero = Digits::zeros(modulus, effects.size.columns);
        let Ok(Solved::Coset(checks)) =
            linear::solve(&effects, &zero, Wanted { generator: &|_| true, answer: &goes_on })
        else {
            return Ok(None);
        };
        let needs = with_goal(uniform.needs(0).digits);
        let target = Digits::of(modulus, checks.generators.iter().map(|weights| weights.dot(&needs)));
        let costs = |light: usize| -> Arc<[u8]> {
            (0..if self.is_free(light) { 1 } else { self.modulus_of(light) })
                .map(|amount| amount.min(1))
                .collect()
        };
        let mut unknowns: Vec<Unknown> =
            (0..self.cells()).map(|light| Unknown { effect: Vec::new(), costs: costs(light) }).collect();
        for (check, weights) in (0..).zip(&checks.generators) {
            for (light, weight) in weights.nonzero().map(|(place, weight)| (lights[place], weight)) {
                let coefficient = modulus.multiply(weight, self.step_of(light));
                unknowns[light].effect.extend((coefficient != 0).then_some((check, coefficient)));
            }
        }
        Ok(Trellis::new(System { unknowns, target }, &self.orders(&Vec::from_iter(0..self.cells()))))
    }

    /// A first error, by local search in the coset of all errors.
    fn error_by_descent(&self, budget: &Budget) -> Vec<u8> {
        let (uniform, modulus) = (self.uniform(), self.modulus());
        let generators = uniform.effect_rows().collect();
        let errors = Coset { member: uniform.needs(0).digits, generators, orders: Vec::new() };
        let costs = Costs::new(vec![(0..modulus.get()).map(|amount| amount.min(1)).collect()]);
        let mut parts = Parts::new(errors, false, &costs, None, budget);
        for index in 0..parts.count() {
            parts.search(index, 1, |part, best, enough| decode(part, best, enough, 1 << 14, budget));
        }
        parts.into_member().iter().enumerate().map(|(light, error)| error / self.step_of(light)).collect()
    }
}
