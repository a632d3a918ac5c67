//! Lloyd's k-means, over any vectors and any distance.

use crate::statistics::{least_by, sorted_by};

pub trait Vector: AsRef<[f32]> + AsMut<[f32]> + Clone {}

impl<T: AsRef<[f32]> + AsMut<[f32]> + Clone> Vector for T {}

pub type Distance = fn(&[f32], &[f32]) -> f32;

pub fn mean<'a, V: Vector + 'a>(mut members: impl Iterator<Item = &'a V>) -> Option<V> {
    let (mut sum, mut count) = (members.next()?.clone(), 1.0);
    for member in members {
        sum.as_mut().iter_mut().zip(member.as_ref()).for_each(|(sum, part)| *sum += part);
        count += 1.0;
    }
    sum.as_mut().iter_mut().for_each(|sum| *sum /= count);
    Some(sum)
}

pub fn members<'a, T>(items: &'a [T], groups: &'a [usize], group: usize) -> impl Iterator<Item = &'a T> {
    items.iter().zip(groups).filter(move |&(_, &own)| own == group).map(|(item, _)| item)
}

pub struct Means<V> {
    pub all: Vec<V>,
    pub distance: Distance,
}

impl<V: Vector> Means<V> {
    /// Starts from one point, and adds the point that is farthest from all means until there are `count`. An outlier is
    /// the farthest of all, so each choice may pass over some points.
    pub fn spread(points: &[V], first: usize, count: usize, passed: usize, distance: Distance) -> Self {
        let mut means = Self { all: vec![points[first].clone()], distance };
        while means.all.len() < count {
            let farthest = sorted_by(points, |point| -means.nearest(point).1);
            means.all.push(farthest[passed.min(points.len() - 1)].clone());
        }
        means
    }

    /// The group of a point, and its distance from the mean of that group.
    pub fn nearest(&self, point: &V) -> (usize, f32) {
        let distances = self.all.iter().map(|mean| (self.distance)(point.as_ref(), mean.as_ref()));
        least_by(distances.enumerate(), |nearest| nearest.1).unwrap_or_default()
    }

    /// Gives each point its nearest mean and moves each mean to its points, up to `rounds` times. Gives the groups.
    pub fn settle(&mut self, points: &[V], rounds: usize) -> Vec<usize> {
        let mut groups = Vec::new();
        for _ in 0..rounds {
            let next: Vec<usize> = points.iter().map(|point| self.nearest(point).0).collect();
            if std::mem::replace(&mut groups, next) == groups {
                break;
            }
            for (group, own) in self.all.iter_mut().enumerate() {
                if let Some(mean) = mean(members(points, &groups, group)) {
                    *own = mean;
                }
            }
        }
        groups
    }
}
