//! Decides which sites of a lattice are the board, by their looks.
//!
//! A site is a tile if it looks like tiles elsewhere on the lattice. Outer lines that are not tiles are trimmed, and further
//! lines that are tiles are added. Where the line beyond the board could be either, the size is in doubt.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::MOST_SIDE;
use crate::grid::{Grid, Tiling};
use crate::lattice::{Lattice, Site, place};
use crate::patch::Patch;
use crate::picture::{Picture, Raster, Rgb, contrast, median};
use crate::projection::{Point, length};

const LOOK_SIDE: usize = 12;
const CORNERS: [Point; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
const MOST_EXEMPLARS: usize = 40;
/// Colours within this contrast are one colour.
const SAME_COLOR: u8 = 20;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Tile,
    /// One plain colour: a hole, the background, or a state that has no outline.
    Blank,
    /// Anything else, such as a pointer, a label or a frame.
    Foreign,
    /// Beyond the edge of the picture.
    Outside,
}

struct Look {
    patch: Patch,
    color: Rgb,
    /// Of the whole cell, and of its inside alone.
    relief: f32,
    inner_relief: f32,
    /// The weakest of its four sides. The background beside a board has an edge or a glow on one side only.
    outline: f32,
    /// The brightness of the pixels, with mean 0 and length 1.
    shape: Vec<f32>,
}

impl Look {
    fn new(patch: Patch, outline: f32) -> Self {
        let shape = normalized(patch.0.iter().map(|&pixel| brightness(pixel)).collect()).0;
        Self {
            color: patch.color([0.0, 0.36]),
            relief: patch.relief(1.0),
            inner_relief: patch.relief(0.42),
            outline,
            shape,
            patch,
        }
    }

    /// Whether `other` is closer to this look than a plain patch would be.
    fn is_twin_of(&self, other: &Self) -> bool {
        self.patch.distance(&other.patch) < 0.5 * self.relief.min(other.relief) + 0.7
    }

    /// The correlation of two looks, which other light or another colour does not change.
    fn likeness(&self, other: &Self) -> f32 {
        if self.relief.min(other.relief) < 1.0 { 0.0 } else { dot(&self.shape, &other.shape) }
    }

    fn is_same_glyph(&self, other: &Self) -> bool {
        self.likeness(other) > 0.9 && self.is_twin_of(other)
    }

    fn is_like(&self, other: &Self) -> bool {
        self.outline >= 0.3 * other.outline && self.is_twin_of(other)
            || self.outline >= 6.0 && self.likeness(other) > 0.82
    }
}

fn brightness(pixel: Rgb) -> f32 {
    pixel.iter().map(|&part| f32::from(part)).sum::<f32>() / 3.0
}

fn dot(one: &[f32], other: &[f32]) -> f32 {
    one.iter().zip(other).map(|(own, other)| own * other).sum()
}

/// The values with mean 0 and length 1, and their standard deviation.
fn normalized(mut values: Vec<f32>) -> (Vec<f32>, f32) {
    let count = values.len() as f32;
    let mean = values.iter().sum::<f32>() / count;
    for value in &mut values {
        *value -= mean;
    }
    let norm = dot(&values, &values).sqrt().max(1e-3);
    (values.into_iter().map(|value| value / norm).collect(), norm / count.sqrt())
}

/// The first and the last column, and the first and the last row.
type Span = [[i32; 2]; 2];
/// An axis, and 0 for its first line or 1 for its last.
type Side = (usize, usize);
const SIDES: [Side; 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

fn outwards(end: usize) -> i32 {
    2 * end as i32 - 1
}

/// The sites of the line that lies `beyond` lines outside a side.
fn line(span: Span, (axis, end): Side, beyond: i32) -> Vec<Site> {
    let (own, [first, last]) = (span[axis][end] + beyond * outwards(end), span[1 - axis]);
    (first..=last).map(|along| if axis == 0 { [own, along] } else { [along, own] }).collect()
}

fn sites(span: Span) -> impl Iterator<Item = Site> {
    (span[1][0]..=span[1][1]).flat_map(move |row| (span[0][0]..=span[0][1]).map(move |column| [column, row]))
}

fn span_of(sites: impl Iterator<Item = Site> + Clone) -> Option<Span> {
    let ends = |axis: usize| {
        Some([sites.clone().map(|site| site[axis]).min()?, sites.clone().map(|site| site[axis]).max()?])
    };
    Some([ends(0)?, ends(1)?])
}

struct Survey<'a> {
    picture: &'a Picture<'a>,
    raster: &'a Raster,
    lattice: &'a Lattice,
    looks: RefCell<BTreeMap<Site, Rc<Look>>>,
    /// Sites that are surely tiles.
    exemplars: Vec<Site>,
    /// A site with less relief than this is blank.
    least_relief: f32,
    /// The usual colour between the tiles.
    gap: Rgb,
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

impl<'a> Survey<'a> {
    fn new(picture: &'a Picture<'a>, pyramid: &'a [Raster], lattice: &'a Lattice) -> Option<Self> {
        let step = lattice.projection.steps([0.0; 2]).map(length).into_iter().fold(0.0, f32::max);
        let raster = pyramid
            .iter()
            .rev()
            .find(|raster| step / raster.scale >= LOOK_SIDE as f32 * 0.75)
            .unwrap_or(&pyramid[0]);
        let mut survey = Self {
            picture,
            raster,
            lattice,
            looks: RefCell::default(),
            exemplars: Vec::new(),
            least_relief: 0.0,
            gap: [0; 3],
        };
        let spacing = lattice.found.len().div_ceil(MOST_EXEMPLARS);
        let sample: Vec<Site> = lattice
            .found
            .keys()
            .copied()
            .step_by(spacing)
            .filter(|&site| survey.is_in_picture(site, 0.25))
            .collect();
        let has_twin = |site: Site| {
            let others = sample.iter().filter(|other| other[0] != site[0] && other[1] != site[1]);
            others
                .filter(|&&other| survey.look(site).is_twin_of(&survey.look(other)))
                .nth(usize::from(lattice.is_of_glyphs))
                .is_some()
        };
        survey.exemplars = sample
            .iter()
            .copied()
            .filter(|site| lattice.found[site].is_like_seed || has_twin(*site))
            .collect();
        let mut reliefs: Vec<f32> = survey.exemplars.iter().map(|&site| survey.look(site).relief).collect();
        reliefs.sort_by(f32::total_cmp);
        survey.least_relief = (0.2 * reliefs.get(reliefs.len() / 2)?).clamp(2.0, 5.0);
        let corners = |&site: &Site| CORNERS.map(|offset| survey.color_at(site, offset));
        survey.gap = median(survey.exemplars.iter().flat_map(corners));
        Some(survey)
    }

    fn tiling(&self) -> Tiling {
        if self.lattice.is_hexagonal { Tiling::Hex } else { Tiling::Squares }
    }

    fn color_at(&self, site: Site, offset: Point) -> Rgb {
        let ([column, row], [right, down]) = (place(site), self.tiling().in_lines(offset));
        self.raster.between(self.lattice.projection.at([column + right, row + down]))
    }

    fn look(&self, site: Site) -> Rc<Look> {
        let sampled = || {
            Rc::new(Look::new(
                Patch::sampled(LOOK_SIDE, |offset| self.color_at(site, offset)),
                self.outline(site),
            ))
        };
        self.looks.borrow_mut().entry(site).or_insert_with(sampled).clone()
    }

    fn outline(&self, site: Site) -> f32 {
        let strength = |(axis, end): Side| {
            let color_at = |reach: f32| {
                let mut offset = [0.0; 2];
                offset[axis] = reach * outwards(end) as f32;
                self.color_at(site, offset)
            };
            let colors = [0.0, 0.15, 0.3, 0.38, 0.44, 0.5].map(color_at);
            colors
                .into_iter()
                .flat_map(|color| [contrast(color, colors[0]), contrast(color, colors[2])])
                .max()
                .unwrap_or(0)
        };
        SIDES.map(strength).into_iter().min().unwrap_or(0).into()
    }

    /// Whether the middle of a site lies at least `margin` steps inside the picture.
    fn is_in_picture(&self, site: Site, margin: f32) -> bool {
        let projection = &self.lattice.projection;
        let step = projection.steps(place(site)).map(length).into_iter().fold(f32::INFINITY, f32::min);
        self.picture.contains(projection.at(place(site)), margin * step)
    }

    fn is_sharp(&self, site: Site) -> bool {
        self.lattice.found.get(&site).is_some_and(|found| found.is_like_seed)
    }

    /// Whether a site looks like an exemplar for which `counts` holds.
    fn has_like(&self, site: Site, counts: impl Fn(Site) -> bool) -> bool {
        let look = self.look(site);
        // Thin glyphs correlate by chance, as a 1 does with an exclamation mark.
        let is_like = if self.lattice.is_of_glyphs { Look::is_same_glyph } else { Look::is_like };
        self.exemplars
            .iter()
            .any(|&other| other != site && counts(other) && is_like(&look, &self.look(other)))
    }

    fn kind(&self, site: Site) -> Kind {
        if !self.is_in_picture(site, 0.25) {
            return Kind::Outside;
        }
        let look = self.look(site);
        if self.is_sharp(site)
            || look.relief >= 1.5 && self.has_like(site, |other| self.look(other).relief >= 1.5)
        {
            Kind::Tile
        } else if look.inner_relief >= self.least_relief {
            Kind::Foreign
        } else if self.lies_between_gaps(site) {
            Kind::Tile
        } else {
            Kind::Blank
        }
    }

    /// Whether a plain site stands out from gaps on all its sides or at all its corners.
    fn lies_between_gaps(&self, site: Site) -> bool {
        let look = self.look(site);
        let relief = contrast(look.color, self.gap);
        let has_corners = CORNERS.into_iter().all(|offset| {
            contrast(self.color_at(site, offset.map(|part| 0.9 * part)), self.gap) < relief / 2
        });
        self.lattice.fill < 0.97
            && relief > SAME_COLOR
            && (has_corners || look.outline > 0.5 * f32::from(relief))
    }

    fn count(&self, sites: &[Site], kind: Kind) -> usize {
        sites.iter().filter(|&&site| self.kind(site) == kind).count()
    }

    /// Whether a line along a side is one of the board, and not buttons, labels or background.
    fn belongs(&self, sites: &[Site], axis: usize) -> bool {
        let tiles: Vec<Site> = sites.iter().copied().filter(|&site| self.kind(site) == Kind::Tile).collect();
        // Text may stand in the corners that a board of hexagons leaves free.
        let foreign = if self.lattice.is_hexagonal { 0 } else { self.count(sites, Kind::Foreign) };
        let known =
            tiles.iter().filter(|&&site| self.has_like(site, |other| other[axis] != site[axis])).count();
        let is_full = sites.iter().all(|&site| self.is_sharp(site));
        is_full
            || 2 * known >= tiles.len().max(1)
                && foreign * if self.lattice.is_of_glyphs { 3 } else { 1 } <= tiles.len()
    }

    fn trimmed(&self) -> Option<Span> {
        let mut span = span_of(self.lattice.found.keys().copied())?;
        if span.iter().any(|[first, last]| (last - first) as usize >= MOST_SIDE + 4) {
            return None;
        }
        loop {
            // A line with nothing but blanks inside it is cut off from the board, and is no part of it.
            let is_cut_off = |side: Side| {
                let (own, inner) = (line(span, side, 0), line(span, side, -1));
                self.count(&inner, Kind::Tile) == 0
                    && self.count(&inner, Kind::Foreign) > 0
                    && self.count(&own, Kind::Tile) < own.len()
            };
            let strays = SIDES
                .into_iter()
                .filter(|&side| !self.belongs(&line(span, side, 0), side.0) || is_cut_off(side));
            let share = |side: &Side| {
                1000 * self.count(&line(span, *side, 0), Kind::Tile) / line(span, *side, 0).len()
            };
            let Some((axis, end)) = strays.min_by_key(share) else { return Some(span) };
            span[axis][end] -= outwards(end);
            if span[axis][0] > span[axis][1] {
                return None;
            }
        }
    }

    /// The colours of the blanks that are states and not holes. They are states if the tiles have no outline, or if the
    /// tiles show only one state.
    fn blank_states(&self, span: Span) -> Vec<Rgb> {
        let of_kind = |kind| {
            sites(span)
                .filter(|&site| self.kind(site) == kind)
                .map(|site| self.look(site))
                .collect::<Vec<_>>()
        };
        let (tiles, blanks) = (of_kind(Kind::Tile), of_kind(Kind::Blank));
        let has_most = |holds: &dyn Fn(&Look) -> bool| {
            10 * tiles.iter().filter(|look| holds(look)).count() >= 8 * tiles.len()
        };
        let is_one_state = |first: &Rc<Look>| {
            tiles.iter().all(|look| contrast(look.color, first.color) < 2 * SAME_COLOR)
                && has_most(&|look| look.likeness(first) > 0.5)
        };
        let is_tile_color = |blank: &&Rc<Look>| {
            tiles.iter().any(|look| {
                look.inner_relief < self.least_relief && contrast(look.color, blank.color) < SAME_COLOR
            })
        };
        let run_together = self.lattice.fill > 0.9 && blanks.iter().filter(is_tile_color).count() > 0;
        let mut colors: Vec<Rgb> = Vec::new();
        if !blanks.is_empty() && (run_together || tiles.iter().take(3).any(is_one_state)) {
            for look in blanks.iter().chain(tiles.iter().filter(|_| run_together)) {
                if colors.len() < 16
                    && colors.iter().all(|&color| contrast(color, look.color) > SAME_COLOR / 2)
                {
                    colors.push(look.color);
                }
            }
        }
        colors
    }

    /// Adds the lines beyond the span that belong to the board. It says whether the board fades into a background that
    /// looks like one of its states, so that nothing shows where it ends.
    fn extend(&self, span: &mut Span, blank_states: &[Rgb]) -> Option<bool> {
        let is_state = |site: Site| match self.kind(site) {
            Kind::Blank => {
                self.is_in_picture(site, 0.4)
                    && blank_states.iter().any(|&color| contrast(color, self.look(site).color) < SAME_COLOR)
            }
            kind => kind == Kind::Tile,
        };
        let (mut has_grown, mut is_open) = (true, false);
        while std::mem::take(&mut has_grown) {
            is_open = false;
            for side @ (axis, end) in SIDES {
                let is_states = |beyond: &i32| {
                    let sites = line(*span, side, *beyond);
                    4 * sites.iter().filter(|&&site| is_state(site)).count() >= 3 * sites.len()
                };
                let is_plain = |beyond: i32| {
                    let sites = line(*span, side, beyond);
                    sites.iter().all(|&site| {
                        self.kind(site) != Kind::Tile
                            && contrast(self.look(site).color, self.look(sites[0]).color) < SAME_COLOR
                    })
                };
                let added = if self.belongs(&line(*span, side, 1), axis) {
                    1
                } else {
                    let lines = (1..=MOST_SIDE as i32).take_while(is_states).count() as i32;
                    let is_closed =
                        lines == 0 || !is_plain(lines) || self.has_border(&line(*span, side, lines), side);
                    is_open |= !is_closed;
                    if is_closed {
                        lines
                    } else {
                        (1..lines).rev().find(|&beyond| !is_plain(beyond)).unwrap_or(0)
                    }
                };
                span[axis][end] += added * outwards(end);
                has_grown |= added > 0;
                if (span[axis][1] - span[axis][0]) as usize >= MOST_SIDE {
                    return None;
                }
            }
        }
        Some(is_open)
    }

    /// Whether an edge runs along the outer side of a line.
    fn has_border(&self, sites: &[Site], (axis, end): Side) -> bool {
        let has_edge = |&&site: &&Site| {
            let color_at = |reach: f32| {
                let mut offset = [0.0; 2];
                offset[axis] = reach * outwards(end) as f32;
                self.color_at(site, offset)
            };
            [0.5, 0.56, 0.62]
                .into_iter()
                .any(|reach| contrast(color_at(reach), self.look(site).color) > SAME_COLOR)
        };
        sites.iter().filter(has_edge).count() == sites.len()
    }

    /// Whether the line beyond a side is half like the board, or repeats with the board's step as a frame would not.
    fn may_go_on(&self, span: Span, side: Side) -> bool {
        let sites = line(span, side, 1);
        let seen: Vec<Site> = sites.iter().copied().filter(|&site| self.is_in_picture(site, 0.1)).collect();
        let is_half_like = |&&site: &&Site| {
            self.kind(site) == Kind::Tile
                || !self.lattice.is_of_glyphs
                    && self.look(site).outline >= 3.0
                    && self.exemplars.iter().any(|&other| self.look(site).likeness(&self.look(other)) > 0.7)
        };
        let profile = |site: Site| {
            let along = |step: usize| {
                let mut offset = [0.0; 2];
                offset[1 - side.0] = (step as f32 + 0.5) / LOOK_SIDE as f32 - 0.5;
                brightness(self.color_at(site, offset))
            };
            let values: Vec<f32> = (0..LOOK_SIDE).map(along).collect();
            // Only what is the same on both sides of the middle counts, since a gradient repeats too.
            normalized(
                values.iter().zip(values.iter().rev()).map(|(one, other)| (one + other) / 2.0).collect(),
            )
        };
        let profiles: Vec<_> = seen.iter().map(|&site| profile(site)).collect();
        let repeats = profiles
            .windows(2)
            .filter(|pair| pair[0].1.min(pair[1].1) > 1.5 && dot(&pair[0].0, &pair[1].0).abs() > 0.9)
            .count();
        2 * seen.iter().filter(is_half_like).count() >= sites.len()
            || !self.lattice.is_of_glyphs && repeats >= 2 && 4 * repeats >= 3 * (sites.len() - 1)
    }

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
