use std::time::Duration;

use rookwise::Budget;

use super::shrink;

const SEEDS: u64 = 12;

struct Dice(u64);

impl Dice {
    fn roll(&mut self, least: i64, most: i64) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        least + (self.0 >> 33) as i64 % (most - least + 1)
    }

    fn list(&mut self, length: i64, least: i64, most: i64) -> String {
        (0..length).map(|_| self.roll(least, most).to_string()).collect::<Vec<_>>().join(" ")
    }

    fn letters(&mut self, length: i64, letters: &str) -> String {
        (0..length)
            .map(|_| char::from(letters.as_bytes()[self.roll(1, letters.len() as i64) as usize - 1]))
            .collect()
    }

    /// The edges of a tree on the vertices from 1, with no order in their numbers.
    fn tree(&mut self, vertices: i64) -> String {
        let mut names: Vec<i64> = (1..=vertices).collect();
        (1..names.len()).for_each(|last| names.swap(last, self.roll(0, last as i64) as usize));
        (1..vertices)
            .map(|vertex| {
                format!("{} {}\n", names[vertex as usize], names[self.roll(0, vertex - 1) as usize])
            })
            .collect()
    }
}

fn rows(text: &str) -> Option<Vec<Vec<i64>>> {
    text.lines().map(|line| line.split_whitespace().map(|word| word.parse().ok()).collect()).collect()
}

/// Shrinks the inputs of several seeds. `fails` gives `None` for an invalid input. Every result must satisfy `is_small`,
/// and take at most `most_runs` runs.
fn assert_shrinks(
    most_runs: usize,
    make: impl Fn(&mut Dice) -> String,
    fails: impl Fn(&str) -> Option<bool>,
    is_small: impl Fn(&str) -> bool,
) {
    let inputs = (0..).map(|seed| make(&mut Dice(seed))).filter(|input| fails(input).unwrap());
    for input in inputs.take(SEEDS as usize) {
        let (mut best, mut runs) = (input.clone(), 0);
        assert!(shrink(&input, true, &Budget::within(Duration::MAX), |text| {
            runs += 1;
            let is_failing = fails(text) == Some(true);
            if is_failing {
                best = text.into();
            }
            is_failing
        }));
        assert!(is_small(&best) && runs <= most_runs, "{runs} runs left\n{best}of\n{input:.400}");
    }
}

fn array(rows: &[Vec<i64>]) -> Option<&[i64]> {
    let [count, values] = rows else { return None };
    (*count == [values.len() as i64] && !values.is_empty()).then_some(values)
}

#[test]
fn an_array_shrinks_with_its_count() {
    let fails = |text: &str| {
        let rows = rows(text)?;
        Some(
            array(&rows)?.windows(3).any(|three| three[0] > three[1] && three[1] > three[2] && three[2] >= 0),
        )
    };
    assert_shrinks(
        500,
        |dice| format!("2000\n{}\n", dice.list(2000, 0, 1_000_000_000)),
        fails,
        |text| text == "3\n2 1 0\n",
    );
}

#[test]
fn a_number_shrinks_to_the_edge_of_an_overflow() {
    let fails = |text: &str| Some(i32::try_from(array(&rows(text)?)?.iter().sum::<i64>()).is_err());
    let sum = |text: &str| rows(text).unwrap()[1].iter().sum::<i64>();
    assert_shrinks(
        1000,
        |dice| format!("50\n{}\n", dice.list(50, 1, 1_000_000_000)),
        fails,
        |text| sum(text) == 1 << 31 && rows(text).unwrap()[0][0] <= 5,
    );
}

#[test]
fn a_permutation_stays_one() {
    let make = |dice: &mut Dice| {
        let mut values: Vec<String> = (1..=40).map(|value| value.to_string()).collect();
        (1..40).for_each(|last| values.swap(last, dice.roll(0, last as i64) as usize));
        format!("40\n{}\n", values.join(" "))
    };
    let fails = |text: &str| {
        let rows = rows(text)?;
        let values =
            array(&rows).filter(|values| (1..=values.len() as i64).all(|value| values.contains(&value)))?;
        Some(values.windows(3).any(|three| three[1] > three[0] && three[0] > three[2]))
    };
    assert_shrinks(300, make, fails, |text| text == "3\n2 3 1\n");
}

#[test]
fn strings_shrink_with_or_without_a_length() {
    let has_palindrome =
        |word: &str| word.as_bytes().windows(3).any(|three| three[0] == three[2] && three[0] != three[1]);
    let bare = |text: &str| (text.lines().count() == 1).then(|| has_palindrome(text.trim()));
    assert_shrinks(
        300,
        |dice| dice.letters(500, "abcxyz") + "\n",
        bare,
        |text| text.len() == 4 && text.contains('a'),
    );
    let counted = |text: &str| {
        let [length, word] = text.lines().collect::<Vec<_>>()[..] else { return None };
        (length.parse() == Ok(word.len()) && word.bytes().all(|digit| b"01".contains(&digit)))
            .then(|| has_palindrome(word))
    };
    assert_shrinks(
        300,
        |dice| format!("15\n{}\n", dice.letters(15, "01")),
        counted,
        |text| text.starts_with("3\n"),
    );
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let make = |dice: &mut Dice| {
        format!("9 9\n{}", (0..9).map(|_| dice.letters(9, "..#") + "\n").collect::<String>())
    };
    let fails = |text: &str| {
        let (size, grid) = text.split_once('\n')?;
        let grid: Vec<&[u8]> = grid.lines().map(str::as_bytes).collect();
        let is_valid = grid.iter().all(|row| size == format!("{} {}", grid.len(), row.len()));
        let has_diagonal = |pair: &[&[u8]]| {
            (1..pair[0].len()).any(|column| pair[0][column - 1] == b'#' && pair[1][column] == b'#')
        };
        is_valid.then(|| grid.windows(2).any(has_diagonal))
    };
    assert_shrinks(300, make, fails, |text| text.starts_with("2 2\n"));
}

#[test]
fn a_graph_loses_edges_and_vertices() {
    let make = |dice: &mut Dice| {
        let edge = |_| {
            let from = dice.roll(1, 12);
            format!("{from} {} {}\n", (from + dice.roll(0, 10)) % 12 + 1, dice.roll(1, 1000))
        };
        format!("12 40\n{}", (0..40).map(edge).collect::<String>())
    };
    // One pass over the edges is too few.
    let fails = |text: &str| {
        let rows = rows(text)?;
        let (&[vertices, count], edges) = (&rows[0][..], &rows[1..]) else { return None };
        let is_edge = |edge: &Vec<i64>| {
            edge.len() == 3
                && edge[0] != edge[1]
                && edge[2] > 0
                && edge[..2].iter().all(|end| (1..=vertices).contains(end))
        };
        let distances = |passes| {
            let mut far = [i64::MAX / 2; 13];
            far[1] = 0;
            for edge in (0..passes).flat_map(|_| edges) {
                far[edge[1] as usize] = far[edge[1] as usize].min(far[edge[0] as usize] + edge[2]);
            }
            far
        };
        (count == edges.len() as i64 && edges.iter().all(is_edge)).then(|| distances(1) != distances(12))
    };
    let is_small = |text: &str| {
        text.lines().count() <= 4 && rows(text).unwrap().concat().iter().all(|&number| number <= 4)
    };
    assert_shrinks(700, make, fails, is_small);
}

/// The degrees of a tree, if the edges are one.
fn degrees(vertices: i64, edges: &[Vec<i64>]) -> Option<Vec<usize>> {
    let mut colours: Vec<i64> = (0..=vertices).collect();
    for edge in edges {
        let &[one, other] = &edge[..] else { return None };
        let colour = |end: i64| (1..=vertices).contains(&end).then(|| colours[end as usize]);
        let (one, other) = colour(one).zip(colour(other)).filter(|(one, other)| one != other)?;
        colours.iter_mut().filter(|colour| **colour == one).for_each(|colour| *colour = other);
    }
    let degree = |vertex| edges.iter().filter(|edge| edge.contains(&vertex)).count();
    (edges.len() as i64 == vertices - 1).then(|| (1..=vertices).map(degree).collect())
}

#[test]
fn a_tree_stays_a_tree_and_keeps_the_values_of_its_vertices() {
    let fails = |text: &str| {
        let rows = rows(text)?;
        let values = array(rows.get(..2)?)?;
        let degrees = degrees(values.len() as i64, &rows[2..])?;
        Some(degrees.iter().zip(values).any(|(&degree, &value)| degree >= 3 && value < 0))
    };
    let make = |dice: &mut Dice| format!("60\n{}\n{}", dice.list(60, -99, 99), dice.tree(60));
    assert_shrinks(900, make, fails, |text| text.starts_with("4\n") && text.matches("-1").count() == 1);
}

#[test]
fn a_tree_of_parents_loses_inner_vertices() {
    let make = |dice: &mut Dice| {
        format!("50\n{}\n", (1..50).map(|last| dice.roll(1, last).to_string()).collect::<Vec<_>>().join(" "))
    };
    let fails = |text: &str| {
        let [count, parents] = &rows(text)?[..] else { return None };
        let is_valid = *count == [parents.len() as i64 + 1]
            && (1..).zip(parents).all(|(last, parent)| (1..=last).contains(parent));
        is_valid.then(|| {
            (2..count[0]).any(|vertex| parents.iter().filter(|&&parent| parent == vertex).count() >= 2)
        })
    };
    assert_shrinks(400, make, fails, |text| text == "4\n1 2 2\n");
}

#[test]
fn several_cases_shrink_to_those_that_matter() {
    let make = |dice: &mut Dice| {
        let case = |_| {
            let vertices = dice.roll(2, 15);
            format!("{vertices}\n{}", dice.tree(vertices))
        };
        format!("10\n{}", (0..10).map(case).collect::<String>())
    };
    // A program that keeps its arrays from one case to the next fails where a case is smaller than the one before.
    let fails = |text: &str| {
        let rows = rows(text)?;
        let (mut sizes, mut rest) = (Vec::new(), &rows[1..]);
        while let [header, after @ ..] = rest {
            let &[vertices @ 2..=15] = &header[..] else { return None };
            degrees(vertices, after.get(..vertices as usize - 1)?)?;
            sizes.push(vertices);
            rest = &after[vertices as usize - 1..];
        }
        (rows[0] == [sizes.len() as i64]).then(|| sizes.windows(2).any(|pair| pair[0] > pair[1]))
    };
    assert_shrinks(900, make, fails, |text| text.starts_with("2\n3\n") && text.lines().count() == 6);
}

#[test]
fn without_a_validator_counts_stay_true() {
    let mut best = String::new();
    shrink(
        "7 5\r\n9 -4 7 -2 8 -6 5\r\n1 2\r\n2 5\r\n3 4\r\n6 7\r\n5 6\r\n",
        false,
        &Budget::within(Duration::MAX),
        |text| {
            let is_failing = text.matches('-').count() == 3 && text.lines().count() > 3;
            if is_failing {
                best = text.into();
            }
            is_failing
        },
    );
    let rows = rows(&best).unwrap();
    assert!(
        best.ends_with("\r\n") && rows[0][1] == rows.len() as i64 - 2 && rows[0][0] == rows[1].len() as i64,
        "{best}"
    );
}

#[test]
fn no_text_makes_it_panic_or_run_for_ever() {
    for seed in 0..300 {
        let mut dice = Dice(seed);
        let words = [
            "0",
            "1",
            "2",
            "3",
            "4",
            "\n",
            "\n",
            "\n",
            "ab",
            "é",
            "-9223372036854775808",
            "9223372036854775807",
        ];
        let input: String =
            (0..dice.roll(0, 14)).map(|_| format!("{} ", words[dice.roll(0, 11) as usize])).collect();
        assert!(shrink(&input, seed % 2 == 0, &Budget::within(Duration::MAX), |_| dice.roll(0, 9) == 0));
    }
}
