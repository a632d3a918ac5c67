//! A group of lights that buttons link to each other and to no other light. Its position is packed in one number.

use rustc_hash::FxHashMap;

use crate::budget::count_steps;
use crate::error::{Error, Result};
use crate::limits::POSITION_BITS;
use crate::toggle::Press;
use crate::toggle::circuit::Circuit;

/// The state of each dial in a field of bits.
pub type Position = u128;

/// A light, or a counter of the presses of a button that has a limit.
#[derive(Clone)]
pub struct Dial {
    pub states: i64,
    pub has_stops: bool,
    pub goal: Option<i64>,
    shift: u32,
    mask: u64,
}

/// One press of a button in one direction.
#[derive(Clone)]
pub struct Move {
    pub press: Press,
    /// Dials with their amounts. On a dial that wraps, the amount is a residue.
    pub amounts: Vec<(usize, i64)>,
    pub limit: Option<u32>,
    /// The dial that counts the presses of the button, once there is one.
    counter: Option<usize>,
}

#[derive(Clone, Default)]
pub struct Group {
    /// The light of each of the first dials. The other dials are counters.
    pub lights: Vec<usize>,
    pub dials: Vec<Dial>,
    pub moves: Vec<Move>,
    pub start: Position,
    bits: u32,
}

impl Dial {
    pub fn state(&self, position: Position) -> i64 {
        ((position >> self.shift) as u64 & self.mask) as i64
    }
}

impl Group {
    /// `common` is the final state, if the lights must be equal.
    pub fn new(circuit: &Circuit, Members { lights, buttons }: &Members, common: u8) -> Result<Self> {
        let mut group = Self { lights: lights.clone(), ..Self::default() };
        for &light in lights {
            let goal = (!circuit.is_free(light)).then(|| circuit.wanted(light, common).into());
            let dial = group.add_dial(circuit.modulus_of(light).into(), circuit.has_stops(light), goal)?;
            group.start |= Position::from(circuit.start.digits.get(light)) << group.dials[dial].shift;
        }
        for press in buttons.iter().flat_map(|&button| circuit.directions(button)) {
            let mut sums = vec![0; lights.len()];
            circuit.amounts(press.button, |light, amount| {
                if let Ok(dial) = lights.binary_search(&light) {
                    sums[dial] += amount * press.net();
                }
            });
            let amounts = sums
                .into_iter()
                .zip(&group.dials)
                .map(|(sum, dial)| if dial.has_stops { sum } else { sum.rem_euclid(dial.states) });
            let amounts = amounts.enumerate().filter(|&(_, amount)| amount != 0).collect();
            group.moves.push(Move { press, amounts, limit: circuit.limit_of(press.button), counter: None });
        }
        Ok(group)
    }

    fn add_dial(&mut self, states: i64, has_stops: bool, goal: Option<i64>) -> Result<usize> {
        let (shift, bits) = (self.bits, (states - 1).max(1).ilog2() + 1);
        self.bits += bits;
        if self.bits > POSITION_BITS {
            return Err(Error::TooLarge(format!(
                "with end stops, or numbers of states whose least common multiple is past 255, the states of linked \
                 lights must fit {POSITION_BITS} bits, as those of 42 sliders with 7 positions do"
            )));
        }
        self.dials.push(Dial { states, has_stops, goal, shift, mask: (1 << bits) - 1 });
        Ok(self.dials.len() - 1)
    }

    /// Makes the presses of a button part of the position, so that no search passes its `limit`.
    pub fn add_counter(&mut self, button: usize, limit: u32) -> Result<()> {
        let counter = self.add_dial(i64::from(limit) + 1, true, None)?;
        for step in self.moves.iter_mut().filter(|step| step.press.button == button) {
            step.amounts.push((counter, 1));
            step.counter = Some(counter);
        }
        Ok(())
    }

    /// A number of presses that the button of a move cannot pass from here on.
    pub fn presses_left(&self, position: Position, step: &Move) -> i64 {
        let used = step.counter.map_or(0, |counter| self.dials[counter].state(position));
        i64::from(step.limit.unwrap_or(u32::MAX)) - used
    }

    /// The position after a move, unless it passes a stop.
    pub fn after(&self, mut position: Position, step: usize) -> Option<Position> {
        count_steps(8);
        for &(dial, amount) in &self.moves[step].amounts {
            let dial = &self.dials[dial];
            let before = dial.state(position);
            let state = match before + amount {
                state if (0..dial.states).contains(&state) => state,
                _ if dial.has_stops => return None,
                state => state - dial.states,
            };
            position ^= ((before ^ state) as Position) << dial.shift;
        }
        Some(position)
    }

    pub fn is_solved(&self, position: Position) -> bool {
        self.dials.iter().all(|dial| dial.goal.is_none_or(|goal| dial.state(position) == goal))
    }

    pub fn positions(&self) -> u64 {
        self.dials.iter().fold(1, |product, dial| product.saturating_mul(dial.states as u64))
    }
}

/// The lights and the buttons of a group, each in rising order.
#[derive(Default)]
pub struct Members {
    pub lights: Vec<usize>,
    buttons: Vec<usize>,
}

impl Members {
    /// The work of building the group and its bound.
    pub fn setup_work(&self) -> u64 {
        2000 + 200 * (self.lights.len() * self.buttons.len()) as u64
    }

    /// All groups, the smallest first. A free light that wraps can neither block a press nor end wrong, and is in none.
    pub fn of(circuit: &Circuit) -> Vec<Self> {
        let matters = |light: usize| !circuit.is_free(light) || circuit.has_stops(light);
        // A disjoint-set forest.
        let mut parents: Vec<usize> = (0..circuit.cells()).collect();
        let root = |parents: &mut [usize], mut light: usize| {
            while parents[light] != light {
                parents[light] = parents[parents[light]];
                light = parents[light];
            }
            light
        };
        let mut first_lights = Vec::new();
        for button in circuit.enabled() {
            let mut first = None;
            circuit.amounts(button, |light, _| {
                if matters(light) {
                    let joined = root(&mut parents, light);
                    parents[joined] = root(&mut parents, *first.get_or_insert(light));
                }
            });
            first_lights.extend(first.map(|light| (button, light)));
        }
        let mut groups = FxHashMap::<usize, Self>::default();
        for light in (0..circuit.cells()).filter(|&light| matters(light)) {
            groups.entry(root(&mut parents, light)).or_default().lights.push(light);
        }
        for (button, light) in first_lights {
            groups.entry(root(&mut parents, light)).or_default().buttons.push(button);
        }
        let mut groups: Vec<Self> = groups.into_values().collect();
        groups.sort_by_key(|group| (group.lights.len(), group.lights[0]));
        groups
    }
}
