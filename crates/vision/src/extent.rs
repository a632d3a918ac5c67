//! Proposes where the board on a lattice ends. It is the rectangle of sites with the most evidence, and it is in doubt if
//! the next line on some side has evidence too.

use crate::grid::{Grid, Tiling};
use crate::sites::{Kind, Sites};
use crate::span::*;
use crate::thresholds::*;

/// A board that may be the one in the picture.
pub struct Candidate {
    pub grid: Grid,
    /// The cells of a grid of hexagons that are no tiles. Among squares, the states decide that.
    pub holes: Vec<usize>,
    /// Whether the next line on some side repeats a look that the board lacks.
    pub has_rare_line: bool,
    pub has_plain_cells: bool,
    /// The sides on which the board may have another line.
    pub doubts: Vec<Side>,
}

/// The boards on a lattice: the one that may have many plain cells, and the one of clear tiles alone. Hexagons are given in
/// the `wanted` slant.
pub fn boards(sites: &mut Sites<'_>, wanted: Tiling) -> Vec<Candidate> {
    // The looks around the densest twins find the board, and its own looks then say where it ends.
    let core = sites.lattice.core;
    sites.learn_from(widened(core, 1));
    let first = best_span(sites, core, [BLANK_PRICE, 0.0]).unwrap_or(core);
    sites.learn_from(first);
    let prices = [[BLANK_PRICE, 0.0], [1.0, STRICT_PRICE]];
    let mut spans = Vec::from_iter(prices.into_iter().filter_map(|prices| best_span(sites, first, prices)));
    spans.dedup();
    spans.into_iter().filter_map(|span| candidate(sites, span, wanted)).collect()
}

/// Searches a window around `start`, which grows while the best rectangle comes near its edge. Every site costs `price`,
/// and a site without evidence costs `blank_price` more.
fn best_span(sites: &Sites<'_>, start: Span, [blank_price, price]: [f32; 2]) -> Option<Span> {
    let value = |site| Some(sites.evidence(site).1).filter(|&own| own != 0.0).unwrap_or(-blank_price) - price;
    let mut window = widened(start, 2);
    loop {
        let best = Some(best_rectangle(window, value)?.0).filter(is_within_limit)?;
        let is_near = |&(axis, end): &Side| window[axis][end].abs_diff(best[axis][end]) < 2;
        let grown = |window, side: Side| extended(window, side, 1 + (best[side.0][1] - best[side.0][0]) / 8);
        match SIDES.into_iter().filter(is_near).fold(window, grown) {
            wider if wider != window => window = wider,
            _ => return Some(best),
        }
    }
}

fn candidate(sites: &Sites<'_>, span: Span, wanted: Tiling) -> Option<Candidate> {
    let beyond = |side: Side| line(span, side, 1).map(|site| sites.evidence(site));
    let is_unclear = |side: Side| {
        let sum = |sign: f32| beyond(side).map(|(_, value)| (sign * value).max(0.0)).sum::<f32>();
        let twins = line(span, side, 1).filter(|&site| sites.lattice.sites.get(&site) > Some(&EXACT_TWIN));
        let length = beyond(side).count() as f32;
        twins.count() as f32 > CLEAR_LINE * length
            || sum(1.0) > CLEAR_LINE * sum(-1.0).max(LEAST_LINE * length)
    };
    let doubts = SIDES.into_iter().filter(|&side| is_unclear(side)).collect();
    let has_rare_line = SIDES.into_iter().any(|side| beyond(side).all(|(kind, _)| kind == Kind::Rare));
    let is_plain = |site: Site| sites.evidence(site).0 == Kind::Plain;
    let (own, has_plain_cells) = (sites.lattice.tiling, within(span).any(is_plain));
    // The other slant of hexagons has the same rows, and counts each row's columns from one cell farther right.
    let tiling = if own == Tiling::Hex && wanted == Tiling::HexMirrored { wanted } else { own };
    let lean = i32::from(tiling == Tiling::HexMirrored);
    let tiles = within(span).filter(|&site| own == Tiling::Squares || !is_plain(site));
    let tiles = std::collections::BTreeSet::from_iter(tiles.map(|[column, row]| [column - lean * row, row]));
    let span = span_of(tiles.iter().copied())?;
    let holes = (0..).zip(within(span)).filter_map(|(cell, site)| (!tiles.contains(&site)).then_some(cell));
    let pixel = |[column, row]: [f32; 2]| sites.lattice.projection.at([column + lean as f32 * row, row]);
    let (grid, holes) = (Grid::on(span, tiling, pixel)?, holes.collect());
    Some(Candidate { has_rare_line, grid, holes, has_plain_cells, doubts })
}
