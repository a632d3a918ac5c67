//! The pages that the class gets: the rules, and a card for each puzzle.

use super::{FOOTER, GAP, PAGE_HEIGHT, PAGE_WIDTH, Task, draw_panels, extent, scale_to_fit};
use crate::grid::Size;
use crate::story::render::panel::{LINE, label};
use crate::story::render::wrapped;

/// The rows and columns of cards that a page can have, the most first, each with the least scale of its panels.
const GRIDS: [(Size, f64); 4] =
    [(Size::new(3, 2), 0.65), (Size::new(3, 1), 0.65), (Size::new(2, 1), 0.65), (Size::new(1, 1), 0.5)];
/// The characters in a line of the rules, and of the title.
const RULES_WIDTH: usize = 100;
const TITLE_WIDTH: usize = 60;
const PADDING: usize = 8;
/// The width that a card's number takes.
const NUMBER: usize = 28;
/// The distance between the lines to write on. Each card keeps room for at least two.
const RULING: usize = 26;

/// The top of a page, and its height.
fn header(task: &Task) -> (String, usize) {
    let (mut svg, mut top) =
        (label(PAGE_WIDTH - 1, 14, &format!("Name: {}", "_".repeat(28)), r#"text-anchor="end""#), 18);
    for line in wrapped(&task.title, TITLE_WIDTH) {
        top += 22;
        svg += &label(0, top, &line, r#"font-size="18" font-weight="600""#);
    }
    top += 4;
    for line in task.rules.iter().flat_map(|text| wrapped(text, RULES_WIDTH)) {
        top += LINE;
        svg += &label(0, top, &line, "");
    }
    (svg, top + GAP)
}

/// The width and the height of a card.
fn card_size(task: &Task, grid: Size) -> (usize, usize) {
    let room = (PAGE_HEIGHT - FOOTER).saturating_sub(header(task).1);
    ((PAGE_WIDTH - 2 + GAP) / grid.columns - GAP, (room / grid.rows).saturating_sub(GAP))
}

fn scale(task: &Task, grid: Size) -> f64 {
    let (width, height) = card_size(task, grid);
    scale_to_fit(&task.panels, width - NUMBER - 2 * PADDING, height.saturating_sub(2 * RULING + 2 * PADDING))
}

/// The grid with the most cards in which all of these tasks are legible.
fn grid_for(tasks: &[Task]) -> Option<Size> {
    let suits = |&(grid, least): &(Size, f64)| tasks.iter().all(|task| scale(task, grid) >= least);
    GRIDS.into_iter().find(suits).map(|(grid, _)| grid)
}

pub fn fits(task: &Task) -> bool {
    grid_for(std::slice::from_ref(task)).is_some()
}

/// A page has one header, so other rules start a new page.
pub fn pages(tasks: &[Task]) -> Vec<String> {
    let (mut pages, mut number) = (Vec::new(), 0);
    for alike in tasks.chunk_by(|one, next| (&one.title, &one.rules) == (&next.title, &next.rules)) {
        let grid = grid_for(alike).expect("each task fits a page");
        for on_page in alike.chunks(grid.cells()) {
            let ((mut svg, top), (width, height)) = (header(&on_page[0]), card_size(&on_page[0], grid));
            for (place, task) in on_page.iter().enumerate() {
                number += 1;
                let place = grid.cell(place);
                let (left, top) = (1 + place.column * (width + GAP), top + place.row * (height + GAP));
                svg +=
                    &format!("<g transform=\"translate({left} {top})\">\n{}</g>\n", card(number, task, grid));
            }
            pages.push(svg);
        }
    }
    pages
}

fn card(number: usize, task: &Task, grid: Size) -> String {
    let ((width, height), scale) = (card_size(task, grid), scale(task, grid));
    let bottom = PADDING + (extent(&task.panels).1 as f64 * scale) as usize;
    let lines = (bottom + RULING..height - PADDING + 1).step_by(RULING);
    let lines: String = lines.map(|top| format!("M{PADDING} {top}H{}", width - PADDING)).collect();
    format!(
        "<rect width=\"{width}\" height=\"{height}\" rx=\"6\" fill=\"none\" stroke=\"#555\"/>\n{}{}\
         <path d=\"{lines}\" stroke=\"#999\" stroke-dasharray=\"1 3\"/>\n",
        label(PADDING, PADDING + 14, &number.to_string(), r#"font-size="15" font-weight="700""#),
        draw_panels(&task.panels, PADDING + NUMBER, PADDING, scale)
    )
}
