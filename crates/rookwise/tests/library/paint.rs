use std::collections::HashMap;

use rookwise::contest::Contest;
use rookwise::paint::Paint;
use rookwise::{Method, Outcome};

use crate::support::{all_grids, fewest, generated, solved, unhurried};

/// The fewest strokes for every canvas that can be reached, by a search that shares nothing with the library.
fn fewest_naive(rows: usize, columns: usize, colors: &str) -> HashMap<Vec<u8>, u64> {
    let mut queue = vec![vec![b'.'; rows * columns]];
    let mut distances = HashMap::from([(queue[0].clone(), 0)]);
    let mut next = 0;
    while let Some(canvas) = queue.get(next).cloned() {
        next += 1;
        for (line, color) in
            (0..rows + columns).flat_map(|line| colors.bytes().map(move |color| (line, color)))
        {
            let is_on = |cell: usize| cell / columns == line || rows + cell % columns == line;
            let after: Vec<u8> =
                (0..canvas.len()).map(|cell| if is_on(cell) { color } else { canvas[cell] }).collect();
            if !distances.contains_key(&after) {
                distances.insert(after.clone(), distances[&canvas] + 1);
                queue.push(after);
            }
        }
    }
    distances
}

/// Holds every picture of a size to the naive search, and counts those that can be painted.
fn paintable(rows: usize, columns: usize, symbols: &str) -> usize {
    let distances = fewest_naive(rows, columns, symbols.trim_end_matches(['.', '?']));
    let pictures = all_grids(rows, columns, symbols).filter(|text| {
        let cells = text.replace('\n', "").into_bytes();
        let shows = |canvas: &[u8]| {
            canvas.iter().zip(&cells).all(|(shown, wanted)| shown == wanted || *wanted == b'?')
        };
        let expected = match text.contains('?') {
            true => distances.iter().filter(|(canvas, _)| shows(canvas)).map(|(_, &distance)| distance).min(),
            false => distances.get(&cells).copied(),
        };
        let picture: Paint = text.parse().unwrap();
        assert_eq!(fewest(&picture, Method::Best), expected, "{text}");
        let classic = rookwise::solve(&picture, Method::Classic, &unhurried()).unwrap();
        assert!(classic.solution().map(|solution| solution.lower_bound()) <= expected, "{text}");
        expected.is_some()
    });
    pictures.count()
}

#[test]
fn every_small_picture_takes_the_fewest_strokes() {
    // The poly-Bernoulli numbers.
    assert_eq!(paintable(3, 4, "AB"), 1066);
    assert_eq!(paintable(4, 4, "AB"), 6902);
    assert!(paintable(3, 3, "ABC") > 0);
}

#[test]
fn so_does_every_small_picture_with_blanks_and_wildcards() {
    assert!(paintable(3, 3, "AB.") > 0 && paintable(3, 3, "AB?") > 0 && paintable(2, 3, "ABC.?") > 0);
}

#[test]
fn best_agrees_with_bfs() {
    for seed in 0..40 {
        for shape in ["random", "two-colours", "blanks", "wildcards"] {
            let picture: Paint = generated(shape, 3, 3, seed);
            assert_eq!(fewest(&picture, Method::Best), fewest(&picture, Method::Bfs), "{picture}");
        }
    }
}

/// Tries to leave each class of identical columns unpainted, by peeling without it.
fn fewest_by_classes(rows: &[Vec<u8>]) -> Option<usize> {
    let column = |index: usize| rows.iter().map(|row| row[index]).collect::<Vec<_>>();
    let width = rows[0].len();
    let counts = (0..width).filter_map(|kept| {
        let held: Vec<usize> = (0..width).filter(|&other| column(other) == column(kept)).collect();
        let (mut standing, mut columns): (Vec<_>, Vec<_>) = (rows.iter().collect(), (0..width).collect());
        for _ in 0..rows.len() + width {
            standing.retain(|row| columns.iter().any(|&index| row[index] != row[kept]));
            columns.retain(|&index| {
                held.contains(&index) || standing.iter().any(|row| row[index] != standing[0][index])
            });
        }
        standing.is_empty().then_some(rows.len() + width - held.len())
    });
    counts.min()
}

#[test]
fn larger_pictures_leave_the_largest_class_that_can_be_left() {
    for seed in 0..600 {
        let shape = ["two-colours", "blocks", "random"][seed % 3];
        let picture: Paint = generated(shape, 1 + seed % 13, 1 + seed % 11, seed as u64);
        let rows: Vec<Vec<u8>> = picture.to_string().lines().skip(1).map(Vec::from).collect();
        let columns: Vec<Vec<u8>> =
            (0..rows[0].len()).map(|index| rows.iter().map(|row| row[index]).collect()).collect();
        let expected = fewest_by_classes(&rows).into_iter().chain(fewest_by_classes(&columns)).min();
        assert_eq!(fewest(&picture, Method::Best), expected.map(|count| count as u64), "{picture}");
    }
}

#[test]
fn every_shape_replays_past_the_narrow_sums() {
    for shape in Paint::SHAPES.iter().filter(|shape| shape.name != "wildcards") {
        let picture: Paint = generated(shape.name, 250, 130, 1);
        let (best, classic) = (fewest(&picture, Method::Best), solved(&picture, Method::Classic));
        assert_eq!(best, classic.solution().map(|solution| solution.lower_bound()), "{}", shape.name);
    }
}

#[test]
fn a_proof_is_small_enough_to_read() {
    for seed in 0..20 {
        let Outcome::Impossible(proof) =
            solved(&generated::<Paint>("impossible", 200, 200, seed), Method::Best)
        else {
            panic!()
        };
        assert!(proof.rows.len() + proof.columns.len() <= 6, "{proof:?}");
    }
}
