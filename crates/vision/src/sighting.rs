//! A board as it was seen: its states are numbered, named, and matched with those of an earlier picture.

use serde::Serialize;

use crate::Hints;
use crate::color::{self, oklab};
use crate::grid::{Grid, Tiling};
use crate::patch::Patch;
use crate::picture::Rgb;
use crate::projection::Point;
use crate::shapes::{clockwise, direction};
use crate::states::Sorted;
use crate::statistics::sorted_by;
use crate::thresholds::{CLEAR_MATCH, INSIDE, SAME_LOOK};

const UNSEEN_COLOR: Rgb = [136; 3];

/// A board as it was seen.
#[derive(Clone, Debug, Serialize)]
pub struct Sighting {
    /// Rows of states, with `None` for a hole.
    pub cells: Vec<Vec<Option<u8>>>,
    pub tiling: Tiling,
    pub corners: [Point; 4],
    /// The middle of each cell, in reading order.
    pub centres: Vec<Point>,
    /// As many as were asked for, and at least two. Those that no tile shows come last, unless they are known from before.
    pub states: Vec<State>,
    pub numbering: Numbering,
    /// How many colours or shapes stand out, which may be more than the states that were asked for.
    pub looks_seen: usize,
    /// The row and the column, from 0, of each cell that may be misread.
    pub unsure: Vec<(usize, usize)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct State {
    /// Different for each state, such as "dark blue", "vertical" or "shape B".
    pub name: String,
    pub color: Rgb,
    /// The mean of its cells. It is empty for a state that no tile shows.
    pub look: Patch,
    /// Whether its look differs from the others in more than a colour.
    pub is_shape: bool,
}

/// How the states were numbered. Only the angle of an arrow says anything of the order in which presses change them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Numbering {
    DarkToLight,
    /// One shape at several angles.
    Clockwise,
    /// As in [`Hints::like`]. A state that is not on this board keeps its number too.
    AsBefore,
}

impl Sighting {
    /// The states that some tile shows, or has shown in an earlier picture.
    pub fn seen_states(&self) -> &[State] {
        let last = self.states.iter().rposition(|state| !state.look.0.is_empty());
        &self.states[..last.map_or(0, |last| last + 1)]
    }

    pub(crate) fn new(grid: &Grid, sorted: &Sorted, hints: &Hints) -> Self {
        let (like, looks) = (&hints.like, sorted.looks.clone());
        let turned = (looks.len() > 1).then(|| clockwise(&looks)).flatten();
        let is_shape = sorted.ring.is_none() || turned.is_some();
        let color_of = |look: &Patch| match sorted.ring.filter(|_| !is_shape) {
            _ if look.0.is_empty() => UNSEEN_COLOR,
            Some(ring) => look.color(ring),
            None => look.mean_color(),
        };

        let by_light = sorted_by(0..looks.len(), |&group| oklab(color_of(&looks[group]))[0]);
        let numbers_in = |order: Vec<usize>| sorted_by(0..order.len(), |&number| order[number] as f32);
        let (numbering, numbers) = match (matched(&looks, like), turned) {
            (Some(known), _) => (Numbering::AsBefore, known),
            (None, Some(order)) => (Numbering::Clockwise, numbers_in(order)),
            (None, None) => (Numbering::DarkToLight, numbers_in(by_light)),
        };
        let mut all_looks = if numbering == Numbering::AsBefore { like.to_vec() } else { looks.clone() };
        numbers.iter().zip(looks).for_each(|(&number, look)| all_looks[number] = look);
        all_looks.resize(all_looks.len().max(hints.states.unwrap_or(2).into()), Patch::default());

        let seen: Vec<&Patch> = all_looks.iter().filter(|look| !look.0.is_empty()).collect();
        let colors: Vec<Rgb> = seen.iter().map(|look| color_of(look)).collect();
        let mut names = if is_shape { shape_names(&seen) } else { color::names(&colors) }.into_iter();
        let states = all_looks.iter().map(|look| State {
            name: (!look.0.is_empty()).then(|| names.next()).flatten().unwrap_or("not on the board".into()),
            color: color_of(look),
            look: look.clone(),
            is_shape: is_shape && !look.0.is_empty(),
        });
        let number = |group: &Option<usize>| group.map(|group| numbers[group] as u8);
        Self {
            cells: sorted.groups.chunks(grid.columns).map(|row| row.iter().map(number).collect()).collect(),
            tiling: grid.tiling,
            corners: grid.corners,
            centres: (0..grid.cells()).map(|cell| grid.centre(cell)).collect(),
            states: states.collect(),
            numbering,
            looks_seen: sorted.looks_seen,
            unsure: sorted.unsure.iter().map(|cell| (cell / grid.columns, cell % grid.columns)).collect(),
        }
    }
}

/// The known look that each look is, if each is plainly a different one of them. One look may be unlike all that are known, if
/// a known one is empty.
fn matched(looks: &[Patch], known: &[Patch]) -> Option<Vec<usize>> {
    let number = |look: &Patch| {
        let seen = known.iter().zip(0..).filter(|(other, _)| !other.0.is_empty());
        let distances = seen.map(|(other, number)| (look.inner_distance(other, INSIDE), number));
        let &[(nearest, number), (next, _), ..] = &sorted_by(distances, |own| own.0)[..] else { return None };
        if nearest < SAME_LOOK {
            (nearest < CLEAR_MATCH * next).then_some(number)
        } else {
            known.iter().position(|other| other.0.is_empty())
        }
    };
    let numbers: Vec<usize> = looks.iter().map(number).collect::<Option<_>>()?;
    (0..numbers.len()).all(|place| !numbers[..place].contains(&numbers[place])).then_some(numbers)
}

fn shape_names(looks: &[&Patch]) -> Vec<String> {
    match looks.iter().map(|look| direction(look)).collect::<Vec<_>>()[..] {
        [Some(one), Some(other)] if one != other => vec![one.into(), other.into()],
        _ => (0..looks.len()).map(|number| format!("shape {}", char::from(b'A' + number as u8))).collect(),
    }
}
