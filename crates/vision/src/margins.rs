//! Holds the lines beyond a board against its states.
//!
//! The evidence for a site is its edges. A line of plain cells has none, and a frame may spoil that of the line beside it.

use crate::grid::Grid;
use crate::patch::Patch;
use crate::picture::{Picture, contrast};
use crate::span::*;
use crate::states::Sorted;
use crate::statistics::least_by;
use crate::thresholds::*;

/// The span with the further lines that hold only states. The flag says that the board fades into a background that looks like
/// one of its states, so that nothing shows where it ends.
pub fn whole_span(grid: &Grid, sorted: &Sorted, has_plain_state: bool, picture: &Picture) -> (Span, bool) {
    let details: Vec<u8> = sorted.looks.iter().map(|look| look.detail(INSIDE)).collect();
    let apart = |one: &Patch, other: &Patch| one.inner_distance(other, MIDDLE);
    let pairs = (0..details.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let gap = pairs.map(|(one, other)| apart(&sorted.looks[one], &sorted.looks[other])).reduce(f32::min);
    let tolerance = gap.map_or(f32::from(NOISE), |gap| (SURE_COLOR * gap).min(f32::from(SAME_COLOR)));
    let state_on = |site: Site| {
        picture.shows_cell(|offset| grid.point(site, offset)).then_some(())?;
        let patch = grid.patch(site, picture);
        let distances = sorted.looks.iter().map(|look| apart(&patch, look)).enumerate();
        let (state, distance) = least_by(distances, |nearest| nearest.1)?;
        // The background is close to a state that is a small dot.
        let (look, square) = (&sorted.looks[state], |one, other| f32::from(contrast(one, other)).powi(2));
        let (inside, base) = ([0.0, INSIDE], look.color([0.0, INSIDE]));
        let own: f32 = look.ring(inside).zip(patch.ring(inside)).map(|(one, other)| square(one, other)).sum();
        let bare: f32 = look.ring(inside).map(|pixel| square(pixel, base)).sum();
        let has_mark = details[state] < LEAST_DETAIL || own < SAME_MARK * bare;
        (distance < tolerance && has_mark).then_some(state)
    };
    // Whether a cell meets another colour within some reach past one of its sides.
    let has_border = |site: Site, (axis, end): Side, reach: f32, least: u8| {
        let offset = |out: f32| along(axis, out * [-1.0, 1.0][end]);
        let color = |out: f32| grid.color_at(site, offset(out), picture);
        let is_outside = |out: f32| !picture.contains(grid.point(site, offset(out)), 0.0);
        let is_border = |out: f32| is_outside(out) || contrast(color(out), color(INSIDE)) > least;
        (0..32).any(|step| is_border(BLANK_REACH + (0.5 + reach - BLANK_REACH) * step as f32 / 32.0))
    };
    let (mut span, mut has_grown, mut is_open) = (grid.span(), true, false);
    while std::mem::take(&mut has_grown) && is_within_limit(&span) {
        is_open = false;
        for side in SIDES {
            let beyond = |lines: i32| line(span, side, lines);
            let states_in = |lines: i32| {
                let states: Vec<usize> = beyond(lines).filter_map(state_on).collect();
                (states.len() as f32 >= FITTING_LINE * beyond(0).count() as f32).then_some((lines, states))
            };
            let lines: Vec<_> = (1..=MOST_PLAIN_LINES + 1).map_while(states_in).collect();
            let color = |site| grid.color_at(site, [0.0; 2], picture);
            let is_same_color = |(own, next)| contrast(color(own), color(next)) <= SAME_COLOR;
            let has_frame = || beyond(0).all(|site| has_border(site, side, FRAME_REACH, SAME_COLOR));
            let is_framed = !has_plain_state || beyond(0).zip(beyond(1)).any(is_same_color) && has_frame();
            let is_on_board = |&&(own, ref states): &&(i32, Vec<usize>)| {
                let is_varied =
                    details[states[0]] >= LEAST_DETAIL || states.iter().any(|&own| own != states[0]);
                let is_last =
                    states.len() == beyond(0).count() && own == MOST_PLAIN_LINES.min(lines.len() as i32);
                let has_edge = || beyond(own).all(|site| has_border(site, side, EDGE_REACH, LEAST_DETAIL));
                is_varied && (own == 1 || !is_framed) || is_last && !is_framed && has_edge()
            };
            let added = lines.iter().rfind(is_on_board).map_or(0, |line| line.0);
            has_grown |= added > 0;
            is_open |= !is_framed && added < lines.len() as i32;
            span = extended(span, side, added);
        }
    }
    (span, is_open)
}
