//! Sorts the cells of a board into holes and states, and names the cells that are in doubt.

use crate::grid::Grid;
use crate::k_means::members;
use crate::patch::Patch;
use crate::picture::{Picture, contrast};
use crate::sites::Kind;
use crate::splits::{Grouping, Groupings, RINGS, Split};
use crate::statistics::quantile;
use crate::thresholds::*;

const MOST_STATES: usize = 16;

/// The cells of a board, in groups that are not yet numbered as states.
#[derive(Clone)]
pub struct Sorted {
    pub patches: Vec<Patch>,
    /// The group of each cell, and `None` for a hole.
    pub groups: Vec<Option<usize>>,
    pub count: usize,
    pub unsure: Vec<usize>,
    /// The ring that holds the colour of a state, unless the states differ in shape.
    pub ring: Option<[f32; 2]>,
    /// How many colours or shapes stand out, which may be more than `count`.
    pub looks_seen: usize,
}

impl Sorted {
    /// Whether few tiles are in doubt.
    pub fn is_clear(&self) -> bool {
        self.unsure.iter().filter(|&&cell| self.groups[cell].is_some()).count() as f32
            <= MOST_UNSURE * self.groups.len() as f32
    }
}

/// Without `kinds`, holes are found by their look. If no groups stand clear, every cell is in doubt.
pub fn sort(grid: &Grid, kinds: Option<&[Kind]>, picture: &Picture<'_>, states: Option<u8>) -> Sorted {
    let patches: Vec<Patch> = (0..grid.cells()).map(|cell| grid.patch(cell, picture)).collect();
    let is_hole: Vec<bool> = match kinds {
        Some(kinds) => kinds.iter().map(|kind| kind.is_hole()).collect(),
        None => blanks(patches.iter(), 0.5),
    };
    let mut sorted = among(grid, &patches, &is_hole, kinds, states);
    // A hole may be a state that has no outline, if a state is missing or if no search has seen the other tiles.
    let is_state_missing = sorted.count < states.map_or(2, usize::from);
    if kinds.is_none() && is_hole.contains(&true) && (is_state_missing || !sorted.is_clear()) {
        sorted = among(grid, &patches, &vec![false; grid.cells()], None, states);
    } else if kinds.is_none() || is_state_missing {
        sorted.unsure.extend((0..grid.cells()).filter(|&cell| is_hole[cell]));
    }
    sorted.unsure.sort_unstable();
    Sorted { patches, ..sorted }
}

/// The cells that are plain and have the colour of the gaps, if they are at most this share and the others stand out from the gaps.
fn blanks<'a>(patches: impl Iterator<Item = &'a Patch> + Clone, most_share: f32) -> Vec<bool> {
    let relief = |patch: &Patch| f32::from(contrast(patch.color(RINGS[1]), patch.color([0.6, 1.0])));
    let usual = quantile(patches.clone().map(relief), most_share);
    let is_blank =
        |patch| relief(patch) < (usual / 4.0).min(2.0 * PLAIN_RELIEF) && patch.relief(0.45) < PLAIN_RELIEF;
    patches.map(|patch| usual > 3.0 * PLAIN_RELIEF && is_blank(patch)).collect()
}

fn among(grid: &Grid, all: &[Patch], is_hole: &[bool], kinds: Option<&[Kind]>, states: Option<u8>) -> Sorted {
    let cells: Vec<usize> = (0..grid.cells()).filter(|&cell| !is_hole[cell]).collect();
    let patches: Vec<&Patch> = cells.iter().map(|&cell| &all[cell]).collect();
    let groupings =
        Groupings::new(grid, &cells, &patches, states.map(|states| usize::from(states).min(MOST_STATES)));
    let (chosen @ Grouping { split, ring, whole, .. }, is_clear) = groupings.chosen();
    let finer = groupings.finer_than(chosen).map(|finer| &finer.split);
    let mut groups = vec![None; grid.cells()];
    cells.iter().zip(&split.groups).for_each(|(&cell, &group)| groups[cell] = Some(group));

    let looks: Vec<Patch> =
        (0..split.count).map(|group| Patch::mean(members(&patches, &split.groups, group).copied())).collect();
    let misfits: Vec<f32> =
        patches.iter().zip(&split.groups).map(|(patch, &own)| patch.inner_distance(&looks[own])).collect();
    let usual_misfit = quantile(misfits.iter().copied(), 0.5);
    let is_doubtful = |group| {
        !chosen.is_plain()
            && split.count > 1
            && (split.size(group) == 1 || split.count == 2 && is_outer_line(grid, &groups, group))
    };
    let are_doubtful: Vec<bool> = (0..split.count).map(is_doubtful).collect();
    // A few cells without the outline of their state may be holes.
    let blanks_of = |group: usize| {
        let places = (0..cells.len()).filter(move |&place| split.groups[place] == group);
        let are_blank = blanks(members(&patches, &split.groups, group).copied(), MOST_UNSURE);
        places.zip(are_blank).filter_map(|(place, is_blank)| is_blank.then_some(place))
    };
    let lacks_outline: Vec<usize> = (0..split.count).flat_map(blanks_of).collect();
    let is_unsure = |&place: &usize| {
        let (own, misfit) = (split.groups[place], misfits[place]);
        let is_astray = match split.count {
            1 => whole.widths[place] > LEAST_SHAPE_GAP * (1.0 + SURE_SHAPE),
            _ => split.widths[place] > split.gaps.0.min(WIDEST_GAP) * ring.map_or(SURE_SHAPE, |_| SURE_COLOR),
        };
        let is_like_other =
            |other: usize| other != own && NEXT_LOOK * patches[place].inner_distance(&looks[other]) < misfit;
        let is_foreign = kinds.is_some_and(|kinds| kinds[cells[place]] == Kind::Foreign);
        let is_rare = |finer: &Split| {
            let rank = |group| (finer.size(group), group);
            (0..finer.count).filter(|&other| rank(other) > rank(finer.groups[place])).count() >= split.count
        };
        !is_clear
            || is_astray
            || lacks_outline.contains(&place)
            || are_doubtful[own]
            || misfit > 2.0 * PLAIN_RELIEF && (0..split.count).any(is_like_other)
            || misfit
                > if is_foreign {
                    2.0 * (PLAIN_RELIEF + usual_misfit)
                } else {
                    ODD_CONTRAST + ODD_TIMES * usual_misfit
                }
            || finer.is_some_and(is_rare)
    };
    let unsure = (0..cells.len()).filter(is_unsure).map(|place| cells[place]).collect();
    let looks_seen = finer.unwrap_or(split).count;
    Sorted { patches: Vec::new(), groups, count: split.count, unsure, ring: *ring, looks_seen }
}

/// Whether a group is just one outer line, which may differ only in the background that its rim shows.
pub fn is_outer_line(grid: &Grid, groups: &[Option<usize>], group: usize) -> bool {
    [(0, 0), (0, grid.columns - 1), (1, 0), (1, grid.rows - 1)].into_iter().any(|(axis, line)| {
        (0..grid.cells()).all(|cell| {
            ([cell % grid.columns, cell / grid.columns][axis] == line) == (groups[cell] == Some(group))
        })
    })
}
