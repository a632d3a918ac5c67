//! The first stage: what people's tools and habits put around a grid, recognised in the raw lines.

use super::labels::counts_up;
use super::sizes::stated_size;
use crate::text::cells::Cells;
use crate::text::row::{is_layout, symbols_in};

/// A Markdown fence, or the line with which a spreadsheet names its separator.
pub fn is_wrapper(line: &str, cells: &impl Cells) -> bool {
    let line = line.trim();
    let is_fence =
        ["`", "~"].into_iter().any(|mark| line.starts_with(&mark.repeat(3)) && !cells.is_cell(mark));
    let line = line.trim_matches('"');
    is_fence && !line.contains(is_layout) || line.starts_with("sep=") && line.len() <= "sep=;".len()
}

/// The line under the head of a Markdown table. `| - | - |` is a row of open handles.
pub fn is_table_rule(line: &str) -> bool {
    let is_rule = |piece: &str| piece.len() > 1 && piece.trim_matches(':').bytes().all(|byte| byte == b'-');
    line.contains('|') && line.trim().trim_matches('|').split('|').map(str::trim).all(is_rule)
}

/// How many characters of code lead up to a list, as in `grid = np.array([` or `int[][] a = new int[][] {`.
pub fn code_before_list(line: &str, cells: &impl Cells) -> Option<usize> {
    let value = line.find('=').or(line.find("<-").map(|arrow| arrow + 1)).map_or(0, |sign| sign + 1);
    let bracket = ["{", "[", "(("].into_iter().find_map(|bracket| line[value..].find(bracket));
    let list = bracket.map_or(line.len(), |offset| value + offset);
    let (code, call) = (line[..list].trim_end(), line[value..list].trim());
    // An operator would change the grid.
    let is_name = |character: char| character.is_alphanumeric() || " _.:!<>[],(".contains(character);
    let is_code = code.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == ' ')
        && (value > 0 && (call.is_empty() || bracket.is_some())
            || call.ends_with(['(', '!']) && bracket.is_some())
        && call.chars().all(is_name)
        && !cells.is_cell(if value > 0 { "=" } else { "(" });
    is_code.then(|| line[..list].chars().count())
}

/// The lines on both sides of one that may be a title.
pub struct Neighbours<'a> {
    /// The width of the row before it.
    pub width: Option<usize>,
    /// The next line that is not blank, and whether a blank one comes first.
    pub next: Option<(&'a str, bool)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Title {
    Plain,
    /// It has as many characters as a row has cells.
    AsWideAsRow,
}

/// Says whether a line is a title. To drop a mistyped row would be a silent misread, so a title must be far
/// from any row.
pub fn title(line: &str, neighbours: &Neighbours<'_>, is_pack: bool, cells: &impl Cells) -> Option<Title> {
    let (words, own) = (words_in(line, cells), cells_in(line, cells));
    // A spreadsheet's `n/a` is one faulty cell, though a slash ends a row.
    let joined = line.replace('/', "\u{2044}");
    let fields = words_in(&joined, cells);
    let count = |brackets: [char; 2]| line.matches(brackets).count();
    let is_prose = line.trim_start_matches(is_layout).starts_with('#')
        || line.split(|character: char| !character.is_alphabetic()).any(|word| word.len() > 1);
    let is_size = |(next, is_apart): (&str, bool)| {
        let words = words_in(next, cells);
        let is_lone_number = matches!(words[..], [word] if word.bytes().all(|byte| byte.is_ascii_digit()));
        let is_like_line = words.len() == fields.len() && words.iter().all(|word| cells.is_cell(word));
        let is_no_size = is_lone_number || is_like_line || is_apart && is_pack;
        stated_size(words.into_iter()).is_some() && !is_no_size
    };
    let known = own.iter().filter(|cell| cells.is_cell(cell)).count();
    let is_rule =
        line.trim().len() > 2 && line.trim().bytes().all(|byte| byte == b'=') && !cells.is_cell("=");
    if is_rule
        || line.trim_start().starts_with("//")
        || is_prose && neighbours.next.is_some_and(is_size) && (neighbours.width.is_none() || is_pack)
    {
        return Some(Title::Plain);
    } else if let ([word], true) = (&words[..], cells.is_cell("q") && cells.is_cell("Q"))
        && is_capitalized(word)
    {
        // Among letters, a word of prose is told only by its case and its length.
        let next =
            neighbours.next.map(|(next, _)| (cells_in(next, cells).len(), next.contains(char::is_lowercase)));
        let fits = neighbours.width == Some(own.len())
            || next.is_some_and(|(width, is_lower)| width == own.len() || is_lower);
        return (!fits && (next.is_some() || neighbours.width.is_some())).then_some(Title::Plain);
    } else if 2 * known > own.len() && (known == own.len() || !line.starts_with("# "))
        || fields.len() < words.len()
            && 2 * fields.iter().filter(|field| cells.is_cell(field)).count() >= fields.len()
        || count(['[', '{']) != count([']', '}'])
        || counts_up(words.iter().copied())
    {
        return None;
    }

    let next = neighbours.next.map(|(next, _)| cells_in(next, cells));
    let widths: Vec<usize> = neighbours.width.into_iter().chain(next.as_ref().map(Vec::len)).collect();
    let symbols: Vec<&str> = words.iter().flat_map(|word| symbols_in(word)).collect();
    let fits = widths.contains(&symbols.len());
    if cells.is_cell("q") && cells.is_cell("Q") {
        // Where any letter is a cell, only a sentence or a comment stands out.
        let has_both_cases = line.contains(char::is_uppercase) && line.contains(char::is_lowercase);
        let is_sentence = words.len() > 1 && has_both_cases && !fits && !widths.contains(&own.len());
        return (is_sentence || line.starts_with('#') && words.len() > 1).then_some(Title::Plain);
    }

    let mut strange: Vec<&str> = symbols.iter().copied().filter(|symbol| !cells.is_cell(symbol)).collect();
    let is_mostly_strange = 2 * strange.len() >= symbols.len();
    strange.sort_unstable();
    strange.dedup();
    let is_next_a_row =
        next.is_none_or(|next| 2 * next.iter().filter(|cell| cells.is_cell(cell)).count() > next.len());
    if !is_mostly_strange || holds_row(&words, widths.iter().copied().min(), cells) {
        None
    } else if fits || widths.contains(&own.len()) {
        // A row of one or two symbols that the user forgot to name has no more different characters than that.
        let is_name = strange.len() > 2 && (2 * known < own.len() || is_pack) && (is_next_a_row || !fits);
        is_name.then_some(if fits && words.len() == 1 { Title::AsWideAsRow } else { Title::Plain })
    } else {
        Some(Title::Plain)
    }
}

/// Whether a word is written as in prose, and not as cells are.
pub fn is_capitalized(word: &str) -> bool {
    let rest = word.trim_end_matches([':', '!']).strip_prefix(|first: char| first.is_ascii_uppercase());
    rest.is_some_and(|rest| rest.len() > 2 && rest.bytes().all(|byte| byte.is_ascii_lowercase()))
}

/// Whether a row's worth of cells stand together among the words, as in `first: 011`.
fn holds_row(words: &[&str], width: Option<usize>, cells: &impl Cells) -> bool {
    const ENOUGH: usize = 5;
    let length = |word: &&str| match cells.is_cell(word) {
        true => Some(1),
        false => symbols_in(word).map(|symbol| cells.is_cell(symbol).then_some(1)).sum(),
    };
    let least = width.unwrap_or(ENOUGH).clamp(2, ENOUGH);
    words
        .split(|word| length(word).is_none())
        .any(|run| run.iter().filter_map(length).sum::<usize>() >= least)
}

pub fn words_in<'a>(line: &'a str, cells: &impl Cells) -> Vec<&'a str> {
    let is_bar_layout = !cells.is_cell("|");
    let words = line.split(|character| is_layout(character) || character == '|' && is_bar_layout);
    words.filter(|word| !word.is_empty()).collect()
}

fn cells_in<'a>(line: &'a str, cells: &impl Cells) -> Vec<&'a str> {
    match words_in(line, cells)[..] {
        [word] if cells.is_run(word) => symbols_in(word).collect(),
        ref words => words.to_vec(),
    }
}
