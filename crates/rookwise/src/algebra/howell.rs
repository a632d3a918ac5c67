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

/// The vectors `origin + span(basis)` in lexicographic order. `visit` sees each in turn, and returns whether to go on.
/// The result says whether all were visited.
pub fn visit_in_order(mut origin: Digits, basis: &[Pivot], mut visit: impl FnMut(&Digits) -> bool) -> bool {
    let (states, mut settled) = (origin.modulus().get(), 0);
    loop {
        basis[settled..].iter().for_each(|pivot| pivot.reduce(&mut origin));
        let goes_on = visit(&origin);
        let has_room = |pivot: &Pivot| origin.get(pivot.column) < states - pivot.row.get(pivot.column);
        match basis.iter().rposition(has_room) {
            Some(last) if goes_on => {
                origin.add_multiple(&basis[last].row, 1, basis[last].column);
                settled = last + 1;
            }
            next => return next.is_none(),
        }
    }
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
