//! Proposes ways to split the cells of a board into states, and chooses among them.
//!
//! The cells are split into each number of groups: by their shapes, and by their colours in each of three rings. Of the
//! splits whose groups stand clear of each other, the one that leaves the least residual is taken.

use crate::clusters;
use crate::color::oklab;
use crate::grid::Grid;
use crate::patch::Patch;
use crate::shapes::Shapes;
use crate::span::Site;
use crate::statistics::{quantile, sorted_by};
use crate::thresholds::*;

/// Where a colour is taken, from the rim inwards. A digit spoils the inner rings, and a wide gap the outer one.
pub const RINGS: [[f32; 2]; 3] = [[0.26, 0.37], [0.13, 0.27], [0.0, 0.15]];

/// Cells in groups, with the distances in the space in which they were grouped.
#[derive(Clone)]
pub struct Split {
    pub groups: Vec<usize>,
    pub count: usize,
    /// How far each cell lies from the mean of its group.
    pub widths: Vec<f32>,
    /// The distances between the two closest groups, and between the two farthest.
    pub gaps: (f32, f32),
}

impl Split {
    pub fn size(&self, group: usize) -> usize {
        self.groups.iter().filter(|&&own| own == group).count()
    }

    pub fn smallest(&self) -> usize {
        (0..self.count).map(|group| self.size(group)).min().unwrap_or(0)
    }

    /// How far most cells lie from their group.
    pub fn width(&self) -> f32 {
        quantile(self.widths.iter().copied(), WIDTH_QUANTILE).max(LEAST_WIDTH)
    }

    pub fn clearance(&self) -> f32 {
        self.gaps.0 / self.width()
    }
}

pub struct Grouping {
    pub split: Split,
    /// The ring whose colours were grouped, or `None` for shapes.
    pub ring: Option<[f32; 2]>,
    /// The same groups, measured by the whole shapes of their cells.
    pub whole: Split,
    /// Whether the groups alternate as on a chessboard.
    is_checkered: bool,
}

impl Grouping {
    /// Whether the groups are colours of whole tiles that no hint, pointer or stroke could give.
    pub fn is_plain(&self) -> bool {
        self.ring == Some(RINGS[0])
            && self.split.gaps.0 > PLAIN_GAP
            && self.whole.gaps.0 > WHOLE_GAP * self.split.gaps.0.min(WIDEST_GAP)
    }

    fn is_clear(&self) -> bool {
        let (gap, clearance) = (self.split.gaps.0, self.split.clearance());
        // A faint or an inner colour may be no more than the ink of a glyph that crosses the ring.
        let is_more_than_ink = self.is_plain() || self.whole.clearance() > INK_CLEARANCE;
        clearance > CLEARANCE
            && self.ring.map_or(gap > LEAST_SHAPE_GAP, |_| gap > LEAST_COLOR_GAP && is_more_than_ink)
    }

    /// Whether the groups are states even if nobody says that there are so many.
    fn stands_out(&self) -> bool {
        let Split { gaps: (least, most), .. } = self.whole;
        let (is_far, is_common) = (self.split.clearance() > FAR_CLEARANCE, self.split.smallest() > 1);
        let balance = if self.is_plain() && is_common { PLAIN_BALANCE } else { LEAST_BALANCE };
        is_far && least > balance * most && (self.is_plain() || is_common)
    }

    /// What is left when each cell is replaced by the mean of its group. The roots keep a few odd cells from deciding.
    fn residual(&self) -> f32 {
        let left: f32 = self.whole.widths.iter().map(|width| width.sqrt()).sum();
        // Of equal splits, the clearest is taken.
        left * (1.0 + 0.001 / self.split.clearance())
    }
}

/// Every grouping of some cells. The first has one group.
pub struct Groupings {
    all: Vec<Grouping>,
    /// The number of states, if the user has said it.
    given: Option<usize>,
}

impl Groupings {
    pub fn new(grid: &Grid, cells: &[usize], patches: &[&Patch], given: Option<usize>) -> Self {
        let most = given.map_or(MOST_GUESSED_STATES, |given| given + 2).min(cells.len() / 2);
        let sites = || cells.iter().map(|&cell| grid.site(cell));
        let place = |line: i32, lines: usize| (2 * line + 1) as f32 / lines as f32 - 1.0;
        let places: Vec<_> = sites().map(|[x, y]| [place(x, grid.columns), place(y, grid.rows)]).collect();
        let (shapes, mut all) = (Shapes::new(patches), Vec::<Grouping>::new());
        for ring in RINGS.map(Some).into_iter().chain([None]) {
            let colors = ring.map(|ring| Vec::from_iter(patches.iter().map(|own| oklab(own.color(ring)))));
            let splits = (1..=most.max(given.unwrap_or(1)).min(cells.len())).map(|count| match &colors {
                Some(colors) => clusters::split(colors, &places, count),
                None => shapes.split(count),
            });
            for split in splits.filter(|split| split.smallest() > 0) {
                let parity = |([x, y], group): (Site, &usize)| ((x + y) as usize + group) % 2;
                let odd: usize = sites().zip(&split.groups).map(parity).sum();
                let is_checkered = split.count == 2 && [0, cells.len()].contains(&odd);
                let whole = match all.iter().find(|known| known.split.groups == split.groups) {
                    Some(known) => known.whole.clone(),
                    None => shapes.measured(split.groups.clone(), split.count),
                };
                all.push(Grouping { whole, split, ring, is_checkered });
            }
        }
        Self { all, given }
    }

    /// The grouping into states, and whether it is more than a guess. A board need not show every state.
    pub fn chosen(&self) -> (&Grouping, bool) {
        let (expected, most) = (self.given.unwrap_or(2), self.given.unwrap_or(usize::MAX));
        let is_allowed = |grouping: &Grouping| {
            let (count, is_tight) = (grouping.split.count, grouping.whole.clearance() > INK_CLEARANCE);
            // Fewer groups than states may be states that have run together.
            let stands_out = grouping.stands_out() || count == 2 && grouping.is_plain();
            count == expected || count <= most && stands_out && (count > expected || is_tight)
        };
        if let Some(clear) = self.best(|grouping| grouping.is_clear() && is_allowed(grouping)) {
            (clear, true)
        } else if self.all[0].whole.width() < ONE_SHAPE {
            (&self.all[0], true)
        } else {
            (self.best(|grouping| grouping.split.count == expected).unwrap_or(&self.all[0]), false)
        }
    }

    /// A grouping that shows more looks than the chosen one.
    pub fn finer_than(&self, chosen: &Grouping) -> Option<&Grouping> {
        let is_finer =
            |own: &Grouping| own.split.count > chosen.split.count && own.residual() < chosen.residual();
        let is_firm = |own: &Grouping| own.is_clear() && own.stands_out() && own.split.smallest() > 1;
        self.best(|other| is_finer(other) && is_firm(other) && other.is_plain() >= chosen.is_plain())
    }

    /// A chessboard is a decoration, if anything else tells the cells apart. Hints and pointers are shapes too, so plain colours
    /// give way only to shapes that give more of the states.
    fn best(&self, is_allowed: impl Fn(&Grouping) -> bool) -> Option<&Grouping> {
        let rank = |own: &&Grouping| {
            let is_firm = own.is_plain() && own.stands_out() && own.whole.clearance() > INK_CLEARANCE;
            (own.is_checkered, !(is_firm && self.given <= Some(own.split.count)))
        };
        let allowed = self.all.iter().filter(|grouping| grouping.split.count > 1 && is_allowed(grouping));
        sorted_by(allowed, |grouping| grouping.residual()).into_iter().min_by_key(rank)
    }
}
