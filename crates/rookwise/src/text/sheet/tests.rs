//! Each stage on its own, with cells of one digit.

use super::shape::resemblance::{Likeness, Sample};
use super::syntax::fields;
use super::*;
use crate::text::row::Parting::{self, *};
use crate::text::row::Row;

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
    let beside = |row, line| {
        Sample::new(&fields::split(row, Position::START, &Bits).unwrap()[0], 0, &Bits).likeness(line)
    };
    for row in ["011", "0,1,1"] {
        for line in
            ["Level 12: the cellar", "# hard", "#1", "room_a", "Case 1:", "[Level 1]", "level10", "Level 1,,"]
        {
            assert_eq!(beside(row, line), Likeness::None, "{line}");
        }
        assert_eq!(beside(row, "end"), Likeness::SameWidth);
        let damaged = "O1O OlI 01x1 XXX XOX null11 0,null NaN n/a,1,1 #N/A;0 of,of,of #REF!,a,b 011#last 011/1O0 x[[0,1],[1,0]]";
        for line in
            damaged.split(' ').chain(["01 1", "first row: 011", "A B C", "top row 0 1 1 (from memory)"])
        {
            assert_eq!(beside(row, line), Likeness::Row, "{line}");
        }
    }
    assert_eq!(
        [beside("011", "wall,1,tree"), beside("0,1,1", "wall,1,tree")],
        [Likeness::None, Likeness::Row]
    );
    assert_eq!(beside("0,1,1", "left,middle,right"), Likeness::SameWidth);
}

#[test]
fn labels_count_up() {
    let labels = ["0 1 2", "A B", "c1 c2 c3", "1: 2:", "1 0", "2 3", "1"];
    assert_eq!(labels.map(|line| counts_up(line.split(' '))), [true, true, true, true, false, false, false]);
}

fn partings(text: &str) -> Vec<(Parting, usize)> {
    let (mut rows, mut found) = (Rows::new(Source::new(text.as_bytes())), Vec::new());
    while rows.peek::<1>(&Bits).unwrap()[0].is_some() {
        let row = rows.pop();
        found.push((row.parting, Bits.width(row)));
    }
    found
}

#[test]
fn rows_know_what_separates_them() {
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
fn a_very_long_line_is_read_in_parts() {
    let rows = partings(&"011/".repeat(100_000));
    assert!(rows.len() == 100_000 && rows[1..].iter().all(|row| *row == (InLine, 3)));
}

#[test]
fn a_pack_is_cut_by_whatever_it_offers() {
    let cut = |text: &str, size: Option<Size>| {
        let (mut sheet, mut blocks) = (Sheet::new(text.as_bytes(), Wanted::Pack).with_size(size), Vec::new());
        loop {
            match sheet.blocks(|| Bits).map_err(|error| error.cause())? {
                more if more.is_empty() => break,
                more => blocks.extend(more),
            }
        }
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
