//! An input as lines of words.

use std::ops::Range;

/// The line of a word, and its index in that line.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Text {
    pub lines: Vec<Vec<String>>,
    /// A strict validator on Windows wants the generator's own line ending.
    line_ending: &'static str,
}

impl Text {
    pub fn new(input: &str) -> Self {
        let words = |line: &str| line.split_ascii_whitespace().map(String::from).collect();
        Self {
            lines: input.lines().map(words).collect(),
            line_ending: if input.contains("\r\n") { "\r\n" } else { "\n" },
        }
    }

    /// The order in which shrinking descends: by words, by bytes, and then by the text itself.
    pub fn rank(&self) -> (usize, usize, String) {
        let text: String = self.lines.iter().map(|words| words.join(" ") + self.line_ending).collect();
        (self.word_count(), text.len(), text)
    }

    pub fn word_count(&self) -> usize {
        self.lines.iter().map(Vec::len).sum()
    }

    /// With so many parts, every line, word and character is a part of its own.
    pub fn most_parts(&self) -> usize {
        let longest_word = self.lines.iter().flatten().map(String::len).max().unwrap_or(0);
        longest_word.max(self.word_count()).max(self.lines.len())
    }

    pub fn places(&self, lines: Range<usize>) -> impl Iterator<Item = Place> {
        lines.flat_map(|line| (0..self.lines[line].len()).map(move |word| (line, word)))
    }

    /// A word such as `007` is a string.
    pub fn number(&self, (line, word): Place) -> Option<i64> {
        let word = self.lines.get(line)?.get(word)?;
        word.parse().ok().filter(|number: &i64| number.to_string() == *word)
    }

    /// The number at a place, if it is not negative.
    pub fn natural(&self, place: Place) -> Option<usize> {
        self.number(place)?.try_into().ok()
    }

    pub fn set(&mut self, (line, word): Place, value: impl ToString) {
        self.lines[line][word] = value.to_string();
    }

    /// A copy with new numbers at some places.
    pub fn with_numbers(&self, places: &[Place], new: impl Fn(i64) -> i64) -> Self {
        let mut text = self.clone();
        for (place, number) in places.iter().filter_map(|&place| Some((place, self.number(place)?))) {
            text.set(place, new(number));
        }
        text
    }
}
