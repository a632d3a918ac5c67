//! Finds blobs that repeat with one step across and one step down, at any slant.
//!
//! A blob's *twins* are the blobs of its size and shape. The nearest twins propose two steps. The lattice then grows site by
//! site, and its homography is fitted again as it grows. Squares and hexagons differ only in the angle between the steps.

use std::collections::{BTreeMap, BTreeSet};

use crate::MOST_SIDE;
use crate::blobs::{Blob, near};
use crate::grid::Tiling;
use crate::projection::{Point, Projection, cross, length, minus};
use crate::span::*;
use crate::statistics::{least_by, sorted_by};
use crate::thresholds::*;

/// A proposal of where cells repeat.
pub struct Lattice {
    /// From sites to pixels of the picture.
    pub projection: Projection,
    /// Between hexagons, the step down leads half a step to the left.
    pub tiling: Tiling,
    /// The sites that have a blob, each with how far that is a twin of the seed, from 0 to 1.
    pub sites: BTreeMap<Site, f32>,
    /// Where the twins lie densest.
    pub core: Span,
    /// It grows with the area of the twins there.
    pub promise: f32,
}

/// A blob with the steps across and down that its twins suggest.
#[derive(Clone, Copy)]
struct Seed {
    blob: usize,
    steps: [Point; 2],
    tiling: Tiling,
}

/// The largest logarithm of a ratio between the measures of two blobs, once the first is enlarged by `zoom`.
fn unlikeness(one: &Blob, other: &Blob, zoom: f32) -> f32 {
    let ratios = [other.size / one.size, other.sides[0] / one.sides[0], other.sides[1] / one.sides[1]];
    ratios.into_iter().fold(1.0_f32, |most, ratio| most.max(ratio / zoom).max(zoom / ratio)).ln()
}

/// The lattices among the blobs that have at least a given size.
pub fn lattices(blobs: &[Blob], least_size: f32) -> Vec<Lattice> {
    let large = sorted_by(0..blobs.len(), |&blob| -blobs[blob].size).into_iter().take(MOST_SEEDS);
    let seeds = large.take_while(|&blob| blobs[blob].size >= least_size).flat_map(|blob| seeds(blobs, blob));
    // For each blob, the areas of a cell of the lattices that it is a twin on.
    let (mut cell_areas, mut lattices) = (vec![Vec::new(); blobs.len()], Vec::new());
    for (seed, _) in sorted_by(seeds, |&(_, promise)| -promise) {
        let area = seed.area();
        let is_known = cell_areas[seed.blob].iter().any(|known: &f32| (known / area).ln().abs() < SAME_AREA);
        if !is_known && lattices.len() < MOST_GROWN {
            lattices.extend(seed.grown(blobs, |twin, area| cell_areas[twin].push(area)));
        }
    }
    lattices
}

/// The coarsest steps that reach the most twins of a blob, each with its promise.
fn seeds(blobs: &[Blob], blob: usize) -> Vec<(Seed, f32)> {
    let own = &blobs[blob];
    let least_step = LEAST_STEP * own.size.min(own.sides[0]).min(own.sides[1]);
    let twins = near(blobs, own.centre, own.sides[0].max(own.sides[1]) * TWIN_REACH)
        .filter(|&other| unlikeness(own, &blobs[other], 1.0) < SAME_SIZE);
    let offsets = twins.map(|twin| minus(blobs[twin].centre, own.centre));
    let mut offsets = sorted_by(offsets.filter(|&offset| length(offset) > least_step), |&own| length(own));
    offsets.truncate(NEAREST_TWINS);
    // A twin on a diagonal gives the steps of an upright lattice, and twins in one line those of a square one.
    let ways = |axis: usize| {
        let nearest = offsets.iter().take(NEAREST_TWINS / 2);
        let ways = nearest.flat_map(move |&[x, y]| [[x, y], along(axis, [x, y][axis]), [-y, x]]);
        ways.map(move |way| way.map(|part| part * way[axis].signum()))
    };
    let seed = |steps: [Point; 2]| {
        let tiling = tiling(steps).filter(|_| length(steps[0]).min(length(steps[1])) > least_step)?;
        Some(Seed { blob, steps, tiling })
    };
    let reached = |seed: &Seed, most_steps: f32| {
        let ([across, down], area) = (seed.steps, seed.area());
        let site = |&offset: &Point| [cross(offset, down) / area, cross(across, offset) / area];
        let is_reached = |line: &f32| (line - line.round()).abs() < OFF_SITE && line.abs() < most_steps;
        offsets.iter().map(site).filter(|site| site.iter().all(is_reached)).count() as f32
    };
    let pairs = ways(0).flat_map(|across| ways(1).filter_map(move |down| seed([across, down])));
    let best = least_by(pairs, |seed| -reached(seed, f32::MAX) - seed.area().ln() / 10.0);
    // Tiles without gaps run together, so that a lone tile may have no twin.
    let is_square = own.size > SOLID * own.sides[0].max(own.sides[1]);
    let gapless = seed([[own.sides[0], 0.0], [0.0, own.sides[1]]]).filter(|_| is_square);
    let gapless = gapless.filter(|seed| reached(seed, f32::MAX) >= MOST_TWINS * offsets.len() as f32);
    let promise = |seed: &Seed| own.size * (1.0 + reached(seed, 1.5)).powi(2);
    best.into_iter().chain(gapless).map(|seed| (seed, promise(&seed))).collect()
}

/// What cells with these steps are. Hexagons that stand in columns have two level ways, and only the rising one is taken.
fn tiling([across, down]: [Point; 2]) -> Option<Tiling> {
    let degrees = |[x, y]: Point| y.atan2(x).to_degrees();
    let (tilt, angle, stretch) =
        (degrees(across), degrees(down) - degrees(across), (length(down) / length(across)).ln().abs());
    if (angle - 120.0).abs() < 30.0 - MOST_SKEW && stretch < HEXAGON_STRETCH.ln() {
        (-MOST_TILT..60.0 - MOST_TILT).contains(&tilt).then_some(Tiling::Hex)
    } else {
        ((angle - 90.0).abs() < MOST_SKEW && tilt.abs() < MOST_TILT && stretch < MOST_STRETCH.ln())
            .then_some(Tiling::Squares)
    }
}

impl Seed {
    fn area(&self) -> f32 {
        cross(self.steps[0], self.steps[1])
    }

    /// Calls `on_twin` with each twin on the lattice, and the area of its cell.
    fn grown(self, blobs: &[Blob], mut on_twin: impl FnMut(usize, f32)) -> Option<Lattice> {
        let (own, [across, down]) = (&blobs[self.blob], self.steps);
        let mut projection = Projection::affine(own.centre, across, down);
        // The first steps count a little, so that twins in one line can be fitted too.
        let first_steps = [[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]];
        let mut pairs = first_steps.map(|site| (site, projection.at(site), LEAST_WEIGHT)).to_vec();
        let (mut found, mut new) = (BTreeMap::new(), vec![([0, 0], (self.blob, 0.0))]);
        let weight = |unlikeness: f32| LEAST_WEIGHT + (-(unlikeness / CLOSE_TWIN).powi(2)).exp();
        while !new.is_empty() {
            for &(site, (blob, unlikeness)) in &new {
                pairs.push((place(site), blobs[blob].centre, weight(unlikeness)));
            }
            let fitted =
                Projection::fitted(&pairs, if pairs.len() < LEAST_FOR_SLANT { 1e6 } else { STIFFNESS });
            projection = fitted.filter(|fitted| fitted.cell_area([0.0; 2]) > 4.0).unwrap_or(projection);
            found.extend(new.iter().copied());
            let blob_on = |site: Site| {
                let area = projection.cell_area(place(site));
                let on_site = near(blobs, projection.at(place(site)), (OFF_SITE * area.sqrt()).min(own.size));
                let zoom = (area / self.area()).sqrt();
                let compared = on_site.map(|blob| (blob, unlikeness(own, &blobs[blob], zoom)));
                least_by(compared, |best| best.1).filter(|best| best.1 < NEAR_SHAPE).map(|best| (site, best))
            };
            let around = |sites: Vec<Site>, reach: i32| -> Vec<_> {
                let box_around = |[column, row]: Site| within(widened([[column; 2], [row; 2]], reach));
                let is_in_reach = |site: &Site| site.iter().all(|line| line.abs() <= MOST_SIDE as i32);
                let sites = BTreeSet::from_iter(sites.into_iter().flat_map(box_around).filter(is_in_reach));
                sites.into_iter().filter(|site| !found.contains_key(site)).filter_map(blob_on).collect()
            };
            // Growth goes on from the newest sites. When that ends, all sites reach across cells that show no blob.
            new = around(new.iter().map(|&(site, _)| site).collect(), 1);
            if new.is_empty() {
                new = around(found.keys().copied().collect(), 2);
            }
        }
        for (&site, &(blob, _)) in found.iter().filter(|(_, found)| found.1 < SAME_SIZE) {
            on_twin(blob, projection.cell_area(place(site)));
        }
        let sites = BTreeMap::from_iter(found.into_iter().map(|(site, blob)| (site, weight(blob.1))));
        let density = |site| sites.get(&site).map_or(0.0, |weight| *weight) - LEAST_DENSITY;
        let (core, twins) = best_rectangle(span_of(sites.keys().copied())?, density)?;
        let lines = (core[0][1] - core[0][0]).min(core[1][1] - core[1][0]).min(2) + 1;
        let promise =
            (twins - LEAST_DENSITY) * lines as f32 * (self.area().sqrt() * own.size).powf(SIZE_POWER);
        Some(Lattice { projection, tiling: self.tiling, sites, core, promise })
    }
}
