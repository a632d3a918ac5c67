//! States that differ in shape: handles, digits, arrows and dots.

use crate::color::Color;
use crate::grid::PATCH_SIDE;
use crate::patch::{Patch, offset};
use crate::picture::{Rgb, contrast};

/// A patch is compared within this distance of its middle, since its rim shows its neighbours too.
const REACH: f32 = 0.42;
/// Two groups are two shapes only if they lie this far apart, and this many times as far as they are wide.
const LEAST_DISTANCE: f32 = 0.018;
const LEAST_CLEARANCE: f32 = 2.8;
const ROUNDS: usize = 6;

/// The features cover all of a patch but its outermost pixels.
const SIDE: usize = PATCH_SIDE - 2;

/// The blurred colours of a patch, which fade towards its rim. The colour of the tile counts for half, so that uneven light
/// changes them little.
fn features(patch: &Patch) -> Vec<f32> {
    let base = Color::of(patch.color([0.0, 0.5]));
    let colors: Vec<Color> = patch.0.iter().map(|&pixel| Color::of(pixel)).collect();
    let feature = |place: usize| {
        let index = (place / SIDE + 1) * PATCH_SIDE + place % SIDE + 1;
        let around = [index, index, index - 1, index + 1, index - PATCH_SIDE, index + PATCH_SIDE];
        let color = Color::mean(around.into_iter().map(|index| colors[index])).unwrap_or_default();
        let [x, y] = offset(index, PATCH_SIDE);
        let weight = (6.0 * (REACH - x.abs().max(y.abs()))).clamp(0.0, 1.0);
        [0, 1, 2].map(|part| 1.4 * weight * (color.0[part] - 0.5 * base.0[part]))
    };
    (0..SIDE * SIDE).flat_map(feature).collect()
}

/// The root mean square distance of the pixels, once `usual` is moved by up to half a pixel to fit. That is the tangent
/// distance of Simard, LeCun and Denker, for translation.
fn distance(own: &[f32], usual: &[f32]) -> f32 {
    let mut squares: f32 = own.iter().zip(usual).map(|(own, usual)| (own - usual).powi(2)).sum();
    for stride in [3, 3 * SIDE] {
        let (mut pull, mut stiffness) = (0.0, 1e-6);
        for ((own, here), (before, after)) in
            own[stride..].iter().zip(&usual[stride..]).zip(usual.iter().zip(&usual[2 * stride..]))
        {
            let slope = (after - before) / 2.0;
            (pull, stiffness) = (pull + slope * (own - here), stiffness + slope * slope);
        }
        let shift = (pull / stiffness).clamp(-0.5, 0.5);
        squares -= shift * (2.0 * pull - shift * stiffness);
    }
    (3.0 * squares.max(0.0) / own.len() as f32).sqrt()
}

pub struct Shapes(Vec<Vec<f32>>);

/// Cells sorted into groups.
pub struct Split {
    pub groups: Vec<usize>,
    /// How far each cell lies from its group, as a share of the distance between the two closest groups.
    pub strays: Vec<f32>,
    pub count: usize,
    /// The distance between the two closest groups.
    pub gap: f32,
    /// That distance over the width of the groups.
    pub clearance: f32,
}

impl Split {
    pub fn smallest(&self) -> usize {
        (0..self.count)
            .map(|group| self.groups.iter().filter(|&&own| own == group).count())
            .min()
            .unwrap_or(0)
    }

    /// Whether cells of one group here are of one group in `other` too.
    pub fn refines(&self, other: &Self) -> bool {
        let mut counterparts = vec![None; self.count];
        self.groups
            .iter()
            .zip(&other.groups)
            .all(|(&own, &other)| *counterparts[own].get_or_insert(other) == other)
    }
}

impl Shapes {
    pub fn new(patches: &[&Patch]) -> Self {
        Self(patches.iter().map(|patch| features(patch)).collect())
    }

    /// How far each cell lies from the usual cell, in units of the least distance between two shapes.
    pub fn oddities(&self) -> Vec<f32> {
        let usual = &self.0[self.typical()];
        self.0.iter().map(|own| distance(own, usual) / LEAST_DISTANCE).collect()
    }

    /// A cell that is close to many others, and so is not under a pointer.
    fn typical(&self) -> usize {
        let sample = || (0..self.0.len()).step_by(self.0.len().div_ceil(24));
        let remoteness =
            |cell: usize| sample().map(|other| distance(&self.0[cell], &self.0[other]).sqrt()).sum::<f32>();
        sample()
            .map(|cell| (cell, remoteness(cell)))
            .min_by(|one, other| one.1.total_cmp(&other.1))
            .map_or(0, |best| best.0)
    }

    /// The split into `count` shapes, if they stand clear of each other. It is k-means from the farthest cells. A pointer
    /// makes a cell the farthest of all, so starts that pass over a few such cells are tried too.
    pub fn split(&self, count: usize) -> Option<Split> {
        let first = self.typical();
        let tries = (0..3).filter_map(|passed| self.settled(first, count, passed));
        let rank =
            |split: &Split| if split.smallest() > 1 { 1000.0 } else { 0.0 } + split.clearance.min(999.0);
        tries
            .filter(|split| split.clearance > LEAST_CLEARANCE)
            .max_by(|one, other| rank(one).total_cmp(&rank(other)))
    }

    fn settled(&self, first: usize, count: usize, passed: usize) -> Option<Split> {
        let nearest = |means: &[Vec<f32>], own: &[f32]| {
            let distances = means.iter().map(|mean| distance(own, mean)).enumerate();
            distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
        };
        let mut means = vec![self.0[first].clone()];
        while means.len() < count {
            let mut cells: Vec<_> = self.0.iter().map(|own| (own, nearest(&means, own).1)).collect();
            cells.sort_by(|one, other| other.1.total_cmp(&one.1));
            means.push(cells.get(passed)?.0.clone());
        }
        let mut found: Vec<(usize, f32)> = Vec::new();
        for _ in 0..ROUNDS {
            let before: Vec<usize> = found.iter().map(|own| own.0).collect();
            found = self.0.iter().map(|own| nearest(&means, own)).collect();
            if found.iter().map(|own| own.0).eq(before) {
                break;
            }
            means = self.means(&found.iter().map(|own| own.0).collect::<Vec<_>>(), count);
        }
        let split = self.measured(found.iter().map(|own| own.0).collect(), count);
        (split.gap > LEAST_DISTANCE && split.smallest() > 0).then_some(split)
    }

    fn means(&self, groups: &[usize], count: usize) -> Vec<Vec<f32>> {
        let mean = |group: usize| {
            let members: Vec<_> = self
                .0
                .iter()
                .zip(groups)
                .filter(|&(_, &own)| own == group)
                .map(|(member, _)| member)
                .collect();
            (0..self.0[0].len())
                .map(|part| {
                    members.iter().map(|member| member[part]).sum::<f32>() / members.len().max(1) as f32
                })
                .collect()
        };
        (0..count).map(mean).collect()
    }

    /// How well some groups account for the shapes.
    pub fn measured(&self, groups: Vec<usize>, count: usize) -> Split {
        let means = self.means(&groups, count);
        let pairs = (0..count).flat_map(|one| (0..one).map(move |other| (one, other)));
        let gap =
            pairs.map(|(one, other)| distance(&means[one], &means[other])).fold(f32::INFINITY, f32::min);
        let mut widths: Vec<f32> =
            self.0.iter().zip(&groups).map(|(own, &group)| distance(own, &means[group])).collect();
        let strays = widths.iter().map(|width| width / gap).collect();
        widths.sort_by(f32::total_cmp);
        Split {
            groups,
            strays,
            count,
            gap,
            clearance: gap / widths[(widths.len() - 1) * 85 / 100].max(0.002),
        }
    }
}

/// The pixels within the round inside of a patch that is turned clockwise by `angle`.
fn turned(patch: &Patch, angle: f32) -> Vec<Rgb> {
    let (side, (sine, cosine)) = (patch.side(), angle.sin_cos());
    let line = |place: f32| (((place + 0.5) * side as f32) as usize).min(side - 1);
    let inside = patch.pixels().filter(|([x, y], _)| x.hypot(*y) < REACH - 0.04);
    inside
        .map(|([x, y], _)| patch.0[line(y * cosine - x * sine) * side + line(x * cosine + y * sine)])
        .collect()
}

/// The places of the shapes in clockwise order, if each is the same shape at another angle. The shape that points most
/// nearly upwards comes first.
pub fn clockwise(looks: &[Patch]) -> Option<Vec<usize>> {
    const ANGLES: usize = 72;
    let squares = |one: &[Rgb], other: &[Rgb]| {
        one.iter().zip(other).map(|(&own, &other)| f32::from(contrast(own, other)).powi(2)).sum::<f32>()
    };
    let first = (0..looks.len())
        .max_by(|&one, &other| uprightness(&looks[one]).total_cmp(&uprightness(&looks[other])))?;
    let turns: Vec<_> = (0..ANGLES)
        .map(|step| turned(&looks[first], std::f32::consts::TAU * step as f32 / ANGLES as f32))
        .collect();
    let mut angles = vec![(0, first)];
    for (place, look) in looks.iter().enumerate().filter(|&(place, _)| place != first) {
        let own = turned(look, 0.0);
        let errors: Vec<f32> = turns.iter().map(|turn| squares(turn, &own)).collect();
        let least = errors.iter().copied().fold(f32::INFINITY, f32::min);
        // A bar fits at two angles, and the smaller one counts.
        let angle = errors.iter().position(|&error| error <= least + 0.05 * errors[0])?;
        angles.push((least < 0.35 * errors[0]).then_some((angle, place))?);
    }
    angles.sort_unstable();
    Some(angles.into_iter().map(|(_, place)| place).collect())
}

/// The pixels of a patch's inside, each with its contrast to the tile.
fn ink(patch: &Patch) -> Vec<([f32; 2], f32)> {
    let base = patch.color([0.0, REACH]);
    patch
        .pixels()
        .filter(|([x, y], _)| x.hypot(*y) < REACH - 0.04)
        .map(|(offset, pixel)| (offset, f32::from(contrast(pixel, base))))
        .collect()
}

/// Highest for a shape that is the same to the left and to the right, and of two such for the one with the narrower top.
fn uprightness(patch: &Patch) -> f32 {
    let ink = ink(patch);
    let rows = || ink.chunk_by(|one, other| one.0[1] == other.0[1]);
    let lopsided: f32 = rows()
        .flat_map(|row| row.iter().zip(row.iter().rev()))
        .map(|(one, other)| (one.1 - other.1).abs())
        .sum();
    let widths: Vec<f32> = rows().map(|row| row.iter().map(|pixel| pixel.1).sum()).collect();
    // Towards a tip the width falls in small steps, and at a blunt end in one large step.
    let bluntness: f32 = widths.windows(2).map(|pair| (pair[0] - pair[1]).powi(3)).sum();
    bluntness.cbrt() - lopsided
}

/// "horizontal" or "vertical" for a long shape, such as a handle.
pub fn direction(patch: &Patch) -> Option<&'static str> {
    let [across, down] = [0, 1].map(|axis| {
        ink(patch).iter().map(|(offset, weight)| weight.powi(2) * offset[axis].powi(2)).sum::<f32>()
    });
    (across.max(down) > 2.5 * across.min(down)).then_some(if across > down {
        "horizontal"
    } else {
        "vertical"
    })
}
