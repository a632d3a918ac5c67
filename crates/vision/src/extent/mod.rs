//! Decides which sites of a lattice are the board. A site is a tile if it looks like tiles elsewhere on the lattice.

mod edges;
mod look;
mod span;
mod survey;

use std::collections::BTreeMap;

use self::span::{SIDES, Span, sites, span_of};
pub use self::survey::Kind;
use self::survey::Survey;
use crate::grid::{Grid, Tiling};
use crate::lattice::{Lattice, Site};
use crate::picture::{Picture, Raster};

/// A board that may be the one in the picture.
pub struct Candidate {
    pub grid: Grid,
    /// What lies on each cell, in reading order.
    pub kinds: Vec<Kind>,
    /// Whether the board may have more lines than these.
    pub is_doubted: bool,
    /// How much of the picture its tiles cover, less what speaks against it.
    pub weight: f32,
    /// How far the grid may lie off the tiles, in pixels.
    pub error: f32,
    /// How many surveys have found it.
    pub surveys: usize,
}

/// The board on a lattice, if there is one.
pub fn board(
    picture: &Picture<'_>,
    pyramid: &[Raster],
    mut lattice: Lattice,
    tiling: Tiling,
) -> Option<Candidate> {
    if lattice.projection.cell_area([0.0; 2]) < 12.0 {
        return None;
    }
    let rough = Survey::new(picture, pyramid, &lattice)?.trimmed()?;
    lattice.refit(|site| (0..2).all(|axis| (rough[axis][0]..=rough[axis][1]).contains(&site[axis])));
    let survey = Survey::new(picture, pyramid, &lattice)?;
    let mut span = survey.trimmed()?;
    let blank_states = survey.blank_states(span);
    let is_open = survey.extend(&mut span, &blank_states)?;
    let is_doubted = is_open || SIDES.into_iter().any(|side| survey.may_go_on(span, side));
    survey.candidate(span, !blank_states.is_empty(), is_doubted, tiling)
}

impl Survey<'_> {
    fn candidate(
        &self,
        span: Span,
        are_blanks_states: bool,
        is_doubted: bool,
        wanted: Tiling,
    ) -> Option<Candidate> {
        let kind = |site: Site| match self.kind(site) {
            Kind::Blank if are_blanks_states => Kind::Tile,
            Kind::Foreign if self.lattice.is_hexagonal && !self.lattice.found.contains_key(&site) => {
                Kind::Blank
            }
            kind => kind,
        };
        // The other slant of hexagons has the same rows, and counts each row's columns from one cell farther right.
        let tiling =
            if self.lattice.is_hexagonal && wanted == Tiling::HexMirrored { wanted } else { self.tiling() };
        let lean = i32::from(tiling == Tiling::HexMirrored);
        let cells: BTreeMap<Site, Kind> =
            sites(span).map(|[column, row]| ([column - lean * row, row], kind([column, row]))).collect();
        let span = span_of(
            cells
                .iter()
                .filter(|(_, kind)| matches!(kind, Kind::Tile | Kind::Foreign))
                .map(|(&site, _)| site),
        )?;
        let kinds: Vec<Kind> =
            sites(span).map(|site| cells.get(&site).copied().unwrap_or(Kind::Blank)).collect();
        let count = |kind| kinds.iter().filter(|&&own| own == kind).count();
        let (tiles, foreign) = (count(Kind::Tile), count(Kind::Foreign));
        if 3 * foreign > tiles || 3 * tiles < kinds.len() {
            return None;
        }
        let [[left, right], [top, bottom]] =
            span.map(|[first, last]| [first as f32 - 0.5, last as f32 + 0.5]);
        let corners = [[left, top], [right, top], [right, bottom], [left, bottom]]
            .map(|[column, row]| self.lattice.projection.at([column + lean as f32 * row, row]));
        let grid = Grid::new(corners, ((bottom - top) as usize, (right - left) as usize), tiling)?;
        let trust = if self.lattice.is_of_glyphs { 0.4 } else { 1.0 } * self.lattice.fill.min(0.5);
        let is_doubted = is_doubted || tiling == Tiling::Squares && count(Kind::Outside) > 0;
        Some(Candidate {
            weight: trust * grid.step().powi(2) * (tiles - foreign) as f32,
            error: self.lattice.error,
            surveys: 1,
            grid,
            kinds,
            is_doubted,
        })
    }
}
