//! The most that a quarter's choice can save, looked up by its low bits.

use super::Listing;

/// Two tables of this many slots stay in the cache.
const COARSE_SLOTS: usize = 1 << 17;

/// For each value of the low bits, the greatest saving among the listed choices, in units and rounded up.
pub struct Ceilings(Vec<u8>);

impl Ceilings {
    /// A quick table, and one in which few choices share a slot. No saving may exceed 255 units.
    pub fn coarse_and_fine(listing: &Listing, unit: i64) -> [Self; 2] {
        let fine = (4 * listing.entries.len()).next_power_of_two();
        [fine.min(COARSE_SLOTS), fine].map(|count| {
            let mut slots = vec![0; count];
            for entry in listing.entries.iter().rev() {
                slots[entry.choice as usize & (count - 1)] =
                    ((listing.cutoff - entry.weight + unit - 1) / unit) as u8;
            }
            Self(slots)
        })
    }

    /// The look-up, with its table at hand for a tight loop.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(u32) -> i32 {
        let mask = self.0.len() - 1;
        let slots = &self.0[..=mask];
        move |choice| slots[choice as usize & mask].into()
    }
}
