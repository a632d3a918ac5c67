//! Edits that lower numbers and letters, and delete nothing.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::layout::{Layout, Sequence, runs};
use super::text::{Place, Text};
use super::{Edit, cut};

/// A line of more words is a list, and not a record with a column for each field.
const RECORD_WORDS: usize = 4;

/// Replaces each number by its rank, from `least` on. That keeps which numbers are equal, their order and their signs.
pub fn to_ranks(text: &Text, places: &[Place], least: i64) -> Text {
    let sizes: BTreeSet<u64> =
        places.iter().filter_map(|&place| text.number(place)).map(i64::unsigned_abs).collect();
    let sizes = Vec::from_iter(sizes);
    text.with_numbers(places, |number| {
        let rank = least + sizes.partition_point(|&size| size < number.unsigned_abs()) as i64;
        if number < 0 { -rank } else { rank }
    })
}

pub fn lowered<'a>(text: &'a Text, layout: &'a Layout, parts: usize, is_validated: bool) -> Vec<Edit<'a>> {
    // A number may equal a length by chance. Only a validator can tell.
    let is_data = |&place: &Place| text.number(place).is_some() && !layout.is_counting(place);
    let data: Rc<[Place]> = text.places(0..text.lines.len()).filter(is_data).collect();
    let mut edits: Vec<Edit<'a>> = Vec::new();
    if parts == 1 {
        for group in
            groups(text).into_iter().map(|group| group.into_iter().filter(is_data).collect::<Rc<[Place]>>())
        {
            for least in [0, 1] {
                let group = group.clone();
                edits.push(Box::new(move || to_ranks(text, &group, least)));
            }
            for divisor in [1000, 10, 2] {
                let group = group.clone();
                edits.push(Box::new(move || {
                    text.with_numbers(&group, |number| {
                        number - (number - number.signum()) / divisor * (divisor - 1)
                    })
                }));
            }
        }
    }
    for part in cut(data.len(), parts).filter(|part| part.len() > 1) {
        for value in [0, 1] {
            let (data, part) = (data.clone(), part.clone());
            edits.push(Box::new(move || text.with_numbers(&data[part.clone()], |_| value)));
        }
    }
    edits.extend(lowered_letters(text, layout, parts));
    if parts >= text.most_parts() {
        let places = text.places(0..text.lines.len()).filter(|place| is_validated || is_data(place));
        for (place, number) in places.filter_map(|place| Some((place, text.number(place)?))) {
            for lower in lower_than(number) {
                let data = data.clone();
                // Equal numbers, such as the uses of one vertex, may have to stay equal.
                edits.push(Box::new(move || {
                    text.with_numbers(&data, |other| if other == number { lower } else { other })
                }));
                edits.push(Box::new(move || text.with_numbers(&[place], |_| lower)));
            }
        }
    }
    edits
}

/// The simplest numbers, and then numbers ever closer to this one. Repeating that is a binary search.
fn lower_than(number: i64) -> impl Iterator<Item = i64> {
    let closer = (1..i64::BITS - 1).map(move |halvings| number - number / (1 << halvings));
    let simplest = [0, 1, -1, 2, 3].into_iter().filter(move |&simple| simple >= 0 || number < 0);
    simplest.chain(closer).filter(move |lower| lower.unsigned_abs() < number.unsigned_abs())
}

/// Places whose numbers may mean the same: all, the two ends of the edges, each column, and each list.
fn groups(text: &Text) -> Vec<Vec<Place>> {
    let all = 0..text.lines.len();
    let mut groups = vec![text.places(all.clone()).collect(), text.places(1.min(all.end)..all.end).collect()];
    // The header of a graph has the width of its edges, but is no edge.
    for run in runs(all, |line| (line == 0, text.lines[line].len())) {
        let width = text.lines[run.start].len();
        groups.push(text.places(run.clone()).collect());
        if width <= RECORD_WORDS && run.len() > 1 {
            groups.push(text.places(run.clone()).filter(|&(_, word)| word < 2).collect());
            groups.extend((0..width).map(|word| run.clone().map(|line| (line, word)).collect()));
        }
    }
    groups
}

/// Sets part of a string to the first character of the alphabet, or to the least character of the string.
fn lowered_letters<'a>(text: &'a Text, layout: &Layout, parts: usize) -> Vec<Edit<'a>> {
    let sequences = layout.counts.iter().flat_map(|count| &count.sequences);
    let counted: BTreeSet<usize> = sequences
        .filter(|sequence| matches!(sequence, Sequence::Characters { .. }))
        .flat_map(Sequence::span)
        .collect();
    let is_string = |&place: &Place| text.number(place).is_none() || counted.contains(&place.0);
    let mut edits: Vec<Edit<'a>> = Vec::new();
    for place @ (line, word) in text.places(0..text.lines.len()).filter(is_string) {
        let word = &text.lines[line][word];
        let least = word.chars().min().unwrap_or_default();
        let first = [('a', 'z'), ('A', 'Z'), ('0', '9')]
            .into_iter()
            .find(|&(first, last)| (first..=last).contains(&least));
        for letter in BTreeSet::from([first.map_or(least, |(first, _)| first), least]) {
            for part in cut(word.chars().count(), parts) {
                edits.push(Box::new(move || {
                    let letters = word
                        .chars()
                        .enumerate()
                        .map(|(index, own)| if part.contains(&index) { letter } else { own });
                    let mut text = text.clone();
                    text.set(place, letters.collect::<String>());
                    text
                }));
            }
        }
    }
    edits
}
