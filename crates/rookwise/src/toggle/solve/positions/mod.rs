//! Solves a circuit by searching its positions. End stops need that, since the order of the presses then matters. So
//! do dials whose least common multiple is too large for the modular algebra.
//!
//! Each [`group`] of linked lights gets its own [`search`], bounded by its [`net_presses`]. The plan is then put in few
//! [`runs`].

mod group;
mod net_presses;
mod runs;
mod search;

use self::group::{Group, Members};
use self::search::Searched;
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution};
use crate::toggle::circuit::Circuit;
use crate::toggle::plan::Presses;
use crate::toggle::{Goal, Proof, Toggle, Weights};

impl Toggle {
    pub(super) fn search_positions(&self, budget: &Budget) -> Result<Outcome<Self>> {
        let (circuit, groups) = (&self.circuit, Members::of(&self.circuit));
        let (mut best, mut bound) = (None::<Presses>, u64::MAX);
        for common in circuit.common_states() {
            let share = 1.0 / f64::from(circuit.common_states().end - common);
            match circuit.search_groups(&groups, common, &budget.portion(share))? {
                Outcome::Solved(solution) => {
                    bound = bound.min(solution.count());
                    best = best.into_iter().chain([solution.plan]).min_by_key(Presses::count);
                }
                Outcome::Unknown { lower_bound } => bound = bound.min(lower_bound),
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
    fn search_groups(&self, groups: &[Members], common: u8, budget: &Budget) -> Result<Outcome<Toggle>> {
        let (mut plan, mut missing) = (Vec::new(), None);
        let is_wrong = |&light: &usize| {
            !self.is_free(light) && self.start.digits.get(light) != self.wanted(light, common)
        };
        for members in groups.iter().filter(|members| members.lights.iter().any(is_wrong)) {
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
