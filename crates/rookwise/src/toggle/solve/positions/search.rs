//! Runs ever wider beams, until the plan meets the bound.

use std::sync::Arc;

use super::beam::{Beam, Bound, Searched};
use super::net_presses::NetPresses;
use super::residues::Residues;
use super::{Aim, STAGE};
use crate::budget::Budget;
use crate::limits::POSITIONS;
use crate::toggle::Press;
use crate::toggle::circuit::Circuit;

/// The most memory of one layer of a beam.
const LAYER_BYTES: usize = 1 << 27;
/// The steps of the lattice search that go with each unit of a beam's width, and the most for one beam.
const STEPS_FOR_WIDTH: u64 = 1 << 16;
const MOST_STEPS: u64 = 1 << 25;
/// The work of the search for the fewest runs, past which the best order so far is kept.
const RUNS_WORK: u64 = 1 << 26;

fn length(plan: &[Press]) -> u64 {
    plan.iter().map(|press| u64::from(press.times)).sum()
}

impl Circuit {
    /// The best plan that is found within the budget, and a bound on the presses of all plans.
    ///
    /// Counting a button's presses multiplies the positions, so limits are enforced only after a plan has passed one, and
    /// then only those below the length of that plan.
    pub(super) fn search_lock(&self, aim: Aim, budget: &Budget) -> Searched {
        let mut relaxed = self.clone();
        Arc::make_mut(&mut relaxed.mechanics).limits.fill(None);
        loop {
            let mut net = NetPresses::new(&relaxed);
            let Searched { plan, bound } = relaxed.fewest_presses(&mut net, None, &budget.portion(0.95));
            let mut lights = self.lights();
            match plan.iter().flatten().find(|&&press| self.play(&mut lights, press).is_err()) {
                Some(_) => {
                    let presses = plan.as_deref().map_or(0, length);
                    let is_near = |limit: &u32| u64::from(*limit) < presses;
                    let enforced =
                        Arc::make_mut(&mut relaxed.mechanics).limits.iter_mut().zip(&self.mechanics.limits);
                    enforced.for_each(|(enforced, limit)| *enforced = enforced.or(limit.filter(is_near)));
                }
                None if aim == Aim::FewestPresses => return Searched { plan, bound },
                None => {
                    break Searched {
                        plan: plan.map(|plan| self.in_fewest_runs(plan, &mut net, budget)),
                        bound,
                    };
                }
            }
        }
    }

    /// The same for a board with conditions on its cells. `board` is the same puzzle with its rule in place of a list.
    pub(super) fn search_cells(&self, board: &Self, budget: &Budget) -> Searched {
        let mut residues = Residues::new(board, budget);
        let tour = residues.solutions().filter_map(|presses| self.tour(presses)).take(4).min_by_key(Vec::len);
        self.fewest_presses(&mut residues, tour, budget)
    }

    fn widths(&self) -> impl Iterator<Item = usize> + use<> {
        let widest = LAYER_BYTES / (160 + self.cells() + 8 * self.buttons());
        std::iter::successors(Some(1), move |&width| (width < widest).then(|| widest.min(4 * width)))
    }

    fn fewest_presses(
        &self,
        net: &mut impl Bound,
        mut best: Option<Vec<Press>>,
        budget: &Budget,
    ) -> Searched {
        let mut bound = 0;
        for (round, width) in (0..).zip(self.widths()) {
            let fewest = best.as_deref().map_or(u64::MAX, length);
            net.list(fewest.min(bound + 2 * round), MOST_STEPS.min(STEPS_FOR_WIDTH * width as u64), budget);
            bound = bound.max(net.lower_bound().min(fewest));
            if bound >= fewest.min(POSITIONS as u64) || !budget.allows(0, STAGE) {
                break;
            }
            let most = (fewest - 1).min(u64::from(u32::MAX - 1)) as u32;
            let beam = Beam {
                circuit: self,
                net,
                aim: Aim::FewestPresses,
                width,
                most_presses: most,
                most_layers: most,
            };
            let searched = beam.search(budget);
            (best, bound) = (searched.plan.or(best), bound.max(searched.bound.min(fewest)));
            if bound == best.as_deref().map_or(u64::MAX, length) {
                break;
            }
        }
        Searched { plan: best, bound }
    }

    /// A plan that is no longer and changes button as seldom as possible, since a person has to carry it out.
    fn in_fewest_runs(&self, mut plan: Vec<Press>, net: &mut NetPresses, budget: &Budget) -> Vec<Press> {
        let (presses, counted) = (length(&plan), &budget.counted(RUNS_WORK, STAGE));
        let runs = |plan: &[Press]| plan.chunk_by(|one, other| one == other).count() as u64;
        net.list(presses + 1, RUNS_WORK / 32, counted);
        for width in self.widths().skip(1).step_by(2) {
            let (most_presses, most_layers) = (presses as u32, runs(&plan) as u32 - 1);
            let searched =
                Beam { circuit: self, net, aim: Aim::FewestRuns, width, most_presses, most_layers }
                    .search(counted);
            plan = searched.plan.unwrap_or(plan);
            if searched.bound >= runs(&plan) || !counted.allows(0, STAGE) {
                break;
            }
        }
        budget.charge(counted.work_done());
        plan
    }
}
