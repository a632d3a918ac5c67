//! A rectangle of sites, and the lines along its sides.

use crate::lattice::Site;

/// The first and the last column, and the first and the last row.
pub type Span = [[i32; 2]; 2];
/// An axis, and 0 for its first line or 1 for its last.
pub type Side = (usize, usize);
pub const SIDES: [Side; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

pub fn outwards(end: usize) -> i32 {
    2 * end as i32 - 1
}

/// The sites of the line that lies `beyond` lines outside a side.
pub fn line(span: Span, (axis, end): Side, beyond: i32) -> Vec<Site> {
    let (own, [first, last]) = (span[axis][end] + beyond * outwards(end), span[1 - axis]);
    (first..=last).map(|along| if axis == 0 { [own, along] } else { [along, own] }).collect()
}

pub fn sites(span: Span) -> impl Iterator<Item = Site> {
    (span[1][0]..=span[1][1]).flat_map(move |row| (span[0][0]..=span[0][1]).map(move |column| [column, row]))
}

pub fn span_of(sites: impl Iterator<Item = Site> + Clone) -> Option<Span> {
    let ends = |axis: usize| {
        Some([sites.clone().map(|site| site[axis]).min()?, sites.clone().map(|site| site[axis]).max()?])
    };
    Some([ends(0)?, ends(1)?])
}
