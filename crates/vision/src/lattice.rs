//! Finds blobs that repeat with one step across and one step down, at any slant.
//!
//! A blob and two of its neighbours propose a lattice. The lattice grows site by site, and its homography is fitted again
//! as it grows. Squares and hexagons differ only in the angle between the two steps.

use std::collections::BTreeMap;

use crate::MOST_SIDE;
use crate::blobs::{Blob, Blobs};
use crate::projection::{Point, Projection, cross, length, minus};

/// How far a tile, and a glyph, may lie off its site, in steps.
const TOLERANCE: f32 = 0.16;
const GLYPH_TOLERANCE: f32 = 0.3;
/// The least share of a step that a blob fills.
const LEAST_FILL: f32 = 0.22;
/// Only so many of the largest blobs are tried as seeds, and only so many lattices are grown.
const MOST_SEEDS: usize = 1500;
const MOST_LATTICES: usize = 60;
const STIFFNESS: f64 = 0.3;

/// A column and a row, counted from the seed.
pub type Site = [i32; 2];

/// A blob that lies on a site.
#[derive(Clone, Copy)]
pub struct Found {
    /// In pixels of the picture.
    pub centre: Point,
    /// Whether it is a tile with the size and the proportions of the seed.
    pub is_like_seed: bool,
    blob: usize,
}

pub struct Lattice {
    /// From sites to pixels of the picture.
    pub projection: Projection,
    /// Whether the step down leads half a step to the left, as it does between hexagons.
    pub is_hexagonal: bool,
    pub is_of_glyphs: bool,
    /// The share of a step that the seed fills.
    pub fill: f32,
    /// How far the homography may lie off the tiles, in pixels.
    pub error: f32,
    pub found: BTreeMap<Site, Found>,
}

pub fn place([column, row]: Site) -> Point {
    [column as f32, row as f32]
}

/// The lattices of the blobs of a raster, whose pixels are `scale` pixels of the picture wide.
pub fn lattices(blobs: &Blobs, scale: f32) -> Vec<Lattice> {
    let mut seeds: Vec<usize> = (0..blobs.all.len()).filter(|&blob| blobs.all[blob].size >= 6.0).collect();
    seeds.sort_by_key(|&seed| blobs.all[seed].support == 1 && !blobs.all[seed].is_glyph);
    // The smallest cell of a lattice that each blob is part of. Only a finer lattice is worth growing from it again.
    let mut cell_areas = vec![f32::INFINITY; blobs.all.len()];
    let mut lattices = Vec::new();
    for seed in seeds.into_iter().take(MOST_SEEDS) {
        let Some((steps, is_hexagonal)) = proposal(blobs, &blobs.all[seed]) else { continue };
        let area = cross(steps[0], steps[1]);
        if 1.4 * area > cell_areas[seed] {
            continue;
        }
        let lattice = grown(blobs, scale, seed, steps, is_hexagonal);
        if lattice.found.len() >= 3 {
            for found in lattice.found.values().filter(|found| found.is_like_seed || lattice.is_of_glyphs) {
                cell_areas[found.blob] = cell_areas[found.blob].min(area);
            }
            lattices.push(lattice);
        }
        if lattices.len() == MOST_LATTICES {
            break;
        }
    }
    lattices
}

/// The steps across and down from a seed to its nearest like neighbours, and whether they are those of hexagons.
fn proposal(blobs: &Blobs, seed: &Blob) -> Option<([Point; 2], bool)> {
    let is_like =
        |other: &&Blob| other.is_glyph == seed.is_glyph && (0.72..1.4).contains(&(other.size / seed.size));
    let neighbours =
        blobs.near(seed.centre, seed.size / LEAST_FILL).map(|other| &blobs.all[other]).filter(is_like);
    let mut steps: Vec<Point> = neighbours
        .map(|other| minus(other.centre, seed.centre))
        .filter(|&step| length(step) > 0.8 * seed.size)
        .collect();
    // Glyphs are read from screenshots alone, in which they stand in level rows.
    steps.retain(|&step| !seed.is_glyph || is_in_line(step));
    steps.sort_by(|one, other| length(*one).total_cmp(&length(*other)));
    let first = *steps.first()?;
    let sine = |other: Point| cross(first, other).abs() / (length(first) * length(other));
    // Characters in a terminal stand about twice as far apart one way as the other.
    let longest = length(first) * if seed.is_glyph { 2.3 } else { 1.7 };
    let second = steps.iter().copied().find(|&other| sine(other) > 0.78 && length(other) < longest);
    let Some(second) =
        second.filter(|_| length(first) < 1.3 * seed.size || !is_upright_square(seed) || !is_diagonal(first))
    else {
        // Where only the lit tiles show, or tiles of one colour run together, a square may have no such neighbours.
        let axis = usize::from(first[1].abs() > first[0].abs());
        let sides = first[axis].abs() / seed.sides[axis];
        let stretch = if is_in_line(first) && sides < 1.6 { sides } else { sides / sides.round().max(1.0) };
        return (!seed.is_glyph)
            .then_some(([[stretch * seed.sides[0], 0.0], [0.0, stretch * seed.sides[1]]], false));
    };
    let is_hexagonal = sine(second) < 0.925 && length(second) < 1.25 * length(first);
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
    !blob.is_glyph && blob.size * blob.size > 0.9 * blob.sides[0] * blob.sides[1]
}

fn is_in_line([x, y]: Point) -> bool {
    x.abs().min(y.abs()) < 0.1 * x.abs().max(y.abs())
}

fn is_diagonal([x, y]: Point) -> bool {
    x.abs().min(y.abs()) > 0.85 * x.abs().max(y.abs())
}

fn grown(blobs: &Blobs, scale: f32, seed: usize, steps: [Point; 2], is_hexagonal: bool) -> Lattice {
    let like = blobs.all[seed];
    let scaled = |point: Point| point.map(|part| part * scale);
    let fill = like.size / cross(steps[0], steps[1]).sqrt();
    let mut lattice = Lattice {
        projection: Projection::affine(scaled(like.centre), scaled(steps[0]), scaled(steps[1])),
        is_hexagonal,
        is_of_glyphs: like.is_glyph,
        fill,
        error: scale,
        found: BTreeMap::from([(
            [0, 0],
            Found { centre: scaled(like.centre), is_like_seed: !like.is_glyph, blob: seed },
        )]),
    };
    let found_on = |projection: &Projection, site: Site| {
        let [across, down] = projection.steps(place(site));
        let (step, size) =
            (length(across).min(length(down)) / scale, fill * cross(across, down).sqrt() / scale);
        let radius = step * if like.is_glyph { GLYPH_TOLERANCE } else { TOLERANCE };
        let misfit = |blob: usize| (blobs.all[blob].size / size).ln().abs();
        let fits = |&blob: &usize| {
            blobs.all[blob].is_glyph == like.is_glyph && misfit(blob) < if like.is_glyph { 1.2 } else { 0.5 }
        };
        let near = blobs
            .near(projection.at(place(site)).map(|part| part / scale), radius.min(4.0 * like.size))
            .filter(fits);
        let blob = near.min_by(|&one, &other| misfit(one).total_cmp(&misfit(other)))?;
        let Blob { centre, sides, support, .. } = blobs.all[blob];
        let is_like_seed = !like.is_glyph
            && misfit(blob) < 0.2
            && (0.8..1.25).contains(&(sides[0] * like.sides[1] / (sides[1] * like.sides[0])))
            && (support > 1 || like.support == 1);
        Some(Found { centre: scaled(centre), is_like_seed, blob })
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
                !lattice.found.contains_key(site) && site.iter().all(|line| line.abs() <= MOST_SIDE as i32)
            })
            .collect();
        around.sort_unstable();
        around.dedup();
        let new: Vec<_> = around
            .into_iter()
            .filter_map(|site| Some((site, found_on(&lattice.projection, site)?)))
            .collect();
        if new.is_empty() {
            (frontier, reach) = (lattice.found.keys().copied().collect(), reach + 1);
        } else {
            (frontier, reach) = (new.iter().map(|&(site, _)| site).collect(), 1);
            lattice.found.extend(new);
            lattice.refit(|_| true);
        }
    }
    lattice
}

impl Lattice {
    /// Fits the homography to the blobs on some of the sites.
    pub fn refit(&mut self, is_used: impl Fn(Site) -> bool) {
        let used = || self.found.iter().filter(|&(&site, _)| is_used(site));
        let is_sharp = used().filter(|(_, found)| found.is_like_seed).count() * 2 > used().count();
        let pairs: Vec<_> = used()
            .filter(|(_, found)| found.is_like_seed || !is_sharp)
            .map(|(&site, found)| (place(site), found.centre))
            .collect();
        let stiffness = if self.is_of_glyphs || pairs.len() < 6 { 1e6 } else { STIFFNESS };
        let fitted = Projection::fitted(&pairs, stiffness).filter(|fitted| fitted.cell_area([0.0; 2]) > 4.0);
        self.projection = fitted.unwrap_or(self.projection);
        let squares: f32 =
            pairs.iter().map(|&(site, centre)| length(minus(self.projection.at(site), centre)).powi(2)).sum();
        // Four points fit any homography, and further points average their noise out.
        let spare = pairs.len().saturating_sub(4).max(1) as f32;
        self.error = ((squares + 4.0) / spare * 8.0 / spare).sqrt();
    }
}
