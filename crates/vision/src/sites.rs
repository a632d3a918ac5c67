//! Tells what lies on each site of a lattice, by comparing the site with others.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::grid::Tiling;
use crate::lattice::Lattice;
use crate::look::{Look, SIDE};
use crate::patch::Patch;
use crate::picture::{Picture, Raster, contrast};
use crate::projection::{Point, length};
use crate::span::{Site, Span, along, place, within};
use crate::statistics::{quantile, sample};
use crate::thresholds::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It looks like a site in another row and another column, as the parts of a frame or a row of buttons do not.
    Tile,
    /// It looks like a site of its own line only: a state that just one line shows, or one of a row of buttons.
    Rare,
    /// One colour: a hole, the background, or a state that has no outline.
    Plain,
    /// Anything else, such as a pointer, a label or a frame.
    Foreign,
}

pub struct Sites<'a> {
    picture: &'a Picture<'a>,
    raster: &'a Raster,
    pub lattice: &'a Lattice,
    looks: RefCell<HashMap<Site, Rc<Look>>>,
    evidence: RefCell<HashMap<Site, (Kind, f32)>>,
    /// Some of the sites of the proposal, with which all sites are compared.
    exemplars: Vec<(Site, Rc<Look>)>,
    /// The least likeness of a tile. The cleaner the picture, the higher it is.
    least_likeness: f32,
    /// Whether the user has said that the board is one line, whose sites can only be compared with each other.
    is_one_line: bool,
}

impl<'a> Sites<'a> {
    pub fn new(picture: &'a Picture, copies: &'a [Raster], lattice: &'a Lattice, is_one_line: bool) -> Self {
        let step = lattice.projection.steps([0.0; 2]).map(length).into_iter().fold(f32::INFINITY, f32::min);
        let raster = Raster::coarsest(copies, step / (SIDE - 3) as f32);
        let (looks, evidence, exemplars) = Default::default();
        Self { picture, raster, lattice, looks, evidence, exemplars, least_likeness: 0.0, is_one_line }
    }

    /// Takes as exemplars the looks that are common among some sites.
    pub fn learn_from(&mut self, span: Span) {
        let sites: Vec<Site> = within(span).collect();
        let sample = sample(&sites, MOST_EXEMPLARS).copied();
        let sample = sample.filter(|&site| self.is_seen(site)).map(|site| (site, self.look(site)));
        self.exemplars = sample.filter(|(_, look)| look.is_distinct).collect();
        let popularity = |&(site, _): &(Site, _)| quantile(self.likenesses(site), 1.0 - POPULAR);
        let popularities: Vec<f32> = self.exemplars.iter().map(popularity).collect();
        let usual = quantile(popularities.iter().copied(), USUAL_RANK);
        self.least_likeness = (CLEAN_LIKENESS - UNLIKENESS_TIMES * (1.0 - usual)).max(LEAST_LIKENESS);
        let mut are_popular = popularities.into_iter().map(|own| own > self.least_likeness);
        self.exemplars.retain(|_| are_popular.next() == Some(true));
        self.evidence.take();
    }

    /// How many sites have been looked at.
    pub fn count(&self) -> usize {
        self.looks.borrow().len()
    }

    #[inline]
    fn pixel(&self, site: Site, offset: Point) -> Point {
        let ([column, row], [right, down]) = (place(site), self.lattice.tiling.in_lines(offset));
        self.lattice.projection.at([column + right, row + down])
    }

    fn look(&self, site: Site) -> Rc<Look> {
        self.looks.borrow_mut().entry(site).or_insert_with(|| self.look_beside(site, [0.0; 2]).into()).clone()
    }

    fn look_beside(&self, site: Site, shift: Point) -> Look {
        let widening = SIDE as f32 / (SIDE - 2) as f32;
        let pixel = |[x, y]: Point| self.pixel(site, [shift[0] + x * widening, shift[1] + y * widening]);
        let cut_sides = [[0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]]
            .map(|side| !self.picture.contains(pixel(side), 0.0));
        Look::of(Patch::sampled(SIDE, 1, |offset| self.raster.between(pixel(offset))), cut_sides)
    }

    fn is_seen(&self, site: Site) -> bool {
        self.picture.shows_cell(|offset| self.pixel(site, offset))
    }

    fn likenesses(&self, site: Site) -> impl Iterator<Item = f32> {
        let (look, others) = (self.look(site), self.exemplars.iter());
        let others = others.filter(move |(other, _)| {
            if self.is_one_line { *other != site } else { other[0] != site[0] && other[1] != site[1] }
        });
        others.map(move |(_, other)| look.likeness(other))
    }

    /// What lies on a site, and from −1 to 1 how much that speaks for the site being on the board.
    pub fn evidence(&self, site: Site) -> (Kind, f32) {
        *self.evidence.borrow_mut().entry(site).or_insert_with(|| self.weigh(site))
    }

    fn weigh(&self, site: Site) -> (Kind, f32) {
        if !self.is_seen(site) {
            return (Kind::Plain, 0.0);
        }
        let (look, likeness) = (self.look(site), self.likenesses(site).fold(0.0, f32::max));
        let lead = (likeness - self.least_likeness) / CLEAR_LIKENESS;
        let next = |axis: usize, steps: i32| [0, 1].map(|own| site[own] + along(axis, steps)[own]);
        // The background beside a board meets another plain colour along one axis only.
        let meets_other_color = |axis: usize| {
            let is_flat = |site, way: i32| {
                let rim = self.raster.between(self.pixel(site, along(axis, INSIDE * way as f32)));
                self.look(site).is_plain_inside && contrast(rim, self.look(site).color) < SAME_COLOR
            };
            [-1, 1].map(|way| (way, next(axis, way))).into_iter().any(|(way, other)| {
                let is_other = contrast(self.look(other).color, look.color) > OTHER_COLOR;
                self.is_seen(other) && is_other && is_flat(site, way) && is_flat(other, -way)
            })
        };
        // A frame is like itself after half a step too.
        let has_twin_in_line = |axis: usize| {
            let is_twin = |steps| look.likeness(&self.look(next(axis, steps))) > TWIN_LIKENESS;
            [-1, 1, -2, 2].into_iter().any(is_twin)
                && look.likeness(&self.look_beside(site, along(axis, 0.5))) < LEAST_LIKENESS
        };
        let has_twin = self.lattice.sites.get(&site) > Some(&LEAST_DENSITY);
        if lead > 0.0 {
            (Kind::Tile, lead.min(1.0))
        } else if look.is_plain_inside {
            (Kind::Plain, f32::from(has_twin && look.is_distinct || (0..2).all(meets_other_color)))
        } else if self.lattice.tiling == Tiling::Hex && !has_twin {
            // Text may stand in the corners that a board of hexagons leaves free.
            (Kind::Plain, 0.0)
        } else if look.is_distinct && (0..2).any(has_twin_in_line) {
            (Kind::Rare, 0.0)
        } else {
            (Kind::Foreign, lead.max(-1.0))
        }
    }
}
