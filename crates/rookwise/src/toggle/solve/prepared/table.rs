//! The algebra of a wiring, done once.
//!
//! The rows `[effect of a button | that button]` are brought to Howell form. Reducing `[start - goal | 0]` by the rows
//! whose pivot is a light leaves `[0 | a solution]`, unless there is none. The other rows generate the quiet patterns.
//! All of those are listed, so that the cheapest solution is found by trying each.

use super::packed::Packed;
use crate::algebra::howell::{self, Pivot};
use crate::algebra::{Digits, Modulus};
use crate::machine::vectorized;
use crate::toggle::circuit::Circuit;

/// The count of a start that has no solution.
pub const IMPOSSIBLE: i32 = -1;

/// Past this many lights or buttons, the plain solver's chasing is as fast as a dense table.
const MOST_CELLS: usize = 1024;
/// The most entries of [`Residues::costs`]. With more quiet patterns, a search is faster than trying each.
const MOST_COSTS: usize = 1 << 21;
/// The cost of presses past a limit.
const FORBIDDEN: u16 = u16::MAX;

pub enum Table {
    Residues(Residues),
    Packed(Packed),
}

pub struct Residues {
    modulus: Modulus,
    buttons: usize,
    /// For each light, a factor and an offset that turn its state into its entry of `start - goal`.
    lights: Vec<(u8, u8)>,
    /// The column and the entries of each row whose pivot is a light.
    rows: Vec<(usize, Vec<u8>)>,
    patterns: Vec<Digits>,
    /// By button, by its residue in a solution and by pattern: the button's presses once the pattern is added.
    costs: Vec<u16>,
}

impl Table {
    pub fn may_fit(circuit: &Circuit) -> bool {
        let most_presses = circuit.buttons() * usize::from(circuit.modulus().get() - 1);
        circuit.cells().max(circuit.buttons()) <= MOST_CELLS
            && (1..FORBIDDEN.into()).contains(&most_presses)
            && !circuit.needs_positions()
    }

    pub fn new(circuit: &Circuit) -> Option<Self> {
        let table = Self::may_fit(circuit).then(|| Residues::new(circuit))??;
        let is_small = circuit.modulus().is_two() && circuit.cells().max(circuit.buttons()) <= 64;
        Some(if is_small && circuit.is_plain() {
            let mut sums = Vec::new();
            Self::Packed(Packed::new(circuit.cells(), &table.patterns, |start| {
                table.reduce(start, &mut sums);
                sums.iter().map(|&sum| sum as u8 & 1).collect()
            }))
        } else {
            Self::Residues(table)
        })
    }

    /// Solves starts that follow each other, with a byte for each cell. Each gets its fewest presses or
    /// [`IMPOSSIBLE`], and the residue of each button unless `residues` is empty.
    pub fn solve(&self, starts: &[u8], counts: &mut [i32], residues: &mut [u8]) {
        match self {
            Self::Residues(table) => vectorized(
                #[inline(always)]
                || table.solve(starts, counts, residues),
            ),
            Self::Packed(table) => vectorized(
                #[inline(always)]
                || table.solve(starts, counts, residues),
            ),
        }
    }
}

impl Residues {
    fn new(circuit: &Circuit) -> Option<Self> {
        let (modulus, cells, buttons) = (circuit.modulus(), circuit.cells(), circuit.buttons());
        let (rows, quiet): (Vec<Pivot>, _) = howell::echelon(equations(&circuit.uniform()))
            .into_iter()
            .partition(|pivot| pivot.column < cells);
        let entries = |count: usize, pivot: &Pivot| count.saturating_mul(pivot.order().into());
        if quiet.iter().fold(buttons * usize::from(modulus.get()), entries) > MOST_COSTS {
            return None;
        }
        let mut patterns = Vec::new();
        howell::visit_all(Digits::zeros(modulus, cells + buttons), &quiet, |pattern| {
            patterns.push(pattern.slice(cells..cells + buttons));
            true
        });
        let (tables, mut costs) = (circuit.costs(), Vec::new());
        for button in 0..buttons {
            let cost = |residue| u16::try_from(tables.of(button, residue)).unwrap_or(FORBIDDEN);
            for residue in 0..modulus.get() {
                costs.extend(patterns.iter().map(|pattern| cost(modulus.add(residue, pattern.get(button)))));
            }
        }
        let light = |(light, goal): (usize, u8)| {
            let factor = if circuit.is_free(light) { 0 } else { circuit.step_of(light) };
            (factor, modulus.negate(modulus.multiply(goal, factor)))
        };
        Some(Self {
            modulus,
            buttons,
            lights: circuit.goal_states().iter().enumerate().map(light).collect(),
            rows: rows.into_iter().map(|pivot| (pivot.column, pivot.row.iter().collect())).collect(),
            patterns,
            costs,
        })
    }

    /// Leaves in `sums` what remains of each light, followed by the presses of each button. The sums are not yet
    /// reduced by the modulus, since they cannot overflow.
    #[inline(always)]
    fn reduce(&self, start: &[u8], sums: &mut Vec<u32>) {
        let entry = |(&state, &(factor, offset)): (&u8, &(u8, u8))| {
            u32::from(state) * u32::from(factor) + u32::from(offset)
        };
        sums.clear();
        sums.extend(start.iter().zip(&self.lights).map(entry));
        sums.resize(start.len() + self.buttons, 0);
        for (column, row) in &self.rows {
            let times = self.modulus.reduce(sums[*column].into()) / row[*column];
            if times > 0 {
                let factor = u16::from(self.modulus.negate(times));
                for (sum, &entry) in sums[*column..].iter_mut().zip(&row[*column..]) {
                    *sum += u32::from(factor * u16::from(entry));
                }
            }
        }
    }

    #[inline(always)]
    fn solve(&self, starts: &[u8], counts: &mut [i32], residues: &mut [u8]) {
        let (cells, states) = (self.lights.len(), usize::from(self.modulus.get()));
        let (mut sums, mut totals) = (Vec::new(), vec![0_u16; self.patterns.len()]);
        let mut outputs = residues.chunks_exact_mut(self.buttons);
        for (start, count) in starts.chunks_exact(cells).zip(counts) {
            let output = outputs.next().unwrap_or_default();
            *count = IMPOSSIBLE;
            self.reduce(start, &mut sums);
            for sum in &mut sums {
                *sum = self.modulus.reduce((*sum).into()).into();
            }
            let (left, solution) = sums.split_at(cells);
            if left.iter().any(|&turns| turns != 0) {
                continue;
            }
            totals.fill(0);
            for (button, &residue) in solution.iter().enumerate() {
                let costs = &self.costs[(button * states + residue as usize) * totals.len()..];
                totals.iter_mut().zip(costs).for_each(|(total, &cost)| *total = total.saturating_add(cost));
            }
            let least = totals.iter().fold(FORBIDDEN, |least, &total| least.min(total));
            if least == FORBIDDEN {
                continue;
            }
            *count = least.into();
            if !output.is_empty() {
                let best = totals.iter().position(|&total| total == least).unwrap_or_default();
                for (button, residue) in output.iter_mut().enumerate() {
                    *residue = self.modulus.add(solution[button] as u8, self.patterns[best].get(button));
                }
            }
        }
    }
}

/// A row for each unknown that turns a light of the goal. The common state of equal lights is no button, and so costs
/// nothing.
fn equations(circuit: &Circuit) -> Vec<Digits> {
    let mut buttons = circuit.enabled();
    let rows = circuit.effect_rows().filter_map(|mut row| {
        let button = buttons.next();
        row.first_nonzero(0)?;
        row.grow(circuit.buttons());
        button.inspect(|button| row.add_at(circuit.cells() + button, 1));
        Some(row)
    });
    rows.collect()
}
