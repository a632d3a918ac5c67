//! Guesses which numbers of an input are counts, and what they count.

use std::collections::HashSet;
use std::ops::Range;

use super::text::{Place, Text};

/// A line of more words holds data, and at most its first word is a count.
const HEADER_WORDS: usize = 4;
/// Every subset of a count's sequences is tried, so a count keeps only the first few.
const MOST_SEQUENCES: usize = 4;
/// The counts of a case are looked for in only so many lines, since each takes a pass over the case.
const MOST_HEADERS: usize = 8;

/// Items from which some can be deleted.
#[derive(Clone, PartialEq)]
pub enum Sequence {
    /// Each item is a range of lines: one line, or one case of several.
    Lines(Vec<Range<usize>>),
    /// The words of these lines from the word `first` on. In several lines, an item is a column.
    Words { lines: Range<usize>, first: usize },
    /// The characters of one word of these lines.
    Characters { lines: Range<usize>, word: usize },
}

/// A number that may be a count, or the number of vertices of a graph.
pub struct Count {
    pub place: Place,
    pub value: usize,
    /// The end of the case that holds the count.
    pub end: usize,
    /// The sequences with `value` items, or with one fewer, as the edges of a tree are.
    pub sequences: Vec<Sequence>,
}

pub struct Layout {
    pub counts: Vec<Count>,
    /// The cases of an input that has several, and no count of them.
    pub uncounted_cases: Option<Sequence>,
    counting: HashSet<Place>,
}

impl Sequence {
    pub fn lines(lines: Range<usize>) -> Self {
        Self::Lines(lines.map(|line| line..line + 1).collect())
    }

    pub fn len(&self, text: &Text) -> usize {
        match self {
            Self::Lines(items) => items.len(),
            Self::Words { lines, first } => text.lines[lines.start].len() - first,
            Self::Characters { lines, word } => text.lines[lines.start][*word].chars().count(),
        }
    }

    /// The lines that the sequence lies in.
    pub fn span(&self) -> Range<usize> {
        match self {
            Self::Lines(items) => items[0].start..items[items.len() - 1].end,
            Self::Words { lines, .. } | Self::Characters { lines, .. } => lines.clone(),
        }
    }
}

impl Layout {
    pub fn of(text: &Text) -> Self {
        let whole = 0..text.lines.len();
        let mut counts = counts_in(text, whole.clone());
        let announced = text.natural((0, 0)).filter(|_| text.lines[0].len() == 1);
        let counted = announced.and_then(|count| cases(text, 1, |cases| cases == count));
        let uncounted = counted.is_none().then(|| cases(text, 0, |cases| cases > 1)).flatten();
        for case in counted.iter().chain(&uncounted).flatten() {
            for count in counts_in(text, case.clone()) {
                // The first case was seen as part of the whole input too, with an end that is too far.
                let known = counts
                    .iter()
                    .take(HEADER_WORDS * MOST_HEADERS)
                    .position(|known| known.place == count.place);
                match known {
                    Some(known) if counted.is_some() => counts[known] = count,
                    _ => counts.push(count),
                }
            }
        }
        if let (Some(cases), Some(count)) = (counted.map(Sequence::Lines), counts.first_mut())
            && !count.sequences.contains(&cases)
        {
            count.sequences.insert(0, cases);
            count.sequences.truncate(MOST_SEQUENCES);
        }
        let counting =
            counts.iter().filter(|count| !count.sequences.is_empty()).map(|count| count.place).collect();
        Self { counts, uncounted_cases: uncounted.map(Sequence::Lines), counting }
    }

    /// Whether the number at a place equals the length of something after it.
    pub fn is_counting(&self, place: Place) -> bool {
        self.counting.contains(&place)
    }

    pub fn has_counts(&self) -> bool {
        !self.counting.is_empty()
    }
}

/// Splits the lines from `first` on into cases. A case's number of lines is taken to be a constant plus each of the
/// first numbers of its header once, twice or not at all. The formula must lead exactly to the end of the input.
fn cases(text: &Text, first: usize, is_wanted: impl Fn(usize) -> bool) -> Option<Vec<Range<usize>>> {
    let width = text.lines.get(first)?.len();
    // An input without a count of cases often ends with a line of zeros.
    let has_terminator = first == 0 && text.lines.last()?.iter().all(|word| word == "0");
    let end = text.lines.len() - usize::from(has_terminator);
    let split = |constant: usize, factors: [usize; 3]| {
        let (mut cases, mut line) = (Vec::new(), first);
        while line < end && text.lines[line].len() == width {
            let mut terms = factors.iter().enumerate().filter(|(_, factor)| **factor > 0);
            let length = terms.try_fold(constant, |length, (word, factor)| {
                Some(length + factor * text.natural((line, word)).filter(|&number| number <= end)?)
            });
            cases.push(line..line + length.filter(|&length| length > 0)?);
            line = cases.last()?.end;
        }
        (line == end && is_wanted(cases.len())).then_some(cases)
    };
    let mut formulas = (0..27)
        .flat_map(|digits| (0..=4).map(move |constant| (constant, [digits % 3, digits / 3 % 3, digits / 9])));
    // Lines are not cases, unless a count says so.
    formulas.find_map(|(constant, factors)| {
        split(constant, factors).filter(|cases| first > 0 || cases.iter().any(|case| case.len() > 1))
    })
}

/// The ranges of consecutive lines with the same `key`.
pub fn runs<K: PartialEq>(lines: Range<usize>, key: impl Fn(usize) -> K) -> Vec<Range<usize>> {
    let lines: Vec<usize> = lines.collect();
    lines.chunk_by(|&one, &next| key(one) == key(next)).map(|run| run[0]..run[0] + run.len()).collect()
}

fn counts_in(text: &Text, case: Range<usize>) -> Vec<Count> {
    let width = |line: usize| text.lines[line].len();
    let may_be_header = |&line: &usize| {
        line == case.start || width(line) != width(line - 1) || line == case.start + 1 && width(line) == 1
    };
    let headers = case.clone().filter(may_be_header).take(MOST_HEADERS);
    let places = headers.flat_map(|line| {
        text.places(line..line + 1).take(if width(line) > HEADER_WORDS { 1 } else { HEADER_WORDS })
    });
    let count = |place: Place| {
        let value = text.natural(place).filter(|&value| value > 0)?;
        let lengths = [value, value - 1].into_iter().filter(|&length| length > 0);
        let mut sequences = Vec::new();
        for sequence in lengths.flat_map(|length| sequences_after(text, place, case.end, length)) {
            if sequences.len() < MOST_SEQUENCES && !sequences.contains(&sequence) {
                sequences.push(sequence);
            }
        }
        Some(Count { place, value, end: case.end, sequences })
    };
    places.filter_map(count).collect()
}

/// The sequences of `length` items between a place and the line `end`.
fn sequences_after(text: &Text, (header, word): Place, end: usize, length: usize) -> Vec<Sequence> {
    let width = |line: usize| text.lines[line].len();
    let (mut found, after) = (Vec::new(), header + 1..end);
    if word == 0 && length > 1 && width(header) == 1 + length && text.natural((header, word)) == Some(length)
    {
        found.push(Sequence::Words { lines: header..header + 1, first: 1 });
    }
    for run in runs(after.clone(), width) {
        if width(run.start) == length {
            found.push(Sequence::Words { lines: run.clone(), first: 0 });
        }
        // A run may hold two lists of one width, such as edges and then queries.
        if run.len() >= length {
            found.extend([run.start, run.end - length].map(|start| Sequence::lines(start..start + length)));
        }
    }
    // The last list may have lines of several widths.
    if after.len() >= length {
        found.push(Sequence::lines(end - length..end));
    }
    let characters = |line: usize| (width(line) == 1).then(|| text.lines[line][0].chars().count());
    let strings = runs(after, characters).into_iter().filter(|run| characters(run.start) == Some(length));
    found.extend(strings.filter(|_| length > 1).map(|lines| Sequence::Characters { lines, word: 0 }));
    found
}
