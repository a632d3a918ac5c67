//! Checks every search against brute force over all members.

use super::quarters::ListLimits;
use super::*;
use crate::algebra::{FORBIDDEN, Modulus, PENALTY};
use crate::random::Random;

fn lightest_naive(member: &Digits, generators: &[Digits], costs: &Costs) -> u64 {
    let Some((first, rest)) = generators.split_first() else { return costs.weight(member) };
    let mut member = member.clone();
    let mut next = || {
        member.add(first);
        lightest_naive(&member, rest, costs)
    };
    (0..first.modulus().get()).map(|_| next()).min().unwrap()
}

fn plain(modulus: Modulus) -> Costs {
    Costs::new(vec![(0..modulus.get()).collect()])
}

/// The costs of buttons of which some go both ways, and a few have a limit.
fn mixed_costs(modulus: Modulus, length: usize, random: &mut Random) -> Costs {
    let table = |_| {
        let (is_two_way, limit) = (random.below(2) == 0, random.below(8 * usize::from(modulus.get())) as u8);
        let times =
            (0..modulus.get()).map(|value| if is_two_way { value.min(modulus.negate(value)) } else { value });
        times.map(|times| if times > limit { FORBIDDEN } else { times }).collect()
    };
    Costs::new((0..length).map(table).collect())
}

#[test]
fn every_search_agrees_with_trying_all_members() {
    let (mut random, budget) = (Random::new(2), endless());
    let small = [(2, 7, 30), (3, 5, 12), (4, 4, 20), (6, 4, 9), (8, 3, 9), (9, 3, 40), (12, 3, 7)];
    let vectorized = [(2, 17, 300), (2, 17, 40_000)];
    for (modulus, dimensions, length) in small.into_iter().cycle().take(600).chain(vectorized) {
        let modulus = Modulus::new(modulus).unwrap();
        let (sparsity, period) = (random.between(1, 3), length.min(3000));
        let mut noise = || {
            let factor = random.between(1, usize::from(modulus.get()) - 1) as u8;
            let values = (0..period).map(|_| {
                if random.below(sparsity) > 0 { 0 } else { random.below(modulus.get().into()) as u8 }
            });
            Digits::of(modulus, values.collect::<Vec<u8>>().into_iter().cycle().take(length)).scaled(factor)
        };
        let (member, generators) = (noise(), (0..dimensions).map(|_| noise()).collect::<Vec<_>>());
        let costs = if length < 100 && random.below(2) == 0 {
            mixed_costs(modulus, length, &mut random)
        } else {
            plain(modulus)
        };
        let fewest = lightest_naive(&member, &generators, &costs).min(PENALTY);
        let coset = Coset { member, generators, orders: vec![modulus.get(); dimensions] };
        let mut parts = Parts::new(coset, true, &costs, Some(Board { width: 7, wraps: false }), &budget);
        for index in 0..parts.count() {
            parts.search(index, 0, |part, best, _| {
                let (mut branched, mut bounded) = (best.clone(), best.clone());
                if part.is_binary() {
                    walsh::search(part, best, &budget);
                } else {
                    branch_and_bound::search(part, best, &budget);
                }
                if length < 1000 {
                    branch_and_bound::search(part, &mut branched, &budget);
                    information_sets::brouwer_zimmermann(
                        part,
                        &mut bounded,
                        2000,
                        &Budget::within(std::time::Duration::MAX),
                    );
                    information_sets::decode(part, &mut bounded, 0, 200, &budget);
                    relaxed::search(part, &mut bounded, &budget);
                    assert_eq!(
                        (branched.weight, bounded.weight),
                        (best.weight, part.costs.weight(&bounded.member))
                    );
                    assert!(bounded.bound <= best.weight && best.weight.min(PENALTY) <= bounded.weight);
                }
            });
        }
        let found = [parts.weight(), parts.bound(), costs.weight(&parts.into_member())];
        assert_eq!(found.map(|weight| weight.min(PENALTY)), [fewest; 3]);
    }
}

fn endless() -> Budget {
    Budget::within(std::time::Duration::MAX)
}

fn whole_part(origin: Digits, generators: Vec<Digits>, board: Board) -> Part {
    Part {
        places: None,
        board: Some(board),
        costs: plain(origin.modulus()),
        origin,
        basis: reduced_echelon(generators, || true).0,
    }
}

/// The presses that clear an all-lit Lights Out board, and its quiet patterns.
fn all_lit(rows: usize, board: Board) -> Part {
    let (two, cells) = (Modulus::new(2).unwrap(), rows * board.width);
    let effect_and_button = |button: usize| {
        let mut both = Digits::zeros(two, 2 * cells);
        both.add_at(cells + button, 1);
        for [down, right] in [[0, 0], [0, 1], [0, -1], [1, 0], [-1, 0]] {
            let moved = |line: usize, step: isize, count: usize| {
                let line = line as isize + step;
                (board.wraps || (0..count as isize).contains(&line))
                    .then(|| line.rem_euclid(count as isize) as usize)
            };
            let light =
                moved(button / board.width, down, rows).zip(moved(button % board.width, right, board.width));
            if let Some((row, column)) = light {
                both.add_at(row * board.width + column, 1);
            }
        }
        both
    };
    let (basis, _) = reduced_echelon((0..cells).map(effect_and_button), || true);
    let mut lit = Digits::of(two, (0..2 * cells).map(|place| u8::from(place < cells)));
    for pivot in &basis {
        pivot.reduce(&mut lit);
    }
    let quiet =
        basis.iter().filter(|pivot| pivot.column >= cells).map(|pivot| pivot.row.slice(cells..2 * cells));
    whole_part(lit.slice(cells..2 * cells), quiet.collect(), board)
}

/// A coset with twelve generators, whose projection onto each quarter of a small board has low rank. Ties are
/// common.
fn random_quarters(random: &mut Random) -> Part {
    let (two, width) = (Modulus::new(2).unwrap(), 2 * random.between(3, 8));
    let seen: [Vec<u64>; 4] =
        std::array::from_fn(|_| (0..random.between(5, 8)).map(|_| random.below(1 << 12) as u64).collect());
    let masks: Vec<u64> = (0..width * width)
        .map(|cell| {
            let seen = &seen[cell / width % 2 * 2 + cell % 2];
            seen.iter().fold(0, |mask, row| mask ^ (row * random.below(2) as u64))
        })
        .collect();
    let generators = (0..12).map(|row| Digits::of(two, masks.iter().map(|mask| (mask >> row & 1) as u8)));
    let origin = Digits::of(two, masks.iter().map(|_| random.below(2) as u8));
    whole_part(origin, generators.collect(), Board { width, wraps: false })
}

/// Real boards, all lit and scrambled by few presses and by many, and then random cosets.
fn parts_with_quarters() -> Vec<Part> {
    let mut random = Random::new(5);
    let boards =
        [(9, 9, false), (9, 19, false), (19, 19, false), (23, 23, false), (10, 10, true), (12, 12, true)];
    let mut parts = Vec::new();
    for (rows, width, wraps) in boards {
        let lit = all_lit(rows, Board { width, wraps });
        for one_in in [2, 2, 2, 2, 3, 4, 20] {
            let presses = (0..rows * width).map(|_| u8::from(random.below(one_in) == 0));
            parts.push(Part {
                origin: Digits::of(lit.origin.modulus(), presses),
                ..all_lit(rows, Board { width, wraps })
            });
        }
        parts.push(lit);
    }
    parts.extend((0..150).map(|_| random_quarters(&mut random)));
    parts
}

/// The weight of every member of a binary part, by its choice of rows.
fn all_weights(part: &Part) -> Vec<u64> {
    (0..1 << part.basis.len()).map(|choice| part.member(choice).weight()).collect()
}

fn assert_sound(part: &Part, best: &Lightest, fewest: u64) {
    let (mut member, mut origin) = (best.member.clone(), part.origin.clone());
    for pivot in &part.basis {
        pivot.reduce(&mut member);
        pivot.reduce(&mut origin);
    }
    assert!(member == origin && best.member.weight() == best.weight, "not a member of that weight");
    assert!(best.bound <= fewest, "a bound of {} is above the fewest, {fewest}", best.bound);
}

#[test]
fn quarters_are_sound_with_any_lists_and_prove_with_whole_ones() {
    let (mut searched, mut proved_with_short_lists) = (0, 0);
    for part in parts_with_quarters() {
        let Some(quarters) = Quarters::new(&part) else { continue };
        let fewest = all_weights(&part).into_iter().min().unwrap();
        let search = |deviations, most_entries| {
            let mut best = part.weighed(part.origin.clone());
            quarters.search(ListLimits { deviations, most_entries }, &mut best, &endless());
            assert_sound(&part, &best, fewest);
            usize::from(best.bound == best.weight)
        };
        assert_eq!(search(-100.0, 1 << 20), 1);
        for (deviations, most_entries) in [(0.0, 1), (0.0, 5), (0.0, 30), (1.0, 999), (1.6, 999), (2.5, 999)]
        {
            proved_with_short_lists += search(deviations, most_entries);
        }
        searched += 1;
    }
    assert!(searched > 150 && proved_with_short_lists > 2 * searched, "{searched} {proved_with_short_lists}");
}

#[test]
fn a_listing_holds_every_member_below_its_cutoff() {
    for part in parts_with_quarters().iter().step_by(5) {
        let (terms, weights) = (walsh::Terms::new(part, &endless()).unwrap(), all_weights(part));
        for most in [3, 100, 1 << 20] {
            let listing = terms.list(terms.below_mean(1.0), most, &endless());
            let mut expected: Vec<_> = weights.iter().map(|&weight| weight as i64).zip(0..).collect();
            expected.retain(|&(weight, _)| weight < listing.cutoff);
            expected.sort_unstable();
            assert!(listing.is_complete && expected.len() <= most);
            assert!(listing.entries.iter().map(|entry| (entry.weight, entry.choice)).eq(expected));
        }
    }
}

#[test]
fn classes_that_are_solved_apart_give_a_true_bound() {
    let (mut bounds, mut all_fewest) = (0, 0);
    for part in parts_with_quarters().iter().step_by(2) {
        let (mut best, fewest) =
            (part.weighed(part.origin.clone()), all_weights(part).into_iter().min().unwrap());
        relaxed::search(part, &mut best, &endless());
        assert_sound(part, &best, fewest);
        (bounds, all_fewest) = (bounds + best.bound, all_fewest + fewest);
    }
    assert!(bounds > all_fewest * 2 / 3, "{bounds} {all_fewest}");
}

#[test]
fn a_search_that_is_cut_short_at_any_moment_is_sound() {
    let part = all_lit(19, Board { width: 19, wraps: false });
    let (quarters, fewest) = (Quarters::new(&part).unwrap(), all_weights(&part).into_iter().min().unwrap());
    for readings in 1..150 {
        let mut best = part.weighed(part.origin.clone());
        quarters.search(quarters.usual_limits(), &mut best, &Budget::of_readings(readings));
        assert_sound(&part, &best, fewest);
    }
}
