//! Reduces the lines that peeling could not remove to a deadlock that is small enough to read.

use super::peel::{Peeling, peel};
use crate::grid::Line;
use crate::paint::{BLANK, Deadlock, Paint, is_color};

/// Shrinking the deadlock stops after reading about this many cells.
const MOST_WORK: usize = 1 << 26;

/// `unpainted` is a coloured cell where two of the stuck lines cross.
pub fn deadlock(picture: &Paint, stuck: &Peeling, unpainted: usize) -> Deadlock {
    let forbidden = picture.forbidden();
    let mut lines = grow(picture, stuck, unpainted, &forbidden);
    let mut work = 0;
    let mut chunk_length = lines.len() / 2;
    while chunk_length > 0 {
        let mut start = 0;
        while start < lines.len() && work < MOST_WORK {
            let mut rest = lines.clone();
            rest.drain(start..lines.len().min(start + chunk_length));
            work += rest.len() * rest.len() / 4;
            match still_stuck(picture, &rest, &forbidden) {
                Some(fewer) => lines = fewer,
                None => start += chunk_length,
            }
        }
        chunk_length /= 2;
    }
    split(picture, &lines)
}

/// Starts from the two lines through `cell`, and adds crossing lines until every chosen line is forbidden or shows
/// two colours where it crosses the others.
fn grow(picture: &Paint, stuck: &Peeling, cell: usize, forbidden: &[bool]) -> Vec<usize> {
    let size = picture.size;
    let mut lines = size.lines_through(cell).to_vec();
    let mut chosen = [vec![size.cell(cell).row], vec![size.cell(cell).column]];
    let mut next = 0;
    while let Some(&number) = lines.get(next) {
        next += 1;
        let line = size.line(number);
        let (crossing, candidates) =
            (usize::from(line.is_row()), if line.is_row() { &stuck.columns } else { &stuck.rows });
        let color_at = |place: usize| match line {
            Line::Row(row) => picture.at(row, place),
            Line::Column(column) => picture.at(place, column),
        };
        if forbidden[number] {
            continue;
        }
        // Lines that are chosen already come first, so that as few as possible are added.
        let mut colored =
            chosen[crossing].iter().chain(candidates).copied().filter(|&place| is_color(color_at(place)));
        let first = colored.next();
        let second = colored.find(|&place| Some(color_at(place)) != first.map(color_at));
        for place in first.into_iter().chain(second) {
            if !chosen[crossing].contains(&place) {
                chosen[crossing].push(place);
                lines.push(crossing * size.rows + place);
            }
        }
    }
    lines.sort_unstable();
    lines
}

/// The lines among these that block each other, if any do.
fn still_stuck(picture: &Paint, lines: &[usize], forbidden: &[bool]) -> Option<Vec<usize>> {
    let Deadlock { rows, columns } = split(picture, lines);
    if rows.is_empty() || columns.is_empty() {
        return None;
    }
    let part = picture.part(&rows, &columns);
    let peeling = peel(&part, &lines.iter().map(|&line| forbidden[line]).collect::<Vec<_>>());
    peeling.unpainted(&part, |_| BLANK)?;
    let unpeeled =
        peeling.rows.iter().copied().chain(peeling.columns.iter().map(|column| rows.len() + column));
    Some(unpeeled.map(|line| lines[line]).collect())
}

fn split(picture: &Paint, lines: &[usize]) -> Deadlock {
    let (rows, columns) = lines.split_at(lines.partition_point(|&line| line < picture.size.rows));
    Deadlock { rows: rows.to_vec(), columns: columns.iter().map(|line| line - picture.size.rows).collect() }
}
