//! The pages that the teacher keeps: the answers, flowing down columns, as large as those pages allow.

use super::{FOOTER, GAP, KeyEntry, PAGE_HEIGHT, PAGE_WIDTH, draw_panels, extent, scale_to_fit};
use crate::solve::Method;
use crate::story::render::panel::label;

/// The width of a column, before it is enlarged. Three fit a page.
const COLUMN_WIDTH: usize = (PAGE_WIDTH + GAP) / 3 - GAP;
/// The height of the page's title.
const TOP: usize = 48;
const COLUMN_HEIGHT: usize = PAGE_HEIGHT - TOP - FOOTER;
/// The height of a line of details, and the characters in it.
const LINE: usize = 13;
pub const LINE_WIDTH: usize = 36;
/// The sizes that a picture may have, the largest first.
const PICTURE_SCALES: [f64; 9] = [1.25, 1.15, 1.05, 1.0, 0.9, 0.8, 0.75, 0.7, 0.65];

/// A piece of an answer that stays in one column: its height, and its SVG.
type Block = (usize, String);

/// One way to lay the answers out.
struct Flow {
    columns_a_page: usize,
    /// The blocks of each column, in groups that belong to one answer.
    columns: Vec<Vec<Vec<Block>>>,
}

fn blocks(number: usize, answer: &KeyEntry, scale: f64) -> Vec<Block> {
    let mut blocks =
        vec![(16, label(0, 12, &format!("{number}) {}", answer.summary), r#"font-weight="600""#))];
    let scale =
        scale * scale_to_fit(&answer.panels, (COLUMN_WIDTH as f64 / scale) as usize, COLUMN_HEIGHT / 2);
    blocks
        .push(((extent(&answer.panels).1 as f64 * scale) as usize, draw_panels(&answer.panels, 0, 0, scale)));
    blocks.extend(answer.details.iter().map(|line| (LINE, label(0, 11, line, r#"font-size="11""#))));
    blocks
}

fn height_of(blocks: &[Block]) -> usize {
    blocks.iter().map(|(height, _)| height).sum()
}

impl Flow {
    /// With fewer columns, everything is drawn larger.
    fn new(answers: &[KeyEntry], columns_a_page: usize, scale: f64, most_answers: usize) -> Self {
        let (mut columns, mut top) = (vec![Vec::<Vec<Block>>::new()], 0);
        for (number, answer) in (1..).zip(answers) {
            let blocks = blocks(number, answer, scale);
            // An answer is split only if it is taller than a whole column.
            let mut whole = Some(height_of(&blocks));
            for block in blocks {
                let is_full = whole.is_some() && columns[columns.len() - 1].len() == most_answers;
                let needed = whole.unwrap_or(block.0);
                if top > 0 && (is_full || top + needed > COLUMN_HEIGHT * columns_a_page / 3) {
                    columns.push(Vec::new());
                    top = 0;
                }
                top += block.0;
                let column = columns.last_mut().expect("there is a column");
                match column.last_mut().filter(|_| whole.is_none()) {
                    Some(group) => group.push(block),
                    None => column.push(vec![block]),
                }
                whole = None;
            }
            top += GAP;
        }
        Self { columns_a_page, columns }
    }

    /// The largest drawing that takes no more pages than the smallest, with the answers shared out among the columns.
    fn best(answers: &[KeyEntry]) -> Self {
        let mut sizes = [2, 3].into_iter().flat_map(|columns| PICTURE_SCALES.map(|scale| (columns, scale)));
        let pages = Self::new(answers, 3, PICTURE_SCALES[PICTURE_SCALES.len() - 1], usize::MAX).page_count();
        let fitting = sizes.find_map(|(columns, scale)| {
            let flows = [answers.len().div_ceil(columns * pages), usize::MAX]
                .map(|most| Self::new(answers, columns, scale, most));
            flows.into_iter().find(|flow| flow.page_count() <= pages)
        });
        fitting.expect("the smallest drawing fits")
    }

    fn page_count(&self) -> usize {
        self.columns.len().div_ceil(self.columns_a_page)
    }

    fn draw_column(&self, place: usize, groups: &[Vec<Block>]) -> String {
        let zoom = 3.0 / self.columns_a_page as f64;
        let spare = (COLUMN_HEIGHT * self.columns_a_page / 3)
            .saturating_sub(groups.iter().map(|group| height_of(group)).sum());
        let (mut svg, mut top, gap) = (String::new(), 0, (spare / groups.len()).clamp(GAP, 4 * GAP));
        for group in groups {
            for (height, block) in group {
                svg += &format!("<g transform=\"translate(0 {top})\">{block}</g>\n");
                top += height;
            }
            top += gap;
        }
        let left = place * (PAGE_WIDTH + GAP) / self.columns_a_page;
        format!("<g transform=\"translate({left} {TOP}) scale({zoom:.2})\">\n{svg}</g>\n")
    }
}

pub fn pages(answers: &[KeyEntry], method: Method) -> Vec<String> {
    let method = match method {
        Method::Best => "the shortest answers found",
        Method::Classic => "the textbook construction",
        Method::Bfs => "breadth-first search",
    };
    let title = label(0, 18, &format!("Key: {method}"), r#"font-size="18" font-weight="600""#);
    let advice = label(
        0,
        35,
        "Another answer is right too, if its moves follow the rules and reach the goal.",
        r#"font-size="11""#,
    );
    let flow = Flow::best(answers);
    let page = |columns: &[Vec<Vec<Block>>]| {
        let columns = columns.iter().enumerate().map(|(place, groups)| flow.draw_column(place, groups));
        format!("{title}{advice}{}", columns.collect::<String>())
    };
    flow.columns.chunks(flow.columns_a_page).map(page).collect()
}
