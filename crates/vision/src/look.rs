//! How one site of a lattice looks, and whether two sites look alike.

use crate::patch::Patch;
use crate::picture::{Rgb, contrast};
use crate::statistics::dot;
use crate::thresholds::*;

/// The side of a site's patch. Its outer pixels lie on the neighbours, so that an edge between the two shows.
pub const SIDE: usize = 14;
const INNER: usize = SIDE - 2;
const MIDDLE_PIXEL: isize = (SIDE / 2 * (SIDE + 1)) as isize;

pub struct Look {
    pub color: Rgb,
    pub is_plain_inside: bool,
    /// Whether it could be a tile or a glyph: it has detail inside or an edge on every side, and is no frame.
    pub is_distinct: bool,
    /// The weakest of the edges on its four sides.
    outline: f32,
    /// The strength of the edges across and down at each pixel, with mean 0 and length 1. It hardly depends on colours.
    edges: Vec<f32>,
}

impl Look {
    /// `is_cut` says whether the picture ends at the right, at the left, below and above.
    pub fn of(patch: Patch, is_cut: [bool; 4]) -> Self {
        let jump = |index: usize, stride: usize| f32::from(contrast(patch.0[index], patch.0[index + stride]));
        let mut edges = Vec::with_capacity(2 * INNER * INNER);
        for index in (1..=INNER).flat_map(|row| row * SIDE + 1..=row * SIDE + INNER) {
            for stride in [1, SIDE] {
                let edge = (jump(index - stride, stride) + jump(index, stride) - f32::from(NOISE)).max(0.0);
                edges.push(edge / (edge + HALF_EDGE));
            }
        }
        let mean = edges.iter().sum::<f32>() / edges.len() as f32;
        let edges: Vec<f32> = edges.iter().map(|edge| edge - mean).collect();
        let variance = dot(&edges, &edges);
        let varies = |line_of: fn(usize) -> usize| {
            let mut sums = [0.0; 2 * INNER];
            (0..edges.len()).for_each(|place| sums[2 * line_of(place / 2) + place % 2] += edges[place]);
            dot(&sums, &sums) / (INNER as f32) < EVEN_EDGES * variance
        };
        let is_frame = !varies(|pixel| pixel % INNER) || !varies(|pixel| pixel / INNER);

        // An edge must cross two rays, which a speck does not.
        let side = |stride: isize| {
            let jump_on = |aside: isize| {
                let start = MIDDLE_PIXEL + aside * (SIDE as isize + 1 - stride.abs());
                let on_ray = |step: isize| patch.0[(start + step * stride) as usize];
                let steps = 1..SIDE as isize / 2 + isize::from(stride < 0);
                steps.map(|step| contrast(on_ray(step), on_ray((step - 2).max(0)))).max().unwrap_or(0)
            };
            f32::from(jump_on(-2).min(jump_on(1)))
        };
        let sides = [1, -1, SIDE as isize, -(SIDE as isize)].map(side);
        let strongest = sides.into_iter().fold(0.0, f32::max);
        let outline = (0..4).filter(|&side| !is_cut[side]).map(|side| sides[side]).fold(strongest, f32::min);
        let (color, detail) = (patch.color([0.0, INSIDE]), patch.detail(INSIDE));
        let is_plain_inside = detail < LEAST_DETAIL || f32::from(detail) < DETAIL_SHARE * strongest;
        let has_outline = outline > f32::from(NOISE) + WEAKEST_SIDE * strongest;
        let is_distinct = !is_frame && (!is_plain_inside || has_outline);
        let edges = edges.into_iter().map(|edge| edge / variance.sqrt().max(0.1)).collect();
        Self { color, is_plain_inside, is_distinct, outline, edges }
    }

    /// The correlation of the edges of two looks, or 0 if this one is too faint to be like the other.
    pub fn likeness(&self, other: &Self) -> f32 {
        let is_faint = self.is_plain_inside && self.outline < LIKE_OUTLINE * other.outline.min(HALF_EDGE);
        if self.is_distinct && !is_faint { dot(&self.edges, &other.edges) } else { 0.0 }
    }
}
