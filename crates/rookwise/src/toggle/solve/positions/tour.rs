//! A first plan for a floor of any size, in O(cells · k) steps.
//!
//! The walker goes round a spanning tree whose root is the exit. Before it leaves a cell for the last time, it steps to the
//! parent and back until the cell has its presses. Only the root can then be wrong.

use crate::toggle::Press;
use crate::toggle::circuit::{Circuit, Walk};

impl Circuit {
    /// A legal plan that gives each cell its `presses` modulo k, if the tour finds one.
    pub(super) fn tour(&self, presses: &[u8]) -> Option<Vec<Press>> {
        let Walk { from, to, .. } = self.mechanics.walk?;
        let first =
            if self.disabled.contains(from) { vec![self.neighbours(from).next()?] } else { Vec::new() };
        let start = first.last().copied().unwrap_or(from);
        // Among hexagons, laps of a triangle change what is left for the root. Among squares nothing does.
        let third = |second: usize| {
            self.neighbours(second).find(|&third| self.neighbours(third).any(|cell| cell == start))
        };
        let triangle = self.neighbours(start).find_map(|second| Some([second, third(second)?, start]));
        let most_laps = if triangle.is_some() { 2 * usize::from(self.modulus().get()) } else { 1 };
        let roots = to.map_or_else(
            || [start].into_iter().chain(self.neighbours(start).take(1)).collect(),
            |exit| vec![exit],
        );
        let mut openings = (0..most_laps).flat_map(|laps| roots.iter().map(move |&root| (laps, root)));
        openings.find_map(|(laps, root)| {
            let opening = first
                .iter()
                .copied()
                .chain(triangle.iter().flat_map(|triangle| triangle.repeat(laps)))
                .collect();
            let plan: Vec<Press> =
                self.round_tree(opening, start, root, presses)?.into_iter().map(Press::new).collect();
            let mut lights = self.lights();
            (plan.iter().all(|&press| self.play(&mut lights, press).is_ok()) && self.is_solved(&lights))
                .then_some(plan)
        })
    }

    /// Continues some steps that end at `start`.
    fn round_tree(
        &self,
        mut steps: Vec<usize>,
        start: usize,
        root: usize,
        presses: &[u8],
    ) -> Option<Vec<usize>> {
        let (tree, modulus) = (self.spanning_tree(root), self.modulus());
        let (mut parents, mut children) = (vec![None; self.cells()], vec![Vec::new(); self.cells()]);
        tree[1..].iter().for_each(|&(cell, parent)| parents[cell] = Some(parent));
        steps.extend(std::iter::successors(parents[start], |&cell| parents[cell]));
        let mut missing = presses.to_vec();
        let press = |missing: &mut [u8], cell: usize| missing[cell] = modulus.subtract(missing[cell], 1);
        for &cell in &steps {
            press(&mut missing, cell);
        }
        // A branch in which no press is missing is left out.
        for &(cell, parent) in tree[1..].iter().rev() {
            if missing[cell] > 0 || !children[cell].is_empty() {
                children[parent].push(cell);
            }
        }
        let mut cell = root;
        while let Some(next) = children[cell].pop().or(parents[cell]) {
            let is_leaving = parents[cell] == Some(next);
            let returns = [next, cell].repeat(if is_leaving { missing[cell].into() } else { 0 });
            for step in returns.into_iter().chain([next]) {
                press(&mut missing, step);
                steps.push(step);
            }
            cell = next;
        }
        (start == root || parents[start].is_some()).then_some(steps)
    }
}
