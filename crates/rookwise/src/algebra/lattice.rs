//! Systems of equations over the integers, and their shortest solutions. The *length* of a solution is the sum of its
//! absolute values.
//!
//! Euclid's algorithm brings the rows to echelon form (as in Hermite's normal form). The rows that become zero in every
//! equation are a basis of the kernel, and a depth-first search adds their multiples to one solution.
//!
//! That search is pruned by reduced costs, as in Gomory's group relaxation (1965). Give each equation a weight, and call
//! the weighted sum of an unknown's coefficients its *price* p. The length of a solution x is then the weighted sum of
//! the target, plus |x| − p·x for each unknown. The dual linear program chooses weights that leave no such term negative.

use std::ops::RangeInclusive;

use super::simplex;

/// Entries may grow this large. A product of two then still fits an `i128`.
const LARGEST: i128 = 1 << 62;
/// The weights are rounded to multiples of one in so many, so that the bound is computed exactly.
const PRECISION: f64 = (1 << 20) as f64;

/// The equations `Σ value · effect = target`.
pub struct Equations {
    /// For each unknown, its coefficient in each equation.
    pub effects: Vec<Vec<i64>>,
    /// The values that each unknown may take, which include 0.
    pub ranges: Vec<RangeInclusive<i64>>,
    /// An equation holds modulo its entry here, and exactly if that is 0.
    pub moduli: Vec<i64>,
    pub target: Vec<i64>,
}

/// An entry for each equation, followed by an entry for each unknown.
struct Row {
    pivot: usize,
    entries: Vec<i128>,
}

struct Unknown {
    index: usize,
    range: RangeInclusive<i128>,
    price: i128,
}

pub struct Lattice {
    /// The unknowns with the highest reduced costs come first, so that the search branches on those.
    unknowns: Vec<Unknown>,
    /// One solution, unless there is none, and the kernel. Both have entries for the unknowns only.
    origin: Option<Vec<i128>>,
    kernel: Vec<Row>,
    /// A price of 1, and the weighted sum of the target.
    unit: i128,
    base: i128,
}

/// The shortest solutions.
pub struct Listing {
    pub solutions: Vec<(u64, Vec<i64>)>,
    /// No other solution is shorter than this. It is `u64::MAX` if there is no other.
    pub unlisted: u64,
}

/// Subtracts `factor` times `row` from `entries`. `None` if an entry grows too large.
fn subtract(entries: &mut [i128], row: &Row, factor: i128) -> Option<()> {
    for (entry, other) in entries.iter_mut().zip(&row.entries).skip(row.pivot).filter(|_| factor != 0) {
        *entry = Some(*entry - factor * other).filter(|entry| entry.abs() < LARGEST)?;
    }
    Some(())
}

impl Equations {
    /// The weights of the equations. An equation with a modulus weighs nothing.
    fn weights(&self) -> Vec<i128> {
        let exact = |entries: &[i64], sign: i64| -> Vec<f64> {
            entries
                .iter()
                .zip(&self.moduli)
                .map(|(&entry, &modulus)| (sign * entry * i64::from(modulus == 0)) as f64)
                .collect()
        };
        let mut limits = Vec::new();
        for (effect, range) in self.effects.iter().zip(&self.ranges) {
            limits.extend(
                [1, -1].into_iter().filter(|sign| range.contains(sign)).map(|sign| exact(effect, sign)),
            );
        }
        let weights = simplex::maximize(&exact(&self.target, 1), &limits);
        weights.into_iter().map(|weight| ((weight * PRECISION).round() as i32).into()).collect()
    }
}

impl Lattice {
    /// `None` if the numbers grow too large. Takes O((m + n)³ · log c) time for m equations, n unknowns and entries up to c.
    pub fn new(system: &Equations) -> Option<Self> {
        let (equations, count, weights) = (system.moduli.len(), system.effects.len(), system.weights());
        let weighted = |entries: &[i64]| {
            entries.iter().zip(&weights).map(|(&entry, weight)| i128::from(entry) * weight).sum()
        };
        let unknown = |(index, range): (usize, &RangeInclusive<i64>)| Unknown {
            index,
            range: (*range.start()).into()..=(*range.end()).into(),
            price: weighted(&system.effects[index]),
        };
        let mut unknowns: Vec<Unknown> = system.ranges.iter().enumerate().map(unknown).collect();
        let highest = |Unknown { range, price, .. }: &Unknown| {
            (price * range.start().signum()).max(price * range.end().signum())
        };
        unknowns.sort_by_key(highest);
        let unit = unknowns.last().map_or(0, highest).max(PRECISION as i128);

        let row = |coefficients: &[i64], place: usize, value: i64| {
            let mut entries: Vec<i128> = coefficients.iter().map(|&coefficient| coefficient.into()).collect();
            entries.resize(equations + count + 1, 0);
            entries[place] = value.into();
            entries
        };
        let laps = system.moduli.iter().enumerate().map(|(place, &modulus)| row(&[], place, modulus));
        let effects = (equations..)
            .zip(&unknowns)
            .map(|(place, unknown)| row(&system.effects[unknown.index], place, 1));
        let mut image = echelon(laps.chain(effects).collect(), equations + count)?;
        let kernel = image.split_off(image.partition_point(|row| row.pivot < equations));
        let mut rest = row(&system.target, equations + count, 0);
        for row in &image {
            let factor = rest[row.pivot] / row.entries[row.pivot];
            subtract(&mut rest, row, factor)?;
        }
        let origin = rest[equations..][..count].iter().map(|entry| -entry).collect();
        let origin = rest[..equations].iter().all(|&entry| entry == 0).then_some(origin);
        let kernel = kernel
            .into_iter()
            .map(|row| Row { pivot: row.pivot - equations, entries: row.entries[equations..].into() });
        Some(Self { unknowns, origin, kernel: kernel.collect(), unit, base: weighted(&system.target) })
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u64 {
        (self.base.max(0) as u128).div_ceil(self.unit as u128) as u64
    }

    /// The solutions up to a length of `limit`, or the `most` shortest of those. The time is exponential in the rank of
    /// the kernel, so each step is taken from `steps`, and the search ends when none is left.
    pub fn list(&self, limit: u64, most: usize, steps: &mut u64) -> Listing {
        let limit = if self.kernel.is_empty() { u64::MAX - 1 } else { limit };
        let listing = Listing { solutions: Vec::new(), unlisted: u64::MAX };
        let mut search = Search { lattice: self, limit, most, steps, listing };
        if self
            .origin
            .clone()
            .is_some_and(|mut origin| search.visit(&mut origin, 0, 0, (0, self.base)).is_none())
        {
            search.listing.unlisted = 0;
        }
        search.listing
    }
}

fn echelon(mut rows: Vec<Vec<i128>>, columns: usize) -> Option<Vec<Row>> {
    let mut image = Vec::new();
    for pivot in 0..columns {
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
    Some(image)
}

struct Search<'a> {
    lattice: &'a Lattice,
    limit: u64,
    most: usize,
    steps: &'a mut u64,
    listing: Listing,
}

/// The length of some entries, and the bound by prices with their reduced costs added.
type Sums = (i128, i128);

impl Search<'_> {
    /// The sums with one more entry, unless that entry is out of its range or leads past the limit.
    fn with_entry(&mut self, (length, priced): Sums, place: usize, value: i128) -> Option<Sums> {
        let (Unknown { range, price, .. }, unit) = (&self.lattice.unknowns[place], self.lattice.unit);
        range.contains(&value).then_some(())?;
        let sums = (length + value.abs(), priced + unit * value.abs() - price * value);
        if sums.0 > self.limit.into() || sums.1 > unit * i128::from(self.limit) {
            self.listing.unlisted = self.listing.unlisted.min(self.limit + 1);
            return None;
        }
        Some(sums)
    }

    /// Tries the multiples of the kernel rows from `level` on. The entries before `settled` are in `sums`.
    fn visit(&mut self, entries: &mut [i128], level: usize, settled: usize, sums: Sums) -> Option<()> {
        let row = self.lattice.kernel.get(level);
        // No later row changes an entry before this row's pivot.
        let mut places = settled..row.map_or(entries.len(), |row| row.pivot);
        let Some(sums) = places.try_fold(sums, |sums, place| self.with_entry(sums, place, entries[place]))
        else {
            return Some(());
        };
        let Some(row) = row else {
            self.keep(sums.0 as u64, entries);
            return Some(());
        };
        let period = row.entries[row.pivot];
        let residue = entries[row.pivot].rem_euclid(period);
        for (mut value, stride) in [(residue, period), (residue - period, -period)] {
            while let Some(sums) = self.with_entry(sums, row.pivot, value) {
                *self.steps = self.steps.checked_sub((entries.len() - row.pivot) as u64)?;
                subtract(entries, row, (entries[row.pivot] - value) / period)?;
                self.visit(entries, level + 1, row.pivot + 1, sums)?;
                value += stride;
            }
        }
        Some(())
    }

    fn keep(&mut self, length: u64, entries: &[i128]) {
        let (Listing { solutions, unlisted }, mut values) = (&mut self.listing, vec![0; entries.len()]);
        self.lattice
            .unknowns
            .iter()
            .zip(entries)
            .for_each(|(unknown, &entry)| values[unknown.index] = entry as i64);
        solutions.insert(solutions.partition_point(|known| known.0 <= length), (length, values));
        if solutions.len() > self.most
            && let Some((longest, _)) = solutions.pop()
        {
            (*unlisted, self.limit) = (longest.min(*unlisted), self.limit.min(longest - 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn a_listing_has_every_solution_below_its_bound() {
        let (mut random, mut listed) = (Random::new(1), 0);
        for round in 0..3000 {
            let mut small = |most: usize| random.below(2 * most + 1) as i64 - most as i64;
            let system = Equations {
                effects: (0..3).map(|_| vec![small(2), small(2)]).collect(),
                ranges: (0..3).map(|_| -small(4).abs()..=small(4).abs()).collect(),
                moduli: vec![small(6).max(0), 0],
                target: vec![small(5), small(3)],
            };
            let is_solution = |values: &Vec<i64>| {
                let rest = |place: usize| {
                    (0..3).map(|at| values[at] * system.effects[at][place]).sum::<i64>()
                        - system.target[place]
                };
                (0..2).all(|place| rest(place).checked_rem(system.moduli[place]).unwrap_or(rest(place)) == 0)
                    && system.ranges.iter().zip(values).all(|(range, value)| range.contains(value))
            };
            let (lattice, limit) = (Lattice::new(&system).unwrap(), round % 13);
            let Listing { solutions, unlisted } = lattice.list(limit, 3, &mut { u64::MAX });
            assert!(
                solutions.iter().all(|(_, values)| is_solution(values))
                    && (unlisted > limit || solutions.len() == 3)
            );
            for values in (0..729)
                .map(|number| vec![number % 9 - 4, number / 9 % 9 - 4, number / 81 - 4])
                .filter(is_solution)
            {
                let length = values.iter().map(|value| value.unsigned_abs()).sum();
                assert!(
                    length >= lattice.lower_bound()
                        && (length >= unlisted || solutions.contains(&(length, values)))
                );
            }
            listed += solutions.len();
        }
        assert!(listed > 500, "{listed}");
    }
}
