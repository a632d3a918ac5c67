//! Sums, means and quantiles of lists of numbers.

/// The root mean square difference.
pub fn euclidean(one: &[f32], other: &[f32]) -> f32 {
    (sum_of_pairs(one, other, |one, other| (one - other).powi(2)) / one.len() as f32).sqrt()
}

/// Up to 7 last entries are left out. Separate sums let the compiler use vector instructions.
fn sum_of_pairs(one: &[f32], other: &[f32], term: impl Fn(f32, f32) -> f32) -> f32 {
    let mut sums = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        (0..8).for_each(|lane| sums[lane] += term(one[lane], other[lane]));
    }
    sums.iter().sum()
}

/// The value that this share of the values lie below.
pub fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get((values.len().saturating_sub(1) as f32 * share) as usize).copied().unwrap_or(0.0)
}

pub fn dot(one: &[f32], other: &[f32]) -> f32 {
    sum_of_pairs(one, other, |one, other| one * other)
}

/// The values less their mean.
pub fn centred(values: Vec<f32>) -> Vec<f32> {
    let mean = values.iter().sum::<f32>() / values.len() as f32;
    values.into_iter().map(|value| value - mean).collect()
}
