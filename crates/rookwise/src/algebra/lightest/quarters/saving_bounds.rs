//! Upper bounds on the saving of a quarter's choice, looked up by the low bits of the choice.

use super::Listing;

/// Two tables of this many slots stay in the cache.
const COARSE_SLOTS: usize = 1 << 17;

/// For each value of the low bits, the greatest saving among the listed choices with those bits, divided by the
/// unit and rounded up.
pub struct SavingBounds(Vec<u8>);

impl SavingBounds {
    /// A small table that fits the cache, and a large one with few collisions. No saving may exceed 255 units.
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

    /// Returns the lookup as a closure that holds the slice and the mask, so that a tight loop need not reload
    /// them.
    #[inline(always)]
    pub fn look_up(&self) -> impl Fn(u32) -> i32 {
        let mask = self.0.len() - 1;
        let slots = &self.0[..=mask];
        move |choice| slots[choice as usize & mask].into()
    }
}
