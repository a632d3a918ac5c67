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

/// Cells in groups, with the distances in the space in which they were grouped.
#[derive(Clone)]
pub struct Split {
    pub groups: Vec<usize>,
    pub count: usize,
    /// How far each cell lies from the mean of its group, and how far nearly all do at most.
    pub widths: Vec<f32>,
    pub width: f32,
    /// The distances between the two closest groups, and between the two farthest.
    pub gaps: (f32, f32),
}

impl Split {
    pub fn new(groups: Vec<usize>, count: usize, widths: Vec<f32>, gaps: (f32, f32)) -> Self {
        let width = quantile(widths.iter().copied(), NEARLY_ALL).max(LEAST_WIDTH);
        Self { groups, count, widths, width, gaps }
    }

    pub fn size(&self, group: usize) -> usize {
        self.groups.iter().filter(|&&own| own == group).count()
    }

    pub fn smallest(&self) -> usize {
        (0..self.count).map(|group| self.size(group)).min().unwrap_or(0)
    }

    pub fn clearance(&self) -> f32 {
        self.gaps.0 / self.width
    }

    fn leads(&self, other: &Self) -> bool {
        self.clearance() > MUCH_CLEARER * other.clearance()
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
    is_outdone: bool,
}

impl Grouping {
    /// Whether the groups are colours of whole tiles that no hint or pointer could give.
    pub fn is_plain(&self) -> bool {
        self.ring == Some(RINGS[0]) && self.split.gaps.0 > PLAIN_GAP
    }

    /// A colour may be no more than the ink of a glyph that crosses the ring.
    fn is_more_than_ink(&self) -> bool {
        self.whole.clearance() > INK_CLEARANCE
    }

    fn is_clear(&self) -> bool {
        let is_wide = self.split.gaps.0 > self.ring.map_or(LEAST_SHAPE_GAP, |_| LEAST_COLOR_GAP);
        is_wide && self.split.clearance() > CLEARANCE && (self.is_plain() || self.is_more_than_ink())
    }

    /// Whether no two groups are much closer than the others, as the halves of one state would be.
    fn is_balanced(&self) -> bool {
        self.whole.gaps.0 > LEAST_BALANCE * self.whole.gaps.1
    }

    /// Whether these groups are fewer and so clear that the finer ones are likely to be noise or light within them.
    fn outdoes(&self, finer: &Self) -> bool {
        let is_clearer = if finer.is_balanced() {
            let may_be_noise = finer.split.clearance() < FAR_CLEARANCE && !finer.whole.leads(&self.whole);
            may_be_noise && self.split.leads(&finer.split)
        } else {
            !finer.split.leads(&self.split)
        };
        let is_rival = self.is_clear() && self.is_balanced() && !self.is_checkered;
        (2..finer.split.count).contains(&self.split.count) && is_rival && is_clearer
    }

    /// Whether the groups are states even if nobody says that there are so many. A pointer is no flat colour.
    fn stands_out(&self) -> bool {
        let is_flat = self.split.gaps.0 > PLAIN_GAP.max(self.whole.gaps.0);
        let is_state = match self.split.smallest() {
            1 => is_flat && self.is_plain() && self.is_balanced(),
            _ => is_flat || self.is_balanced(),
        };
        self.is_clear() && !self.is_outdone && is_state
    }

    fn is_firm(&self) -> bool {
        self.stands_out() && self.split.clearance() > FIRM_CLEARANCE && self.is_more_than_ink()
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
                all.push(Grouping { whole, split, ring, is_checkered, is_outdone: false });
            }
        }
        for place in 0..all.len() {
            all[place].is_outdone = all.iter().any(|other| other.outdoes(&all[place]));
        }
        Self { all, given }
    }

    /// The grouping into states, and whether it is more than a guess. A board need not show every state.
    pub fn chosen(&self) -> (&Grouping, bool) {
        let (expected, most) = (self.given.unwrap_or(2), self.given.unwrap_or(usize::MAX));
        let is_allowed = |grouping: &Grouping| {
            let count = grouping.split.count;
            // Fewer groups than states may be states that have run together.
            let is_other_count = if count < expected { grouping.is_firm() } else { grouping.stands_out() };
            count == expected && !grouping.is_outdone || count <= most && is_other_count
        };
        if let Some(clear) = self.best(|grouping| grouping.is_clear() && is_allowed(grouping)) {
            (clear, true)
        } else if self.all[0].whole.width < ONE_SHAPE {
            (&self.all[0], true)
        } else {
            (self.best(|grouping| grouping.split.count == expected).unwrap_or(&self.all[0]), false)
        }
    }

    /// A grouping that shows more looks than the chosen one. Marks on plain colours are usually hints.
    pub fn finer_than(&self, chosen: &Grouping) -> Option<&Grouping> {
        self.best(|own| {
            let is_finer = own.split.count > chosen.split.count && own.residual() < chosen.residual();
            let is_expected = Some(own.split.count) == self.given && own.is_clear() && own.is_balanced();
            let is_state = is_expected || own.stands_out() && own.is_plain() >= chosen.is_plain();
            is_finer && is_state && own.split.smallest() > 1
        })
    }

    /// A chessboard is a decoration, if anything else tells the cells apart. Hints and pointers are shapes too, so plain colours
    /// give way only to shapes that give more of the states.
    fn best(&self, is_allowed: impl Fn(&Grouping) -> bool) -> Option<&Grouping> {
        let rank = |own: &&Grouping| {
            (own.is_checkered, !(own.is_plain() && own.is_firm() && self.given <= Some(own.split.count)))
        };
        let allowed = self.all.iter().filter(|grouping| grouping.split.count > 1 && is_allowed(grouping));
        sorted_by(allowed, |grouping| grouping.residual()).into_iter().min_by_key(rank)
    }
}
