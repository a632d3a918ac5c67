//! Sorts colours into groups by k-means, and evens out the light on them as it goes.

use crate::color::Color;
use crate::k_means::Means;
use crate::projection::Point;
use crate::splits::Split;
use crate::statistics::{dot, euclidean, gaps, least_by};
use crate::thresholds::*;

/// The light on a board is a sum of the [`terms`] of a place, with these weights.
type Light = [f32; 6];

fn terms([x, y]: Point) -> Light {
    [1.0, x, y, x * x, y * y, x * y]
}

/// Each colour has a place, from −1 to 1 across the board and down it.
pub fn split(colors: &[Color], places: &[Point], count: usize) -> Split {
    let slopes = [0.0, -LIGHT_SLOPE, LIGHT_SLOPE];
    let lights = slopes.into_iter().flat_map(|across| slopes.map(|down| [1.0, across, down, 0.0, 0.0, 0.0]));
    let starts = lights.zip([0, colors.len() / 2, colors.len() - 1].into_iter().cycle());
    // A large board leaves no doubt about its light, and has no time for so many starts.
    let starts = starts.take(1 + MOST_RESTARTED / colors.len());
    let tries = starts.map(|(light, first)| settled(colors, places, count, light, first));
    least_by(tries, |&(error, _)| error).expect("there are starts").1
}

/// The groups from one start, and their squared error in the light in which they were seen.
fn settled(colors: &[Color], places: &[Point], count: usize, mut light: Light, first: usize) -> (f32, Split) {
    let gain = |light: Light, cell: usize| dot(&terms(places[cell]), &light).max(LEAST_LIGHT);
    let even = |light, cell: usize| colors[cell].map(|part| part / gain(light, cell));
    let evened = |light| Vec::from_iter((0..colors.len()).map(|cell| even(light, cell)));
    let mut means = Means::spread(&evened(light), first, count, 0, euclidean);
    for _ in 0..COLOR_ROUNDS {
        let groups = means.settle(&evened(light), 1);
        // Least squares, one weight at a time.
        for term in 1..light.len() {
            let mut stiffness = if term > 2 { CURVATURE_PRICE } else { SLOPE_PRICE };
            let mut pull = -stiffness * light[term];
            for (cell, &group) in groups.iter().enumerate() {
                let (mean, factor) = (&means.all[group], terms(places[cell])[term]);
                pull += factor * (dot(&colors[cell], mean) - gain(light, cell) * dot(mean, mean));
                stiffness += factor * factor * dot(mean, mean);
            }
            light[term] += pull / stiffness;
        }
    }
    let (groups, widths): (_, Vec<f32>) = evened(light).iter().map(|color| means.nearest(color)).unzip();
    let error = widths.iter().enumerate().map(|(cell, width)| (width * gain(light, cell)).powi(2)).sum();
    (error, Split::new(groups, count, widths, gaps(&means.all, |one, other| euclidean(one, other))))
}
