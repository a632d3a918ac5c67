//! Sums, samples and ranks.

/// The sum of the squared differences, as far as the shorter list goes.
pub fn squares(one: &[f32], other: &[f32]) -> f32 {
    let length = one.len().min(other.len());
    sum_of_pairs(&one[..length], &other[..length], |one, other| (one - other).powi(2))
}

pub fn euclidean(one: &[f32], other: &[f32]) -> f32 {
    squares(one, other).sqrt()
}

/// Separate sums let the compiler use vector instructions.
fn sum_of_pairs(one: &[f32], other: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let ((ones, rest), (others, other_rest), mut sums) =
        (one.as_chunks::<8>(), other.as_chunks::<8>(), [0.0; 8]);
    for (one, other) in ones.iter().zip(others) {
        (0..8).for_each(|lane| sums[lane] += term(one[lane], other[lane]));
    }
    rest.iter().zip(other_rest).map(|(&one, &other)| term(one, other)).chain(sums).sum()
}

/// At most so many items. A prime stride spreads them over all rows and columns of a grid.
pub fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> {
    (0..items.len().min(most)).map(|place| &items[place * 7919 % items.len()])
}

/// The value that this share of the values lie below.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let values = sorted_by(values, |&value| value);
    values.get((values.len().saturating_sub(1) as f32 * share) as usize).copied().unwrap_or(0.0)
}

pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    sum_of_pairs(one, other, |one, other| one * other)
}

/// The first item with the least key.
pub fn least_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Option<T> {
    let keyed = items.into_iter().map(|item| (key(&item), item));
    keyed.min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, item)| item)
}

/// The items by rising key.
pub fn sorted_by<T>(items: impl IntoIterator<Item = T>, key: impl Fn(&T) -> f32) -> Vec<T> {
    let mut keyed: Vec<(f32, T)> = items.into_iter().map(|item| (key(&item), item)).collect();
    keyed.sort_by(|one, other| one.0.total_cmp(&other.0));
    keyed.into_iter().map(|(_, item)| item).collect()
}

/// The distances between the two closest items, and between the two farthest.
pub fn gaps<T>(items: &[T], distance: impl Fn(&T, &T) -> f32) -> (f32, f32) {
    let pairs = (0..items.len()).flat_map(|one| items[..one].iter().map(move |other| (&items[one], other)));
    let distances = pairs.map(|(one, other)| distance(one, other));
    distances.fold((f32::INFINITY, 0.0), |(least, most), gap| (least.min(gap), most.max(gap)))
}
