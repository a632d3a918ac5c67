//! Gathers the boards that a picture may hold, and chooses among them.

use crate::blobs::{Blobs, edges};
use crate::extent::{self, Candidate, Kind};
use crate::grid::{Grid, Tiling};
use crate::judge::{ALIKE_RESIDUAL, Judge, MOST_RESIDUAL, POOR_RESIDUAL};
use crate::lattice::{Lattice, lattices, place};
use crate::picture::Picture;
use crate::projection::{length, minus};
use crate::states::{self, Sorted};
use crate::{Error, Guess, Hints, mosaic};

/// So many lattices are surveyed, and so many of their boards are sorted into states.
const MOST_SURVEYED: usize = 24;
const MOST_SORTED: usize = 5;
/// A smaller copy of the picture is not searched.
const LEAST_SIDE: usize = 140;

/// The boards that there may be, with the weightiest first.
pub fn candidates(picture: &Picture<'_>, size: Option<(usize, usize)>, tiling: Tiling) -> Vec<Candidate> {
    let pyramid = picture.pyramid();
    let (mut found, mut candidates) = (Vec::new(), Vec::new());
    for (level, raster) in pyramid
        .iter()
        .enumerate()
        .filter(|&(level, raster)| level == 0 || raster.width.max(raster.height) >= LEAST_SIDE)
    {
        let edges = edges(raster);
        found.extend(lattices(&Blobs::of(raster, &edges), raster.scale));
        if level == 0 {
            candidates = mosaic::boards(raster, &edges, size);
        }
    }
    let promise = |lattice: &Lattice| {
        let sites = lattice.found.iter().filter(|(_, found)| found.is_like_seed || lattice.is_of_glyphs);
        let area: f32 = sites.map(|(&site, _)| lattice.projection.cell_area(place(site))).sum();
        area * lattice.fill.min(0.6) * (lattice.found.len().min(9) as f32).powi(2)
    };
    found.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
    found.truncate(MOST_SURVEYED);
    candidates
        .extend(found.into_iter().filter_map(|lattice| extent::board(picture, &pyramid, lattice, tiling)));
    candidates.sort_by(|one, other| other.weight.total_cmp(&one.weight));
    // Most boards are found several times. Each then takes the truest of its grids, and is sure if any survey was.
    let mut distinct: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        let Some(known) = distinct.iter_mut().find(|known| is_same(&known.grid, &candidate.grid)) else {
            distinct.push(candidate);
            continue;
        };
        known.surveys += 1;
        known.is_doubted &= candidate.is_doubted;
        if candidate.error < known.error {
            (known.grid, known.error) = (candidate.grid, candidate.error);
        }
    }
    without_outvoted(distinct)
}

/// Where surveys disagree on a board, the majority is believed if it is sure and the minority is not.
fn without_outvoted(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let outvotes = |one: &Candidate, other: &Candidate| {
        // The gaps between round tiles make a finer lattice with them, which runs on into the background.
        let is_coarser = one.grid.step() > 1.25 * other.grid.step() && one.surveys >= other.surveys.max(3);
        (is_coarser || one.weight > 0.75 * other.weight && one.surveys > other.surveys)
            && overlap(&one.grid, &other.grid)
    };
    while let [best, others @ ..] = &mut candidates[..] {
        let mut rivals = others.iter().filter(|other| outvotes(other, best));
        if best.is_doubted && rivals.clone().any(|other| !other.is_doubted) {
            candidates.remove(0);
        } else {
            best.is_doubted |= rivals.any(|other| other.surveys > best.surveys);
            break;
        }
    }
    candidates
}

/// Whether two grids have the same cells.
pub fn is_same(one: &Grid, other: &Grid) -> bool {
    let are_near = one
        .corners
        .iter()
        .zip(other.corners)
        .all(|(&own, other)| length(minus(own, other)) < 0.35 * one.step());
    (one.size(), one.tiling) == (other.size(), other.tiling) && are_near
}

fn overlap(one: &Grid, other: &Grid) -> bool {
    let holds =
        |outer: &Grid, inner: &Grid| (0..inner.cells()).any(|cell| outer.contains(inner.centre(cell)));
    holds(one, other) || holds(other, one)
}

/// The board of a picture, with its cells sorted.
pub fn find(picture: &Picture<'_>, hints: &Hints) -> Result<(Grid, Sorted), Error> {
    let all = candidates(picture, hints.size, hints.tiling.unwrap_or_default());
    let area = (picture.width * picture.height) as f32;
    // A few small cells are more likely letters, or the buttons of a menu.
    let is_likely = |Candidate { grid, surveys, kinds, .. }: &Candidate| {
        let is_patchy = *surveys == 1 && kinds.contains(&Kind::Blank);
        grid.rows.min(grid.columns) > 2
            && (grid.cells() >= 16 || 100.0 * grid.area() > area)
            && (!is_patchy || 12.0 * grid.area() > area)
    };
    let has_size = |grid: &Grid| hints.size == Some(grid.size());
    let mut likely: Vec<&Candidate> =
        all.iter().filter(|candidate| is_likely(candidate) || has_size(&candidate.grid)).collect();
    likely.sort_by_key(|candidate| !has_size(&candidate.grid));

    let (mut boards, mut unreadable) = (Vec::<(&Candidate, Sorted)>::new(), Vec::new());
    for candidate in likely.into_iter().take(MOST_SORTED) {
        if boards
            .first()
            .is_some_and(|(best, sorted)| sorted.count > 1 && candidate.weight < 0.7 * best.weight)
        {
            break;
        }
        match states::sort(&candidate.grid, Some(&candidate.kinds), picture, hints.states) {
            // Cells that are all alike are a board only if they are plain to see. The holes of a grille repeat too.
            Some(sorted)
                if sorted.count == 1 && !has_size(&candidate.grid) && 12.0 * candidate.grid.area() < area => {
            }
            Some(sorted)
                if 4 * sorted.unsure.len() <= candidate.grid.cells() || has_size(&candidate.grid) =>
            {
                boards.push((candidate, sorted))
            }
            _ => unreadable.push(candidate),
        }
    }
    let merit = |(candidate, sorted): &(&Candidate, Sorted)| {
        candidate.weight
            * if sorted.count > 1 { 1.0 } else { 0.3 }
            * if has_size(&candidate.grid) { 100.0 } else { 1.0 }
    };
    boards.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
    let is_rivalled = boards
        .iter()
        .skip(1)
        .any(|other| merit(other) > 0.7 * merit(&boards[0]) && !overlap(&other.0.grid, &boards[0].0.grid));
    let Some((best, sorted)) = boards.into_iter().next() else {
        let large = unreadable.first().filter(|candidate| 12.0 * candidate.grid.area() > area);
        return Err(large.map_or(Error::NoBoard, |candidate| unsortable(candidate, picture, hints)));
    };
    // A board may be only the clear part of a larger one that could not be read.
    let is_fragment = unreadable.iter().any(|other| {
        other.weight > 1.1 * best.weight
            && overlap(&other.grid, &best.grid)
            && (0.8..1.25).contains(&(other.grid.step() / best.grid.step()))
    });
    // A lattice that fits by chance is found only once, and leaves cells unexplained.
    let is_weak =
        best.surveys == 1 && best.kinds.contains(&Kind::Foreign) && best.kinds.contains(&Kind::Blank);
    let guess = Guess::of(&best.grid);
    let residual = Judge::new(picture, &best.grid, sorted.count).residual(&best.grid);
    let is_poor = residual > POOR_RESIDUAL;
    match hints.size {
        Some(size) if size != best.grid.size() => Err(Error::OtherSize(guess)),
        None if residual > MOST_RESIDUAL || is_poor && 8 * sorted.unsure.len() > best.grid.cells() => {
            Err(Error::NoBoard)
        }
        None if best.is_doubted || is_weak || is_fragment || has_odd_line(&best.grid, &sorted) => {
            Err(if is_poor { Error::NoBoard } else { Error::Extent(guess) })
        }
        _ if is_rivalled => Err(Error::Several(guess)),
        None => Ok(larger_of_one_state(&best.grid, picture, hints).unwrap_or((best.grid.clone(), sorted))),
        _ => Ok((best.grid.clone(), sorted)),
    }
}

/// On a board of one state the gaps repeat as well as the tiles do, so a lattice may lie half a cell off and lose a line.
/// This is the board that reaches half a cell farther at both ends of an axis, or of both, if its cells are all alike.
fn larger_of_one_state(grid: &Grid, picture: &Picture<'_>, hints: &Hints) -> Option<(Grid, Sorted)> {
    let judge = Judge::new(picture, grid, 1);
    [[1, 1], [0, 1], [1, 0]].into_iter().filter(|_| judge.residual(grid) < ALIKE_RESIDUAL).find_map(|lines| {
        let larger = grid.widened(lines).filter(|larger| larger.lies_in(picture))?;
        let larger = judge.refined(&larger);
        let sorted = states::sort(&larger, None, picture, hints.states)?;
        (judge.residual(&larger) < ALIKE_RESIDUAL && sorted.count == 1 && sorted.unsure.is_empty())
            .then_some((larger, sorted))
    })
}

/// Why the cells of a board fall into no clear states.
fn unsortable(candidate: &Candidate, picture: &Picture<'_>, hints: &Hints) -> Error {
    let unhinted = states::sort(&candidate.grid, Some(&candidate.kinds), picture, None);
    match (unhinted, hints.states) {
        (Some(sorted), Some(states)) if sorted.count > states.into() && !candidate.is_doubted => {
            Error::TooManyStates(sorted.count)
        }
        _ => Error::States(Guess::of(&candidate.grid)),
    }
}

/// Whether an outer line may be buttons or background: its cells are in doubt, or it holds all the holes of the board and
/// has no counterpart across from it.
fn has_odd_line(grid: &Grid, sorted: &Sorted) -> bool {
    let (rows, columns) = grid.size();
    let row = |row: usize| (0..columns).map(|column| row * columns + column).collect::<Vec<_>>();
    let column = |column: usize| (0..rows).map(|row| row * columns + column).collect::<Vec<_>>();
    let lines = [row(0), row(rows - 1), column(0), column(columns - 1)];
    let holes = |cells: &[usize]| cells.iter().filter(|&&cell| sorted.groups[cell].is_none()).count();
    let is_inside_full = (0..grid.cells())
        .all(|cell| sorted.groups[cell].is_some() || lines.iter().any(|line| line.contains(&cell)));
    lines.iter().enumerate().any(|(place, line)| {
        let unsure = line
            .iter()
            .filter(|&&cell| sorted.groups[cell].is_some() && sorted.unsure.contains(&cell))
            .count();
        let is_ragged = is_inside_full
            && holes(line) > holes(&lines[place ^ 1]) + 1
            && holes(&lines[place ^ 1]) <= 1
            && rows.min(columns) > 4;
        unsure > 0 && 5 * unsure >= 2 * (line.len() - holes(line)) || is_ragged
    })
}
