//! What real games add to a circuit: buttons that go both ways or wear out, and conditions on a press.

use super::{Circuit, Marks, Walk};
use crate::algebra::{Costs, FORBIDDEN};
use crate::toggle::Press;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mechanics {
    pub two_way: TwoWay,
    /// The most presses of each button. The list is empty if no button has a limit.
    pub limits: Vec<Option<u32>>,
    /// The lights that do not wrap round.
    pub stops: Marks,
    /// For each button, its amounts for the lights with stops, with their sign and size. The wiring has those amounts
    /// only as residues. The list is empty if there are no stops.
    pub slides: Vec<Vec<(usize, i64)>>,
    /// On a board: the state that a cell must be in to be pressed.
    pub press_only: Option<u8>,
    pub walk: Option<Walk>,
}

/// The buttons that can also be pressed backwards.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum TwoWay {
    #[default]
    None,
    Some(Marks),
    All,
}

impl Circuit {
    pub fn is_two_way(&self, button: usize) -> bool {
        match &self.mechanics.two_way {
            TwoWay::None => false,
            TwoWay::Some(buttons) => buttons.contains(button),
            TwoWay::All => true,
        }
    }

    pub fn limit_of(&self, button: usize) -> Option<u32> {
        self.mechanics.limits.get(button).copied().flatten()
    }

    pub fn has_stops(&self, light: usize) -> bool {
        self.mechanics.stops.contains(light)
    }

    /// One press of each button in each direction that it has.
    pub fn presses(&self) -> impl Iterator<Item = Press> {
        let directions = |press: Press| {
            [press].into_iter().chain(self.is_two_way(press.button).then_some(press.backwards()))
        };
        self.enabled().map(Press::new).flat_map(directions)
    }

    /// Whether a cell of a board can be pressed only at some moments.
    pub fn has_cell_conditions(&self) -> bool {
        self.mechanics.press_only.is_some() || self.mechanics.walk.is_some()
    }

    /// Whether the order of the presses matters.
    pub fn is_ordered(&self) -> bool {
        !self.mechanics.stops.is_empty() || self.has_cell_conditions()
    }

    /// Whether a plan is more than a residue for each button, so that positions must be searched.
    pub fn needs_positions(&self) -> bool {
        self.is_ordered() || !self.has_common_modulus()
    }

    /// Whether every solution of the equations is a legal plan.
    pub fn is_linear(&self) -> bool {
        !self.needs_positions() && self.mechanics.limits.is_empty()
    }

    /// Whether some press is shorter backwards.
    pub fn has_backward_presses(&self) -> bool {
        self.mechanics.two_way != TwoWay::None && !self.modulus().is_two()
    }

    /// Whether every plan is a residue for each button, and costs their sum.
    pub fn is_plain(&self) -> bool {
        !self.needs_positions() && self.costs().is_plain()
    }

    /// The fewest presses of a button that act as `residue` forward presses. They may be past its limit.
    pub fn press_for(&self, button: usize, residue: u8) -> Press {
        let (press, back) = (Press::new(button), self.modulus().negate(residue));
        if back < residue && self.is_two_way(button) {
            press.backwards().repeated(back.into())
        } else {
            press.repeated(residue.into())
        }
    }

    /// For each button and each residue, the number of those presses, unless they are past the limit. This is all that
    /// the searches for the lightest solution know of directions and limits.
    pub fn costs(&self) -> Costs {
        let cost = |button: usize, residue: u8| {
            let times = self.press_for(button, residue).times;
            if self.limit_of(button).is_none_or(|limit| times <= limit) { times as u8 } else { FORBIDDEN }
        };
        let table = |button: usize| (0..self.modulus().get()).map(|residue| cost(button, residue)).collect();
        let differ = !self.mechanics.limits.is_empty() || matches!(self.mechanics.two_way, TwoWay::Some(_));
        Costs::new((0..if differ { self.buttons().max(1) } else { 1 }).map(table).collect())
    }

    /// As [`Self::reach`], with the true amount for each light that has stops.
    pub fn amounts(&self, button: usize, mut turn: impl FnMut(usize, i64)) {
        self.reach(button, |place, turns| {
            if !self.has_stops(place) {
                turn(place, turns.into());
            }
        });
        for &(light, amount) in self.slides(button) {
            turn(light, amount);
        }
    }

    /// The most presses of a button that can follow each other.
    pub fn longest_run(&self, button: usize) -> u32 {
        let room = |&(light, amount): &(usize, i64)| {
            u64::from(self.modulus_of(light) - 1).checked_div(amount.unsigned_abs())
        };
        self.slides(button).iter().filter_map(room).min().map_or(u32::MAX, |presses| presses as u32)
    }

    pub fn slides(&self, button: usize) -> &[(usize, i64)] {
        self.mechanics.slides.get(button).map_or(&[], Vec::as_slice)
    }
}
