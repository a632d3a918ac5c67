//! Systems of equations over the integers, and their solution with the least sum of absolute values.
//!
//! Euclid's algorithm brings the rows to echelon form (as in Hermite's normal form). The rows that become zero in every
//! equation are a basis of the kernel, and a depth-first search adds their multiples to one solution.

use std::ops::RangeInclusive;

/// Entries may grow this large. A product of two then still fits an `i128`.
const LARGEST: i128 = 1 << 62;

/// An entry for each equation, followed by an entry for each unknown.
struct Row {
    pivot: usize,
    entries: Vec<i128>,
}

pub struct Lattice {
    equations: usize,
    unknowns: usize,
    /// The rows whose pivot is an equation, and those whose pivot is an unknown.
    image: Vec<Row>,
    kernel: Vec<Row>,
}

/// What a search for the shortest solution found.
#[derive(Debug, PartialEq)]
pub enum Shortest {
    Solution(Vec<i64>),
    /// No solution is within the ranges.
    None,
    /// No solution is within the limit, and a longer one may exist.
    Longer,
    /// The search ran out of steps, or its numbers grew too large.
    Abandoned,
}

/// Subtracts `factor` times `row` from `entries`. `None` if an entry grows too large.
fn subtract(entries: &mut [i128], row: &Row, factor: i128) -> Option<()> {
    for (entry, other) in entries.iter_mut().zip(&row.entries).skip(row.pivot).filter(|_| factor != 0) {
        *entry = Some(*entry - factor * other).filter(|entry| entry.abs() < LARGEST)?;
    }
    Some(())
}

impl Lattice {
    /// `effects` has the coefficients of each unknown in each equation. An equation holds modulo its entry in `moduli`,
    /// and exactly if that is 0. `None` if the numbers grow too large.
    pub fn new(effects: &[Vec<i64>], moduli: &[i64]) -> Option<Self> {
        let (equations, unknowns) = (moduli.len(), effects.len());
        let unit = |place: usize, value: i64| {
            let mut entries = vec![0; equations + unknowns];
            entries[place] = value.into();
            entries
        };
        let mut rows: Vec<Vec<i128>> =
            moduli.iter().enumerate().map(|(place, &modulus)| unit(place, modulus)).collect();
        for (unknown, effect) in effects.iter().enumerate() {
            let mut entries = unit(equations + unknown, 1);
            entries.splice(..equations, effect.iter().map(|&coefficient| coefficient.into()));
            rows.push(entries);
        }
        let mut image = Vec::new();
        for pivot in 0..equations + unknowns {
            let size = |row: &Vec<i128>| row[pivot].abs();
            while let Some(least) =
                (0..rows.len()).filter(|&row| size(&rows[row]) > 0).min_by_key(|&row| size(&rows[row]))
            {
                let sign = rows[least][pivot].signum();
                let row = Row {
                    pivot,
                    entries: rows.swap_remove(least).into_iter().map(|entry| entry * sign).collect(),
                };
                for other in &mut rows {
                    let factor = other[pivot] / row.entries[pivot];
                    subtract(other, &row, factor)?;
                }
                if rows.iter().all(|other| other[pivot] == 0) {
                    image.push(row);
                } else {
                    rows.push(row.entries);
                }
            }
        }
        let kernel = image.split_off(image.partition_point(|row| row.pivot < equations));
        Some(Self { equations, unknowns, image, kernel })
    }

    /// Whether no target has two solutions.
    pub fn is_injective(&self) -> bool {
        self.kernel.is_empty()
    }

    /// The solution for `target` whose absolute values have the least sum, with each unknown in its range. If there are
    /// many solutions, only those up to a sum of `limit` are tried, and each step of that search is taken from `steps`.
    pub fn shortest(
        &self,
        target: impl Iterator<Item = i64>,
        ranges: &[RangeInclusive<i64>],
        limit: u64,
        steps: &mut u64,
    ) -> Shortest {
        let mut entries: Vec<i128> = target.map(|need| (-need).into()).collect();
        entries.resize(self.equations + self.unknowns, 0);
        for row in &self.image {
            let factor = entries[row.pivot] / row.entries[row.pivot];
            if subtract(&mut entries, row, factor).is_none() {
                return Shortest::Abandoned;
            }
        }
        if entries[..self.equations].iter().any(|&rest| rest != 0) {
            return Shortest::None;
        }
        let limit = if self.is_injective() { i128::MAX } else { limit.into() };
        let mut search = Search { lattice: self, ranges, limit, steps, result: Shortest::None };
        match search.visit(&mut entries, 0, self.equations, 0) {
            Some(()) => search.result,
            None => Shortest::Abandoned,
        }
    }
}

struct Search<'a> {
    lattice: &'a Lattice,
    ranges: &'a [RangeInclusive<i64>],
    /// The greatest sum that is still of use.
    limit: i128,
    steps: &'a mut u64,
    result: Shortest,
}

impl Search<'_> {
    fn range(&self, place: usize) -> RangeInclusive<i128> {
        let range = &self.ranges[place - self.lattice.equations];
        (*range.start()).into()..=(*range.end()).into()
    }

    fn pass_limit(&mut self) {
        if self.result == Shortest::None {
            self.result = Shortest::Longer;
        }
    }

    /// Tries the multiples of the kernel rows from `level` on. The entries before `settled` add up to `sum`.
    fn visit(&mut self, entries: &mut [i128], level: usize, settled: usize, mut sum: i128) -> Option<()> {
        let row = self.lattice.kernel.get(level);
        // No later row changes an entry before this row's pivot.
        for (place, entry) in
            entries.iter().enumerate().take(row.map_or(usize::MAX, |row| row.pivot)).skip(settled)
        {
            if !self.range(place).contains(entry) {
                return Some(());
            }
            sum += entry.abs();
        }
        if sum > self.limit {
            self.pass_limit();
            return Some(());
        }
        let Some(row) = row else {
            let solution = entries[self.lattice.equations..].iter().map(|&entry| entry as i64).collect();
            (self.result, self.limit) = (Shortest::Solution(solution), sum - 1);
            return Some(());
        };
        let (period, range) = (row.entries[row.pivot], self.range(row.pivot));
        let residue = entries[row.pivot].rem_euclid(period);
        // The values nearest to zero come first, so that a good solution soon lowers the limit.
        let (mut above, mut below) = (residue, residue - period);
        while range.contains(&above) || range.contains(&below) {
            let is_above = range.contains(&above) && (above <= -below || !range.contains(&below));
            let value = if is_above { above } else { below };
            if sum + value.abs() > self.limit {
                self.pass_limit();
                break;
            }
            *self.steps = self.steps.checked_sub((entries.len() - row.pivot) as u64)?;
            subtract(entries, row, (entries[row.pivot] - value) / period)?;
            self.visit(entries, level + 1, row.pivot, sum)?;
            (above, below) = if is_above { (above + period, below) } else { (above, below - period) };
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_shortest_solution_is_that_of_trying_all() {
        let mut random = Random::new(1);
        for _ in 0..3000 {
            let mut small = |most: usize| random.below(2 * most + 1) as i64 - most as i64;
            let effects: Vec<Vec<i64>> = (0..3).map(|_| vec![small(2), small(2)]).collect();
            let (moduli, target) = ([(); 2].map(|()| small(6).max(0)), [small(5), small(5)]);
            let ranges = [(); 3].map(|()| -small(4).abs()..=small(4).abs());
            let is_solution = |values: &[i64]| {
                let rest = |place: usize| {
                    (0..3).map(|at| values[at] * effects[at][place]).sum::<i64>() - target[place]
                };
                (0..2).all(|place| rest(place).checked_rem(moduli[place]).unwrap_or(rest(place)) == 0)
                    && ranges.iter().zip(values).all(|(range, value)| range.contains(value))
            };
            let length = |values: &[i64]| values.iter().map(|value| value.abs()).sum::<i64>();
            let all = (0..729).map(|number| [number % 9 - 4, number / 9 % 9 - 4, number / 81 - 4]);
            let least = all.filter(|values| is_solution(values)).map(|values| length(&values)).min();
            match Lattice::new(&effects, &moduli)
                .unwrap()
                .shortest(target.into_iter(), &ranges, 12, &mut { u64::MAX })
            {
                Shortest::Solution(values) => assert!(is_solution(&values) && Some(length(&values)) == least),
                other => assert_eq!((other, least), (Shortest::None, None)),
            }
        }
    }
}
