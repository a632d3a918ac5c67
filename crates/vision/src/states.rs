//! From the colours of the cells to states, holes and doubts.

use crate::Sighting;
use crate::clusters::{Clusters, Sample};
use crate::color::Color;
use crate::grid::Grid;
use crate::picture::{Picture, Rgb, contrast, median};

const MOST_COLORS: usize = 8;
/// A cell is sure if it lies within this share of the way to the next colour.
const SURE: f32 = 0.25;

/// The cells that have a tile, with the colour of each.
struct Tiles<'a> {
    grid: &'a Grid,
    cells: Vec<usize>,
    pixels: Vec<Rgb>,
}

pub fn sort(grid: &Grid, picture: &Picture<'_>, states: Option<u8>) -> Sighting {
    let tiles = tiles(grid, picture);
    let (seen, most) =
        (tiles.colors_seen(), states.map_or(MOST_COLORS, usize::from).clamp(1, tiles.cells.len()));
    let wanted = if states.is_some() { most.min(2 * MOST_COLORS) } else { seen };
    // A board need not show every state.
    let mut fewer = (2..=wanted).rev().map(|count| tiles.clusters(count));
    let clusters = fewer
        .find(|clusters| clusters.are_clear() || clusters.differ() && clusters.means.len() <= seen.max(2));
    let clusters = clusters.unwrap_or_else(|| tiles.clusters(1));

    let (mut cells, mut unsure) = (vec![None; grid.cells()], Vec::new());
    for (&cell, &color) in tiles.cells.iter().zip(&clusters.evened) {
        let (state, distance) = clusters.nearest(color);
        cells[cell] = Some(state as u8);
        if distance > SURE * clusters.distance().min(0.4) || !grid.has_tile[cell] && distance > 0.02 {
            unsure.push((cell / grid.columns, cell % grid.columns));
        }
    }
    unsure.extend(
        holes_or_tiles(grid, picture, &cells, clusters.means.len())
            .into_iter()
            .map(|cell| (cell / grid.columns, cell % grid.columns)),
    );
    unsure.sort_unstable();
    unsure.dedup();
    let color = |state: usize| {
        let members =
            tiles.cells.iter().zip(&tiles.pixels).filter(|&(&cell, _)| cells[cell] == Some(state as u8));
        let [red, green, blue] = median(
            members
                .map(|(_, &pixel)| pixel)
                .chain(cells.iter().all(|&own| own != Some(state as u8)).then_some([0; 3])),
        );
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    Sighting {
        colors: (0..clusters.means.len()).map(color).collect(),
        cells: cells.chunks(grid.columns).map(<[_]>::to_vec).collect(),
        corners: grid.corners,
        centres: (0..grid.cells()).map(|cell| grid.centre(cell)).collect(),
        colors_seen: seen,
        unsure,
    }
}

/// The cells that could be either: a hole and a tile in the colour of the gaps pass for each other.
fn holes_or_tiles(grid: &Grid, picture: &Picture<'_>, cells: &[Option<u8>], states: usize) -> Vec<usize> {
    let relief: Vec<u8> = (0..grid.cells()).map(|cell| grid.relief(cell, picture)).collect();
    let usual_relief = |state: usize| {
        let members = (0..grid.cells()).filter(|&cell| cells[cell] == Some(state as u8));
        let mut reliefs: Vec<u8> = members.map(|cell| relief[cell]).collect();
        reliefs.sort_unstable();
        reliefs.get(reliefs.len() / 2).copied().unwrap_or(0)
    };
    let usual: Vec<u8> = (0..states).map(usual_relief).collect();
    let is_doubtful = |&cell: &usize| match cells[cell] {
        Some(state) => {
            grid.fill < 0.97 && usual[usize::from(state)] > 12 && relief[cell] < usual[usize::from(state)] / 3
        }
        None => usual.iter().any(|&usual| usual <= 20),
    };
    (0..grid.cells()).filter(is_doubtful).collect()
}

fn tiles<'a>(grid: &'a Grid, picture: &Picture<'_>) -> Tiles<'a> {
    let taken = |cells: Vec<usize>, color: fn(&Grid, usize, &Picture<'_>) -> Rgb| Tiles {
        grid,
        pixels: cells.iter().map(|&cell| color(grid, cell, picture)).collect(),
        cells,
    };
    let is_hole = |&cell: &usize| {
        !grid.has_tile[cell] && contrast(grid.rim(cell, picture), grid.gap(cell, picture)) < 10
    };
    let rims = taken((0..grid.cells()).filter(|cell| !is_hole(cell)).collect(), Grid::rim);
    if rims.cells.len() < 2 || rims.clusters(2).differ() {
        return rims;
    }
    // All tiles are alike. The state may be a bulb in the middle, unless that is a lone hint, or the tile itself.
    let middles = taken(rims.cells.clone(), Grid::middle);
    let bulbs = middles.clusters(2);
    if bulbs.are_clear() && bulbs.smallest() > 1 {
        middles
    } else {
        taken((0..grid.cells()).collect(), Grid::rim)
    }
}

impl Tiles<'_> {
    fn clusters(&self, count: usize) -> Clusters {
        let place = |line: usize, lines: usize| (2 * line + 1) as f32 / lines as f32 - 1.0;
        let (rows, columns) = (self.grid.rows, self.grid.columns);
        let samples = self.cells.iter().zip(&self.pixels).map(|(&cell, &pixel)| Sample {
            color: Color::of(pixel),
            place: [place(cell % columns, columns), place(cell / columns, rows)],
        });
        Clusters::new(&samples.collect::<Vec<_>>(), count)
    }

    /// The most colours that stand clear of each other. A mere shade, such as that of a tile under the pointer, is none.
    fn colors_seen(&self) -> usize {
        let stands_out = |&count: &usize| {
            let clusters = self.clusters(count);
            clusters.are_clear()
                && (count == 2
                    || clusters.distance() > 0.09 && clusters.spread < 0.02 && clusters.smallest() > 1)
        };
        (2..=MOST_COLORS.min(self.cells.len().div_ceil(2)))
            .rev()
            .find(stands_out)
            .unwrap_or(2.min(self.cells.len()))
    }
}
