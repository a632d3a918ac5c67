//! Chooses the board of a picture. The best reading is accepted only if it clearly beats its rivals.

use crate::grid::{Grid, Tiling};
use crate::margins::whole_span;
use crate::picture::Picture;
use crate::proposals::{Proposal, proposals};
use crate::states::{self, Board, Sorted};
use crate::thresholds::*;
use crate::{Error, Hints};

/// A proposal with its cells sorted into states.
struct Reading<'a> {
    proposal: &'a Proposal,
    grid: Grid,
    sorted: Sorted,
    /// Whether the board may have more or fewer lines.
    is_doubted: bool,
    /// Whether that is because what lies beyond it is close to its states.
    is_open: bool,
}

impl<'a> Reading<'a> {
    fn new(proposal: &'a Proposal, picture: &Picture<'_>, hints: &Hints) -> Self {
        let (mut grid, mut doubts) = (proposal.board.grid.clone(), proposal.board.doubts.clone());
        let mut is_open = false;
        let mut sorted = states::sort(&grid, &proposal.board.holes, picture, hints.states);
        if grid.tiling == Tiling::Squares && sorted.is_clear() && Some(grid.size()) != hints.size {
            let has_plain_state = proposal.board.has_plain_cells && !sorted.has_holes();
            let (span, fades) = whole_span(&grid, &sorted, has_plain_state, picture);
            if let Some(whole) = grid.over(span).filter(|_| span != grid.span()) {
                // The line that was in doubt may be one of those that were added.
                doubts.retain(|&(axis, end)| span[axis][end] == grid.span()[axis][end]);
                (sorted, grid) = (states::sort(&whole, &[], picture, hints.states), whole);
            }
            is_open = fades || !grid.lies_in(picture);
        }
        // The state that seems to be missing may fill the next line.
        let is_doubted = !doubts.is_empty()
            || proposal.board.has_rare_line && sorted.looks.len() < hints.states.unwrap_or(2).into();
        Self { proposal, grid, sorted, is_doubted: is_doubted || is_open, is_open }
    }

    /// Whether its states stand clear, no line may be buttons or text, and the cells are not the characters of larger tiles.
    fn is_sound(&self) -> bool {
        let Self { grid, sorted: sorted @ Sorted { groups, unsure, .. }, .. } = self;
        let is_odd = |line: &Vec<usize>| {
            let count = line.iter().filter(|cell| unsure.contains(cell)).count();
            count as f32 > ODD_LINE * line.len() as f32 || line.iter().all(|&cell| groups[cell].is_none())
        };
        let agree = |[a, b]: [usize; 2]| groups[a] == groups[b] || unsure.contains(&a) || unsure.contains(&b);
        let is_wrong = |lines: Vec<Vec<usize>>| {
            let mut runs = lines.chunk_by(|one, next| one.iter().zip(next).all(|(&a, &b)| agree([a, b])));
            let is_text = grid.has_long_cells() && sorted.looks.len() > 1;
            is_text && runs.all(|run| run.len() > 1) || lines.iter().any(is_odd)
        };
        let rows = (0..grid.rows).map(|row| (row * grid.columns..).take(grid.columns).collect());
        let columns = (0..grid.columns).map(|column| (column..grid.cells()).step_by(grid.columns).collect());
        let is_explained = self.explained() > WELL_EXPLAINED;
        let is_plain = is_explained && sorted.looks_seen == sorted.looks.len();
        let is_clear = sorted.is_clear() && (is_plain || unsure.len() <= FEW_UNSURE);
        let has_wrong_lines = is_wrong(rows.collect()) || is_wrong(columns.collect());
        is_clear && (is_explained || !sorted.has_holes()) && !has_wrong_lines
    }

    fn explained(&self) -> f32 {
        self.proposal.verdict.explained
    }

    fn reaches(&self, share: f32, other: &Self) -> bool {
        self.proposal.reaches(share, other.proposal)
    }

    /// Whether it has the step of another reading and more cells in about the same place, and is not clearly worse.
    fn exceeds(&self, part: &Self) -> bool {
        let (own, other) = (&self.grid, &part.grid);
        let is_variant = own.overlaps(other) && (own.step() / other.step()).ln().abs() < SAME_SIZE;
        is_variant && own.cells() > other.cells() && self.explained() + WORSE_FIT > part.explained()
    }

    /// Whether those further cells are plainly tiles of the same states.
    fn completes(&self, part: &Self) -> bool {
        let (own, other) = (&self.sorted, &part.sorted);
        let has_new_states =
            own.looks.len() > other.looks.len().max(2) || own.has_holes() && !other.has_holes();
        let has_new_doubts = own.unsure.len() > other.unsure.len() + 1;
        let has_cell = |cell| self.grid.has_centre(part.grid.centre(cell));
        let is_around = self.exceeds(part) && has_cell(0) && has_cell(part.grid.cells() - 1);
        is_around && !has_new_states && !has_new_doubts && self.reaches(FAR_RIVAL, part)
    }

    /// Whether this unsound reading is more likely the board than a sound one.
    fn hides(&self, sound: &Self) -> bool {
        let is_close = self.exceeds(sound) || sound.explained() < self.explained().max(FULLY_EXPLAINED);
        !sound.exceeds(self) && self.reaches(if is_close { 1.0 } else { STRONG_RIVAL }, sound)
    }

    /// Whether this reading is another board than the best, and nearly as likely.
    fn rivals(&self, best: &Self) -> bool {
        let is_other_size = self.grid.size() != best.grid.size() && !best.exceeds(self);
        let is_rival =
            !self.grid.overlaps(&best.grid) || is_other_size && self.explained() >= best.explained();
        is_rival && self.reaches(RIVAL, best) || self.exceeds(best) && self.reaches(FAR_RIVAL, best)
    }
}

fn share(grid: &Grid, picture: &Picture<'_>) -> f32 {
    grid.area() / (picture.width * picture.height) as f32
}

/// Cells that are small or long are more likely letters, buttons or a table, so they must be explained better.
fn may_be_board(Proposal { board, verdict, .. }: &Proposal, picture: &Picture<'_>) -> bool {
    let grid = &board.grid;
    let is_large = share(grid, picture) > LARGE_SHARE && !grid.has_long_cells();
    let is_seen = |cell| grid.tiling != Tiling::Squares || picture.contains(grid.centre(cell), 0.0);
    let is_explained = verdict.explained > if is_large { LEAST_EXPLAINED } else { FAIRLY_EXPLAINED };
    grid.rows.min(grid.columns) > 2
        && is_explained
        && verdict.fit > LEAST_FIT
        && (0..grid.cells()).all(is_seen)
}

/// The board of a picture, with its cells sorted. More states explain more of any picture, so without their number they are
/// counted only if two leave a doubt.
pub fn find(picture: &Picture<'_>, hints: &Hints) -> Result<Board, Error> {
    let usual = best_board(picture, &Hints { states: hints.states.or(Some(2)), ..hints.clone() });
    if hints.states.is_some() || usual.as_ref().is_ok_and(|(_, sorted)| sorted.unsure.is_empty()) {
        return usual;
    }
    let counted = best_board(picture, hints).ok().filter(|(_, sorted)| sorted.looks.len() > 2);
    counted.map_or(usual, Ok).map_err(|error| if error.guess().is_some() { error } else { Error::NoBoard })
}

fn best_board(picture: &Picture<'_>, hints: &Hints) -> Result<Board, Error> {
    let (all, read) = (proposals(picture, hints), |proposal| Reading::new(proposal, picture, hints));
    // A few tiles are too few to explain each other.
    let has_size = |Proposal { board, verdict, .. }: &&Proposal| {
        Some(board.grid.size()) == hints.size
            && (board.grid.cells() < MANY_CELLS || verdict.explained > LEAST_EXPLAINED)
    };
    if let Some(Reading { grid, sorted, .. }) = all.iter().find(has_size).map(read) {
        return Ok((grid, sorted));
    }
    let boards: Vec<&Proposal> = all.iter().filter(|proposal| may_be_board(proposal, picture)).collect();
    let likely = boards.iter().copied().filter(|own| own.reaches(LEAST_RIVAL, boards[0])).take(MOST_READINGS);
    let readings: Vec<Reading<'_>> = likely.map(read).collect();
    let (sound, unsound): (Vec<_>, Vec<_>) = readings.iter().partition(|reading| reading.is_sound());
    // A refusal names the place of the board only if that is likely to be right.
    let top = readings.first().ok_or(Error::NoBoard)?;
    let may_be_right = |other: &Reading| other.is_sound() || other.exceeds(top) || other.reaches(RIVAL, top);
    let is_firm = !readings[1..].iter().any(may_be_right) && share(&top.grid, picture) > LARGE_SHARE;
    let is_likely = top.explained() > FULLY_EXPLAINED && top.sorted.looks.len() > 1 && !top.is_open;
    let is_told = |error: &Error| is_likely || error.guess().is_none() && !top.grid.has_long_cells();
    let refusal = |error: Error| Err(if is_firm && is_told(&error) { error } else { Error::NoBoard });
    let is_part = |part: &Reading<'_>| {
        let mut strong = all.iter().filter(|other| other.reaches(STRONG_RIVAL, part.proposal));
        let is_covered = strong.any(|other| other.board.grid.overlaps(&part.grid));
        is_covered || unsound.iter().any(|other| other.hides(part))
    };
    let whole = sound.iter().find(|part| !sound.iter().any(|whole| whole.completes(part)));
    let Some(best) = whole.filter(|best| !is_part(best)) else {
        return refusal(match top.sorted.looks_seen {
            _ if top.is_doubted => Error::NoBoard,
            looks if hints.states.is_some_and(|states| looks > states.into()) => Error::TooManyStates(looks),
            _ if top.sorted.is_clear() => Error::NoBoard,
            _ => Error::States(top.grid.guess()),
        });
    };
    let is_doubted = sound.iter().all(|other| other.is_doubted || !other.grid.is_same(&best.grid));
    let guess = best.grid.guess();
    match sound.iter().find(|other| other.rivals(best)) {
        // The holes of a grille are all alike too.
        _ if best.sorted.looks.len() == 1 && share(&best.grid, picture) < LARGE_SHARE => Err(Error::NoBoard),
        _ if hints.size.is_some_and(|size| size != best.grid.size()) => Err(Error::OtherSize(guess)),
        Some(rival) if !rival.grid.overlaps(&best.grid) => Err(Error::Several(guess)),
        None if !is_doubted => Ok((best.grid.clone(), best.sorted.clone())),
        _ => refusal(Error::Extent(top.grid.guess())),
    }
}
