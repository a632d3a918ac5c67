//! The fewest strokes for a fully coloured picture, from its peeling alone.
//!
//! Every row or every column must be painted. If every row is painted, the unpainted columns all show the rows'
//! colours and so are identical. A shortest plan therefore spares (leaves unpainted) the largest class of identical
//! lines that can be spared. One such class remains at the end of peeling; the lines of any other class are peeled
//! together, in one round and one colour.

use std::ops::Range;

use super::peel::Peeling;
use crate::grid::Line;
use crate::paint::Stroke;

/// A shortest plan, given a peeling in rounds that removed every row or every column. Takes O(rows + columns) time.
pub fn fewest(peeling: Peeling) -> Vec<Stroke> {
    let unpeeled = peeling.rows.len() + peeling.columns.len();
    match largest_spare_class(&peeling.strokes).filter(|class| class.len() > unpeeled) {
        Some(class) => Peeling { strokes: without_class(&peeling, class), ..peeling }.plan(),
        None => peeling.plan(),
    }
}

/// The longest run of identical lines that need no stroke.
///
/// To spare columns of colour c, every row that is peeled after them must be painted c, so each column must then
/// hold at most one other colour. A row of colour d shows in every later column, which leaves only c and d for all
/// later lines. This condition is also sufficient: `without_class` builds the plan.
fn largest_spare_class(strokes: &[Stroke]) -> Option<Range<usize>> {
    let mut largest: Option<Range<usize>> = None;
    // Up to three of the colours that are peeled later. More would change no decision.
    let mut later: Vec<char> = Vec::new();
    // The colours in which columns, and rows, can be spared at this point, or `None` while any colour will do.
    let mut spare: [Option<Vec<char>>; 2] = [None, None];
    let mut end = strokes.len();
    for class in strokes.chunk_by(|a, b| a.color == b.color && a.line.is_row() == b.line.is_row()).rev() {
        let (color, is_row) = (class[0].color, class[0].line.is_row());
        if spare[usize::from(is_row)].as_ref().is_none_or(|colors| colors.contains(&color))
            && largest.as_ref().is_none_or(|best| best.len() < class.len())
        {
            largest = Some(end - class.len()..end);
        }
        later.extend((later.len() < 3 && !later.contains(&color)).then_some(color));
        if later.len() > 1 {
            let allowed = if later.len() == 2 { &later[..] } else { &[color] };
            spare[usize::from(!is_row)]
                .get_or_insert_with(|| allowed.to_vec())
                .retain(|color| allowed.contains(color));
        }
        end -= class.len();
    }
    largest
}

/// The strokes of the peeling without `class`. Every later line that crosses the class gets the class's colour.
///
/// Lines that keep their colour keep their order. The other lines use only two colours. Swapping those colours and
/// reversing the order leaves the same colour on top at every crossing.
fn without_class(peeling: &Peeling, class: Range<usize>) -> Vec<Stroke> {
    let Stroke { line, color } = peeling.strokes[class.start];
    let crosses = |other: Line| other.is_row() != line.is_row();
    let later = &peeling.strokes[class.end..];
    let keeps_color = |stroke: &Stroke| crosses(stroke.line) == (stroke.color == color);
    let other_color = later.iter().find(|stroke| crosses(stroke.line) && stroke.color != color);
    let other_color = other_color.map_or(color, |stroke| stroke.color);
    let repainted = |line| Stroke { line, color: if crosses(line) { color } else { other_color } };

    let mut strokes = peeling.strokes[..class.start].to_vec();
    strokes.extend(later.iter().copied().filter(keeps_color));
    strokes.extend(peeling.rows.iter().map(|&row| repainted(Line::Row(row))));
    strokes.extend(peeling.columns.iter().map(|&column| repainted(Line::Column(column))));
    strokes.extend(
        later.iter().rev().filter(|stroke| !keeps_color(stroke)).map(|stroke| repainted(stroke.line)),
    );
    strokes
}
