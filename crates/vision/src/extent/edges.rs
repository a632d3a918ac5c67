//! Finds the outer lines of the board.
//!
//! Outer lines that are not tiles are trimmed, and further lines that are tiles are added. Where the line beyond the
//! board could be either, the size is in doubt.

use std::rc::Rc;

use super::look::{LOOK_SIDE, Look, SAME_COLOR, brightness, dot, normalized};
use super::span::{SIDES, Side, Span, line, outwards, sites, span_of};
use super::survey::{Kind, Survey};
use crate::MOST_SIDE;
use crate::lattice::Site;
use crate::picture::{Rgb, contrast};

impl Survey<'_> {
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

    pub fn trimmed(&self) -> Option<Span> {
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
    pub fn blank_states(&self, span: Span) -> Vec<Rgb> {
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
    pub fn extend(&self, span: &mut Span, blank_states: &[Rgb]) -> Option<bool> {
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
    pub fn may_go_on(&self, span: Span, side: Side) -> bool {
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
}
