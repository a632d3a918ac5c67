//! What each value of each place of a vector costs. The *weight* of a vector is the sum of its costs.

use std::ops::Range;
use std::sync::Arc;

use super::Digits;

/// In a table, the cost of a value that may not be taken.
pub const FORBIDDEN: u8 = u8::MAX;
/// What a forbidden value adds to a weight. It is more than any vector without one weighs, so a search that lowers the
/// weight first gets rid of such values.
pub const PENALTY: u64 = 1 << 40;

#[derive(Clone, Debug)]
pub struct Costs {
    /// A table for each place, or one that all places share. Only the value 0 costs nothing.
    tables: Vec<Arc<[u8]>>,
    is_plain: bool,
}

impl Costs {
    pub fn new(tables: Vec<Arc<[u8]>>) -> Self {
        Self { is_plain: tables.iter().all(|table| table.iter().copied().eq(0..table.len() as u8)), tables }
    }

    /// Whether every value costs itself, so that a weight is a plain sum, or for two states a count of bits.
    pub fn is_plain(&self) -> bool {
        self.is_plain
    }

    pub fn table(&self, place: usize) -> &Arc<[u8]> {
        &self.tables[place.min(self.tables.len() - 1)]
    }

    pub fn of(&self, place: usize, value: u8) -> u64 {
        match self.table(place)[usize::from(value)] {
            FORBIDDEN => PENALTY,
            cost => cost.into(),
        }
    }

    pub fn weight(&self, vector: &Digits) -> u64 {
        self.weight_in(vector, 0..vector.len())
    }

    pub fn weight_in(&self, vector: &Digits, places: Range<usize>) -> u64 {
        if self.is_plain {
            vector.weight_in(places)
        } else {
            places.map(|place| self.of(place, vector.get(place))).sum()
        }
    }

    /// The costs of a vector that is made of these places.
    pub fn projected_onto(&self, places: &[usize]) -> Self {
        let places = if self.tables.len() == 1 { &[0] } else { places };
        Self::new(places.iter().map(|&place| self.table(place).clone()).collect())
    }
}
