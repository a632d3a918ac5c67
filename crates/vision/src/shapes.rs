//! States that differ in shape: handles, digits, arrows and dots.

use crate::color::{Color, oklab};
use crate::grid::PATCH_SIDE;
use crate::k_means::{self, Means, members};
use crate::patch::{Patch, offset};
use crate::picture::{Rgb, contrast};
use crate::splits::Split;
use crate::statistics::{gaps, least_by, sample, squares};
use crate::thresholds::*;

/// The features cover all of a patch but its outermost pixels.
const SIDE: usize = PATCH_SIDE - 2;

/// The blurred colours of a patch, which fade towards its rim. The colour of the tile counts for half, so that uneven light
/// changes them little.
fn features(patch: &Patch) -> Vec<f32> {
    let base = oklab(patch.color([0.0, 0.5]));
    let colors: Vec<Color> = patch.0.iter().map(|&pixel| oklab(pixel)).collect();
    let feature = |place: usize| {
        let index = (place / SIDE + 1) * PATCH_SIDE + place % SIDE + 1;
        let around = [index, index, index - 1, index + 1, index - PATCH_SIDE, index + PATCH_SIDE];
        let color = k_means::mean(around.iter().map(|&index| &colors[index])).unwrap_or_default();
        let [x, y] = offset(index, PATCH_SIDE);
        let weight = (6.0 * (SHAPE_REACH - x.abs().max(y.abs()))).clamp(0.0, 1.0);
        [0, 1, 2].map(|part| 1.4 * weight * (color[part] - 0.5 * base[part]))
    };
    (0..SIDE * SIDE).flat_map(feature).collect()
}

/// The root mean square distance of the pixels, once `usual` is moved by up to half a pixel to fit. That is the tangent
/// distance of Simard, LeCun and Denker, for translation.
fn distance(own: &[f32], usual: &[f32]) -> f32 {
    let mut squares = squares(own, usual);
    for stride in [3, 3 * SIDE] {
        let (mut pull, mut stiffness) = (0.0, 1e-6);
        for place in stride..own.len() - stride {
            let slope = (usual[place + stride] - usual[place - stride]) / 2.0;
            (pull, stiffness) = (pull + slope * (own[place] - usual[place]), stiffness + slope * slope);
        }
        let shift = (pull / stiffness).clamp(-0.5, 0.5);
        squares -= shift * (2.0 * pull - shift * stiffness);
    }
    (3.0 * squares.max(0.0) / own.len() as f32).sqrt()
}

pub struct Shapes(Vec<Vec<f32>>);

impl Shapes {
    pub fn new(patches: &[&Patch]) -> Self {
        Self(patches.iter().map(|patch| features(patch)).collect())
    }

    /// The split into `count` shapes whose groups stand clearest. A cell under a pointer would make a group of its own, so
    /// starts that pass over the oddest cells are tried too.
    pub fn split(&self, count: usize) -> Split {
        if self.0.len() > MOST_SAMPLED {
            let sample = Self(sample(&self.0, MOST_SAMPLED).cloned().collect());
            let means = sample.means(&sample.split(count).groups, count);
            return self.measured(self.0.iter().map(|own| means.nearest(own).0).collect(), count);
        }
        let tries = (0..if count > 1 { STARTS } else { 1 }).map(|start| {
            let mut means = Means::spread(&self.0, self.0.len() * start / STARTS, count, start % 3, distance);
            self.measured(means.settle(&self.0, SHAPE_ROUNDS), count)
        });
        least_by(tries, |split| -split.clearance()).expect("there are starts")
    }

    fn means(&self, groups: &[usize], count: usize) -> Means<Vec<f32>> {
        let means = (0..count).map(|group| k_means::mean(members(&self.0, groups, group)));
        Means { all: means.map(|mean| mean.unwrap_or_else(|| self.0[0].clone())).collect(), distance }
    }

    /// How well some groups account for the shapes.
    pub fn measured(&self, groups: Vec<usize>, count: usize) -> Split {
        let means = self.means(&groups, count);
        let widths =
            self.0.iter().zip(&groups).map(|(own, &group)| distance(own, &means.all[group])).collect();
        Split::new(groups, count, widths, gaps(&means.all, |a, b| distance(a, b)))
    }
}

fn inside(patch: &Patch) -> impl Iterator<Item = ([f32; 2], Rgb)> {
    patch.pixels().filter(|([x, y], _)| x.hypot(*y) < SHAPE_REACH - 0.04)
}

/// The pixels within the round inside of a patch that is turned clockwise by a share of a full turn.
fn turned(patch: &Patch, share: f32) -> Vec<Rgb> {
    let (side, (sine, cosine)) = (PATCH_SIDE, (share * std::f32::consts::TAU).sin_cos());
    let line = |place: f32| (((place + 0.5) * side as f32) as usize).min(side - 1);
    let source = |[x, y]: [f32; 2]| line(y * cosine - x * sine) * side + line(x * cosine + y * sine);
    inside(patch).map(|(offset, _)| patch.0[source(offset)]).collect()
}

/// The places of the shapes in clockwise order, if each is the same shape at another angle. The shape that points most
/// nearly upwards comes first.
pub fn clockwise(looks: &[Patch]) -> Option<Vec<usize>> {
    const ANGLES: usize = 72;
    let square = |(&one, &other): (&Rgb, &Rgb)| f32::from(contrast(one, other)).powi(2);
    let first = least_by(0..looks.len(), |&look| -uprightness(&looks[look]))?;
    let turns = Vec::from_iter((0..ANGLES).map(|step| turned(&looks[first], step as f32 / ANGLES as f32)));
    let mut angles = vec![(0, first)];
    for (place, look) in looks.iter().enumerate().filter(|&(place, _)| place != first) {
        let own = turned(look, 0.0);
        let errors: Vec<f32> = turns.iter().map(|turn| turn.iter().zip(&own).map(square).sum()).collect();
        let least = errors.iter().copied().fold(f32::INFINITY, f32::min);
        // A bar fits at two angles, and the smaller one counts.
        let angle = errors.iter().position(|&error| error <= least + SAME_TURN * errors[0])?;
        angles.push((least < TURNED_SHAPE * errors[0]).then_some((angle, place))?);
    }
    angles.sort_unstable();
    Some(angles.into_iter().map(|(_, place)| place).collect())
}

/// The pixels of a patch's inside, each with its contrast to the tile.
fn ink(patch: &Patch) -> Vec<([f32; 2], f32)> {
    let base = patch.color([0.0, SHAPE_REACH]);
    inside(patch).map(|(offset, pixel)| (offset, f32::from(contrast(pixel, base)))).collect()
}

/// Highest for a shape that is the same to the left and to the right, and of two such for the one with the narrower top.
fn uprightness(patch: &Patch) -> f32 {
    let ink = ink(patch);
    let rows = || ink.chunk_by(|one, other| one.0[1] == other.0[1]);
    let pairs = rows().flat_map(|row| row.iter().zip(row.iter().rev()));
    let lopsided: f32 = pairs.map(|(one, other)| (one.1 - other.1).abs()).sum();
    let widths: Vec<f32> = rows().map(|row| row.iter().map(|pixel| pixel.1).sum()).collect();
    // Towards a tip the width falls in small steps, and at a blunt end in one large step.
    let bluntness: f32 = widths.windows(2).map(|pair| (pair[0] - pair[1]).powi(3)).sum();
    bluntness.cbrt() - lopsided
}

/// "horizontal" or "vertical" for a long shape, such as a handle.
pub fn direction(patch: &Patch) -> Option<&'static str> {
    let moment = |axis: usize| ink(patch).iter().map(|(place, ink)| (ink * place[axis]).powi(2)).sum();
    let [across, down]: [f32; 2] = [0, 1].map(moment);
    let name = if across > down { "horizontal" } else { "vertical" };
    (across.max(down) > LONG_SHAPE * across.min(down)).then_some(name)
}
