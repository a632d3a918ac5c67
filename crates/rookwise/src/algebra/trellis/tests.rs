//! Holds the trellis to trying every value of every unknown.

use std::time::Duration;

use super::*;
use crate::random::Random;

/// A system with at most a few thousand assignments. Costs may be zero, tied or large, and values may be limited.
fn random_system(random: &mut Random) -> System {
    let moduli = [2, 2, 2, 3, 4, 4, 5, 6, 8, 9, 12, 17, 30, 210, 255];
    let modulus = Modulus::new(moduli[random.below(moduli.len())]).unwrap();
    let (states, equations) = (usize::from(modulus.get()), random.between(1, 7));
    let (mut unknowns, mut assignments, mut target) = (Vec::new(), 1, Digits::zeros(modulus, equations));
    while assignments * states <= 5000 || unknowns.is_empty() {
        let values = if random.below(4) == 0 { random.between(1, states) } else { states };
        let style = random.below(5);
        let cost =
            |value: usize| [value, value.min(states - value), value.min(1), 0, value * 97 % 256][style] as u8;
        let terms =
            (0..equations as u32).map(|equation| (equation, (random.below(states) * random.below(2)) as u8));
        let effect: Vec<(u32, u8)> = terms.filter(|term| term.1 != 0).collect();
        let planted = random.below(values) as u8;
        for &(equation, turns) in &effect {
            target.add_at(equation as usize, modulus.multiply(turns, planted));
        }
        unknowns.push(Unknown { effect, costs: (0..values).map(cost).collect() });
        assignments *= values.max(2);
    }
    if random.below(8) == 0 {
        target.add_at(0, 1);
    }
    System { unknowns, target }
}

/// Every solution with its cost, in lexicographic order.
fn solutions_naive(system: &System) -> Vec<(u64, Vec<u8>)> {
    let mut partial = vec![(0, Vec::new(), Digits::zeros(system.modulus(), system.target.len()))];
    for unknown in &system.unknowns {
        let extended = partial.iter().flat_map(|(cost, values, sums)| {
            unknown.costs.iter().enumerate().map(move |(value, &more)| {
                let mut sums = sums.clone();
                for &(equation, turns) in &unknown.effect {
                    sums.add_at(equation as usize, sums.modulus().multiply(turns, value as u8));
                }
                (cost + u64::from(more), [values.as_slice(), &[value as u8]].concat(), sums)
            })
        });
        partial = extended.collect();
    }
    partial.into_iter().filter(|entry| entry.2 == system.target).map(|entry| (entry.0, entry.1)).collect()
}

#[test]
fn rounds_of_every_size_agree_with_trying_all_values() {
    let (mut random, budget) = (Random::new(7), Budget::within(Duration::MAX));
    let mut with_ties = 0;
    for _ in 0..600 {
        let system = random_system(&mut random);
        let (all, given) = (solutions_naive(&system), [(0..system.unknowns.len()).collect()]);
        let least = all.iter().map(|entry| entry.0).min().unwrap_or(u64::MAX);
        let Some(mut trellis) = Trellis::new(system, &given) else {
            assert!(all.is_empty());
            continue;
        };
        for (table, beam) in [(1, 1), (4, 2), (20, 1), (300, 3), (1, 9999), (7, 9999), (1 << 14, 9999)] {
            let found = trellis.search_with(Round { table, beam }, u64::MAX, &budget).unwrap();
            let cost = found.values.map(|values| all.iter().find(|entry| entry.1 == values).unwrap().0);
            assert!(found.bound <= least);
            assert!(beam < 9999 || (cost.unwrap_or(u64::MAX), found.bound) == (least, least));
            let below = trellis.search_with(Round { table, beam }, least, &budget).unwrap();
            assert!(below.values.is_none() && below.bound <= least);
        }
        let cheapest: Vec<Vec<u8>> =
            all.into_iter().filter(|entry| entry.0 == least).map(|entry| entry.1).collect();
        if !cheapest.is_empty() {
            let paths = trellis.paths(least, &budget).unwrap();
            assert_eq!(paths.count(), Some(cheapest.len() as u64));
            assert!(paths.iter().take(50).eq(cheapest.iter().take(50).cloned()));
            with_ties += usize::from(cheapest.len() > 1);
        }
    }
    assert!(with_ties > 100);
}

/// Tables this large are filled in chunks on several threads, and a forward pass without tables is their twin.
#[test]
fn large_tables_agree_with_a_search_without_them() {
    let (mut random, budget) = (Random::new(8), Budget::within(Duration::MAX));
    for (states, equations) in [(2, 18), (3, 11), (12, 5)] {
        let modulus = Modulus::new(states).unwrap();
        let mut noise = || (0..equations).map(|_| random.below(states.into()) as u8).collect::<Vec<u8>>();
        let unknowns = (0..2 * equations + 2).map(|_| Unknown {
            effect: (0..).zip(noise()).filter(|term| term.1 != 0).collect(),
            costs: (0..states).collect(),
        });
        let system = System { unknowns: unknowns.collect(), target: Digits::of(modulus, noise()) };
        let trellis = Trellis::new(system, &[(0..2 * equations + 2).collect()]).unwrap();
        let by_tables = trellis.search_with(Round { table: 1 << 20, beam: 1 }, u64::MAX, &budget).unwrap();
        let cost: u64 = by_tables.values.unwrap().into_iter().map(u64::from).sum();
        let by_states = trellis.search_with(Round { table: 1, beam: 1 << 20 }, cost + 1, &budget).unwrap();
        assert_eq!((by_tables.bound, by_states.bound), (cost, cost));
    }
}
