//! Solves a circuit by searching its positions. End stops, lit-only presses and walks need that, since the order of the
//! presses then matters. So do dials whose least common multiple is too large for the modular algebra.
//!
//! Each [`group`] of linked lights gets its own [`search`]: a [`beam`] that plays presses by the rules, and is bounded by
//! the [`net_presses`] of a lock, or by the [`residues`] of a board.

mod beam;
mod floor;
mod group;
mod net_presses;
mod residues;
mod search;
mod tour;

use rustc_hash::FxHashMap;

use self::beam::Searched;
use self::group::Group;
use crate::algebra::Digits;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::limits::LINKED_LIGHTS;
use crate::puzzle::{Outcome, Solution};
use crate::toggle::circuit::Circuit;
use crate::toggle::plan::Presses;
use crate::toggle::{Goal, Press, Proof, Toggle, Weights};

const STAGE: &str = "searching positions";

#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    FewestPresses,
    /// The fewest runs of one button, among the plans with the fewest presses.
    FewestRuns,
}

impl Toggle {
    pub(super) fn search_positions(&self, aim: Aim, budget: &Budget) -> Result<Outcome<Self>> {
        let (circuit, groups) = (&self.circuit, Group::all_of(&self.circuit));
        if groups.last().is_some_and(|largest| largest.lights.len() > LINKED_LIGHTS) {
            return Err(Error::TooLarge(format!(
                "with end stops, or numbers of states whose least common multiple is past 255, the buttons may link at \
                 most {LINKED_LIGHTS} lights"
            )));
        }
        if circuit.has_cell_conditions()
            && let Err(digits) = circuit.first_plan(circuit.route())?
        {
            return Ok(Outcome::Impossible(Proof::Weights(Weights { digits, has_own_modulus: false })));
        }
        let (mut best, mut bound) = (None::<Presses>, u64::MAX);
        let commons = circuit.commons_by_bound(&groups);
        for (place, &(least, common)) in commons.iter().enumerate() {
            if best.as_ref().is_some_and(|plan| plan.count() < least) {
                break;
            } else if !budget.allows(20 * circuit.cells() as u64, STAGE) && place > 0 {
                bound = bound.min(least);
                break;
            }
            let share = if place + 1 < commons.len() { 0.5 } else { 1.0 };
            match circuit.search_groups(&groups, common, aim, &budget.portion(share)) {
                Outcome::Solved(solution) => {
                    bound = bound.min(solution.lower_bound().max(least));
                    best = best
                        .into_iter()
                        .chain([solution.plan])
                        .min_by_key(|plan| (plan.count(), plan.iter().count()));
                }
                Outcome::Unknown { lower_bound } => bound = bound.min(lower_bound.max(least)),
                impossible if circuit.goal != Goal::Equal => return Ok(impossible),
                Outcome::Impossible(_) => {}
            }
        }
        Ok(match best {
            Some(plan) => Outcome::Solved(Solution::new(plan, bound)),
            None if bound < u64::MAX => Outcome::Unknown { lower_bound: bound },
            // Weights that refute one common state need not refute another, but those of the plain circuit refute all.
            None => Outcome::Impossible(match circuit.first_plan(circuit.route()) {
                Ok(Err(digits)) => Proof::Weights(Weights { digits, has_own_modulus: false }),
                _ => Proof::Search,
            }),
        })
    }
}

impl Circuit {
    /// The states that the lights may end in together, each after a lower bound on its presses, the lowest bound first.
    /// A group needs at least the presses that its farthest slider does, at that slider's largest step.
    fn commons_by_bound(&self, groups: &[Group]) -> Vec<(u64, u8)> {
        let mut largest_steps = vec![1; self.cells()];
        for button in self.enabled() {
            let mut steps = FxHashMap::<usize, u64>::default();
            for &(light, amount) in self.slides(button) {
                *steps.entry(light).or_default() += amount.unsigned_abs();
            }
            for (light, step) in steps {
                largest_steps[light] = step.max(largest_steps[light]);
            }
        }
        let presses = |light: usize, common: u8| {
            let distance = u64::from(self.start.digits.get(light).abs_diff(self.wanted(light, common)));
            match (self.is_free(light), self.has_stops(light)) {
                (true, _) => 0,
                (false, true) => distance.div_ceil(largest_steps[light]),
                (false, false) => distance.min(1),
            }
        };
        let bound = |common: u8| -> u64 {
            let farthest = |group: &Group| group.lights.iter().map(|&light| presses(light, common)).max();
            groups.iter().filter_map(farthest).sum()
        };
        let mut commons: Vec<_> = self.common_states().map(|common| (bound(common), common)).collect();
        commons.sort_unstable();
        commons
    }

    fn search_groups(&self, groups: &[Group], common: u8, aim: Aim, budget: &Budget) -> Outcome<Toggle> {
        let is_wrong = |&light: &usize| {
            !self.is_free(light) && self.start.digits.get(light) != self.wanted(light, common)
        };
        let mut groups = groups
            .iter()
            .filter(|group| {
                group.lights.iter().any(is_wrong) || self.unreached_exit(&self.lights()).is_some()
            })
            .peekable();
        let (mut plan, mut lower_bound) = (Some(Vec::new()), 0);
        while let Some(group) = groups.next() {
            // A floor has a first plan at once, which is given even after the deadline.
            if !budget.allows(group.setup_work(), STAGE) && self.mechanics.walk.is_none() {
                return Outcome::Unknown { lower_bound };
            }
            let circuit = group.circuit(self, common);
            let budget = &budget.portion(if groups.peek().is_some() { 0.5 } else { 1.0 });
            let Searched { plan: own, bound } = match self.has_cell_conditions() {
                true => circuit.search_cells(&self.reachable_board(common), budget),
                false => circuit.search_lock(aim, budget),
            };
            if bound == u64::MAX {
                return Outcome::Impossible(
                    (!self.has_cell_conditions())
                        .then(|| circuit.refutation())
                        .flatten()
                        .map_or(Proof::Search, |weights| self.proof_from(group, &weights)),
                );
            }
            lower_bound += bound;
            plan = plan.zip(own).map(|(mut plan, own)| {
                plan.extend(
                    own.into_iter().map(|press| Press { button: group.buttons[press.button], ..press }),
                );
                plan
            });
        }
        plan.map_or(Outcome::Unknown { lower_bound }, |plan| {
            Outcome::Solved(Solution::new(Presses::in_runs(&plan), lower_bound))
        })
    }

    /// The board with one state as its goal, and without the cells that a walk cannot reach.
    fn reachable_board(&self, common: u8) -> Self {
        let goal = if self.goal == Goal::Equal { Goal::State(common) } else { self.goal.clone() };
        let steps = self.mechanics.walk.map(|walk| self.steps_from(walk.from)).unwrap_or_default();
        let unreached = (0..steps.len()).filter(|&cell| steps[cell] == u32::MAX);
        Self { goal, disabled: self.disabled.iter().chain(unreached).collect(), ..self.clone() }
    }

    /// `weights` has an entry for each light of the group that has a goal.
    fn proof_from(&self, group: &Group, weights: &Digits) -> Proof {
        let mut digits = Digits::zeros(weights.modulus(), self.cells());
        let lights = group.lights.iter().filter(|&&light| !self.is_free(light));
        lights.zip(weights.iter()).for_each(|(&light, weight)| digits.add_at(light, weight));
        Proof::Weights(Weights {
            has_own_modulus: digits.modulus() != self.modulus() || !self.has_common_modulus(),
            digits,
        })
    }
}
