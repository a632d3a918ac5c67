//! The forward pass: follows the states whose cost so far, plus the tables' bound on the rest, is below a limit.
//!
//! A state is a `u128` with a field for each active check, so that one addition updates all checks.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::checks::{Check, Checks};
use super::paths::Edge;
use super::tables::{Table, Tables};
use super::{Found, System};
use crate::algebra::FORBIDDEN;
use crate::budget::Budget;

const STAGE: &str = "searching button by button";
/// The work of following one state with one value.
const STATE_WORK: u64 = 24;
/// The edges that all shortest paths together may have.
const MOST_EDGES: usize = 1 << 24;

#[derive(Clone, Copy)]
struct Node {
    state: u128,
    /// The cost so far, and that cost plus the bound on the rest.
    cost: u32,
    estimate: u32,
    /// The index of the node before this one, times 256, plus the value that led here.
    link: u32,
}

const ROOT: Node = Node { state: 0, cost: 0, estimate: 0, link: 0 };

pub struct Forward<'a> {
    system: &'a System,
    checks: &'a Checks,
    tables: &'a Tables,
    active: Vec<&'a Check>,
}

/// What is needed to take a state through one layer. Each `u128` has a number in the field of each active check.
struct Layer<'a> {
    /// For each value, its cost and what it adds to a state.
    changes: Vec<(u32, u128)>,
    moduli: u128,
    /// The spare bit of each field, and what makes a sum reach that bit when it reaches the modulus.
    carries: u128,
    headroom: u128,
    carry_shift: u32,
    /// The fields of the checks that end here, which must be zero.
    ending: u128,
    table: &'a Table,
    /// For each byte of a state, what it adds to the index in the table.
    index_parts: Vec<[u32; 256]>,
}

impl Layer<'_> {
    fn state_work(&self) -> u64 {
        STATE_WORK * self.changes.len() as u64
    }

    /// Calls `visit` with each successor of a node whose estimate is below `limit`.
    #[inline(always)]
    fn expand(&self, node: &Node, index: usize, limit: u64, mut visit: impl FnMut(Node)) {
        for (value, &(cost, change)) in self.changes.iter().enumerate() {
            let sum = node.state + change;
            let carried = (sum + self.headroom) & self.carries;
            let state = sum - (self.moduli & (carried | (carried - (carried >> self.carry_shift))));
            if state & self.ending != 0 || cost == u32::from(FORBIDDEN) {
                continue;
            }
            let parts = self.index_parts.iter().zip(state.to_le_bytes());
            let entry: u32 = parts.map(|(parts, byte)| parts[usize::from(byte)]).sum();
            let cost = node.cost + cost;
            let estimate = u64::from(cost) + self.table.bound(entry as usize);
            if estimate < limit {
                visit(Node { state, cost, estimate: estimate as u32, link: (index << 8 | value) as u32 });
            }
        }
    }
}

/// The nodes of one layer, each with the least cost of its state.
#[derive(Default)]
struct Nodes {
    list: Vec<Node>,
    indices: FxHashMap<u128, u32>,
}

impl Nodes {
    /// Returns the index of the node's state.
    #[inline(always)]
    fn offer(&mut self, node: Node) -> u32 {
        match self.indices.entry(node.state) {
            Entry::Occupied(entry) => {
                let known = &mut self.list[*entry.get() as usize];
                if node.cost < known.cost {
                    *known = node;
                }
                *entry.get()
            }
            Entry::Vacant(entry) => {
                self.list.push(node);
                *entry.insert(self.list.len() as u32 - 1)
            }
        }
    }

    /// Keeps the `beam` best nodes, and returns the least estimate of the others. The indices are cleared.
    fn cut(&mut self, beam: usize) -> u64 {
        self.indices.clear();
        if self.list.len() <= beam {
            return u64::MAX;
        }
        let least_dropped = self.list.select_nth_unstable_by_key(beam, |node| node.estimate).1.estimate;
        self.list.truncate(beam);
        least_dropped.into()
    }
}

impl<'a> Forward<'a> {
    pub fn new(system: &'a System, checks: &'a Checks, tables: &'a Tables) -> Self {
        Self { system, checks, tables, active: Vec::new() }
    }

    /// The layers must be asked for in order.
    fn layer(&mut self, layer: usize) -> Layer<'a> {
        let (checks, bits) = (self.checks, self.checks.field_bits);
        self.active.retain(|check| check.last() >= layer);
        self.active.extend(&checks.all[checks.starting_at(layer)]);
        let fields = |number: &dyn Fn(&Check) -> u32| {
            self.active.iter().map(|check| u128::from(number(check)) << (check.field * bits)).sum::<u128>()
        };
        let costs = self.system.unknowns[checks.order[layer]].costs.iter().enumerate();
        let changes = costs.map(|(value, &cost)| {
            let need = |check: &Check| if check.first == layer { check.target } else { 0 };
            (cost.into(), fields(&|check| check.after(need(check), layer, value as u8).into()))
        });

        let table = &self.tables.0[layer + 1];
        let (mut bit_parts, mut stride, mut used_bits) = ([0; 128], 1, 0);
        for check in table.digits.iter().map(|&check| &checks.all[check]) {
            (0..bits - 1).for_each(|bit| bit_parts[(check.field * bits + bit) as usize] = stride << bit);
            stride *= u32::from(check.modulus.get());
            used_bits = used_bits.max((check.field + 1) * bits);
        }
        let index_parts = bit_parts.chunks(8).take(used_bits.div_ceil(8) as usize).map(|bit_parts| {
            let mut parts = [0_u32; 256];
            for (bit, &part) in bit_parts.iter().enumerate() {
                let (without, with) = parts.split_at_mut(1 << bit);
                with.iter_mut().zip(without).for_each(|(with, without)| *with = without.wrapping_add(part));
            }
            parts
        });
        Layer {
            changes: changes.collect(),
            moduli: fields(&|check| check.modulus.get().into()),
            carries: fields(&|_| 1 << (bits - 1)),
            headroom: fields(&|check| (1 << (bits - 1)) - u32::from(check.modulus.get())),
            carry_shift: bits - 1,
            ending: fields(&|check| if check.last() == layer { (1 << bits) - 1 } else { 0 }),
            table,
            index_parts: index_parts.collect(),
        }
    }

    /// A beam search for a solution below `limit`. Every solution that it misses passes through a node that it
    /// dropped, so the least estimate of those nodes is a lower bound.
    pub fn cheapest(mut self, beam: usize, limit: u64, budget: &Budget) -> Found {
        let (mut nodes, mut next, mut links) = (vec![ROOT], Nodes::default(), Vec::new());
        let (mut bound, mut meter) = (limit, budget.meter(STAGE));
        for index in 0..self.checks.layers() {
            let (layer, mut cutoff) = (self.layer(index), limit);
            for (parent, node) in nodes.iter().enumerate() {
                if !meter.allows(layer.state_work()) {
                    let unfinished = nodes.iter().map(|node| u64::from(node.estimate));
                    return Found { values: None, bound: unfinished.fold(bound, u64::min) };
                }
                layer.expand(node, parent, cutoff, |node| _ = next.offer(node));
                if next.list.len() > 3 * beam {
                    cutoff = cutoff.min(next.cut(beam));
                    next.indices.extend(next.list.iter().map(|node| node.state).zip(0..));
                }
            }
            bound = bound.min(cutoff).min(next.cut(beam));
            std::mem::swap(&mut nodes, &mut next.list);
            next.list.clear();
            links.push(nodes.iter().map(|node| node.link).collect::<Vec<u32>>());
            if nodes.is_empty() {
                break;
            }
        }
        let Some(end) = nodes.first().filter(|end| u64::from(end.cost) < limit) else {
            return Found { values: None, bound };
        };
        let (mut values, mut node) = (vec![0; links.len()], 0);
        for (links, &unknown) in links.iter().zip(&self.checks.order).rev() {
            (values[unknown], node) = (links[node] as u8, links[node] as usize >> 8);
        }
        Found { values: Some(values), bound: bound.min(end.cost.into()) }
    }

    /// For each layer, edges that include those of every solution of the least cost, `cost`. Each edge is a cheapest
    /// way to its node. `None` if a layer has more than `beam` nodes, or the budget ends.
    pub fn edges(mut self, beam: usize, cost: u64, budget: &Budget) -> Option<Vec<Vec<Edge>>> {
        let (mut nodes, mut layers, mut total) = (vec![ROOT], Vec::new(), 0);
        let mut meter = budget.meter(STAGE);
        for index in 0..self.checks.layers() {
            let (layer, mut next, mut found) = (self.layer(index), Nodes::default(), Vec::new());
            for (parent, node) in nodes.iter().enumerate() {
                layer.expand(node, parent, cost + 1, |node| {
                    let edge = Edge { from: parent as u32, to: next.offer(node), value: node.link as u8 };
                    found.push((edge, node.cost));
                });
                if next.list.len() > beam
                    || total + found.len() > MOST_EDGES
                    || !meter.allows(layer.state_work())
                {
                    return None;
                }
            }
            nodes = next.list;
            found.retain(|(edge, cost)| *cost == nodes[edge.to as usize].cost);
            total += found.len();
            layers.push(found.iter().map(|(edge, _)| *edge).collect());
        }
        Some(layers)
    }
}
