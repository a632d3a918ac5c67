//! Small pieces of English for messages.

use std::fmt::Display;

/// A noun in the singular and the plural.
#[derive(Clone, Copy)]
pub struct Noun(pub &'static str, pub &'static str);

pub const ROW: Noun = Noun("row", "rows");
pub const COLUMN: Noun = Noun("column", "columns");
pub const BOARD: Noun = Noun("board", "boards");
pub const CELL: Noun = Noun("cell", "cells");

impl Noun {
    pub fn for_count(self, count: u64) -> &'static str {
        if count == 1 { self.0 } else { self.1 }
    }

    /// "1 row", "7 rows".
    pub fn counted(self, count: impl TryInto<u64>) -> String {
        let count = count.try_into().unwrap_or(u64::MAX);
        format!("{count} {}", self.for_count(count))
    }

    /// "row 1", "rows 1, 2 and 5".
    pub fn listed<T: Display>(self, items: impl ExactSizeIterator<Item = T>) -> String {
        format!("{} {}", self.for_count(items.len() as u64), list(items))
    }
}

/// "1, 2 and 5". A long list ends with the number of items that are left out.
pub fn list<T: Display>(items: impl ExactSizeIterator<Item = T>) -> String {
    const MOST: usize = 12;
    let count = items.len();
    let mut shown: Vec<String> = items.take(MOST).map(|item| item.to_string()).collect();
    let last = if count > MOST { format!("{} more", count - MOST) } else { shown.pop().unwrap_or_default() };
    if shown.is_empty() { last } else { format!("{} and {last}", shown.join(", ")) }
}

/// Someone else's text, short and between backticks, with whatever a terminal might obey spelled out.
pub fn quoted(text: &str) -> String {
    const MOST: usize = 24;
    let mut quoted = String::from("`");
    for character in text.chars().take(MOST) {
        match character {
            '"' | '\'' | '\\' => quoted.push(character),
            _ => quoted.extend(character.escape_debug()),
        }
    }
    quoted + if text.chars().nth(MOST).is_some() { "...`" } else { "`" }
}

pub fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
