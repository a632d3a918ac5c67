//! Sorts the cells of a board into states: by colour where colours stand clear of each other, and otherwise by shape.

use crate::clusters::{Clusters, Sample};
use crate::color::Color;
use crate::extent::Kind;
use crate::grid::Grid;
use crate::patch::Patch;
use crate::picture::{Picture, contrast};
use crate::shapes::{Shapes, Split};

const MOST_STATES: usize = 16;
/// Without a number of states, at most so many are looked for.
const MOST_GUESSED: usize = 8;
/// A cell is sure if it lies within this share of the way to the next colour, or to the next shape.
const SURE_COLOR: f32 = 0.3;
const SURE_SHAPE: f32 = 0.5;
/// Shapes stand far clear of each other if they lie this many times as far apart as they are wide.
const FAR_CLEAR: f32 = 7.0;
/// Colours this far apart are plainly different.
const PLAIN_GAP: f32 = 0.07;
/// A cell is odd, as a key with another icon is, if its distance from its state passes this contrast plus so many times
/// the usual distance.
const ODD_CONTRAST: f32 = 25.0;
const ODD_TIMES: f32 = 3.0;
/// Where a colour is taken, from the rim inwards. A digit spoils the inner rings, and a wide gap the outer one.
const RINGS: [[f32; 2]; 3] = [[0.26, 0.37], [0.13, 0.27], [0.0, 0.15]];

/// The cells of a board, in groups that are not yet numbered as states.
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
    /// Whether at most a quarter of the cells are tiles in doubt.
    pub fn is_clear(&self) -> bool {
        4 * self.unsure.iter().filter(|&&cell| self.groups[cell].is_some()).count() <= self.groups.len()
    }
}

struct Tiles<'a> {
    grid: &'a Grid,
    cells: Vec<usize>,
    patches: Vec<&'a Patch>,
}

/// A split, with the ring whose colours it sorts.
type Reading = (Split, Option<[f32; 2]>);

/// There is no result if the cells differ, but fall into no clear groups. Without `kinds`, holes are found by their look.
pub fn sort(
    grid: &Grid,
    kinds: Option<&[Kind]>,
    picture: &Picture<'_>,
    states: Option<u8>,
) -> Option<Sorted> {
    let patches: Vec<Patch> = (0..grid.cells()).map(|cell| grid.patch(cell, picture)).collect();
    let tiles_among = |is_hole: &[bool]| {
        let cells: Vec<usize> = (0..grid.cells()).filter(|&cell| !is_hole[cell]).collect();
        Tiles { grid, patches: cells.iter().map(|&cell| &patches[cell]).collect(), cells }
    };
    let is_hole = kinds.map_or_else(
        || blanks(patches.iter()),
        |kinds| kinds.iter().map(|kind| matches!(kind, Kind::Blank | Kind::Outside)).collect(),
    );
    let mut tiles = tiles_among(&is_hole);
    let mut reading = tiles.reading(states);
    if kinds.is_none()
        && is_hole.contains(&true)
        && reading.as_ref().is_none_or(|(split, _)| split.count < states.map_or(2, usize::from))
    {
        tiles = tiles_among(&vec![false; grid.cells()]);
        reading = tiles.reading(states);
    }
    let (split, ring) = reading.filter(|(split, _)| split.smallest() > 0)?;

    let (mut groups, mut unsure) = (vec![None; grid.cells()], Vec::new());
    for ((&cell, &group), &stray) in tiles.cells.iter().zip(&split.groups).zip(&split.strays) {
        groups[cell] = Some(group);
        let is_foreign = kinds.is_some_and(|kinds| kinds[cell] == Kind::Foreign);
        unsure.extend(
            (stray > if ring.is_some() { SURE_COLOR } else { SURE_SHAPE } || is_foreign).then_some(cell),
        );
    }
    // A hole may be a state that has no outline, if a state is missing or if no search has seen the other tiles.
    if kinds.is_none() || states.is_some_and(|states| split.count < states.into()) {
        unsure.extend((0..grid.cells()).filter(|&cell| groups[cell].is_none()));
    }
    let extra = ring.and_then(|ring| tiles.more_colors(ring, split.count + 1, split.count + 2));
    let extra = extra.or_else(|| (ring != Some(RINGS[0])).then(|| tiles.more_shapes(split.count))?);
    if let Some(extra) = &extra {
        let size = |group: usize| extra.groups.iter().filter(|&&own| own == group).count();
        let mut by_size: Vec<usize> = (0..extra.count).collect();
        by_size.sort_by_key(|&group| size(group));
        let rare = &by_size[..extra.count - split.count];
        unsure.extend(
            tiles
                .cells
                .iter()
                .zip(&extra.groups)
                .filter(|(_, group)| rare.contains(group))
                .map(|(&cell, _)| cell),
        );
    }
    unsure.extend(tiles.misfits(&split));
    unsure.sort_unstable();
    unsure.dedup();
    let looks_seen = extra.map_or(split.count, |extra| extra.count);
    Some(Sorted { count: split.count, groups, unsure, ring, looks_seen, patches })
}

/// The best groups of cells that [`sort`] cannot tell apart. Unless whole shapes stand far clear, every cell is in doubt.
pub fn guessed(grid: &Grid, picture: &Picture<'_>, states: Option<u8>) -> Sorted {
    let patches: Vec<Patch> = (0..grid.cells()).map(|cell| grid.patch(cell, picture)).collect();
    let tiles = Tiles { grid, cells: (0..grid.cells()).collect(), patches: patches.iter().collect() };
    let most = states.map_or(2, usize::from).min(MOST_STATES).min(grid.cells());
    let by_shape = (most > 1).then(|| Shapes::new(&tiles.patches).split(most)).flatten();
    let (split, ring) = by_shape.map(|split| (split, None)).unwrap_or_else(|| {
        let splits = (1..=most)
            .flat_map(|count| RINGS.map(|ring| (split_of(&tiles.clusters(ring, count)), Some(ring))));
        splits
            .filter(|(split, _)| split.smallest() > 0)
            .max_by(|(one, _), (other, _)| {
                one.count.cmp(&other.count).then(one.clearance.total_cmp(&other.clearance))
            })
            .expect("one group holds every cell")
    });
    let is_firm = ring.is_none() && split.clearance > FAR_CLEAR && split.smallest() > 1;
    let unsure = (0..grid.cells()).filter(|&cell| !is_firm || split.strays[cell] > SURE_SHAPE).collect();
    let groups = split.groups.into_iter().map(Some).collect();
    Sorted { count: split.count, looks_seen: split.count, ring, groups, unsure, patches }
}

/// The cells that are plain and have the colour of the gaps, on a board whose other tiles stand out from the gaps.
fn blanks<'a>(patches: impl Iterator<Item = &'a Patch> + Clone) -> Vec<bool> {
    let relief = |patch: &Patch| contrast(patch.color(RINGS[1]), patch.color([0.6, 1.0]));
    let mut reliefs: Vec<u8> = patches.clone().map(relief).collect();
    reliefs.sort_unstable();
    let usual = reliefs.get(reliefs.len() / 2).copied().unwrap_or(0);
    patches
        .map(|patch| usual > 12 && relief(patch) < (usual / 4).min(10) && patch.relief(0.45) < 6.0)
        .collect()
}

impl Tiles<'_> {
    /// The most groups that stand clear, up to the number of states. A board need not show every state.
    fn reading(&self, states: Option<u8>) -> Option<Reading> {
        let most = states
            .map_or(MOST_GUESSED.min(self.cells.len().div_ceil(2)), usize::from)
            .min(MOST_STATES)
            .min(self.cells.len());
        let by_color = self.by_color(most, states.is_some());
        let is_plain = |(split, ring): &Reading| {
            *ring == Some(RINGS[0])
                && (split.gap > PLAIN_GAP || split.count > 2 && split.clearance > 12.0)
                && !self.is_checkered(split)
        };
        let is_complete =
            |(split, _): &Reading| split.smallest() > 1 && (split.count == most || states.is_none());
        if by_color.as_ref().is_some_and(|colors| is_plain(colors) && is_complete(colors)) {
            return by_color;
        }
        let shapes = Shapes::new(&self.patches);
        let is_firm = |split: &Split| split.smallest() > 1 || states.is_some() && split.clearance > 5.0;
        // Where states are missing, a loose group may be two similar shapes, such as a 2 and a 3.
        let is_whole = |split: &Split| split.count == most || split.clearance > FAR_CLEAR;
        let by_shape = (2..=most)
            .filter_map(|count| shapes.split(count))
            .filter(is_whole)
            .max_by_key(|split| (is_firm(split), split.count));
        match (by_color, by_shape) {
            (Some((colors, ring)), Some(shape))
                if colors.gap > PLAIN_GAP && colors.refines(&shape) && shape.refines(&colors) =>
            {
                Some((colors, ring))
            }
            // A colour on a single tile is no group among the shapes, but is a state all the same.
            (Some(colors), Some(shape)) if is_plain(&colors) && colors.0.refines(&shape) => Some(colors),
            // Hints and pointers are shapes too, so a plain colour gives way only to shapes that give all the states.
            (Some(colors), Some(shape))
                if is_plain(&colors) && (shape.smallest() == 1 || shape.count < most && states.is_some()) =>
            {
                Some(colors)
            }
            (Some(colors), Some(mut shape)) if is_plain(&colors) && !shape.refines(&colors.0) => {
                for (stray, group) in shape.strays.iter_mut().zip(&colors.0.groups) {
                    *stray += f32::from(
                        2 * colors.0.groups.iter().filter(|&own| own == group).count()
                            <= colors.0.groups.len(),
                    );
                }
                Some((shape, None))
            }
            (_, Some(shape)) => Some((shape, None)),
            (Some(colors), None) if is_plain(&colors) => Some(colors),
            (colors, None) => {
                // A faint or an inner colour may be no more than the ink of a glyph that crosses the ring.
                let explains = |(split, _): &Reading| {
                    shapes.measured(split.groups.clone(), split.count).clearance
                        > if most == 2 {
                            1.3
                        } else if split.count == most {
                            2.8
                        } else {
                            FAR_CLEAR
                        }
                };
                colors
                    .filter(explains)
                    .or_else(|| self.alike(&shapes))
                    .or_else(|| self.blurred(most).filter(explains))
            }
        }
    }

    fn is_checkered(&self, split: &Split) -> bool {
        let parity = |place: usize| {
            (self.cells[place] / self.grid.columns
                + self.cells[place] % self.grid.columns
                + split.groups[place])
                % 2
        };
        split.count == 2 && (0..self.cells.len()).all(|place| parity(place) == parity(0))
    }

    /// One group, if all cells look the same.
    fn alike(&self, shapes: &Shapes) -> Option<Reading> {
        let strays: Vec<f32> = shapes.oddities().into_iter().map(|oddity| oddity * SURE_COLOR).collect();
        let odd = strays.iter().filter(|&&stray| stray > SURE_COLOR).count();
        (10 * odd <= strays.len()).then(|| {
            (
                Split { groups: vec![0; strays.len()], strays, count: 1, gap: 0.0, clearance: 0.0 },
                Some(RINGS[0]),
            )
        })
    }

    /// Two colours that are not clear of each other, as in a poor photograph, if few cells are then in doubt.
    fn blurred(&self, most: usize) -> Option<Reading> {
        let splits = RINGS.into_iter().map(|ring| (self.clusters(ring, most.min(2)), ring));
        let splits = splits
            .filter(|(clusters, _)| clusters.differ() && most == 2)
            .map(|(clusters, ring)| (split_of(&clusters), Some(ring)));
        let is_usable = |(split, _): &Reading| {
            split.clearance > 3.0
                && 4 * split.strays.iter().filter(|&&stray| stray > SURE_COLOR).count() <= split.strays.len()
        };
        splits.filter(is_usable).max_by(|one, other| one.0.clearance.total_cmp(&other.0.clearance))
    }

    fn by_color(&self, most: usize, is_asked_for: bool) -> Option<Reading> {
        let in_ring = |ring: [f32; 2]| {
            let most = if is_asked_for {
                most
            } else {
                self.more_colors(ring, 3, most).map_or(2, |split| split.count).min(most)
            };
            let clusters =
                (2..=most).rev().map(|count| self.clusters(ring, count)).find(Clusters::are_clear)?;
            Some((split_of(&clusters), Some(ring)))
        };
        // The rim is believed first. An inner ring may hold a hint or a stroke, and counts only if it is far clearer.
        let is_better = |new: &Split, old: &Split| {
            (old.gap <= PLAIN_GAP || old.clearance < 8.0)
                && new.count >= old.count
                && new.clearance > 1.3 * old.clearance
        };
        RINGS
            .into_iter()
            .filter_map(in_ring)
            .reduce(|old, new| if is_better(&new.0, &old.0) { new } else { old })
    }

    fn clusters(&self, ring: [f32; 2], count: usize) -> Clusters {
        let place = |line: usize, lines: usize| (2 * line + 1) as f32 / lines as f32 - 1.0;
        let (rows, columns) = self.grid.size();
        let samples = self.cells.iter().zip(&self.patches).map(|(&cell, patch)| Sample {
            color: Color::of(patch.color(ring)),
            place: [place(cell % columns, columns), place(cell / columns, rows)],
        });
        Clusters::new(&samples.collect::<Vec<_>>(), count)
    }

    /// The most colours that stand clear of each other, within a range. A mere shade, such as that of a tile under the
    /// pointer, is none.
    fn more_colors(&self, ring: [f32; 2], least: usize, most: usize) -> Option<Split> {
        let stands_out = |clusters: &Clusters| {
            clusters.are_clear() && clusters.distance() > 0.09 && clusters.spread < 0.025
        };
        let counts = least.max(3)..=most.min(self.cells.len() / 2);
        counts
            .rev()
            .map(|count| self.clusters(ring, count))
            .find(stands_out)
            .map(|clusters| split_of(&clusters))
    }

    /// One or two shapes more than `count`, if they stand far clear of each other and none is on a single cell.
    fn more_shapes(&self, count: usize) -> Option<Split> {
        let shapes = Shapes::new(&self.patches);
        let mut splits = [count + 2, count + 1].into_iter().filter_map(|count| shapes.split(count));
        splits.find(|split| split.smallest() > 1 && split.clearance > 10.0)
    }

    /// The cells that look little like the rest of their group as a whole, as they do where the grid is wrong, or where a
    /// hole has nearly the colour of a state.
    fn misfits(&self, split: &Split) -> Vec<usize> {
        let members = |group: usize| {
            self.patches
                .iter()
                .zip(&split.groups)
                .filter(move |&(_, &own)| own == group)
                .map(|(&patch, _)| patch)
        };
        let looks: Vec<Patch> = (0..split.count).map(|group| Patch::mean(members(group))).collect();
        let distances: Vec<f32> = self
            .patches
            .iter()
            .zip(&split.groups)
            .map(|(patch, &own)| patch.inner_distance(&looks[own]))
            .collect();
        let mut in_order = distances.clone();
        in_order.sort_by(f32::total_cmp);
        let usual = in_order.get(in_order.len() / 2).copied().unwrap_or(0.0);
        let is_misfit = |&place: &usize| {
            let (patch, own, distance) = (self.patches[place], split.groups[place], distances[place]);
            let is_like_other =
                |other: usize| other != own && 0.6 * patch.inner_distance(&looks[other]) < distance;
            distance > 10.0 && (0..split.count).any(is_like_other)
                || distance > ODD_CONTRAST + ODD_TIMES * usual
        };
        let blank_places = (0..split.count).flat_map(|group| {
            let places = (0..self.cells.len()).filter(move |&place| split.groups[place] == group);
            places.zip(blanks(members(group))).filter_map(|(place, is_blank)| is_blank.then_some(place))
        });
        // Where many cells are blank, the board has no gaps.
        let are_few = 10 * blank_places.clone().count() <= self.cells.len();
        (0..self.cells.len())
            .filter(is_misfit)
            .chain(blank_places.filter(|_| are_few))
            .map(|place| self.cells[place])
            .collect()
    }
}

fn split_of(clusters: &Clusters) -> Split {
    let (groups, distances): (Vec<usize>, Vec<f32>) =
        clusters.evened.iter().map(|&color| clusters.nearest(color)).unzip();
    let strays = distances.into_iter().map(|distance| distance / clusters.distance().min(0.4)).collect();
    Split {
        groups,
        strays,
        count: clusters.means.len(),
        gap: clusters.distance(),
        clearance: clusters.distance() / clusters.spread.max(0.002),
    }
}
