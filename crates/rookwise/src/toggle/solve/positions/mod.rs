//! Solves a circuit by searching its positions. End stops need that, since the order of the presses then matters. So
//! do dials whose least common multiple is too large for the modular algebra.
//!
//! Each [`group`] of linked lights gets its own [`search`], bounded by its [`net_presses`]. The plan is then put in few
//! [`runs`].

mod group;
mod net_presses;
mod runs;
mod search;

use rustc_hash::FxHashMap;

use self::group::{Group, Members};
use self::search::Searched;
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution};
use crate::toggle::circuit::Circuit;
use crate::toggle::plan::Presses;
use crate::toggle::{Goal, Proof, Toggle, Weights};

const STAGE: &str = "searching positions";

impl Toggle {
    pub(super) fn search_positions(&self, budget: &Budget) -> Result<Outcome<Self>> {
        let (circuit, groups) = (&self.circuit, Members::of(&self.circuit));
        let (mut best, mut bound) = (None::<Presses>, u64::MAX);
        let commons = circuit.commons_by_bound(&groups);
        for (place, &(least, common)) in commons.iter().enumerate() {
            if best.as_ref().is_some_and(|plan| plan.count() <= least) {
                break;
            } else if !budget.allows(20 * circuit.cells() as u64, STAGE) && place > 0 {
                bound = bound.min(least);
                break;
            }
            let share = if place + 1 < commons.len() { 0.5 } else { 1.0 };
            match circuit.search_groups(&groups, common, &budget.portion(share))? {
                Outcome::Solved(solution) => {
                    bound = bound.min(solution.count());
                    best = best.into_iter().chain([solution.plan]).min_by_key(Presses::count);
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
    fn commons_by_bound(&self, groups: &[Members]) -> Vec<(u64, u8)> {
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
            let farthest = |group: &Members| group.lights.iter().map(|&light| presses(light, common)).max();
            groups.iter().filter_map(farthest).sum()
        };
        let mut commons: Vec<_> = self.common_states().map(|common| (bound(common), common)).collect();
        commons.sort_unstable();
        commons
    }

    fn search_groups(&self, groups: &[Members], common: u8, budget: &Budget) -> Result<Outcome<Toggle>> {
        let (mut plan, mut missing) = (Vec::new(), None);
        let is_wrong = |&light: &usize| {
            !self.is_free(light) && self.start.digits.get(light) != self.wanted(light, common)
        };
        for members in groups.iter().filter(|members| members.lights.iter().any(is_wrong)) {
            if !budget.allows(members.setup_work(), STAGE) {
                missing.get_or_insert(0);
                break;
            }
            let group = Group::new(self, members, common)?;
            match group.search_within_limits(budget)? {
                Searched::Plan(steps) => {
                    plan.extend(group.with_few_runs(steps).into_iter().map(|step| group.moves[step].press));
                }
                Searched::AtLeast(presses) => *missing.get_or_insert(0) += presses,
                Searched::Impossible => {
                    let weights = group.refutation(self.cells()).map(|digits| Weights {
                        has_own_modulus: digits.modulus() != self.modulus() || !self.has_common_modulus(),
                        digits,
                    });
                    return Ok(Outcome::Impossible(weights.map_or(Proof::Search, Proof::Weights)));
                }
            }
        }
        Ok(match missing {
            Some(missing) => Outcome::Unknown { lower_bound: plan.len() as u64 + missing },
            None => Outcome::Solved(Solution::new(Presses::in_runs(&plan), plan.len() as u64)),
        })
    }
}

impl Group {
    /// Counters multiply the positions, so a button gets one only after a plan has passed its limit.
    fn search_within_limits(&self, budget: &Budget) -> Result<Searched> {
        let mut counted = self.clone();
        loop {
            let searched = counted.search(budget);
            let Searched::Plan(steps) = &searched else { return Ok(searched) };
            let mut limited: Vec<(usize, u32)> = steps
                .iter()
                .map(|&step| &self.moves[step])
                .filter_map(|step| Some((step.press.button, step.limit?)))
                .collect();
            limited.sort_unstable();
            match limited.chunk_by(|one, other| one == other).find(|same| same.len() > same[0].1 as usize) {
                Some(same) => counted.add_counter(same[0].0, same[0].1)?,
                None => return Ok(searched),
            }
        }
    }
}
