use rookwise::chips::Chips;
use rookwise::contest::{self, Contest};
use rookwise::{Method, Outcome};

use crate::support::{fewest, generated, order, solved};

fn table(shape: &str, rows: usize, columns: usize, chips: usize, seed: u64) -> Chips {
    contest::generate(&order(shape, rows, columns, seed).with_chips(chips)).unwrap()
}

fn overlap_bound_naive(chips: &Chips) -> u64 {
    let text = chips.to_string();
    let cells: Vec<&str> = text.split_whitespace().skip(2).collect();
    let (start, target) = cells.split_at(cells.len() / 2);
    let leavers = |(start, target): (&&str, &&str)| {
        (0..=start.len()).find(|gone| target.ends_with(&start[..start.len() - gone])).unwrap()
    };
    start.iter().zip(target).map(leavers).sum::<usize>() as u64
}

#[test]
fn tiny_tables_take_as_few_moves_as_bfs() {
    for seed in 0..120 {
        let (columns, chips) = [(2, 4), (2, 5), (2, 6), (2, 8), (3, 6), (3, 7)][seed % 6];
        let puzzle = table("random", 2, columns, chips, seed as u64);
        let expected = fewest(&puzzle, Method::Bfs);
        assert_eq!(fewest(&puzzle, Method::Best), expected, "{puzzle}");
        assert!(
            solved(&puzzle, Method::Classic).solution().map(|classic| classic.lower_bound()) <= expected,
            "{puzzle}"
        );
    }
}

#[test]
fn eight_chips_are_always_proved() {
    for seed in 0..40 {
        assert!(
            fewest(
                &table("random", 2 + 2 * (seed as usize % 2), 4 - 2 * (seed as usize % 2), 8, seed),
                Method::Best
            )
            .is_some()
        );
    }
}

#[test]
fn every_shape_replays_between_the_overlap_bound_and_classic() {
    for seed in 0..24 {
        for shape in Chips::SHAPES.iter().filter(|shape| shape.in_contest) {
            let (rows, columns) = (2 + seed % 5, 2 + seed % 7);
            let puzzle = table(
                shape.name,
                rows,
                columns,
                rows * columns * [1, 2, 5, 30][seed % 4] + seed,
                seed as u64,
            );
            let [best, classic] = [Method::Best, Method::Classic]
                .map(|method| solved(&puzzle, method).solution().unwrap().clone());
            let chain = [
                overlap_bound_naive(&puzzle),
                classic.lower_bound(),
                best.lower_bound(),
                best.count(),
                classic.count(),
            ];
            assert!(chain.is_sorted(), "{chain:?} on {puzzle}");
        }
    }
}

#[test]
fn random_tables_of_the_contests_size_are_proved_shortest() {
    for (rows, columns) in [(300, 300), (100, 100), (30, 30), (10, 10), (2, 300)] {
        for seed in 1..=if rows == 300 { 10 } else { 2 } {
            let puzzle = table("random", rows, columns, 100_000, seed);
            let outcome = solved(&puzzle, Method::Best);
            let best = outcome.solution().unwrap();
            assert!(best.is_optimal(), "{rows}x{columns}, seed {seed}: {}", outcome.summary(&puzzle));
            assert_eq!(best.count(), overlap_bound_naive(&puzzle));
        }
    }
}

#[test]
fn large_tables_come_close_to_the_bound() {
    let cases = [("sorted", 100, 100, 1.10), ("huge-cell", 100, 100, 1.05)];
    for (shape, rows, columns, most) in cases {
        let outcome = solved(&table(shape, rows, columns, 100_000, 1), Method::Best);
        let ratio = outcome.solution().map(|best| best.count() as f64 / best.lower_bound() as f64).unwrap();
        assert!(ratio <= most, "{shape} {rows}x{columns}: {ratio}");
    }
}

#[test]
fn a_handful_of_moves_stays_a_handful() {
    assert_eq!(fewest(&generated::<Chips>("solved", 20, 20, 1), Method::Best), Some(0));
    for seed in 0..60 {
        let side = [2, 3, 10][seed as usize % 3];
        let outcome = solved(&table("nearly-solved", side, side, 3000, seed), Method::Best);
        assert!(outcome.solution().unwrap().count() <= 5, "seed {seed}");
    }
}

#[test]
fn different_chips_are_the_proof() {
    let puzzle: Chips = "0 0\n0 1\n0 0\n1 1".parse().unwrap();
    let outcome = solved(&puzzle, Method::Bfs);
    assert!(
        matches!(&outcome, Outcome::Impossible(counts) if (counts.zeros, counts.ones) == ([3, 2], [1, 2]))
    );
    assert!(
        outcome
            .summary(&puzzle)
            .ends_with("the start has 3 zeros and 1 one and the target has 2 zeros and 2 ones")
    );
}

#[test]
fn a_handful_may_need_a_cell_to_keep_less_than_it_could() {
    let start = "111101101010101001100011010 0111110011100011111\n010001010001001110010110 0101010";
    let target = "111101101010101001100011010 101111100111000111\n001000101000100111001011 10101010";
    let puzzle: Chips = format!("{start}\n{target}").parse().unwrap();
    assert_eq!(
        solved(&puzzle, Method::Best).solution().map(|best| best.count()),
        fewest(&puzzle, Method::Bfs)
    );
}
