//! Tells what lies on each site of a lattice, by comparing the site with sites that are surely tiles.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use super::look::{LOOK_SIDE, Look, SAME_COLOR};
use super::span::{SIDES, Side, outwards};
use crate::grid::Tiling;
use crate::lattice::{Lattice, Site, place};
use crate::patch::Patch;
use crate::picture::{Picture, Raster, Rgb, contrast, median};
use crate::projection::{Point, length};

const CORNERS: [Point; 4] = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
const MOST_EXEMPLARS: usize = 40;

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

pub struct Survey<'a> {
    picture: &'a Picture<'a>,
    raster: &'a Raster,
    pub lattice: &'a Lattice,
    looks: RefCell<BTreeMap<Site, Rc<Look>>>,
    /// Sites that are surely tiles.
    pub exemplars: Vec<Site>,
    /// A site with less relief than this is blank.
    pub least_relief: f32,
    /// The usual colour between the tiles.
    gap: Rgb,
}

impl<'a> Survey<'a> {
    pub fn new(picture: &'a Picture<'a>, pyramid: &'a [Raster], lattice: &'a Lattice) -> Option<Self> {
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

    pub fn tiling(&self) -> Tiling {
        if self.lattice.is_hexagonal { Tiling::Hex } else { Tiling::Squares }
    }

    pub fn color_at(&self, site: Site, offset: Point) -> Rgb {
        let ([column, row], [right, down]) = (place(site), self.tiling().in_lines(offset));
        self.raster.between(self.lattice.projection.at([column + right, row + down]))
    }

    pub fn look(&self, site: Site) -> Rc<Look> {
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
    pub fn is_in_picture(&self, site: Site, margin: f32) -> bool {
        let projection = &self.lattice.projection;
        let step = projection.steps(place(site)).map(length).into_iter().fold(f32::INFINITY, f32::min);
        self.picture.contains(projection.at(place(site)), margin * step)
    }

    pub fn is_sharp(&self, site: Site) -> bool {
        self.lattice.found.get(&site).is_some_and(|found| found.is_like_seed)
    }

    /// Whether a site looks like an exemplar for which `counts` holds.
    pub fn has_like(&self, site: Site, counts: impl Fn(Site) -> bool) -> bool {
        let look = self.look(site);
        // Thin glyphs correlate by chance, as a 1 does with an exclamation mark.
        let is_like = if self.lattice.is_of_glyphs { Look::is_same_glyph } else { Look::is_like };
        self.exemplars
            .iter()
            .any(|&other| other != site && counts(other) && is_like(&look, &self.look(other)))
    }

    pub fn kind(&self, site: Site) -> Kind {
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

    pub fn count(&self, sites: &[Site], kind: Kind) -> usize {
        sites.iter().filter(|&&site| self.kind(site) == kind).count()
    }
}
