//! Row echelon form modulo any k.
//!
//! Modulo a composite k a pivot need not be invertible, so ordinary elimination fails. The Howell form handles
//! this: the multiple of a pivot row whose pivot entry is zero is added to the rows still to be reduced. Every
//! vector in the span is then a unique combination of the rows, with each coefficient less than that row's order.

use super::Digits;

#[derive(Clone)]
pub struct Pivot {
    pub column: usize,
    /// Zero before `column`. The entry in `column` divides the modulus.
    pub row: Digits,
}

impl Pivot {
    /// The number of distinct values that multiples of this row have in the pivot column.
    pub fn order(&self) -> u8 {
        self.row.modulus().get() / self.row.get(self.column)
    }

    /// Subtracts the multiple of this row that minimises the entry of `vector` in the pivot column.
    pub fn reduce(&self, vector: &mut Digits) {
        let times = vector.get(self.column) / self.row.get(self.column);
        if times > 0 {
            vector.add_multiple(&self.row, vector.modulus().negate(times), self.column);
        }
    }
}

pub fn echelon(rows: impl IntoIterator<Item = Digits>) -> Vec<Pivot> {
    echelon_while(rows, || true).0
}

/// The pivots found while `go_on` returns true, and whether the elimination finished. For r rows, n columns, p
/// pivots and a fixed modulus, takes O(p · r · n) time.
pub fn echelon_while(rows: impl IntoIterator<Item = Digits>, go_on: impl Fn() -> bool) -> (Vec<Pivot>, bool) {
    let leading = |row: Digits, from: usize| row.first_nonzero(from).map(|column| Pivot { column, row });
    let mut pool: Vec<Pivot> = rows.into_iter().filter_map(|row| leading(row, 0)).collect();
    let mut pivots = Vec::new();
    while let Some(column) = pool.iter().map(|candidate| candidate.column).min().filter(|_| go_on()) {
        let mut rows: Vec<Digits> =
            pool.extract_if(.., |candidate| candidate.column == column).map(|found| found.row).collect();
        let pivot = take_pivot(&mut rows, column);
        let modulus = pivot.row.modulus();
        if pivot.order() < modulus.get() {
            rows.push(pivot.row.scaled(pivot.order()));
        }
        for mut row in rows {
            pivot.reduce(&mut row);
            pool.extend(leading(row, column + 1));
        }
        pivots.push(pivot);
    }
    (pivots, pool.is_empty())
}

/// Like [`echelon_while`], but also reduces each row by the rows below it.
pub fn reduced_echelon(
    rows: impl IntoIterator<Item = Digits>,
    go_on: impl Fn() -> bool,
) -> (Vec<Pivot>, bool) {
    let (mut pivots, is_complete) = echelon_while(rows, &go_on);
    for next in (1..pivots.len()).take_while(|_| go_on()) {
        let (above, rest) = pivots.split_at_mut(next);
        for pivot in above {
            rest[0].reduce(&mut pivot.row);
        }
    }
    (pivots, is_complete)
}

/// What [`visit_in_order`] does after it has shown a vector.
#[derive(PartialEq)]
pub enum Next {
    /// Goes on, with the multiples of the next row if there is one.
    Deeper,
    /// Leaves out the vectors that the later rows lead to.
    Prune,
    Stop,
}

/// Goes through `origin + span(basis)` depth first, which for an echelon basis is in lexicographic order. `visit` sees a
/// vector with the number of rows whose multiple is chosen: once for each choice, from no rows to all. The result says
/// whether it was not stopped.
pub fn visit_in_order(
    mut origin: Digits,
    basis: &[Pivot],
    mut visit: impl FnMut(&Digits, usize) -> Next,
) -> bool {
    let (modulus, mut chosen) = (origin.modulus(), 0);
    let starts: Vec<usize> = basis.iter().map(|pivot| pivot.row.first_nonzero(0).unwrap_or(0)).collect();
    loop {
        let next = visit(&origin, chosen);
        let (level, factor) = if next == Next::Deeper && chosen < basis.len() {
            let Pivot { column, row } = &basis[chosen];
            (chosen, modulus.negate(origin.get(*column) / row.get(*column)))
        } else {
            let has_room =
                |Pivot { column, row }: &Pivot| origin.get(*column) < modulus.get() - row.get(*column);
            match basis[..chosen].iter().rposition(has_room) {
                Some(level) if next != Next::Stop => (level, 1),
                left => return left.is_none() && (next != Next::Stop || chosen == basis.len()),
            }
        };
        origin.add_multiple(&basis[level].row, factor, starts[level]);
        chosen = level + 1;
    }
}

/// Shows `visit` each vector of `origin + span(basis)` while it returns true, and says whether that was all of them.
pub fn visit_all(origin: Digits, basis: &[Pivot], mut visit: impl FnMut(&Digits) -> bool) -> bool {
    visit_in_order(origin, basis, |vector, chosen| {
        if chosen < basis.len() || visit(vector) { Next::Deeper } else { Next::Stop }
    })
}

/// Removes one row, and combines it with others until its entry in `column` divides every row's entry there.
fn take_pivot(rows: &mut Vec<Digits>, column: usize) -> Pivot {
    let mut row = rows.remove(0);
    let modulus = row.modulus();
    let mut divisor = modulus.divisor(row.get(column));
    for other in rows {
        let (own, theirs) = (row.get(column), other.get(column));
        if !theirs.is_multiple_of(divisor) {
            // Adding some multiple of the other row lowers the divisor to the gcd of both entries and the modulus.
            let divisor_with = |times: u8| modulus.divisor(modulus.add_product(own, theirs, times));
            let times = (1..modulus.get()).min_by_key(|&times| divisor_with(times)).unwrap_or(1);
            row.add_multiple(other, times, column);
            divisor = divisor_with(times);
        }
    }
    Pivot { column, row: row.scaled(modulus.normalizer(row.get(column))) }
}
