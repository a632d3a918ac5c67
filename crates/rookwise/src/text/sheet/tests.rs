//! Each stage on its own, with cells of one digit.

use super::labels::counts_up;
use super::unwrap::{Neighbours, Title, code_before_list, is_table_rule, title};
use super::*;
use crate::text::row::Parting::{self, *};

struct Bits;

impl Cells for Bits {
    const MOST_CELLS: usize = 100;

    fn is_cell(&self, word: &str) -> bool {
        matches!(word, "0" | "1")
    }

    fn has_digits(&self) -> bool {
        true
    }

    fn take(&mut self, row: &Row) -> Result<()> {
        if self.is_row(row) { Ok(()) } else { Err(row.start().error("no row")) }
    }
}

#[test]
fn a_title_is_far_from_any_row() {
    let above_row = |line| title(line, &Neighbours { width: None, next: Some(("011", false)) }, false, &Bits);
    for line in ["Level 12: the cellar", "# hard", "#1", "room_a", "Case 1:", "[Level 1]", "Hello, big world"]
    {
        assert_eq!(above_row(line), Some(Title::Plain), "{line}");
    }
    assert_eq!(above_row("end"), Some(Title::AsWideAsRow));
    for line in [
        "011",
        "O1O",
        "01x1",
        "01 1",
        "XXX",
        "XOX",
        "first row: 011",
        "n/a,1,1",
        "#N/A;0",
        "A B C",
        r#"{"start": ["#,
    ] {
        assert_eq!(above_row(line), None, "{line}");
    }
}

#[test]
fn code_and_rules_are_told_from_rows() {
    let lines = ["a = [", "np.array([[1]])", "int a[2][2] = {{", "m <- [", "grid =", "[[0]]", "011", "k = 3"];
    let expected = [Some(4), Some(9), Some(14), Some(5), Some(6), None, None, None];
    assert_eq!(lines.map(|line| code_before_list(line, &Bits)), expected);
    assert_eq!(
        ["|---|:-:|", "--- | ---", "| - | - |", "----"].map(is_table_rule),
        [true, true, false, false]
    );
    let labels = ["0 1 2", "A B", "c1 c2 c3", "1: 2:", "1 0", "2 3", "1"];
    assert_eq!(labels.map(|line| counts_up(line.split(' '))), [true, true, true, true, false, false, false]);
}

fn partings(text: &str) -> Vec<(Parting, usize)> {
    let (mut rows, mut found) = (Rows::new(Source::new(text.as_bytes()), true), Vec::new());
    while rows.peek::<1>(&Bits).unwrap()[0].is_some() {
        let row = rows.pop();
        found.push((row.parting, Bits.width(row)));
    }
    found
}

#[test]
fn rows_know_what_parts_them() {
    assert_eq!(
        partings("01/10\n1|1\n\n0 0|1 1|"),
        [(Line, 2), (InLine, 2), (Line, 2), (BlankLine, 2), (InLine, 2)]
    );
    for pack in ["[[[0,1],[1,0]],[[1,1]]]", r#"[["01", "10"], ["11"]]"#, "[0 1; 1 0]\n[1 1]"] {
        assert_eq!(partings(pack), [(Line, 2), (InList, 2), (Grid, 2)], "{pack}");
    }
    assert_eq!(partings("[0;1;1]\n[1;0;0]\nthe next\n1"), [(Line, 3), (Line, 3), (Parting::Title, 1)]);
}

#[test]
fn a_pack_is_cut_by_whatever_it_offers() {
    let cut = |text: &str, size: Option<Size>| {
        let blocks = Sheet::of_boards(text.as_bytes(), true).with_size(size).blocks(|| Bits);
        let blocks = blocks.map_err(|error| error.cause())?;
        let sizes: Vec<String> =
            blocks.iter().map(|(_, block)| format!("{} of {}", block.grids, block.size)).collect();
        Ok(sizes.join(", "))
    };
    assert_eq!(cut("2\n011\n100\n101\n000", None), Ok("2 of 2x3".into()));
    assert_eq!(cut("2\n01\n10", None), Ok("1 of 2x2".into()));
    assert_eq!(cut("1 3\n011\n2 3\n100\n101\n0 0", None), Ok("1 of 1x3, 1 of 2x3".into()));
    assert_eq!(cut("2\n01\n10\n3\n011\n100\n101", None), Ok("1 of 2x2, 1 of 3x3".into()));
    assert_eq!(cut("0110\n1\n\n001", Some(Size::new(2, 2))), Ok("2 of 2x2".into()));
    assert_eq!(cut(&format!("10\n\n{}", "011\n100\n\n".repeat(10)), None).map(|sizes| sizes.len()), Ok(98));
    assert_eq!(cut("3\n01\n\n10", None), Err("this line announces 3 boards, but the pack has 2".into()));
    assert_eq!(
        cut("01101", Some(Size::new(2, 2))),
        Err(String::from("the grid ends after 1 cell, but 2x2 has 4"))
    );
}
