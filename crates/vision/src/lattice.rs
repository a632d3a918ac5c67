//! Finds blobs that repeat with one step across and one step down, at any slant.
//!
//! A blob and two of its neighbours propose a lattice. The lattice grows site by site, and its homography is fitted again
//! as it grows. Squares and hexagons differ only in the angle between the two steps.

use std::collections::BTreeMap;

use crate::MOST_SIDE;
use crate::blobs::{Blob, Blobs};
use crate::grid::Tiling;
use crate::projection::{Point, Projection, cross, length, minus};
use crate::thresholds::*;

/// A column and a row, counted from the seed.
pub type Site = [i32; 2];

/// A proposal of where cells repeat.
pub struct Lattice {
    /// From sites to pixels of the picture.
    pub projection: Projection,
    /// Between hexagons, the step down leads half a step to the left.
    pub tiling: Tiling,
    /// The sites on which the proposer has seen something.
    pub sites: Vec<Site>,
    /// Whether it is fitted to the middles of tiles, which is more exact than repetition.
    pub is_of_tiles: bool,
}

/// The blob on each site, and whether it has the size and the proportions of the seed.
type Found = BTreeMap<Site, (usize, bool)>;

pub fn place([column, row]: Site) -> Point {
    [column as f32, row as f32]
}

/// The lattices of the blobs of a raster, whose pixels are `scale` pixels of the picture wide. Each comes with its promise,
/// which grows with the area of its tiles.
pub fn lattices(blobs: &Blobs, scale: f32) -> Vec<(Lattice, f32)> {
    let mut seeds: Vec<usize> =
        (0..blobs.all.len()).filter(|&blob| blobs.all[blob].size >= LEAST_TILE).collect();
    seeds.sort_by_key(|&seed| blobs.all[seed].support == 1);
    // The smallest cell of a lattice that each blob is part of. Only a finer lattice is worth growing from it again.
    let mut cell_areas = vec![f32::INFINITY; blobs.all.len()];
    let mut lattices = Vec::new();
    for seed in seeds.into_iter().take(MOST_SEEDS) {
        let Some((steps, is_hexagonal)) = proposal(blobs, &blobs.all[seed]) else { continue };
        let area = cross(steps[0], steps[1]);
        if 1.4 * area > cell_areas[seed] {
            continue;
        }
        let (projection, found) = grown(blobs, scale, seed, steps);
        if found.len() >= 3 {
            let mut covered = 0.0;
            for &(blob, _) in found.values().filter(|(_, is_like_seed)| *is_like_seed) {
                cell_areas[blob] = cell_areas[blob].min(area);
                covered += area.sqrt() * blobs.all[blob].size * scale * scale;
            }
            let (tiling, promise) = (
                if is_hexagonal { Tiling::Hex } else { Tiling::Squares },
                covered * (found.len().min(9) as f32).powi(2),
            );
            lattices.push((
                Lattice { projection, tiling, sites: found.into_keys().collect(), is_of_tiles: true },
                promise,
            ));
        }
        if lattices.len() == MOST_GROWN {
            break;
        }
    }
    lattices
}

/// The steps across and down from a seed to its nearest like neighbours, and whether they are those of hexagons.
fn proposal(blobs: &Blobs, seed: &Blob) -> Option<([Point; 2], bool)> {
    let is_like =
        |other: &&Blob| (0..2).all(|axis| (other.sides[axis] / seed.sides[axis]).ln().abs() < LIKE_SIZE);
    let neighbours =
        blobs.near(seed.centre, seed.size / LEAST_FILL).map(|other| &blobs.all[other]).filter(is_like);
    let mut steps: Vec<Point> = neighbours
        .map(|other| minus(other.centre, seed.centre))
        .filter(|&step| length(step) > 0.8 * seed.size)
        .collect();
    steps.sort_by(|one, other| length(*one).total_cmp(&length(*other)));
    let first = *steps.first()?;
    let sine = |other: Point| cross(first, other).abs() / (length(first) * length(other));
    let longest = TILE_STRETCH * length(first);
    let second = steps.iter().copied().find(|&other| sine(other) > LEAST_SINE && length(other) < longest);
    let Some(second) =
        second.filter(|_| length(first) < 1.3 * seed.size || !is_upright_square(seed) || !is_diagonal(first))
    else {
        // Where only the lit tiles show, or tiles of one colour run together, a square may have no such neighbours.
        let axis = usize::from(first[1].abs() > first[0].abs());
        let sides = first[axis].abs() / seed.sides[axis];
        let stretch = if is_in_line(first) && sides < 1.6 { sides } else { sides / sides.round().max(1.0) };
        return Some(([[stretch * seed.sides[0], 0.0], [0.0, stretch * seed.sides[1]]], false));
    };
    let is_hexagonal = sine(second) < HEXAGON_SINE && length(second) < HEXAGON_STRETCH * length(first);
    let mut ways = vec![first, second];
    if is_hexagonal {
        let sum = [first[0] + second[0], first[1] + second[1]];
        ways.extend(
            [minus(first, second), sum]
                .into_iter()
                .min_by(|one, other| length(*one).total_cmp(&length(*other))),
        );
    }
    let ways: Vec<Point> = ways.into_iter().flat_map(|[x, y]| [[x, y], [-x, -y]]).collect();
    let towards = |[x, y]: Point| {
        let alignment = |way: &Point| (way[0] * x + way[1] * y) / length(*way);
        ways.iter().copied().max_by(|one, other| alignment(one).total_cmp(&alignment(other)))
    };
    // Hexagons that stand in columns have two ways that are equally level, and the rising one is always taken.
    let across = towards([1.0, if is_hexagonal { -0.15 } else { 0.0 }])?;
    let (sine, cosine) = (if is_hexagonal { 120_f32 } else { 90.0 }).to_radians().sin_cos();
    let down = towards([across[0] * cosine - across[1] * sine, across[0] * sine + across[1] * cosine])?;
    (cross(across, down) > if is_hexagonal { 0.0 } else { 0.9 * length(across) * length(down) })
        .then_some(([across, down], is_hexagonal))
}

fn is_upright_square(blob: &Blob) -> bool {
    blob.size * blob.size > 0.9 * blob.sides[0] * blob.sides[1]
}

fn is_in_line([x, y]: Point) -> bool {
    x.abs().min(y.abs()) < 0.1 * x.abs().max(y.abs())
}

fn is_diagonal([x, y]: Point) -> bool {
    x.abs().min(y.abs()) > 0.85 * x.abs().max(y.abs())
}

fn grown(blobs: &Blobs, scale: f32, seed: usize, steps: [Point; 2]) -> (Projection, Found) {
    let (like, scaled) = (blobs.all[seed], |point: Point| point.map(|part| part * scale));
    let fill = like.size / cross(steps[0], steps[1]).sqrt();
    let mut projection = Projection::affine(scaled(like.centre), scaled(steps[0]), scaled(steps[1]));
    let mut found = Found::from([([0, 0], (seed, true))]);
    let found_on = |projection: &Projection, site: Site| {
        let [across, down] = projection.steps(place(site));
        let (step, size) =
            (length(across).min(length(down)) / scale, fill * cross(across, down).sqrt() / scale);
        let misfit = |blob: usize| (blobs.all[blob].size / size).ln().abs();
        let near = blobs.near(
            projection.at(place(site)).map(|part| part / scale),
            (step * OFF_SITE).min(4.0 * like.size),
        );
        let blob = near
            .filter(|&blob| misfit(blob) < NEAR_SIZE)
            .min_by(|&one, &other| misfit(one).total_cmp(&misfit(other)))?;
        let Blob { sides, support, .. } = blobs.all[blob];
        let is_like_seed = misfit(blob) < SAME_SIZE
            && (sides[0] * like.sides[1] / (sides[1] * like.sides[0])).ln().abs() < SAME_SIZE
            && (support > 1 || like.support == 1);
        Some((blob, is_like_seed))
    };
    // Growth goes on from the newest sites. When that ends, all sites reach farther, across cells that show no blob.
    let (mut frontier, mut reach) = (vec![[0, 0]], 1);
    while reach <= 2 {
        let mut around: Vec<Site> = frontier
            .iter()
            .flat_map(|[column, row]| {
                (-reach..=reach)
                    .flat_map(move |down| (-reach..=reach).map(move |right| [column + right, row + down]))
            })
            .filter(|site| {
                !found.contains_key(site) && site.iter().all(|line| line.abs() <= MOST_SIDE as i32)
            })
            .collect();
        around.sort_unstable();
        around.dedup();
        let new: Vec<_> =
            around.into_iter().filter_map(|site| Some((site, found_on(&projection, site)?))).collect();
        if new.is_empty() {
            (frontier, reach) = (found.keys().copied().collect(), reach + 1);
        } else {
            (frontier, reach) = (new.iter().map(|&(site, _)| site).collect(), 1);
            found.extend(new);
            let is_sharp = 2 * found.values().filter(|(_, is_like_seed)| *is_like_seed).count() > found.len();
            let used = found.iter().filter(|(_, (_, is_like_seed))| *is_like_seed || !is_sharp);
            let pairs: Vec<_> =
                used.map(|(&site, &(blob, _))| (place(site), scaled(blobs.all[blob].centre))).collect();
            let fitted = Projection::fitted(&pairs, if pairs.len() < 6 { 1e6 } else { STIFFNESS });
            projection = fitted.filter(|fitted| fitted.cell_area([0.0; 2]) > 4.0).unwrap_or(projection);
        }
    }
    (projection, found)
}
