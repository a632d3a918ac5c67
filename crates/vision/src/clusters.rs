//! Sorts colours into groups by k-means, and evens out the light on them as it goes.

use crate::color::Color;

/// Two groups are two colours only if they lie this far apart, and this many times as far as they are wide.
const LEAST_DISTANCE: f32 = 0.03;
const LEAST_CLEARANCE: f32 = 4.0;
const ROUNDS: usize = 12;
/// The slopes of the light to start from. Light that falls off steeply would otherwise pass for a state.
const SLOPES: [f32; 3] = [0.0, -0.2, 0.2];

/// A cell's colour, and its place from −1 to 1 across the board and down it.
#[derive(Clone, Copy)]
pub struct Sample {
    pub color: Color,
    pub place: [f32; 2],
}

pub struct Clusters {
    /// From dark to light.
    pub means: Vec<Color>,
    /// The samples under even light.
    pub evened: Vec<Color>,
    /// The root of the mean squared distance of a sample from its group, as it was seen.
    pub spread: f32,
}

impl Sample {
    /// The light on a board is taken to be a weighted sum of these.
    fn terms(self) -> [f32; 6] {
        let [x, y] = self.place;
        [1.0, x, y, x * x, y * y, x * y]
    }
}

impl Clusters {
    pub fn new(samples: &[Sample], count: usize) -> Self {
        let slopes =
            SLOPES.into_iter().flat_map(|across| SLOPES.map(|down| [1.0, across, down, 0.0, 0.0, 0.0]));
        let starts =
            slopes.flat_map(|light| [0, samples.len() / 2, samples.len() - 1].map(|first| (light, first)));
        // A large board leaves no doubt about its light, and has no time for so many starts.
        let starts = starts.take(if samples.len() > 1000 { 3 } else { usize::MAX });
        let tries = starts.map(|(light, first)| Self::settled(samples, count, light, first));
        let mut best =
            tries.min_by(|one, other| one.spread.total_cmp(&other.spread)).expect("there are starts");
        best.means.sort_by(|one, other| one.lightness().total_cmp(&other.lightness()));
        best
    }

    fn settled(samples: &[Sample], count: usize, mut light: [f32; 6], first: usize) -> Self {
        let gain = |light: [f32; 6], sample: &Sample| {
            sample.terms().iter().zip(light).map(|(term, weight)| term * weight).sum::<f32>().max(0.3)
        };
        let evened = |light| {
            samples.iter().map(|sample| sample.color.scaled(1.0 / gain(light, sample))).collect::<Vec<_>>()
        };
        let mut clusters = Self { means: Vec::new(), evened: evened(light), spread: 0.0 };
        clusters.means.push(clusters.evened[first]);
        while clusters.means.len() < count {
            let farthest = clusters
                .evened
                .iter()
                .max_by(|one, other| clusters.nearest(**one).1.total_cmp(&clusters.nearest(**other).1));
            clusters.means.extend(farthest.copied());
        }
        for _ in 0..ROUNDS {
            let groups: Vec<usize> = clusters.evened.iter().map(|&color| clusters.nearest(color).0).collect();
            for (group, mean) in clusters.means.iter_mut().enumerate() {
                let members = clusters.evened.iter().zip(&groups).filter(|&(_, &own)| own == group);
                *mean = Color::mean(members.map(|(&color, _)| color)).unwrap_or(*mean);
            }
            let errors = |light: [f32; 6]| {
                let means = &clusters.means;
                samples
                    .iter()
                    .zip(&groups)
                    .map(move |(sample, &group)| (sample, means[group], gain(light, sample)))
            };
            // Least squares, one weight at a time. A bend must earn its place, or it would explain a small board away.
            for term in 1..light.len() {
                let (mut pull, mut stiffness) = (0.0, if term > 2 { 0.2 } else { 0.02 });
                pull -= stiffness * light[term];
                for (sample, mean, gain) in errors(light) {
                    pull += sample.terms()[term] * (sample.color.dot(mean) - gain * mean.dot(mean));
                    stiffness += sample.terms()[term].powi(2) * mean.dot(mean);
                }
                light[term] += pull / stiffness;
            }
            let squares: f32 = errors(light)
                .map(|(sample, mean, gain)| sample.color.distance(mean.scaled(gain)).powi(2))
                .sum();
            clusters.spread = (squares / samples.len() as f32).sqrt();
            clusters.evened = evened(light);
        }
        clusters
    }

    /// The group of a colour, and how far it lies from that.
    pub fn nearest(&self, color: Color) -> (usize, f32) {
        let distances = self.means.iter().map(|&mean| color.distance(mean)).enumerate();
        distances.min_by(|one, other| one.1.total_cmp(&other.1)).unwrap_or_default()
    }

    /// The distance between the two closest groups.
    pub fn distance(&self) -> f32 {
        let pairs = (0..self.means.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        pairs.map(|(one, other)| self.means[one].distance(self.means[other])).fold(f32::INFINITY, f32::min)
    }

    /// Whether the groups are different colours at all.
    pub fn differ(&self) -> bool {
        self.distance() > LEAST_DISTANCE
    }

    /// Whether they also stand clear of each other.
    pub fn are_clear(&self) -> bool {
        self.differ() && self.distance() > LEAST_CLEARANCE * self.spread
    }
}
