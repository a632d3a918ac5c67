//! How one site of a lattice looks, and whether two sites look alike.

use crate::patch::Patch;
use crate::picture::Rgb;

/// The side of the patch that is sampled from a site.
pub const LOOK_SIDE: usize = 12;
/// Colours within this contrast are one colour.
pub const SAME_COLOR: u8 = 20;

pub struct Look {
    patch: Patch,
    pub color: Rgb,
    /// Of the whole cell, and of its inside alone.
    pub relief: f32,
    pub inner_relief: f32,
    /// The weakest of its four sides. The background beside a board has an edge or a glow on one side only.
    pub outline: f32,
    /// The brightness of the pixels, with mean 0 and length 1.
    shape: Vec<f32>,
}

impl Look {
    pub fn new(patch: Patch, outline: f32) -> Self {
        let shape = normalized(patch.0.iter().map(|&pixel| brightness(pixel)).collect()).0;
        Self {
            color: patch.color([0.0, 0.36]),
            relief: patch.relief(1.0),
            inner_relief: patch.relief(0.42),
            outline,
            shape,
            patch,
        }
    }

    /// Whether `other` is closer to this look than a plain patch would be.
    pub fn is_twin_of(&self, other: &Self) -> bool {
        self.patch.distance(&other.patch) < 0.5 * self.relief.min(other.relief) + 0.7
    }

    /// The correlation of two looks, which other light or another colour does not change.
    pub fn likeness(&self, other: &Self) -> f32 {
        if self.relief.min(other.relief) < 1.0 { 0.0 } else { dot(&self.shape, &other.shape) }
    }

    pub fn is_same_glyph(&self, other: &Self) -> bool {
        self.likeness(other) > 0.9 && self.is_twin_of(other)
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.outline >= 0.3 * other.outline && self.is_twin_of(other)
            || self.outline >= 6.0 && self.likeness(other) > 0.82
    }
}

pub fn brightness(pixel: Rgb) -> f32 {
    pixel.iter().map(|&part| f32::from(part)).sum::<f32>() / 3.0
}

pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(own, other)| own * other).sum()
}

/// The values with mean 0 and length 1, and their standard deviation.
pub fn normalized(mut values: Vec<f32>) -> (Vec<f32>, f32) {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    for value in &mut values {
        *value -= mean;
    }
    let norm = dot(&values, &values).sqrt().max(1e-3);
    (values.into_iter().map(|value| value / norm).collect(), norm / count.sqrt())
}
