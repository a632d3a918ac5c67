//! What may stand above a grid: a title and a size line.

use super::rows::is_layout;
use super::source::Source;
use crate::error::Result;
use crate::grid::Size;

/// Skips a line of prose, but only above a size line: anywhere else it may be a mistyped row. Where
/// grids are `parted` by blank lines, it does not look past one.
pub fn skip_title(source: &mut Source<'_>, parted: bool) -> Result<bool> {
    const LOOKAHEAD: usize = 1000;
    let ahead = source.ahead(LOOKAHEAD)?;
    if matches!(ahead.first(), None | Some(b'\n' | b'\r')) {
        return Ok(false);
    }
    let ahead = String::from_utf8_lossy(&ahead[..ahead.len().min(LOOKAHEAD)]);
    let ahead = ahead.replace("\r\n", "\n");
    let mut lines = ahead.split(['\n', '\r']).map(|line| line.trim_matches(is_layout));
    let is_prose = |line: &str| {
        line.starts_with('#')
            || line.split(|character: char| !character.is_alphabetic()).any(|word| word.len() > 1)
    };
    let is_size = |line: &str| stated_size(line.split(is_layout).filter(|word| !word.is_empty())).is_some();
    let is_title = lines.next().is_some_and(is_prose)
        && lines
            .find(|line| parted || !line.is_empty())
            .is_some_and(|line| is_size(line) && !line.bytes().all(|byte| byte.is_ascii_digit()));
    while is_title && source.next()?.is_some_and(|character| character != '\n') {}
    if is_title && !parted {
        let is_blank = |line: &[u8]| line.iter().all(|&byte| is_layout(char::from(byte))).then_some(());
        while source.take_line(is_blank)?.is_some() {}
    }
    Ok(is_title)
}

/// The size that a line would state: `3 4`, `3x4`, `3 x 4`, or `3` for a square.
pub fn stated_size<'a>(words: impl Iterator<Item = &'a str>) -> Option<Size> {
    let number = |word: &str| {
        let is_number =
            !word.starts_with('0') && !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
        // A number too long for its type is still a size, and is refused as past the limit.
        (is_number || word == "0").then(|| word.parse().unwrap_or(usize::MAX))
    };
    let (rows, columns) = match *words.take(4).collect::<Vec<_>>() {
        [word] => word.split_once(['x', 'X', '×']).unwrap_or((word, word)),
        [rows, columns] | [rows, "x" | "X" | "×", columns] => (rows, columns),
        _ => return None,
    };
    Some(Size::new(number(rows)?, number(columns)?))
}
