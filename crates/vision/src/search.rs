//! Chooses the board of a picture. The best reading is accepted only if it clearly beats its rivals.

use crate::grid::{Grid, Tiling};
use crate::picture::Picture;
use crate::proposals::{Proposal, proposals};
use crate::sites::Kind;
use crate::states::{self, Sorted};
use crate::thresholds::*;
use crate::{Error, Guess, Hints};

/// A proposal with its cells sorted into states.
struct Reading<'a> {
    proposal: &'a Proposal,
    grid: &'a Grid,
    sorted: Sorted,
}

impl<'a> Reading<'a> {
    fn new(proposal: &'a Proposal, picture: &Picture<'_>, hints: &Hints) -> Self {
        let board = &proposal.board;
        Self {
            proposal,
            grid: &board.grid,
            sorted: states::sort(&board.grid, Some(&board.kinds), picture, hints.states),
        }
    }

    fn count(&self, kind: Kind) -> usize {
        self.proposal.board.kinds.iter().filter(|&&own| own == kind).count()
    }

    /// Whether its states stand clear, and no line is so much in doubt that it may be buttons or text.
    fn is_sound(&self) -> bool {
        let Self { grid, sorted, proposal } = self;
        let (mut rows, mut columns) = (vec![0.0; grid.rows], vec![0.0; grid.columns]);
        for &cell in sorted.unsure.iter().filter(|&&cell| sorted.groups[cell].is_some()) {
            rows[cell / grid.columns] += 1.0 / grid.columns as f32;
            columns[cell % grid.columns] += 1.0 / grid.rows as f32;
        }
        // Repetition does not show where a cell ends, so its grid may reach into the background.
        let has_margin = !proposal.is_of_tiles
            && (0..sorted.count).any(|group| states::is_outer_line(grid, &sorted.groups, group));
        sorted.is_clear()
            && !has_margin
            && (proposal.verdict.explained > WELL_EXPLAINED || sorted.unsure.len() <= FEW_UNSURE)
            && self.count(Kind::Foreign) as f32 <= MOST_FOREIGN * grid.cells() as f32
            && rows.into_iter().chain(columns).all(|share| share <= ODD_LINE)
    }

    fn is_doubted(&self) -> bool {
        self.proposal.board.is_doubted || self.grid.tiling == Tiling::Squares && self.count(Kind::Outside) > 0
    }

    fn is_larger_than(&self, other: &Self) -> bool {
        self.grid.cells() > other.grid.cells()
    }

    /// Whether it has the cells of another reading and more.
    fn holds(&self, part: &Self) -> bool {
        self.is_larger_than(part) && self.grid.has_centre(part.grid.centre(0))
    }

    /// Whether those further cells are plainly tiles of the same states.
    fn completes(&self, part: &Self) -> bool {
        let are_alike = self.sorted.count <= part.sorted.count
            && self.sorted.unsure.len() <= part.sorted.unsure.len() + 1;
        self.holds(part) && are_alike && self.count(Kind::Plain) == 0
    }

    /// A refusal names the place of the board only if that is likely to be right.
    fn refusal(&self, is_alone: bool, with_guess: fn(Guess) -> Error) -> Error {
        let is_likely =
            is_alone && self.proposal.verdict.explained > WELL_EXPLAINED && self.count(Kind::Foreign) == 0;
        if is_likely { with_guess(Guess::of(self.grid)) } else { Error::NoBoard }
    }
}

/// The readings of the top proposal and of its variants, which have a line more or fewer, or lie a part of a cell aside.
struct Variants<'a> {
    top: &'a Proposal,
    sound: Vec<Reading<'a>>,
    unsound: Vec<Reading<'a>>,
}

impl<'a> Variants<'a> {
    /// `boards` has the top proposal first.
    fn new(boards: &[&'a Proposal], picture: &Picture<'_>, hints: &Hints) -> Self {
        let (top, grid) = (boards[0], &boards[0].board.grid);
        let is_variant =
            |other: &Grid| other.overlaps(grid) && (other.step() / grid.step()).ln().abs() < SAME_STEP;
        let variants = boards.iter().filter(|other| is_variant(&other.board.grid)).take(MOST_READINGS);
        let (sound, unsound) =
            variants.map(|proposal| Reading::new(proposal, picture, hints)).partition(Reading::is_sound);
        Self { top, sound, unsound }
    }

    /// The first sound reading that is not just a part of another. It must have the size or the cells of the top proposal.
    fn best(&self) -> Option<&Reading<'a>> {
        let best = self.sound.iter().find(|part| !self.sound.iter().any(|whole| whole.completes(part)))?;
        let (own, top) = (best.grid, &self.top.board.grid);
        let is_related =
            own.size() == top.size() || own.has_centre(top.centre(0)) || top.has_centre(own.centre(0));
        (is_related && self.sound[0].proposal.reaches(FAR_RIVAL, self.top)).then_some(best)
    }

    fn is_largest(&self, reading: &Reading<'_>) -> bool {
        !self.sound.iter().chain(&self.unsound).any(|other| other.is_larger_than(reading))
    }

    /// Whether a larger board scores more, although its states are not clear.
    fn is_fragment(&self, best: &Reading<'_>) -> bool {
        self.unsound
            .iter()
            .any(|whole| whole.is_larger_than(best) && whole.proposal.reaches(1.0, best.proposal))
    }

    /// Whether a sound reading of another size is nearly as good.
    fn is_rivalled(&self, best: &Reading<'_>) -> bool {
        self.sound.iter().filter(|other| other.grid.size() != best.grid.size()).any(|other| {
            let share = match (best.holds(other), other.is_larger_than(best) && !other.holds(best)) {
                (true, _) => 1.0 / RIVAL,
                (false, true) => FAR_RIVAL,
                (false, false) => CLOSE_RIVAL,
            };
            let is_worse = other.proposal.verdict.explained + BETTER_FIT < best.proposal.verdict.explained;
            !is_worse && other.proposal.reaches(share, best.proposal)
        })
    }

    /// Why there is no best reading.
    fn refusal(&self, picture: &Picture<'_>, hints: &Hints) -> Error {
        let Some(first) = self.unsound.first() else { return Error::NoBoard };
        let is_firm =
            !first.is_doubted() && share(first.grid, picture) > LARGE_SHARE && self.is_largest(first);
        let has_tiles = is_firm && first.proposal.is_of_tiles && first.count(Kind::Foreign) == 0;
        if has_tiles && hints.states.is_some() && first.sorted.looks_seen > first.sorted.count {
            Error::TooManyStates(first.sorted.looks_seen)
        } else {
            first.refusal(is_firm, Error::States)
        }
    }
}

fn share(grid: &Grid, picture: &Picture<'_>) -> f32 {
    grid.area() / (picture.width * picture.height) as f32
}

/// A few small cells are more likely letters, or the buttons of a menu.
fn may_be_board(Proposal { board, verdict, .. }: &Proposal, picture: &Picture<'_>) -> bool {
    let (grid, share) = (&board.grid, share(&board.grid, picture));
    grid.rows.min(grid.columns) > 2
        && (grid.cells() >= MANY_CELLS || share > LEAST_SHARE)
        && verdict.explained > if share > LARGE_SHARE { LEAST_EXPLAINED } else { WELL_EXPLAINED }
}

/// The board of a picture, with its cells sorted.
pub fn find(picture: &Picture<'_>, hints: &Hints) -> Result<(Grid, Sorted), Error> {
    let all = proposals(picture, hints);
    // A few tiles are too few to explain each other.
    let has_size = |own: &&Proposal| {
        Some(own.board.grid.size()) == hints.size
            && (own.is_of_tiles && own.board.grid.cells() < MANY_CELLS
                || own.verdict.explained > LEAST_EXPLAINED)
    };
    if let Some(sized) = all.iter().find(has_size) {
        return Ok((sized.board.grid.clone(), Reading::new(sized, picture, hints).sorted));
    }
    let mut boards: Vec<&Proposal> = all.iter().filter(|proposal| may_be_board(proposal, picture)).collect();
    let top = *boards.first().ok_or(Error::NoBoard)?;
    boards.retain(|rival| rival.reaches(LEAST_RIVAL, top));
    let variants = Variants::new(&boards, picture, hints);
    let best = variants.best().ok_or_else(|| variants.refusal(picture, hints))?;
    let is_second_board =
        |other: &&Proposal| !other.board.grid.overlaps(best.grid) && other.reaches(RIVAL, best.proposal);
    // The holes of a grille are all alike too.
    if variants.is_fragment(best) || best.sorted.count == 1 && share(best.grid, picture) < LARGE_SHARE {
        Err(Error::NoBoard)
    } else if hints.size.is_some() {
        Err(Error::OtherSize(Guess::of(best.grid)))
    } else if best.is_doubted() || variants.is_rivalled(best) {
        Err(best.refusal(variants.is_largest(best), Error::Extent))
    } else if boards.iter().any(is_second_board) {
        Err(Error::Several(Guess::of(best.grid)))
    } else {
        Ok((best.grid.clone(), best.sorted.clone()))
    }
}
