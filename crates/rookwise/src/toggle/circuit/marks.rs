//! Sets of cells: holes, disabled buttons, and lights that may end as anything.

/// A bit set of cells, which allocates no memory while it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(Vec<u64>);

impl Marks {
    pub fn insert(&mut self, cell: usize) {
        self.0.resize(self.0.len().max(cell / 64 + 1), 0);
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    pub fn contains(&self, cell: usize) -> bool {
        self.0.get(cell / 64).is_some_and(|word| word >> (cell % 64) & 1 == 1)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|&cell| self.contains(cell))
    }
}

impl FromIterator<usize> for Marks {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        let mut marks = Self::default();
        for cell in cells {
            marks.insert(cell);
        }
        marks
    }
}
