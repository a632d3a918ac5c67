//! Sorts the cells of a board into holes and states, and names the cells that are in doubt.

use std::collections::BTreeSet;

use crate::grid::Grid;
use crate::k_means::members;
use crate::patch::Patch;
use crate::picture::{Picture, contrast, median};
use crate::span::{SIDES, Site, line, span_of, within};
use crate::splits::{Grouping, Groupings, Split};
use crate::statistics::quantile;
use crate::thresholds::*;

/// The cells of a board, in groups that are not yet numbered as states.
#[derive(Clone)]
pub struct Sorted {
    /// The mean of each group.
    pub looks: Vec<Patch>,
    /// The group of each cell, and `None` for a hole.
    pub groups: Vec<Option<usize>>,
    pub unsure: BTreeSet<usize>,
    /// The ring that holds the colour of a state, unless the states differ in shape.
    pub ring: Option<[f32; 2]>,
    /// How many colours or shapes stand out, which may be more than there are groups.
    pub looks_seen: usize,
}

pub type Board = (Grid, Sorted);

impl Sorted {
    pub fn has_holes(&self) -> bool {
        self.groups.contains(&None)
    }

    /// Whether few tiles are in doubt.
    pub fn is_clear(&self) -> bool {
        self.unsure.len() as f32 <= MOST_UNSURE * self.groups.len() as f32
    }
}

/// Sorts the cells besides the known `holes`. If no groups stand clear, every cell is in doubt.
///
/// A *blank* cell is plain and has the colour of the gaps. Blank cells are holes if the other cells show every state, and
/// otherwise a state that has no outline.
pub fn sort(grid: &Grid, holes: &[usize], picture: &Picture<'_>, states: Option<u8>) -> Sorted {
    let patches: Vec<Patch> = within(grid.span()).map(|site| grid.patch(site, picture)).collect();
    let cells = (0..grid.cells()).filter(|cell| holes.binary_search(cell).is_err());
    let gap = median(within(grid.span()).map(|site| grid.color_at(site, [0.5; 2], picture)));
    let is_blank = |cell: usize, radius, most| {
        patches[cell].detail(radius) < LEAST_DETAIL && contrast(patches[cell].mean_color(), gap) <= most
    };
    let (blanks, tiles): (Vec<usize>, Vec<usize>) =
        cells.clone().partition(|&cell| is_blank(cell, BLANK_REACH, SAME_COLOR));
    // A state in the colour of the gaps may be blank only in places, by uneven light or by what its rim shows.
    let are_apart = !blanks.is_empty() && !tiles.iter().any(|&cell| is_blank(cell, INSIDE, LEAST_DETAIL));
    let apart = (are_apart && tiles.len() > 3 && !grid.has_long_cells())
        .then(|| among(grid, &patches, &tiles, states));
    let is_sure = |own: &Sorted, state| {
        tiles.iter().any(|cell| own.groups[*cell] == Some(state) && !own.unsure.contains(cell))
    };
    match apart.filter(|apart| apart.is_clear() && apart.looks.len() > 1) {
        Some(apart) if (0..states.unwrap_or(2).into()).all(|state| is_sure(&apart, state)) => apart,
        apart => {
            let mut sorted = among(grid, &patches, &Vec::from_iter(cells), states);
            // A level with holes need not show every state.
            sorted.unsure.extend(apart.map_or(Vec::new(), |_| blanks));
            sorted
        }
    }
}

fn among(grid: &Grid, all: &[Patch], cells: &[usize], states: Option<u8>) -> Sorted {
    let patches: Vec<&Patch> = cells.iter().map(|&cell| &all[cell]).collect();
    let groupings = Groupings::new(grid, cells, &patches, states.map(|own| own.min(MOST_STATES).into()));
    let (chosen @ Grouping { split, ring, whole, .. }, is_clear) = groupings.chosen();
    let finer = groupings.finer_than(chosen).map(|finer| &finer.split);
    let mut groups = vec![None; grid.cells()];
    cells.iter().zip(&split.groups).for_each(|(&cell, &group)| groups[cell] = Some(group));
    let grouped = || (0..split.count).map(|group| members(&patches, &split.groups, group).copied());
    let looks = Vec::from_iter(grouped().map(|own| Patch::mean(&Vec::from_iter(own))));
    let outlines = Vec::from_iter(grouped().map(|own| quantile(own.map(Patch::outline), MOST_UNSURE)));
    let is_doubtful = |group| {
        let is_member = |[x, y]: Site| groups[y as usize * grid.columns + x as usize] == Some(group);
        let filled = SIDES.into_iter().filter(|&side| line(grid.span(), side, 0).all(is_member)).count();
        let others = span_of(within(grid.span()).filter(|&site| !is_member(site)));
        let is_around = others.is_some_and(|others| !within(others).any(is_member));
        // A third look on one cell may be a pointer, and around all others a frame or the background. One outer line may also
        // differ in the background that its rim shows.
        let is_unproved = states.is_none() || filled > 2 || whole.clearance() < FIRM_CLEARANCE;
        let is_extra = split.count > 2 && is_unproved && cells.len() - split.size(group) >= MANY_CELLS / 2;
        let is_thin = filled < 2 && split.size(group) <= grid.rows.max(grid.columns);
        (split.size(group) == 1 || is_around) && (is_extra || !chosen.is_plain() && is_thin)
    };
    let are_doubtful = Vec::from_iter((0..split.count).map(|group| split.count > 1 && is_doubtful(group)));
    // Where a state has several looks, all but the commonest are in doubt.
    let commonest = |finer: &Split, state: usize| {
        let looks = || members(&finer.groups, &split.groups, state);
        (0..finer.count).max_by_key(|look| looks().filter(|&own| own == look).count())
    };
    let usual_looks: Vec<_> = (0..split.count).map(|state| commonest(finer?, state)).collect();
    let usual = quantile(whole.widths.iter().copied(), 0.5);
    let odd = (whole.gaps.0 * if chosen.is_plain() { SURE_SHAPE } else { SURE_COLOR })
        .min(ODD_SHAPE + ODD_TIMES * usual)
        .max(CLEARANCE * usual)
        .max(LEAST_ODD);
    let astray = split.gaps.0.min(WIDEST_GAP) * ring.map_or(SURE_SHAPE, |_| SURE_COLOR);
    let is_unsure = |&place: &usize| {
        let (own, has_one_group) = (split.groups[place], split.count == 1);
        let is_far = whole.widths[place] > if has_one_group { LEAST_ODD } else { odd }
            || split.widths[place] > astray && whole.widths[place] > SURE_COLOR * SURE_SHAPE * whole.gaps.0;
        let is_rare = finer.map(|finer| finer.groups[place]) != usual_looks[own];
        // A cell without the outline of its state may be a hole.
        let is_bare = outlines[own] > SAME_COLOR.into()
            && patches[place].outline() < LIKE_OUTLINE * outlines[own]
            && patches[place].detail(BLANK_REACH) < SAME_COLOR;
        !is_clear || is_bare || usual > MOST_WIDTH || is_far || is_rare || are_doubtful[own]
    };
    let unsure: BTreeSet<usize> = (0..cells.len()).filter(is_unsure).map(|place| cells[place]).collect();
    Sorted { looks, groups, unsure, ring: *ring, looks_seen: finer.unwrap_or(split).count }
}
