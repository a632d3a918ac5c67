//! The look of a cell, rectified to a small square of pixels.

use serde::{Deserialize, Serialize};

use crate::picture::{Rgb, contrast, median};
use crate::projection::Point;

const INSIDE: [f32; 2] = [0.0, 0.36];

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
    pub fn sampled(side: usize, color_at: impl Fn(Point) -> Rgb) -> Self {
        Self((0..side * side).map(|index| color_at(offset(index, side))).collect())
    }

    pub fn mean<'a>(patches: impl Iterator<Item = &'a Self>) -> Self {
        let (mut sums, mut count) = (Vec::new(), 0);
        for patch in patches {
            sums.resize(patch.0.len(), [0_u32; 3]);
            sums.as_flattened_mut()
                .iter_mut()
                .zip(patch.0.as_flattened())
                .for_each(|(sum, &part)| *sum += u32::from(part));
            count += 1;
        }
        Self(sums.into_iter().map(|sum| sum.map(|part| (part / count) as u8)).collect())
    }

    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    pub fn pixels(&self) -> impl Iterator<Item = (Point, Rgb)> {
        let side = self.side();
        self.0.iter().enumerate().map(move |(index, &pixel)| (offset(index, side), pixel))
    }

    /// The pixels whose distance from the middle, in cells, lies between two radii.
    pub fn ring(&self, [inner, outer]: [f32; 2]) -> impl Iterator<Item = Rgb> {
        self.pixels()
            .filter(move |([x, y], _)| (inner * inner..outer * outer).contains(&(x * x + y * y)))
            .map(|(_, pixel)| pixel)
    }

    pub fn color(&self, radii: [f32; 2]) -> Rgb {
        median(self.ring(radii))
    }

    /// The mean contrast of the pixels within a radius with their median. A plain patch has none.
    pub fn relief(&self, radius: f32) -> f32 {
        let color = self.color([0.0, radius]);
        let (sum, count) = self
            .ring([0.0, radius])
            .fold((0, 0), |(sum, count), pixel| (sum + u32::from(contrast(pixel, color)), count + 1));
        sum as f32 / count as f32
    }

    /// The mean colour of the inside.
    pub fn mean_color(&self) -> Rgb {
        let count = self.ring(INSIDE).count();
        [0, 1, 2].map(|channel| {
            (self.ring(INSIDE).map(|pixel| usize::from(pixel[channel])).sum::<usize>() / count) as u8
        })
    }

    /// The mean contrast between the insides of two patches, which does not change with the width of the gaps.
    pub fn inner_distance(&self, other: &Self) -> f32 {
        let contrasts =
            self.ring(INSIDE).zip(other.ring(INSIDE)).map(|(own, other)| u32::from(contrast(own, other)));
        let (sum, count) = contrasts.fold((0, 0), |(sum, count), contrast| (sum + contrast, count + 1));
        sum as f32 / count.max(1) as f32
    }
}
