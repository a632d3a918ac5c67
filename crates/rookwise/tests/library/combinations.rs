//! Every form works with every other, and no slip in one field gives another grid.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rookwise::Size;
use rookwise::spec::{AnyPuzzle, Name};

use crate::writers::*;

const CLEAN: Form = Form { layout: Layout::Lines, separator: " ", quote: "", title: "", size_line: "R C\n" };

fn forms() -> impl Strategy<Value = Form> {
    (select(LAYOUTS), select(SEPARATORS), select(QUOTES), select(TITLES), select(SIZE_LINES)).prop_map(
        |(layout, separator, quote, title, size_line)| Form { layout, separator, quote, title, size_line },
    )
}

/// Grids of 3 rows and 3 to 5 columns with two states at least. Rows of one colour are the easiest to misread.
fn grids() -> impl Strategy<Value = (Vocabulary, Grid)> {
    (select(VOCABULARIES), 3..6_usize, any::<[(bool, [Index; 5]); 3]>()).prop_map(
        |(vocabulary, width, rows)| {
            let row = |(is_uniform, choices): &(bool, [Index; 5])| {
                (0..width)
                    .map(|column| *choices[if *is_uniform { 0 } else { column }].get(vocabulary.cells))
                    .collect()
            };
            let mut grid: Grid = rows.iter().map(row).collect();
            grid[1][..2].copy_from_slice(&vocabulary.cells[..2]);
            if vocabulary.name == Name::Chips {
                grid.extend(grid.clone().into_iter().rev());
            }
            (vocabulary, grid)
        },
    )
}

fn read(vocabulary: &Vocabulary, text: &str, is_pack: bool) -> Result<Vec<AnyPuzzle>, rookwise::Error> {
    match is_pack {
        true => Ok(vocabulary.family().read_pack(text.as_bytes())?.0),
        false => Ok(vec![vocabulary.family().read(text.as_bytes())?.0]),
    }
}

pub fn size_of(puzzle: &AnyPuzzle) -> Size {
    match puzzle {
        AnyPuzzle::Toggle(board) => board.size(),
        AnyPuzzle::Paint(picture) => picture.size(),
        AnyPuzzle::Chips(tables) => Size::new(2 * tables.size().rows, tables.size().columns),
        other => panic!("add {} to this test", other.describe()),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn every_form_gives_the_clean_puzzle(
        (vocabulary, grid) in grids(),
        form in forms(),
        copies in select(&[0, 0, 1, 4][..]),
        ending in select(&["\n", "\r\n"][..]),
    ) {
        // Among packed small letters, a word of the title could be a row with a label.
        let is_ambiguous = vocabulary.cells[0] == "a" && form.separator.is_empty();
        let form = if is_ambiguous { Form { title: "", ..form } } else { form };
        // Without size lines, two lists could be two puzzles, or a start and a target.
        let form = if vocabulary.tables() > 1 && copies > 1 { Form { size_line: "R C\n", ..form } } else { form };
        let clean = read(&vocabulary, &CLEAN.write(&grid, &vocabulary), false).unwrap();
        let text = vec![form.write(&grid, &vocabulary); copies.max(1)].join("\n").replace('\n', ending);
        let found = read(&vocabulary, &text, copies > 0).map_err(|error| error.to_string());
        prop_assert!(found == Ok(vec![clean[0].clone(); copies.max(1)]), "{text}\n{:?}", found.map(|all| all.len()));
    }

    #[test]
    fn a_slip_in_one_field_never_gives_a_smaller_or_shifted_grid(
        (vocabulary, grid) in grids(),
        form in forms(),
        (row, column) in any::<(Index, Index)>(),
        slip in select(&[None, None, Some(""), Some(" "), Some("null"), Some("wall"), Some("7"), Some("x"), Some("#N/A")][..]),
        is_pack in any::<bool>(),
    ) {
        let (mut damaged, row, column) = (grid.clone(), row.index(grid.len()), column.index(grid[0].len()));
        match slip {
            // A word among packed cells, as in `wall11`, cannot be told from the name of a level.
            Some("wall" | "#N/A") if form.separator.is_empty() => return Ok(()),
            Some(field) => damaged[row][column] = field,
            None => drop(damaged[row].remove(column)),
        }
        let mut text = form.write(&damaged, &vocabulary);
        if is_pack {
            text = format!("{0}\n{text}\n{0}", form.write(&grid, &vocabulary));
        }
        match read(&vocabulary, &text, is_pack) {
            Ok(puzzles) => {
                // The only slip that may pass is another cell in the same place.
                let meant = read(&vocabulary, &CLEAN.write(&damaged, &vocabulary), false).unwrap_or_default();
                let sizes: Vec<Size> = puzzles.iter().map(size_of).collect();
                prop_assert!(sizes == vec![Size::new(grid.len(), grid[0].len()); if is_pack { 3 } else { 1 }], "{text}\n{sizes:?}");
                prop_assert!(meant.first() == puzzles.get(usize::from(is_pack)), "{text}");
            }
            Err(error) => prop_assert!(error.place().is_some(), "{text}: {error}"),
        }
    }
}
