//! Proposes where the board on a lattice ends. It is the rectangle of sites with the most evidence, and it is in doubt if
//! a line more or fewer has nearly as much.

use std::collections::BTreeMap;

use crate::MOST_SIDE;
use crate::grid::{Grid, Tiling};
use crate::lattice::Site;
use crate::picture::{Rgb, contrast, median};
use crate::sites::{Kind, Sites};
use crate::thresholds::*;

/// The first and the last column, and the first and the last row.
type Span = [[i32; 2]; 2];
/// An axis, and 0 for its first line or 1 for its last.
type Side = (usize, usize);
const SIDES: [Side; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// A board that may be the one in the picture.
pub struct Candidate {
    pub grid: Grid,
    /// What lies on each cell, in reading order. A plain cell is a hole.
    pub kinds: Vec<Kind>,
    /// How much speaks for those kinds.
    pub evidence: f32,
    /// Whether the board may have more or fewer lines than these.
    pub is_doubted: bool,
}

/// The sites of the line that lies `beyond` lines outside a side.
fn line(span: Span, (axis, end): Side, beyond: i32) -> impl Iterator<Item = Site> + Clone {
    let (own, [first, last]) = (span[axis][end] + beyond * [-1, 1][end], span[1 - axis]);
    (first..=last).map(move |along| if axis == 0 { [own, along] } else { [along, own] })
}

fn within(span: Span) -> impl Iterator<Item = Site> + Clone {
    (span[1][0]..=span[1][1]).flat_map(move |row| (span[0][0]..=span[0][1]).map(move |column| [column, row]))
}

fn span_of(sites: impl Iterator<Item = Site> + Clone) -> Option<Span> {
    let lines = |axis: usize| sites.clone().map(move |site| site[axis]);
    Some([[lines(0).min()?, lines(0).max()?], [lines(1).min()?, lines(1).max()?]])
}

fn is_within_limit(span: &Span) -> bool {
    span.iter().all(|[first, last]| ((last - first) as usize) < MOST_SIDE)
}

/// The boards on a lattice: the one that may have many plain cells, and the solid one if that differs. Hexagons are given in
/// the `wanted` slant.
pub fn boards(sites: &Sites<'_>, wanted: Tiling) -> Vec<Candidate> {
    let span = |blank_price: f32| {
        let mut window = span_of(sites.lattice.sites.iter().copied())
            .filter(is_within_limit)?
            .map(|[first, last]| [first - 1, last + 1]);
        loop {
            let value =
                |site| Some(sites.evidence(site).1).filter(|&value| value != 0.0).unwrap_or(-blank_price);
            let best = best_rectangle(window, value).filter(is_within_limit)?;
            let is_near = |&(axis, end): &Side| window[axis][end].abs_diff(best[axis][end]) < 2;
            let near: Vec<Side> = SIDES.into_iter().filter(is_near).collect();
            if near.is_empty() {
                return Some(best);
            }
            for (axis, end) in near {
                window[axis][end] += [-1, 1][end] * (1 + (best[axis][1] - best[axis][0]) / 8);
            }
        }
    };
    let mut spans: Vec<Span> = [BLANK_PRICE, 1.0].into_iter().filter_map(span).collect();
    spans.dedup();
    spans.into_iter().filter_map(|span| candidate(sites, span, wanted)).collect()
}

fn candidate(sites: &Sites<'_>, mut span: Span, wanted: Tiling) -> Option<Candidate> {
    let is_unclear = |side: Side| {
        let evidence = |beyond| line(span, side, beyond).map(|site| sites.evidence(site));
        let sum = |beyond, sign: f32| evidence(beyond).map(|(_, value)| (sign * value).max(0.0)).sum::<f32>();
        sum(0, -1.0) > CLEAR_LINE * sum(0, 1.0)
            || sum(1, 1.0) > CLEAR_LINE * sum(1, -1.0).max(LEAST_LINE * evidence(1).count() as f32)
            || evidence(1).all(|(kind, _)| kind == Kind::Rare)
    };
    let mut is_doubted = SIDES.into_iter().any(is_unclear);
    let evidence = within(span).map(|site| sites.evidence(site).1).sum();
    let (colors, are_many) = plain_states(sites, span);
    let kind = |site: Site| match sites.evidence(site).0 {
        Kind::Plain if colors.iter().any(|&color| contrast(color, sites.look(site).color) <= SAME_COLOR) => {
            Kind::Tile
        }
        kind => kind,
    };
    if are_many {
        is_doubted |= run_on(sites, &mut span, |site| {
            kind(site) == Kind::Tile && sites.look(site).detail < LEAST_DETAIL
        })?;
    }
    // The other slant of hexagons has the same rows, and counts each row's columns from one cell farther right.
    let own = sites.lattice.tiling;
    let tiling = if own == Tiling::Hex && wanted == Tiling::HexMirrored { wanted } else { own };
    let lean = i32::from(tiling == Tiling::HexMirrored);
    let cells: BTreeMap<Site, Kind> =
        within(span).map(|[column, row]| ([column - lean * row, row], kind([column, row]))).collect();
    let span = span_of(cells.iter().filter(|(_, kind)| !kind.is_hole()).map(|(&site, _)| site))?;
    let kinds: Vec<Kind> =
        within(span).map(|site| cells.get(&site).copied().unwrap_or(Kind::Plain)).collect();
    let grid = Grid::on(span, tiling, |[column, row]| {
        sites.lattice.projection.at([column + lean as f32 * row, row])
    })?;
    Some(Candidate { grid, kinds, evidence, is_doubted })
}

/// The rectangle with the largest positive sum, by Kadane's algorithm for each pair of rows. Takes O(rows² · columns) time.
fn best_rectangle(span: Span, value: impl Fn(Site) -> f32) -> Option<Span> {
    let ([[left, right], [top, bottom]], mut best) = (span, (0.0, None));
    let rows: Vec<Vec<f32>> =
        (top..=bottom).map(|row| (left..=right).map(|column| value([column, row])).collect()).collect();
    for first_row in top..=bottom {
        let mut columns = vec![0.0; rows[0].len()];
        for (last_row, row) in (top..).zip(&rows).skip((first_row - top) as usize) {
            let (mut first_column, mut sum) = (left, 0.0);
            for ((last_column, column), value) in (left..).zip(&mut columns).zip(row) {
                *column += value;
                (first_column, sum) =
                    if sum > 0.0 { (first_column, sum + *column) } else { (last_column, *column) };
                if sum > best.0 {
                    best = (sum, Some([[first_column, last_column], [first_row, last_row]]));
                }
            }
        }
    }
    best.1
}

/// The colours of the plain sites that are states and not holes, and whether they are so many that the board may have whole
/// lines of them. A plain site is a hole only among tiles of several states, none of which has its colour.
fn plain_states(sites: &Sites<'_>, span: Span) -> (Vec<Rgb>, bool) {
    let of_kind = |kind| within(span).filter(|&site| sites.evidence(site).0 == kind).collect::<Vec<_>>();
    let (mut tiles, plain, color) =
        (of_kind(Kind::Tile), of_kind(Kind::Plain), |&site: &Site| sites.look(site).color);
    if tiles.is_empty() || plain.is_empty() {
        return (distinct(plain.iter().map(color)), tiles.is_empty());
    }
    let gap = median(tiles.iter().map(|&site| sites.color_at(site, [0.5, 0.5])));
    tiles.extend(
        plain
            .iter()
            .filter(|site| sites.look(**site).is_distinct && contrast(color(site), gap) > OTHER_COLOR),
    );
    let differs =
        |one: Site, other: Site| sites.look(one).patch.inner_distance(&sites.look(other).patch) > OTHER_LOOK;
    // A pointer may lie on a tile.
    let is_one_state = tiles
        .iter()
        .take(4)
        .any(|&usual| tiles.iter().filter(|&&tile| differs(tile, usual)).count() <= 1 + tiles.len() / 20);
    let tile_colors = distinct(tiles.iter().map(color));
    let is_like_tile = |&own: &Rgb| {
        tile_colors
            .iter()
            .any(|&other| contrast(own, other) <= contrast(own, gap).saturating_add(NOISE).min(LEAST_DETAIL))
    };
    let like_tiles: Vec<Rgb> = plain
        .iter()
        .map(color)
        .filter(|own| sites.lattice.tiling == Tiling::Squares && is_like_tile(own))
        .collect();
    if is_one_state || 3 * like_tiles.len() > tiles.len() {
        (distinct(plain.iter().map(color).chain(tile_colors)), true)
    } else {
        (distinct(like_tiles.into_iter()), false)
    }
}

fn distinct(colors: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    colors.fold(Vec::new(), |mut known, color| {
        known.extend(known.iter().all(|&other| contrast(color, other) > SAME_COLOR / 2).then_some(color));
        known
    })
}

/// Adds the further lines that hold only states. Says whether the board fades into a background that looks like one of its
/// states, so that nothing shows where it ends.
fn run_on(sites: &Sites<'_>, span: &mut Span, is_state: impl Fn(Site) -> bool) -> Option<bool> {
    let (mut has_grown, mut is_open, color) = (true, false, |site| sites.look(site).color);
    while std::mem::take(&mut has_grown) {
        is_open = false;
        for side @ (axis, end) in SIDES {
            let beyond = |lines: i32| line(*span, side, lines);
            let has_border = |site: Site, reach: f32, least: u8| {
                let offset = |step: u8| {
                    [0, 1].map(|own| {
                        f32::from(own == axis) * (0.5 + reach * f32::from(step) / 8.0) * [-1.0, 1.0][end]
                    })
                };
                (0..8).any(|step| contrast(sites.color_at(site, offset(step)), color(site)) > least)
            };
            // A frame shows where the board ends even between two sites of one colour.
            let continues =
                beyond(0).zip(beyond(1)).any(|(own, next)| contrast(color(own), color(next)) <= SAME_COLOR);
            if continues && beyond(0).all(|site| has_border(site, FRAME_REACH, SAME_COLOR)) {
                continue;
            }
            let has_states =
                |&lines: &i32| 4 * beyond(lines).filter(|&site| !is_state(site)).count() <= beyond(0).count();
            let lines = (1..=MOST_PLAIN_LINES + 1).take_while(has_states).count() as i32;
            let is_varied = |lines: i32| {
                let colors = beyond(lines).filter(|&site| is_state(site)).map(color);
                colors.clone().zip(colors.skip(1)).any(|(one, other)| contrast(one, other) > LEAST_DETAIL)
            };
            let is_last = |own: i32| {
                own == lines.min(MOST_PLAIN_LINES)
                    && beyond(own).all(|site| has_border(site, EDGE_REACH, LEAST_DETAIL))
            };
            let added = (1..=lines).rfind(|&own| is_varied(own) || is_last(own)).unwrap_or(0);
            (has_grown, is_open) = (has_grown || added > 0, is_open || added < lines);
            span[axis][end] += added * [-1, 1][end];
        }
        is_within_limit(span).then_some(())?;
    }
    Some(is_open)
}
