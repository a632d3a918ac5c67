//! Compares the lines beyond a board with its states.
//!
//! The evidence for a site is its edges. A line of plain cells has none, and a frame may spoil that of the line beside it.

use crate::grid::Grid;
use crate::patch::Patch;
use crate::picture::{Picture, contrast};
use crate::span::*;
use crate::states::Sorted;
use crate::statistics::{gaps, least_by};
use crate::thresholds::*;

/// The span with the further lines that hold only states. The flag says that nothing shows where the board ends,
/// since what lies beyond it is close to its states.
pub fn whole_span(grid: &Grid, sorted: &Sorted, has_plain_state: bool, picture: &Picture) -> (Span, bool) {
    let (gap, _) = gaps(&sorted.looks, |one, other| one.inner_distance(other, MIDDLE));
    let tolerance = if gap.is_finite() { (SURE_COLOR * gap).min(SAME_COLOR.into()) } else { NOISE.into() };
    let state_on = |site: Site, tolerance: f32| {
        let is_shown = picture.shows_cell(|offset| grid.point(site, offset));
        state_of(&is_shown.then(|| grid.patch(site, picture))?, &sorted.looks, tolerance)
    };
    let is_marked = |state: &usize| sorted.looks[*state].detail(INSIDE) >= LEAST_DETAIL;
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
            let states_in = |lines: i32, tolerance: f32| {
                let states = Vec::from_iter(beyond(lines).filter_map(|site| state_on(site, tolerance)));
                (states.len() as f32 >= FITTING_LINE * beyond(0).count() as f32).then_some((lines, states))
            };
            let lines = Vec::from_iter((1..=MOST_PLAIN_LINES + 1).map_while(|own| states_in(own, tolerance)));
            let color = |site| grid.color_at(site, [0.0; 2], picture);
            let is_same_color = |(own, next)| contrast(color(own), color(next)) <= SAME_COLOR;
            let has_frame = || beyond(0).all(|site| has_border(site, side, FRAME_REACH, SAME_COLOR));
            let is_framed = !has_plain_state || beyond(0).zip(beyond(1)).any(is_same_color) && has_frame();
            // A line of one plain state could be the background, so it counts only with the edge of the board behind it.
            let is_on_board = |&&(own, ref states): &&(i32, Vec<usize>)| {
                let is_varied = is_marked(&states[0]) || states.iter().any(|&state| state != states[0]);
                let is_last =
                    states.len() == beyond(0).count() && own == MOST_PLAIN_LINES.min(lines.len() as i32);
                let has_edge = || beyond(own).all(|site| has_border(site, side, EDGE_REACH, LEAST_DETAIL));
                is_varied && (own == 1 || !is_framed) || is_last && !is_framed && has_edge()
            };
            let added = lines.iter().rfind(is_on_board).map_or(0, |line| line.0);
            has_grown |= added > 0;
            // In a text, a bracket may spoil the look of the cell beside it.
            let is_text = || states_in(1, f32::INFINITY).is_some_and(|line| line.1.iter().all(is_marked));
            is_open |= !is_framed && added < lines.len() as i32 || grid.has_long_cells() && is_text();
            span = extended(span, side, added);
        }
    }
    (span, is_open)
}

/// The state within some contrast of a patch. The background is close to a small dot, so a mark must be there too.
fn state_of(patch: &Patch, looks: &[Patch], tolerance: f32) -> Option<usize> {
    let state = least_by(0..looks.len(), |&state| patch.inner_distance(&looks[state], MIDDLE))?;
    let (look, inside) = (&looks[state], [0.0, INSIDE]);
    let square = |(one, other)| f32::from(contrast(one, other)).powi(2);
    let own: f32 = look.ring(inside).zip(patch.ring(inside)).map(square).sum();
    let bare: f32 = look.ring(inside).zip(std::iter::repeat(look.color(inside))).map(square).sum();
    let has_mark = look.detail(INSIDE) < LEAST_DETAIL || own < SAME_MARK * bare;
    (patch.inner_distance(look, MIDDLE) < tolerance && has_mark).then_some(state)
}
