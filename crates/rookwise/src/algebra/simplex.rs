//! The simplex method (Dantzig, 1947), for the one linear program that bounds the lattice search.

const EPSILON: f64 = 1e-9;

/// A vector y with `limit · y ≤ 1` for each of `limits`, that makes `gain · y` large. It is the best one up to rounding,
/// unless the method needs unusually many pivots. Takes O(m² · r) time for m coordinates and r limits.
pub fn maximize(gain: &[f64], limits: &[Vec<f64>]) -> Vec<f64> {
    // Each coordinate is the difference of two variables that are not negative. The origin is feasible.
    let row = |entries: &[f64], constant: f64| {
        entries.iter().flat_map(|&entry| [entry, -entry]).chain([constant]).collect()
    };
    let mut rows: Vec<Vec<f64>> =
        limits.iter().map(|limit| row(limit, 1.0)).chain([row(gain, 0.0)]).collect();
    let (width, height) = (2 * gain.len(), limits.len());
    // The variable of each column, and then that of each row.
    let mut variables: Vec<usize> = (0..width + height).collect();
    for _ in 0..2 * width {
        let gains = (0..width).filter(|&column| rows[height][column] > EPSILON);
        let Some(column) = gains.max_by(|&a, &b| rows[height][a].total_cmp(&rows[height][b])) else { break };
        let room = |row: usize| rows[row][width] / rows[row][column];
        let blocking = (0..height).filter(|&row| rows[row][column] > EPSILON);
        let Some(leaving) = blocking.min_by(|&a, &b| room(a).total_cmp(&room(b))) else { break };
        let divisor = std::mem::replace(&mut rows[leaving][column], 1.0);
        let pivot: Vec<f64> = rows[leaving].iter().map(|entry| entry / divisor).collect();
        for row in &mut rows {
            let factor = std::mem::take(&mut row[column]);
            row.iter_mut().zip(&pivot).for_each(|(entry, other)| *entry -= factor * other);
        }
        rows[leaving] = pivot;
        variables.swap(column, width + leaving);
    }
    let mut best = vec![0.0; gain.len()];
    for (row, &variable) in rows.iter().zip(&variables[width..]).filter(|&(_, &variable)| variable < width) {
        best[variable / 2] += if variable % 2 == 0 { row[width] } else { -row[width] };
    }
    best
}
