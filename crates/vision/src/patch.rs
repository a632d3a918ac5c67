//! The look of a cell, rectified to a small square of pixels.

use serde::{Deserialize, Serialize};

use crate::picture::{Rgb, average, contrast, median};
use crate::projection::Point;
use crate::thresholds::{CORNERS, INSIDE};

/// Square rows of pixels. Its JSON is the list of those pixels.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Patch(pub Vec<Rgb>);

/// The middle of a pixel of a patch, from −0.5 to 0.5 across and down.
#[inline]
pub fn offset(index: usize, side: usize) -> Point {
    let middle = |line: usize| (line as f32 + 0.5) / side as f32 - 0.5;
    [middle(index % side), middle(index / side)]
}

impl Patch {
    /// Each pixel is the mean of `samples` × `samples` colours, so that a thin stroke cannot slip between them.
    pub fn sampled(side: usize, samples: usize, color_at: impl Fn(Point) -> Rgb) -> Self {
        let shifts = Vec::from_iter((0..samples * samples).map(|sample| offset(sample, samples)));
        let shifted = |[x, y]: Point, [right, down]: Point| [x + right / side as f32, y + down / side as f32];
        let pixel = |middle| average(shifts.iter().map(|&shift| color_at(shifted(middle, shift))));
        Self((0..side * side).map(|index| pixel(offset(index, side))).collect())
    }

    pub fn mean(patches: &[&Self]) -> Self {
        let mean = |pixel: usize| average(patches.iter().map(|patch| patch.0[pixel]));
        Self((0..patches[0].0.len()).map(mean).collect())
    }

    pub fn pixels(&self) -> impl Iterator<Item = (Point, Rgb)> {
        let side = self.0.len().isqrt();
        self.0.iter().enumerate().map(move |(index, &pixel)| (offset(index, side), pixel))
    }

    /// The pixels whose distance from the middle, in cells, lies between two radii.
    pub fn ring(&self, [inner, outer]: [f32; 2]) -> impl Iterator<Item = Rgb> {
        let radii = inner * inner..outer * outer;
        self.pixels().filter_map(move |([x, y], pixel)| radii.contains(&(x * x + y * y)).then_some(pixel))
    }

    pub fn color(&self, radii: [f32; 2]) -> Rgb {
        median(self.ring(radii))
    }

    /// The most that the pixels within a radius differ from their median.
    pub fn detail(&self, radius: f32) -> u8 {
        let color = self.color([0.0, radius]);
        self.ring([0.0, radius]).map(|pixel| contrast(pixel, color)).max().unwrap_or(0)
    }

    /// The contrast of the inside with the corners.
    pub fn outline(&self) -> f32 {
        contrast(self.color([0.0, INSIDE]), self.color(CORNERS)).into()
    }

    /// The mean colour of the inside.
    pub fn mean_color(&self) -> Rgb {
        average(self.ring([0.0, INSIDE]))
    }

    /// The mean contrast between the insides of two patches, which does not change with the width of the gaps.
    pub fn inner_distance(&self, other: &Self, radius: f32) -> f32 {
        let pairs = self.ring([0.0, radius]).zip(other.ring([0.0, radius]));
        let contrasts: Vec<f32> = pairs.map(|(own, other)| contrast(own, other).into()).collect();
        contrasts.iter().sum::<f32>() / contrasts.len().max(1) as f32
    }
}
