//! All cheapest solutions, as the paths through a layered graph.

/// A value of a layer's unknown, which leads from a node before the layer to a node after it.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub value: u8,
}

/// Every edge lies on a path from node 0 before the first layer to node 0 after the last.
pub struct Paths {
    layers: Vec<Vec<Edge>>,
    /// The layer of each unknown.
    layer_of: Vec<usize>,
}

/// For each node up to the last of `nodes`, whether it is among them.
fn flags(nodes: impl Iterator<Item = u32>) -> Vec<bool> {
    let mut flags = Vec::new();
    for node in nodes.map(|node| node as usize) {
        flags.resize(flags.len().max(node + 1), false);
        flags[node] = true;
    }
    flags
}

/// Removes the edges that cannot be reached from the start, and then those that do not lead to the end.
fn prune(layers: &mut [Vec<Edge>]) {
    for layer in 1..layers.len() {
        let is_reached = flags(layers[layer - 1].iter().map(|edge| edge.to));
        layers[layer].retain(|edge| is_reached.get(edge.from as usize) == Some(&true));
    }
    for layer in (1..layers.len()).rev() {
        let leads_on = flags(layers[layer].iter().map(|edge| edge.from));
        layers[layer - 1].retain(|edge| leads_on.get(edge.to as usize) == Some(&true));
    }
}

impl Paths {
    pub(super) fn new(mut layers: Vec<Vec<Edge>>, order: Vec<usize>) -> Self {
        prune(&mut layers);
        let mut layer_of = vec![0; order.len()];
        order.into_iter().enumerate().for_each(|(layer, unknown)| layer_of[unknown] = layer);
        Self { layers, layer_of }
    }

    /// The number of solutions, or `None` if it does not fit.
    pub fn count(&self) -> Option<u64> {
        // Every node lies on a whole path, so an overflow at any node is an overflow of the total.
        let mut ways = vec![1_u64];
        for edges in &self.layers {
            let mut next = vec![0_u64; edges.iter().map(|edge| edge.to as usize + 1).max().unwrap_or(1)];
            for edge in edges {
                next[edge.to as usize] = next[edge.to as usize].checked_add(ways[edge.from as usize])?;
            }
            ways = next;
        }
        Some(ways[0])
    }

    /// The values of the unknowns in each solution, in lexicographic order. The layers are in another order than the
    /// unknowns, so each choice of a value prunes the whole graph anew.
    pub fn iter(&self) -> impl Iterator<Item = Vec<u8>> {
        // Each choice is a layer with its remaining values, of which the last is the current one.
        let mut choices: Option<Vec<(usize, Vec<u8>)>> = Some(Vec::new());
        std::iter::from_fn(move || {
            let (made, mut layers) = (choices.as_mut()?, self.layers.clone());
            for (layer, values) in &*made {
                layers[*layer].retain(|edge| Some(&edge.value) == values.last());
            }
            prune(&mut layers);
            let mut solution = Vec::new();
            for &layer in &self.layer_of {
                let mut values: Vec<u8> = layers[layer].iter().map(|edge| edge.value).collect();
                values.sort_unstable_by(|a, b| b.cmp(a));
                values.dedup();
                let least = *values.last()?;
                solution.push(least);
                if values.len() > 1 {
                    layers[layer].retain(|edge| edge.value == least);
                    prune(&mut layers);
                    made.push((layer, values));
                }
            }
            while made.pop_if(|(_, values)| values.len() == 1).is_some() {}
            if made.last_mut().and_then(|(_, values)| values.pop()).is_none() {
                choices = None;
            }
            Some(solution)
        })
    }
}
