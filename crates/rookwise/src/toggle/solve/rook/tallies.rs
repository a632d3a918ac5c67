//! A lower bound on the presses in a run of columns: each row takes the shift that is best for those columns alone.
//!
//! A node of the search has fixed the shifts of a run of columns. It holds a *tally* for each row and each shift of
//! that row: how many more presses the shift costs than the row's best shift. A tally saturates at 255, which can
//! only lower the node's weight, so the bound stays valid.

use std::ops::Range;

use fearless_simd::{prelude::*, u8x32};

use super::lines::Lines;

const LANES: usize = 32;
const MOST_TABLE_BYTES: usize = 1 << 27;
/// The batches of a few neighbouring depths stay in the fastest cache.
const BATCH_BYTES: usize = 1 << 12;

/// The tallies of 32 rows under one shift.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Block([u8; LANES]);

/// What each column adds to the tallies under each of its shifts.
pub struct Table {
    costs: Vec<Block>,
    shape: Shape,
    column_choices: usize,
}

#[derive(Clone, Copy)]
struct Shape {
    row_choices: usize,
    row_blocks: usize,
    /// The number of blocks whose weight increases can be summed in a byte without overflow.
    blocks_per_sum: usize,
}

/// Nodes of one depth.
#[derive(Default)]
pub struct Batch {
    tallies: Vec<Block>,
    nodes: Vec<Node>,
    /// The nodes that are yet to be extended.
    pub waiting: Range<usize>,
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    pub weight: u32,
    /// The index of the parent node in the previous batch.
    pub parent: u16,
    /// The multiple of the step by which its last column is shifted.
    pub multiple: u16,
}

impl Batch {
    pub fn node(&self, index: usize) -> Node {
        self.nodes[index]
    }
}

impl Table {
    /// A table, unless it would be too large.
    pub fn new(rows: &Lines, column_choices: u8) -> Option<Self> {
        let (modulus, width) = (rows.modulus, rows.lines[0].len());
        let shape = Shape {
            row_choices: rows.choices,
            row_blocks: rows.lines.len().div_ceil(LANES),
            blocks_per_sum: usize::from(u8::MAX / (modulus.get() - 1)),
        };
        let blocks = width * usize::from(column_choices) * shape.row_blocks * shape.row_choices;
        if blocks * LANES > MOST_TABLE_BYTES {
            return None;
        }
        let mut costs = Vec::with_capacity(blocks);
        for (column, multiple) in
            (0..width).flat_map(|column| (0..column_choices).map(move |multiple| (column, multiple)))
        {
            let shift = (usize::from(multiple) * usize::from(modulus.get() / column_choices)) as u8;
            for lines in rows.lines.chunks(LANES) {
                costs.extend((0..modulus.get()).step_by(rows.step.into()).map(|row_shift| {
                    let (mut block, both) = (Block::default(), modulus.add(shift, row_shift));
                    block
                        .0
                        .iter_mut()
                        .zip(lines)
                        .for_each(|(cost, line)| *cost = modulus.add(line.get(column), both));
                    block
                }));
            }
        }
        Some(Self { costs, shape, column_choices: column_choices.into() })
    }

    /// About how many steps it takes to make a node.
    pub fn node_cost(&self) -> u64 {
        (2 + self.shape.row_choices * self.shape.row_blocks) as u64
    }

    /// The node that has no column yet.
    pub fn root(&self) -> Batch {
        let tallies = vec![Block::default(); self.shape.row_choices * self.shape.row_blocks];
        Batch { tallies, nodes: vec![Node::default()], waiting: 0..1 }
    }

    /// Extends the waiting `parents` by shifting `column` by each of the `multiples`, until `children` is full.
    /// Keeps the children that weigh at most `allowed`, and returns how many were generated, kept or not.
    #[inline(always)]
    pub fn extend<S: Simd>(
        &self,
        simd: S,
        [parents, children]: [&mut Batch; 2],
        column: usize,
        multiples: Range<usize>,
        allowed: u32,
    ) -> usize {
        let stride = self.shape.row_choices * self.shape.row_blocks;
        if children.nodes.is_empty() {
            let room = (BATCH_BYTES / LANES / stride).max(self.column_choices);
            (children.tallies, children.nodes) =
                (vec![Block::default(); room * stride], vec![Node::default(); room]);
        }
        let costs = &self.costs[(column * self.column_choices + multiples.start) * stride..];
        let step = Step { parents, children, costs, multiples, allowed };
        // The loops are unrolled for the two-state boards that a proof can reach.
        let binary = |row_blocks| Shape { row_choices: 2, row_blocks, blocks_per_sum: u8::MAX.into() };
        match (self.shape, step.multiples.len()) {
            (Shape { row_choices: 2, row_blocks: 1, blocks_per_sum: 255 }, 2) => {
                step.take(simd, binary(1), 2)
            }
            (Shape { row_choices: 2, row_blocks: 2, blocks_per_sum: 255 }, 2) => {
                step.take(simd, binary(2), 2)
            }
            (Shape { row_choices: 2, row_blocks: 3, blocks_per_sum: 255 }, 2) => {
                step.take(simd, binary(3), 2)
            }
            (shape @ Shape { row_choices: 2, .. }, choices) => {
                step.take(simd, Shape { row_choices: 2, ..shape }, choices)
            }
            (shape, choices) => step.take(simd, shape, choices),
        }
    }
}

struct Step<'a> {
    parents: &'a mut Batch,
    children: &'a mut Batch,
    costs: &'a [Block],
    multiples: Range<usize>,
    allowed: u32,
}

impl Step<'_> {
    #[inline(always)]
    fn take<S: Simd>(self, simd: S, shape: Shape, choices: usize) -> usize {
        let stride = shape.row_choices * shape.row_blocks;
        let (nodes, tallies) = (&mut self.children.nodes[..], &mut self.children.tallies[..]);
        let (parent_nodes, parent_tallies) = (&self.parents.nodes[..], &self.parents.tallies[..]);
        let (costs, waiting) = (&self.costs[..choices * stride], self.parents.waiting.clone());
        let (mut parent, mut kept) = (waiting.start, 0);
        while parent < waiting.end && kept + choices <= nodes.len() {
            let (before, weight) =
                (&parent_tallies[parent * stride..][..stride], parent_nodes[parent].weight);
            for choice in 0..choices {
                let after = &mut tallies[kept * stride..][..stride];
                let weight = weight.saturating_add(add_column(
                    simd,
                    shape,
                    before,
                    &costs[choice * stride..][..stride],
                    after,
                ));
                // A child that is too heavy is written too, and then overwritten: a branch here is hard to predict.
                nodes[kept] =
                    Node { weight, parent: parent as u16, multiple: (self.multiples.start + choice) as u16 };
                kept += usize::from(weight <= self.allowed);
            }
            parent += 1;
        }
        (self.parents.waiting.start, self.children.waiting) = (parent, 0..kept);
        (parent - waiting.start) * choices
    }
}

/// Writes the tallies `after` one more column, and returns the increase in the weight of the rows' best shifts.
#[inline(always)]
fn add_column<S: Simd>(simd: S, shape: Shape, before: &[Block], costs: &[Block], after: &mut [Block]) -> u32 {
    let (mut increase, mut first) = (0, 0);
    while first < shape.row_blocks {
        let mut increases = u8x32::splat(simd, 0);
        for block in first..shape.row_blocks.min(first + shape.blocks_per_sum) {
            let shifts = block * shape.row_choices..(block + 1) * shape.row_choices;
            let mut least = u8x32::splat(simd, u8::MAX);
            for shift in shifts.clone() {
                least = least.min(sum(simd, &before[shift], &costs[shift]));
            }
            for shift in shifts {
                after[shift].0 = (sum(simd, &before[shift], &costs[shift]) - least).to_array();
            }
            increases += least;
        }
        increase += increases.to_array().iter().map(|&lane| u32::from(lane)).sum::<u32>();
        first += shape.blocks_per_sum;
    }
    increase
}

#[inline(always)]
fn sum<S: Simd>(simd: S, a: &Block, b: &Block) -> u8x32<S> {
    u8x32::from_slice(simd, &a.0).saturating_add(u8x32::from_slice(simd, &b.0))
}
