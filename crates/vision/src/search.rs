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

/// The board of a picture, with its cells sorted.
pub fn find(picture: &Picture<'_>, hints: &Hints) -> Result<(Grid, Sorted), Error> {
    let share = |grid: &Grid| grid.area() / (picture.width * picture.height) as f32;
    let (all, read) = (proposals(picture, hints), |proposal| Reading::new(proposal, picture, hints));
    let has_size = |Proposal { board, verdict, .. }: &&Proposal| {
        Some(board.grid.size()) == hints.size && verdict.explained > LEAST_EXPLAINED
    };
    if let Some(sized) = all.iter().find(has_size).map(read) {
        return Ok((sized.grid.clone(), sized.sorted));
    }
    // A few small cells are more likely letters, or the buttons of a menu.
    let is_board = |Proposal { board, verdict, .. }: &&Proposal| {
        let (grid, share) = (&board.grid, share(&board.grid));
        let least = if share > LARGE_SHARE { LEAST_EXPLAINED } else { WELL_EXPLAINED };
        grid.rows.min(grid.columns) > 2
            && (grid.cells() >= MANY_CELLS || share > LEAST_SHARE)
            && verdict.explained > least
    };
    let top = all.iter().find(is_board).ok_or(Error::NoBoard)?;
    let boards =
        || all.iter().filter(is_board).take_while(|rival| rival.score() >= LEAST_RIVAL * top.score());
    // These have a line more or fewer than the top one, or lie a part of a cell aside.
    let is_variant = |Proposal { board, .. }: &&Proposal| {
        board.grid.overlaps(&top.board.grid)
            && (board.grid.step() / top.board.grid.step()).ln().abs() < SAME_STEP
    };
    let (sound, unsound): (Vec<_>, Vec<_>) =
        boards().filter(is_variant).take(MOST_READINGS).map(read).partition(Reading::is_sound);
    let is_close = |rival: &Proposal, to: &Proposal, share: f32| rival.score() >= share * to.score();

    let may_replace_top = |other: &&Reading<'_>| {
        let is_related = other.grid.size() == top.board.grid.size()
            || other.grid.has_centre(top.board.grid.centre(0))
            || top.board.grid.has_centre(other.grid.centre(0));
        is_related && is_close(sound[0].proposal, top, FAR_RIVAL)
    };
    let is_whole = |part: &&Reading<'_>| !sound.iter().any(|whole| whole.completes(part));
    let Some(best) = sound.iter().find(is_whole).filter(may_replace_top) else {
        let Some(first) = unsound.first() else { return Err(Error::NoBoard) };
        let is_firm = !first.is_doubted()
            && share(first.grid) > LARGE_SHARE
            && !unsound.iter().any(|other| other.is_larger_than(first));
        let has_more_looks = hints.states.is_some()
            && first.proposal.is_of_tiles
            && is_firm
            && first.count(Kind::Foreign) == 0
            && first.sorted.looks_seen > first.sorted.count;
        return Err(if has_more_looks {
            Error::TooManyStates(first.sorted.looks_seen)
        } else {
            first.refusal(is_firm, Error::States)
        });
    };
    let is_fragment = unsound
        .iter()
        .any(|whole| whole.is_larger_than(best) && is_close(whole.proposal, best.proposal, 1.0));
    let is_rival = |other: &Reading<'_>| {
        let least = match (best.holds(other), other.is_larger_than(best) && !other.holds(best)) {
            (true, _) => 1.0 / RIVAL,
            (false, true) => FAR_RIVAL,
            (false, false) => CLOSE_RIVAL,
        };
        let is_worse = other.proposal.verdict.explained + BETTER_FIT < best.proposal.verdict.explained;
        !is_worse && other.grid.size() != best.grid.size() && is_close(other.proposal, best.proposal, least)
    };
    // The holes of a grille are all alike too.
    if is_fragment || best.sorted.count == 1 && share(best.grid) < LARGE_SHARE {
        Err(Error::NoBoard)
    } else if hints.size.is_some() {
        Err(Error::OtherSize(Guess::of(best.grid)))
    } else if best.is_doubted() || sound.iter().any(is_rival) {
        Err(best
            .refusal(!sound.iter().chain(&unsound).any(|other| other.is_larger_than(best)), Error::Extent))
    } else if boards()
        .any(|other| !other.board.grid.overlaps(best.grid) && is_close(other, best.proposal, RIVAL))
    {
        Err(Error::Several(Guess::of(best.grid)))
    } else {
        Ok((best.grid.clone(), best.sorted.clone()))
    }
}
