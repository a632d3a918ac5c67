//! A bound and a light member for a part that is too large to prove, from classes of its places.
//!
//! Each class is made as light as it can be alone. That only adds freedom, so the sum is a lower bound. The classes'
//! wishes contradict each other, but a member can grant those of the first few.

use super::information_sets::agreeing;
use super::{Lightest, Part};
use crate::algebra::Digits;
use crate::budget::Budget;

/// A class of more bits takes too long, and one of fewer takes no time.
const MOST_BITS: f64 = 36.0;
const FEW_BITS: f64 = 16.0;

pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    // What each class weighs at least is credited to one of its places. A larger class takes over from those in it.
    let mut credits = vec![0; part.origin.len()];
    for classes in partitions(part, budget).into_iter().rev() {
        let (mut wishes, mut order) = (Digits::zeros(part.origin.modulus(), part.origin.len()), Vec::new());
        for places in classes.into_iter().take_while(|_| budget.allows("bounding")) {
            let found = part.seen_at(places.clone()).try_to_prove(0, budget);
            if found.bound > places.iter().map(|&place| credits[place]).sum() {
                for &place in &places {
                    credits[place] = 0;
                }
                credits[places[0]] = found.bound;
            }
            found.member.nonzero().for_each(|(place, value)| wishes.add_at(places[place], value));
            order.push(places);
        }
        for first in (0..order.len().min(64)).take_while(|&first| first == 0 || !budget.is_over()) {
            let member =
                agreeing(part, &wishes, order[first..].iter().chain(&order[..first]).flatten().copied());
            best.offer(&member, member.weight());
        }
    }
    best.bound = best.bound.max(credits.iter().sum());
}

/// Ever finer partitions whose classes can be searched, the largest class first.
fn partitions(part: &Part, budget: &Budget) -> Vec<Vec<Vec<usize>>> {
    let modulus = usize::from(part.origin.modulus().get());
    let prime = (2..modulus).find(|&factor| modulus.is_multiple_of(factor)).unwrap_or(modulus);
    let (mut partitions, mut most_bits) = (Vec::new(), MOST_BITS.min(0.8 * part.bits()));
    let strides = std::iter::successors(Some(prime), |stride| Some(stride * prime));
    for stride in strides.take_while(|&stride| stride <= part.origin.len() && !budget.is_over()) {
        let mut classes = part.classes(stride);
        classes.sort_by_key(|places| std::cmp::Reverse(places.len()));
        let Some(largest) = classes.first() else { break };
        let bits = part.seen_at(largest.clone()).bits();
        // A class with hardly more places than bits can be made to weigh nothing.
        if bits <= most_bits && largest.len() as f64 >= 2.0 * bits {
            partitions.push(classes);
            most_bits = 0.8 * bits;
        }
        if bits <= FEW_BITS {
            break;
        }
    }
    partitions
}
