//! Groups of lights that buttons link to each other and to no other light. Each group is solved as a circuit of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::algebra::{Digits, Matrix};
use crate::grid::Size;
use crate::toggle::circuit::wiring::{Links, Wiring};
use crate::toggle::circuit::{Circuit, Marks, Mechanics, TwoWay};
use crate::toggle::{Goal, Target};

/// The lights and the buttons of a group, each in rising order.
#[derive(Default)]
pub struct Group {
    pub lights: Vec<usize>,
    pub buttons: Vec<usize>,
}

/// The places in a list of the items that pass a test.
fn places_of(items: &[usize], passes: impl Fn(usize) -> bool) -> Marks {
    (0..items.len()).filter(|&place| passes(items[place])).collect()
}

impl Group {
    /// The work of building the group's circuit and its bound.
    pub fn setup_work(&self) -> u64 {
        2000 + 200 * (self.lights.len() * self.buttons.len()).min(1 << 16) as u64
    }

    /// The part of `whole` that is in this group. `common` is the final state, if the lights must be equal.
    pub fn circuit(&self, whole: &Circuit, common: u8) -> Circuit {
        let Self { lights, buttons } = self;
        // A board keeps its shape, since its conditions speak of cells.
        let size = if whole.has_cell_conditions() { whole.size() } else { Size::new(1, lights.len()) };
        let row = |state: &dyn Fn(usize) -> u8| {
            Matrix::new(size, Digits::of(whole.modulus(), lights.iter().map(|&light| state(light))))
        };
        let place = |light: usize| lights.binary_search(&light).ok();
        let links = |&button: &usize| {
            let links = whole.turned_lights(button).into_iter();
            Links::weighted(links.filter_map(|(light, turns)| Some((place(light)?, turns))))
        };
        let slides = |&button: &usize| {
            whole.slides(button).iter().filter_map(|&(light, amount)| Some((place(light)?, amount))).collect()
        };
        let limits = buttons
            .iter()
            .filter(|_| !whole.mechanics.limits.is_empty())
            .map(|&button| whole.limit_of(button));
        Circuit {
            goal: Goal::Target(Target {
                states: row(&|light| whole.wanted(light, common)),
                any: places_of(lights, |light| whole.is_free(light)),
                holes: Marks::default(),
            }),
            disabled: places_of(buttons, |button| whole.disabled.contains(button)),
            moduli: whole.moduli.as_ref().map(|moduli| lights.iter().map(|&light| moduli[light]).collect()),
            mechanics: Arc::new(Mechanics {
                two_way: TwoWay::Some(places_of(buttons, |button| whole.is_two_way(button))),
                limits: limits.collect(),
                stops: places_of(lights, |light| whole.has_stops(light)),
                slides: buttons.iter().map(slides).collect(),
                press_only: whole.mechanics.press_only,
                walk: whole.mechanics.walk,
            }),
            ..Circuit::new(
                row(&|light| whole.start.digits.get(light)),
                Wiring::Listed(buttons.iter().map(links).collect()),
            )
        }
    }

    /// All groups, the smallest first. A free light that wraps can neither block a press nor end wrong, and is in none.
    /// A board with conditions on its cells is one group.
    pub fn all_of(circuit: &Circuit) -> Vec<Self> {
        if circuit.has_cell_conditions() {
            return vec![Self {
                lights: (0..circuit.cells()).collect(),
                buttons: (0..circuit.buttons()).collect(),
            }];
        }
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
