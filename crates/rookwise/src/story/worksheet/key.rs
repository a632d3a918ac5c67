//! The pages that the teacher keeps: the answers, flowing down three columns.

use super::{FOOTER, GAP, KeyEntry, PAGE_HEIGHT, PAGE_WIDTH, draw_panels, extent, scale_to_fit};
use crate::solve::Method;
use crate::story::render::panel::label;

const COLUMNS: usize = 3;
const COLUMN_WIDTH: usize = (PAGE_WIDTH + GAP) / COLUMNS - GAP;
/// The height of the page's title.
const TOP: usize = 34;
const COLUMN_HEIGHT: usize = PAGE_HEIGHT - TOP - FOOTER;
/// The height of a line of details, and the characters in it.
const LINE: usize = 13;
pub const LINE_WIDTH: usize = 36;
/// A picture is drawn this much smaller than on the sheet, so that four answers fit a column.
const SCALE: f64 = 0.75;

/// A piece of an answer that stays in one column: its height, and its SVG.
type Block = (usize, String);

fn blocks(number: usize, answer: &KeyEntry) -> Vec<Block> {
    let mut blocks =
        vec![(16, label(0, 12, &format!("{number}) {}", answer.summary), r#"font-weight="600""#))];
    let scale = scale_to_fit(&answer.panels, COLUMN_WIDTH, COLUMN_HEIGHT / 2).min(SCALE);
    blocks
        .push(((extent(&answer.panels).1 as f64 * scale) as usize, draw_panels(&answer.panels, 0, 0, scale)));
    blocks.extend(answer.details.iter().map(|line| (LINE, label(0, 11, line, r#"font-size="11""#))));
    blocks
}

pub fn pages(answers: &[KeyEntry], method: Method) -> Vec<String> {
    let (mut columns, mut top) = (vec![String::new()], 0);
    for (number, answer) in (1..).zip(answers) {
        let blocks = blocks(number, answer);
        // An answer is split only if it is taller than a whole column.
        let mut needed = blocks.iter().map(|(height, _)| height).sum::<usize>();
        for (height, svg) in blocks {
            if top > 0 && top + needed.max(height) > COLUMN_HEIGHT {
                columns.push(String::new());
                top = 0;
            }
            let index = columns.len() - 1;
            let left = index % COLUMNS * (COLUMN_WIDTH + GAP);
            columns[index] += &format!("<g transform=\"translate({left} {})\">{svg}</g>\n", TOP + top);
            (top, needed) = (top + height, 0);
        }
        top += GAP;
    }
    let method = match method {
        Method::Best => "the shortest answers found",
        Method::Classic => "the textbook construction",
        Method::Bfs => "breadth-first search",
    };
    let title = label(0, 18, &format!("Key: {method}"), r#"font-size="18" font-weight="600""#);
    columns.chunks(COLUMNS).map(|columns| format!("{title}{}", columns.concat())).collect()
}
