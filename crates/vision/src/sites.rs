//! Tells what lies on each site of a lattice, by comparing the site with others.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use crate::grid::Tiling;
use crate::lattice::{Lattice, Site, place};
use crate::look::{Look, SIDE};
use crate::patch::Patch;
use crate::picture::{Picture, Raster, Rgb, contrast};
use crate::projection::{Point, length};
use crate::statistics::quantile;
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
    /// Beyond the edge of the picture.
    Outside,
}

impl Kind {
    pub fn is_hole(self) -> bool {
        matches!(self, Self::Plain | Self::Outside)
    }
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

/// A step of some length along an axis.
fn along<T: Copy + Default>(axis: usize, length: T) -> [T; 2] {
    [0, 1].map(|own| if own == axis { length } else { T::default() })
}

impl<'a> Sites<'a> {
    pub fn new(
        picture: &'a Picture<'a>,
        pyramid: &'a [Raster],
        lattice: &'a Lattice,
        is_one_line: bool,
    ) -> Self {
        let step = lattice.projection.steps([0.0; 2]).map(length).into_iter().fold(f32::INFINITY, f32::min);
        let raster = Raster::coarsest(pyramid, step / (SIDE - 3) as f32);
        let (looks, evidence, exemplars) = Default::default();
        let mut sites =
            Self { picture, raster, lattice, looks, evidence, exemplars, least_likeness: 0.0, is_one_line };
        // A prime stride spreads the exemplars over all rows and columns.
        let sample = (0..lattice.sites.len().min(MOST_EXEMPLARS))
            .map(|place| lattice.sites[place * 7919 % lattice.sites.len()]);
        let sample = sample.filter(|&site| sites.is_in_picture(site)).map(|site| (site, sites.look(site)));
        sites.exemplars = sample.filter(|(_, look)| look.is_distinct).collect();
        let usual = quantile(sites.exemplars.iter().map(|&(site, _)| sites.likeness(site)), 0.5);
        sites.least_likeness = (CLEAN_LIKENESS - UNLIKENESS_TIMES * (1.0 - usual)).max(LEAST_LIKENESS);
        sites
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

    pub fn color_at(&self, site: Site, offset: Point) -> Rgb {
        self.raster.between(self.pixel(site, offset))
    }

    pub fn look(&self, site: Site) -> Rc<Look> {
        self.looks
            .borrow_mut()
            .entry(site)
            .or_insert_with(|| Rc::new(self.look_beside(site, [0.0; 2])))
            .clone()
    }

    fn look_beside(&self, site: Site, shift: Point) -> Look {
        let widening = SIDE as f32 / (SIDE - 2) as f32;
        let pixel = |[x, y]: Point| self.pixel(site, [shift[0] + x * widening, shift[1] + y * widening]);
        let cut_sides = [[0.5, 0.0], [-0.5, 0.0], [0.0, 0.5], [0.0, -0.5]]
            .map(|side| !self.picture.contains(pixel(side), 0.0));
        Look::of(Patch::sampled(SIDE, |offset| self.raster.between(pixel(offset))), cut_sides)
    }

    /// Whether most of a site lies in the picture.
    fn is_in_picture(&self, site: Site) -> bool {
        [[-0.25, -0.25], [0.25, 0.25]]
            .into_iter()
            .all(|offset| self.picture.contains(self.pixel(site, offset), 0.0))
    }

    fn likeness(&self, site: Site) -> f32 {
        let (look, others) = (self.look(site), self.exemplars.iter());
        let others = others.filter(|(other, _)| {
            if self.is_one_line { *other != site } else { other[0] != site[0] && other[1] != site[1] }
        });
        others.map(|(_, other)| look.likeness(other)).fold(0.0, f32::max)
    }

    /// What lies on a site, and from −1 to 1 how much that speaks for the site being on the board.
    pub fn evidence(&self, site: Site) -> (Kind, f32) {
        *self.evidence.borrow_mut().entry(site).or_insert_with(|| self.weigh(site))
    }

    fn weigh(&self, site: Site) -> (Kind, f32) {
        if !self.is_in_picture(site) {
            return (Kind::Outside, 0.0);
        }
        let (look, lead) = (self.look(site), (self.likeness(site) - self.least_likeness) / CLEAR_LIKENESS);
        let next = |axis: usize, steps: i32| [0, 1].map(|own| site[own] + along(axis, steps)[own]);
        // The background beside a board meets another plain colour along one axis only.
        let meets_other_color = |axis: usize| {
            let is_flat = |site, way: i32| {
                self.look(site).is_plain_inside
                    && contrast(
                        self.color_at(site, along(axis, FLAT_REACH * way as f32)),
                        self.look(site).color,
                    ) < SAME_COLOR
            };
            [-1, 1].into_iter().any(|way| {
                let other = next(axis, way);
                self.is_in_picture(other)
                    && contrast(self.look(other).color, look.color) > OTHER_COLOR
                    && is_flat(site, way)
                    && is_flat(other, -way)
            })
        };
        // A frame is like itself after half a step too.
        let has_twin_in_line = |axis: usize| {
            [-1, 1, -2, 2]
                .into_iter()
                .any(|steps| look.likeness(&self.look(next(axis, steps))) > TWIN_LIKENESS)
                && look.likeness(&self.look_beside(site, along(axis, 0.5))) < LEAST_LIKENESS
        };
        if lead > 0.0 {
            (Kind::Tile, lead.min(1.0))
        } else if look.is_plain_inside {
            (Kind::Plain, f32::from(lead > -FAINT_TILE || (0..2).all(meets_other_color)))
        } else if self.lattice.tiling == Tiling::Hex && !self.lattice.sites.contains(&site) {
            // Text may stand in the corners that a board of hexagons leaves free.
            (Kind::Plain, 0.0)
        } else if look.is_distinct && (0..2).any(has_twin_in_line) {
            (Kind::Rare, 0.0)
        } else {
            (Kind::Foreign, lead.max(-1.0))
        }
    }
}
