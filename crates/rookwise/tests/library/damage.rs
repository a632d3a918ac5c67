//! However one row of a valid file is damaged, the result is the grid at its full size or a refusal.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use rookwise::Size;
use rookwise::spec::{Family, Name};
use rookwise::toggle::Setup;

use crate::combinations::size_of;

/// A puzzle's name, its symbols, the spellings of its cells, and whether they can stand side by side.
type Alphabet = (Name, Option<&'static str>, &'static [&'static str], bool);

const ALPHABETS: &[Alphabet] = &[
    (Name::LightsOut, None, &["0", "1"], true),
    (Name::LightsOut, None, &["0.0", "1.0"], false),
    (Name::LightsOut, None, &["on", "off"], false),
    (Name::LightsOut, None, &["TRUE", "FALSE"], false),
    (Name::Fridge, None, &["+", "-"], true),
    (Name::LightsOut, Some(".x"), &[".", "x"], true),
    (Name::LightsOut, Some("XO"), &["X", "O"], true),
    (Name::LightsOut, Some("⬛🟨"), &["⬛", "🟨"], true),
    (Name::Paint, None, &["A", "B", "C"], true),
    (Name::Paint, None, &["a", "b", "?"], true),
    (Name::Paint, None, &["red", "green"], false),
    (Name::Paint, None, &["10", "20"], false),
    (Name::Chips, None, &["0", "10", "011"], false),
];
const STRAYS: &[&str] = &["null", "None", "<NA>", "#N/A", "#REF!", "n/a", "wall", "of", "FLASE", "tbd"];
const TYPOS: &[&str] =
    &["", "O", "l", "x", "7", "#", "!", "…", ".", "-", " ", ",", "é", "*", ":", "(", "[", "'"];
const LABELS: &[&str] = &["Row 1: ", "first ", "Picture: ", "1) ", "> ", "top,", "r1="];
const COMMENTS: &[&str] =
    &[" # last", " // the last row", " (from memory)", " <- here", "#x", " ok?", ",note"];

#[derive(Clone, Debug)]
enum Damage {
    /// A stray word in place of the cells in a mask.
    Strays(&'static str, u8),
    /// Zero or one characters are replaced.
    Typo(Index, usize, &'static str),
    Label(&'static str),
    Comment(&'static str),
    OtherCase,
}

fn damages() -> impl Strategy<Value = Damage> {
    prop_oneof![
        3 => (select(STRAYS), any::<u8>()).prop_map(|(stray, mask)| Damage::Strays(stray, mask)),
        4 => (any::<Index>(), 0..2_usize, select(TYPOS)).prop_map(|(place, length, typo)| Damage::Typo(place, length, typo)),
        1 => select(LABELS).prop_map(Damage::Label),
        1 => select(COMMENTS).prop_map(Damage::Comment),
        1 => Just(Damage::OtherCase),
    ]
}

fn damaged(row: &[&str], separator: &str, damage: &Damage) -> String {
    let line = row.join(separator);
    match *damage {
        // A word among packed cells, as in `wall11`, cannot be told from the name of a level.
        Damage::Strays(..) if separator.is_empty() => line,
        Damage::Strays(stray, mask) => {
            let cell = |(column, &cell)| if mask >> column & 1 == 1 { stray } else { cell };
            row.iter().enumerate().map(cell).collect::<Vec<_>>().join(separator)
        }
        Damage::Typo(place, length, typo) => {
            let mut characters: Vec<char> = line.chars().collect();
            let place = place.index(characters.len() + 1 - length);
            characters.splice(place..place + length, typo.chars());
            characters.into_iter().collect()
        }
        Damage::Label(label) => format!("{label}{line}"),
        Damage::Comment(comment) => line + comment,
        Damage::OtherCase if line.contains(char::is_uppercase) => line.to_lowercase(),
        Damage::OtherCase => line.to_uppercase(),
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 20_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_row_is_never_dropped(
        (name, symbols, cells, can_be_packed) in select(ALPHABETS),
        separator in select(&["", "", " ", ",", ";", "\t", ", ", " | "][..]),
        (width, choices) in (3..7_usize, any::<[Index; 24]>()),
        (row, damage) in (select(&[0, 0, 1, 3, 3][..]), damages()),
        (title, is_pack) in (select(&["", "Level 12: the old cellar, deep down\n"][..]), any::<bool>()),
    ) {
        let separator = if separator.is_empty() && !can_be_packed { " " } else { separator };
        // Capitals between bars are the rows of a picture on one line.
        prop_assume!(name != Name::Paint || separator != " | " || !matches!(damage, Damage::Strays("FLASE", _)));
        let grid: Vec<Vec<&str>> = choices.chunks(6).map(|row| row[..width].iter().map(|choice| *choice.get(cells)).collect()).collect();
        let clean: Vec<String> = grid.iter().map(|row| row.join(separator)).collect();
        let mut lines = clean.clone();
        lines[row] = damaged(&grid[row], separator, &damage);
        let mut text = format!("{title}{}\n", lines.join("\n"));
        let family = Family::new(name, &Setup::default().with_symbols(symbols)).unwrap();
        let read = if is_pack {
            text = format!("{0}\n\n{text}\n{0}\n", clean.join("\n"));
            family.read_pack(text.as_bytes()).map(|(puzzles, _)| puzzles)
        } else {
            family.read(text.as_bytes()).map(|(puzzle, _)| vec![puzzle])
        };
        match read {
            Ok(puzzles) => {
                let sizes: Vec<Size> = puzzles.iter().map(size_of).collect();
                prop_assert_eq!(sizes, vec![Size::new(4, width); if is_pack { 3 } else { 1 }], "{:?}", text);
            }
            Err(error) => prop_assert!(error.place().is_some(), "{text:?}: {error}"),
        }
    }
}
