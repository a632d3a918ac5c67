//! A circuit as a sparse system for the trellis, with an unknown for each button and an equation for each light that
//! has a goal.

use std::ops::Deref;

use rustc_hash::FxHashSet;

use crate::algebra::Digits;
use crate::algebra::trellis::{Paths, System, Trellis, Unknown};
use crate::budget::Budget;
use crate::toggle::Goal;
use crate::toggle::circuit::Circuit;
use crate::toggle::circuit::wiring::Wiring;

/// A trellis for more links of a button to a light would take seconds to build.
const MOST_LINKS: usize = 1 << 21;

/// What to do with buttons that have the same effect and the same costs.
#[derive(Clone, Copy, PartialEq)]
pub enum Twins {
    /// Only the first is pressed, which is all that one shortest plan needs unless presses are limited.
    Merged,
    Kept,
}

pub struct PressTrellis {
    trellis: Trellis,
    /// The button of each unknown. If the lights must be equal, their common state is one more unknown, the last.
    buttons: Vec<usize>,
    no_presses: Digits,
}

impl Circuit {
    /// Buttons that turn no light with a goal are left out, since no shortest plan presses them.
    pub(super) fn trellis(&self, twins: Twins) -> Option<PressTrellis> {
        let line_length = if self.lines() > 0 { self.longest_cross() } else { 0 };
        if self.links().saturating_mul(1 + (line_length + 1) / 4) > MOST_LINKS {
            return None;
        }
        let (modulus, needs) = (self.modulus(), self.needs(0).digits);
        let (mut target, mut equation_of) = (Digits::zeros(modulus, 0), vec![None; self.cells()]);
        for light in (0..self.cells()).filter(|&light| !self.is_free(light)) {
            equation_of[light] = Some(target.len() as u32);
            target.push(needs.get(light));
        }
        let (costs, may_merge) = (self.costs(), twins == Twins::Merged && self.mechanics.limits.is_empty());
        let (mut buttons, mut unknowns, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for button in self.enabled() {
            let turns = self.turned_lights(button).into_iter();
            let effect: Vec<(u32, u8)> =
                turns.filter_map(|(light, turns)| Some((equation_of[light]?, turns))).collect();
            let costs = costs.table(button).clone();
            if !effect.is_empty() && (!may_merge || seen.insert((effect.clone(), costs.clone()))) {
                buttons.push(button);
                unknowns.push(Unknown { effect, costs });
            }
        }
        let mut orders = Vec::from(self.orders(&buttons));
        orders.truncate(if matches!(self.wiring, Wiring::Listed(_)) { 1 } else { 2 });
        if self.goal == Goal::Equal && target.len() > 0 {
            for order in &mut orders {
                order.insert(0, unknowns.len());
            }
            let effect = (0..target.len() as u32).map(|equation| (equation, modulus.negate(1))).collect();
            unknowns.push(Unknown { effect, costs: vec![0; modulus.get().into()].into() });
        }
        let trellis = Trellis::new(System { unknowns, target }, &orders)?;
        Some(PressTrellis { trellis, buttons, no_presses: Digits::zeros(modulus, self.buttons()) })
    }

    /// The places in a list of cells, row by row and column by column.
    pub(super) fn orders(&self, cells: &[usize]) -> [Vec<usize>; 2] {
        let mut orders = [0; 2].map(|_| Vec::from_iter(0..cells.len()));
        orders[1].sort_by_key(|&place| cells[place] % self.size().columns);
        orders
    }

    /// Whether a button turns no light that has a goal.
    pub(super) fn is_idle(&self, button: usize) -> bool {
        self.turned_lights(button).iter().all(|&(light, _)| self.is_free(light))
    }

    /// The nonzero entries of [`Self::effect`], in time that grows with their number.
    pub(super) fn turned_lights(&self, button: usize) -> Vec<(usize, u8)> {
        let (cells, mut links) = (self.cells(), Vec::new());
        self.reach(button, |place, turns| match place.checked_sub(cells) {
            Some(line) => links.extend(self.along(line).map(|light| (light, turns))),
            None => links.push((place, turns)),
        });
        links.sort_unstable();
        let merged = links
            .chunk_by(|a, b| a.0 == b.0)
            .map(|same| (same[0].0, self.modulus().reduce(same.iter().map(|link| u64::from(link.1)).sum())));
        merged.filter(|&(light, turns)| turns != 0 && !self.holes.contains(light)).collect()
    }
}

impl PressTrellis {
    /// Runs one round, and gives a plan of fewer than `limit` presses if it finds one, and a lower bound.
    pub fn search(&mut self, limit: u64, budget: &Budget) -> Option<(Option<Digits>, u64)> {
        let found = self.trellis.search(limit, budget)?;
        Some((found.values.map(|values| self.presses(&values)), found.bound))
    }

    /// As [`Trellis::paths`]. The values of a path are turned into a plan by [`Self::presses`].
    pub fn paths(&mut self, fewest: u64, budget: &Budget) -> Option<Paths> {
        self.trellis.paths(fewest, budget)
    }

    pub fn presses(&self, values: &[u8]) -> Digits {
        let mut presses = self.no_presses.clone();
        self.buttons.iter().zip(values).for_each(|(&button, &times)| presses.add_at(button, times));
        presses
    }
}

impl Deref for PressTrellis {
    type Target = Trellis;

    fn deref(&self) -> &Trellis {
        &self.trellis
    }
}
