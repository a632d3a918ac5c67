//! Edits that delete lines, cases, words or characters.

use std::ops::Range;

use super::layout::{Count, Layout, Sequence, runs};
use super::numbers::to_ranks;
use super::text::Text;
use super::{Edit, cut};

/// In an input of at most so many words, every deletion is worth a run of the validator.
const FEW_WORDS: usize = 40;

/// Deletes items from several sequences. Each sequence comes with a test of the indices to delete.
pub fn delete(text: &mut Text, deletions: &[(&Sequence, &dyn Fn(usize) -> bool)]) {
    let mut is_deleted = vec![false; text.lines.len()];
    for &(sequence, goes) in deletions {
        match sequence {
            Sequence::Lines(items) => {
                for (_, lines) in items.iter().enumerate().filter(|&(item, _)| goes(item)) {
                    is_deleted[lines.clone()].fill(true);
                }
            }
            Sequence::Words { lines, first } => {
                for words in &mut text.lines[lines.clone()] {
                    let mut indices = 0_usize..;
                    words.retain(|_| {
                        !indices.next().and_then(|word| word.checked_sub(*first)).is_some_and(goes)
                    });
                }
            }
            Sequence::Characters { lines, word } => {
                for word in text.lines[lines.clone()].iter_mut().filter_map(|words| words.get_mut(*word)) {
                    let mut indices = 0..;
                    word.retain(|_| !indices.next().is_some_and(goes));
                }
            }
        }
    }
    let mut is_deleted = is_deleted.into_iter();
    text.lines.retain(|_| is_deleted.next() == Some(false));
    for words in &mut text.lines {
        words.retain(|word| !word.is_empty());
    }
}

fn without(mut text: Text, sequences: &[&Sequence], items: &Range<usize>) -> Text {
    let goes: &dyn Fn(usize) -> bool = &|item| items.contains(&item);
    delete(&mut text, &sequences.iter().map(|&sequence| (sequence, goes)).collect::<Vec<_>>());
    text
}

/// The sets of sequences that a count may govern together, the largest first. Two lists of lines cannot overlap.
fn subsets(count: &Count) -> Vec<Vec<&Sequence>> {
    let overlap = |one: &Sequence, other: &Sequence| {
        let (first, second) = (one.span(), other.span());
        matches!((one, other), (Sequence::Lines(_), Sequence::Lines(_)))
            && first.start < second.end
            && second.start < first.end
    };
    let members = |bits: usize| {
        count
            .sequences
            .iter()
            .enumerate()
            .filter(|(index, _)| bits >> index & 1 == 1)
            .map(|(_, sequence)| sequence)
            .collect()
    };
    let mut subsets: Vec<Vec<&Sequence>> = (1..1 << count.sequences.len()).map(members).collect();
    subsets.retain(|subset| {
        (0..subset.len()).all(|last| subset[..last].iter().all(|other| !overlap(other, subset[last])))
    });
    subsets.sort_by_key(|subset| std::cmp::Reverse(subset.len()));
    subsets
}

/// Deletes part of what a count counts, and lowers the count.
pub fn counted<'a>(text: &'a Text, layout: &'a Layout, parts: usize, is_validated: bool) -> Vec<Edit<'a>> {
    let mut edits: Vec<Edit<'a>> = Vec::new();
    for count in &layout.counts {
        let mut subsets = subsets(count);
        if !is_validated {
            // Only the likeliest reading is tried. The few columns of a list of edges match a small count by chance.
            let is_record = |sequence: &&Sequence| {
                matches!(sequence, Sequence::Words { lines, .. } if lines.len() > 1)
                    && sequence.len(text) <= 3
            };
            subsets = subsets.into_iter().filter(|subset| !subset.iter().any(is_record)).take(1).collect();
        }
        for subset in subsets {
            let length = subset.iter().map(|sequence| sequence.len(text)).min().unwrap_or(0);
            let permutations: Vec<usize> =
                subset.iter().filter_map(|sequence| permutation_line(text, sequence)).collect();
            // Few problems allow a count of 0.
            for items in cut(length, parts).filter(|items| is_validated || items.len() < length) {
                let (subset, permutations) = (subset.clone(), permutations.clone());
                edits.push(Box::new(move || {
                    let mut text = text.clone();
                    text.set(count.place, count.value - items.len());
                    // The words that stay are renumbered, so that a permutation stays one.
                    for &line in &permutations {
                        let kept: Vec<_> =
                            text.places(line..line + 1).filter(|(_, word)| !items.contains(word)).collect();
                        let least = text.lines[line].iter().all(|word| word != "0").into();
                        text = to_ranks(&text, &kept, least);
                    }
                    without(text, &subset, &items)
                }));
            }
        }
    }
    edits
}

/// The line of a sequence whose words are the numbers from 0 or from 1, in any order.
fn permutation_line(text: &Text, sequence: &Sequence) -> Option<usize> {
    let Sequence::Words { lines, first: 0 } = sequence else { return None };
    let mut numbers: Vec<usize> =
        text.places(lines.clone()).map(|place| text.natural(place)).collect::<Option<_>>()?;
    numbers.sort_unstable();
    let is_permutation = numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1);
    (is_permutation && lines.len() == 1).then_some(lines.start)
}

/// Deletes part of a list or a string that has no count.
pub fn uncounted<'a>(text: &'a Text, layout: &'a Layout, parts: usize, is_validated: bool) -> Vec<Edit<'a>> {
    let (all, is_tiny) = (0..text.lines.len(), is_validated && text.word_count() <= FEW_WORDS);
    let counted: Vec<&Sequence> = layout.counts.iter().flat_map(|count| &count.sequences).collect();
    let mut has_counted_items = vec![false; text.lines.len()];
    for sequence in counted.iter().filter(|sequence| !matches!(sequence, Sequence::Lines(_))) {
        has_counted_items[sequence.span()].fill(true);
    }
    let may_lose_items = |line: usize| is_tiny || !has_counted_items[line];

    let mut sequences: Vec<Sequence> = layout.uncounted_cases.iter().cloned().collect();
    if is_tiny || !layout.has_counts() {
        sequences.push(Sequence::lines(all.clone()));
    }
    for run in runs(all.clone(), |line| text.lines[line].len()) {
        // Short lines of one width are records, such as edges, and need all of their words.
        let is_list = text.lines[run.start].len() > 4 || text.lines.len() == 1;
        if is_tiny || is_list && may_lose_items(run.start) {
            sequences.extend((run.len() > 1).then(|| Sequence::Words { lines: run.clone(), first: 0 }));
            sequences.extend(run.map(|line| Sequence::Words { lines: line..line + 1, first: 0 }));
        }
    }
    let length = |line: usize| (text.lines[line].len() == 1).then(|| text.lines[line][0].len());
    let grids =
        runs(all.clone(), length).into_iter().filter(|run| run.len() > 1 && length(run.start).is_some());
    sequences.extend(
        grids.filter(|run| may_lose_items(run.start)).map(|lines| Sequence::Characters { lines, word: 0 }),
    );
    let strings = text.places(all).filter(|&place| text.number(place).is_none() && may_lose_items(place.0));
    sequences.extend(strings.map(|(line, word)| Sequence::Characters { lines: line..line + 1, word }));

    let mut edits: Vec<Edit<'a>> = Vec::new();
    for sequence in sequences.into_iter().map(std::rc::Rc::new) {
        let length = sequence.len(text);
        for items in cut(length, parts).filter(|items| items.len() < length) {
            let sequence = sequence.clone();
            edits.push(Box::new(move || without(text.clone(), &[&sequence], &items)));
        }
    }
    edits
}
