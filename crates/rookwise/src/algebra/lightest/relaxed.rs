//! A lower bound and a light member for a part that is too large to solve exactly, by relaxation.
//!
//! The places are partitioned into classes, and the projection onto each class is minimised separately. That drops
//! the constraints between classes, so the sum of the minima is a lower bound. The separate minima usually
//! conflict, but a member that agrees with those of the first few classes tends to be light.
//!
//! The time is that of an exact search of each class, which is exponential in the rank of its projection.

use super::information_sets::{decode, member_agreeing_with};
use super::{Lightest, Part, QUICK_WORK, branch_and_bound, walsh};
use crate::algebra::Digits;
use crate::budget::Budget;

/// A projection with more than 2^`MOST_BITS` members takes too long to search. One with at most 2^`FEW_BITS` is so
/// fast that no finer partition is needed.
const MOST_BITS: f64 = 36.0;
const FEW_BITS: f64 = 16.0;

pub fn search(part: &Part, best: &mut Lightest, budget: &Budget) {
    // Each class's lower bound is stored at its first place. A coarser class replaces the bounds of the classes
    // inside it if its own bound exceeds their sum.
    let mut class_bounds = vec![0; part.origin.len()];
    for classes in partitions(part, budget).into_iter().rev() {
        let (mut class_minima, mut searched_classes) =
            (Digits::zeros(part.origin.modulus(), part.origin.len()), Vec::new());
        for places in classes {
            if !budget.allows(projection_work(part, places.len()), "bounding") {
                break;
            }
            let found = lightest_of_class(&part.projected_onto(places.clone()), budget);
            if found.bound > places.iter().map(|&place| class_bounds[place]).sum() {
                for &place in &places {
                    class_bounds[place] = 0;
                }
                class_bounds[places[0]] = found.bound;
            }
            found.member.nonzero().for_each(|(place, value)| class_minima.add_at(places[place], value));
            searched_classes.push(places);
        }
        let pivoting_work = (part.basis.len() as u64).pow(2) * part.vector_cost();
        let firsts = 0..searched_classes.len().min(64);
        for first in firsts.take_while(|&first| budget.allows(pivoting_work, "bounding") || first == 0) {
            let member = member_agreeing_with(
                part,
                &class_minima,
                searched_classes[first..].iter().chain(&searched_classes[..first]).flatten().copied(),
            );
            best.offer(&member, part.costs.weight(&member));
        }
    }
    best.bound = best.bound.max(class_bounds.iter().sum());
}

fn projection_work(part: &Part, places: usize) -> u64 {
    (part.basis.len() * (4 * places + part.basis.len())) as u64
}

fn lightest_of_class(class: &Part, budget: &Budget) -> Lightest {
    let mut best = class.weighed(class.origin.clone());
    if class.basis.is_empty() {
        best.prove();
    } else if class.is_binary() {
        walsh::search(class, &mut best, budget);
    } else {
        if class.bits() > FEW_BITS {
            decode(class, &mut best, 0, QUICK_WORK / 4 / class.vector_cost(), budget);
        }
        branch_and_bound::search(class, &mut best, &budget.portion(0.6));
    }
    best
}

/// Increasingly fine partitions whose classes are small enough to search. Each lists its largest class first.
fn partitions(part: &Part, budget: &Budget) -> Vec<Vec<Vec<usize>>> {
    let modulus = usize::from(part.origin.modulus().get());
    let prime = (2..modulus).find(|&factor| modulus.is_multiple_of(factor)).unwrap_or(modulus);
    let (mut partitions, mut most_bits) = (Vec::new(), MOST_BITS.min(0.8 * part.bits()));
    let strides = std::iter::successors(Some(prime), |stride| Some(stride * prime));
    let may_try = |&stride: &usize| {
        stride <= part.origin.len() && budget.allows(projection_work(part, part.origin.len()), "bounding")
    };
    for stride in strides.take_while(may_try) {
        let mut classes = part.classes(stride);
        classes.sort_by_key(|places| std::cmp::Reverse(places.len()));
        let Some(largest) = classes.first() else { break };
        let bits = part.projected_onto(largest.clone()).bits();
        // A class with few more places than bits has a minimum near zero, which is useless as a bound.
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
