//! The bound of the search: the fewest presses that add up to the goal, if their order and the stops are ignored.
//!
//! A dial with stops gives an equation over the integers, and a dial that wraps gives one modulo its states.

use super::group::{Dial, Group, Position};
use crate::algebra::lattice::{Lattice, Shortest};
use crate::algebra::linear::{self, Solved, Wanted};
use crate::algebra::{Digits, Matrix, Modulus};

/// With more unknowns than this, the equations take longer to solve than they save.
const MOST_UNKNOWNS: usize = 256;

pub struct NetPresses {
    lattice: Lattice,
    /// For each move that turns a dial with a goal, its unknown and the sign with which it counts there. Moves with
    /// equal or opposite effects share an unknown, so that a button and its reverse leave no choice between them.
    unknown_of: Vec<Option<(usize, i64)>>,
    unknowns: usize,
}

impl Group {
    fn dials_with_goals(&self) -> impl Iterator<Item = (usize, &Dial)> {
        self.dials.iter().enumerate().filter(|(_, dial)| dial.goal.is_some())
    }

    fn needs(&self, position: Position) -> impl Iterator<Item = i64> {
        self.dials.iter().filter_map(move |dial| Some(dial.goal? - dial.state(position)))
    }

    /// The modulus of each equation, and 0 for none.
    fn moduli(&self) -> Vec<i64> {
        self.dials_with_goals().map(|(_, dial)| if dial.has_stops { 0 } else { dial.states }).collect()
    }

    /// The coefficients of a move, or with a `sign` of −1 those of its reverse.
    fn effect(&self, step: usize, sign: i64) -> Vec<i64> {
        let coefficient = |(index, dial): (usize, &Dial)| {
            let amount =
                self.moves[step].amounts.iter().find(|link| link.0 == index).map_or(0, |link| sign * link.1);
            if dial.has_stops { amount } else { amount.rem_euclid(dial.states) }
        };
        self.dials_with_goals().map(coefficient).collect()
    }

    /// Weights for `lights` lights that prove the group impossible, in the least modulus that has any.
    pub fn refutation(&self, lights: usize) -> Option<Digits> {
        let moduli = self.moduli();
        // Wrapping round is one more unknown of each equation.
        let laps = (0..moduli.len())
            .map(|own| (0..moduli.len()).map(|at| moduli[at] * i64::from(at == own)).collect());
        let forwards = (0..self.moves.len()).filter(|&step| !self.moves[step].press.is_back);
        let effects: Vec<Vec<i64>> = forwards.map(|step| self.effect(step, 1)).chain(laps).collect();
        let needs: Vec<i64> = self.needs(self.start).collect();
        let prime_powers =
            (2..=u8::MAX).filter_map(Modulus::new).filter(|modulus| modulus.prime_powers().count() == 1);
        prime_powers.take_while(|_| effects.len() <= 2 * MOST_UNKNOWNS).find_map(|modulus| {
            let residues = |numbers: &Vec<i64>| {
                Digits::of(
                    modulus,
                    numbers.iter().map(|number| number.rem_euclid(modulus.get().into()) as u8),
                )
            };
            let matrix = Matrix::from_rows(modulus, moduli.len(), effects.iter().map(residues));
            let Ok(Solved::Refuted(found)) = linear::solve(&matrix, &residues(&needs), Wanted::NONE) else {
                return None;
            };
            let mut weights = Digits::zeros(modulus, lights);
            for ((dial, _), weight) in self.dials_with_goals().zip(found.iter()) {
                weights.add_at(self.lights[dial], weight);
            }
            Some(weights)
        })
    }
}

impl NetPresses {
    pub fn new(group: &Group) -> Option<Self> {
        let (mut effects, mut unknown_of) = (Vec::<Vec<i64>>::new(), Vec::new());
        for step in 0..group.moves.len() {
            let (effect, reverse) = (group.effect(step, 1), group.effect(step, -1));
            if effect.iter().all(|&coefficient| coefficient == 0) {
                unknown_of.push(None);
                continue;
            }
            let unknown = effects
                .iter()
                .position(|known| *known == effect || *known == reverse)
                .unwrap_or(effects.len());
            if unknown == MOST_UNKNOWNS {
                return None;
            }
            effects.extend((unknown == effects.len()).then(|| effect.clone()));
            unknown_of.push(Some((unknown, if effects[unknown] == effect { 1 } else { -1 })));
        }
        Some(Self { lattice: Lattice::new(&effects, &group.moduli())?, unknown_of, unknowns: effects.len() })
    }

    /// As [`Lattice::shortest`], from a position.
    pub fn shortest(&self, group: &Group, position: Position, limit: u64, steps: &mut u64) -> Shortest {
        let mut ranges = vec![0..=0; self.unknowns];
        for (step, unknown) in group.moves.iter().zip(&self.unknown_of) {
            let Some((unknown, sign)) = *unknown else { continue };
            let (reach, range) = (sign * group.presses_left(position, step), &mut ranges[unknown]);
            *range = range.start() + reach.min(0)..=range.end() + reach.max(0);
        }
        self.lattice.shortest(group.needs(position), &ranges, limit, steps)
    }

    /// Whether a move is one of the `net` presses.
    pub fn includes(&self, net: &[i64], step: usize) -> bool {
        self.unknown_of[step].is_some_and(|(unknown, sign)| net[unknown] * sign > 0)
    }

    /// By how much any other move is known to lengthen the plan.
    pub fn detour(&self, step: usize) -> u32 {
        match self.unknown_of[step] {
            None => 1,
            Some(_) if self.lattice.is_injective() => 2,
            Some(_) => 0,
        }
    }
}
