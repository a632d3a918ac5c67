//! The code that may stand around a list. Any other code might change the grid, and is refused by name.

use crate::error::Result;
use crate::text::Position;
use crate::words::quoted;

/// The calls and macros that keep a list as it is, without their module.
const CONSTRUCTORS: &str =
    "array asarray Array NDArray matrix Matrix mat tensor Tensor constant DataFrame list tuple vec";

/// The code before the first bracket of a list.
pub struct Opening {
    /// In bytes.
    pub length: usize,
    /// How many parentheses must be closed after the list.
    pub calls: usize,
    /// What the list is assigned to.
    pub declaration: Option<String>,
}

/// The length of the path, such as `np.array` or `torch::Tensor`, that a text starts with.
fn path_length(text: &str) -> usize {
    let is_in_path = |character: char| character.is_alphanumeric() || "_.:".contains(character);
    let has_name = text.starts_with(|first: char| first.is_alphabetic() || first == '_');
    if has_name { text.len() - text.trim_start_matches(is_in_path).len() } else { 0 }
}

/// The length of a declaration such as `int grid[3][3] =` or `m <-`, if a line starts with one.
fn declaration_length(line: &str) -> Option<usize> {
    let (target, sign) = ["=", "<-"].into_iter().find_map(|sign| Some((line.split_once(sign)?.0, sign)))?;
    let is_in_declaration =
        |character: char| character.is_alphanumeric() || " \t_.:<>[],;*&$".contains(character);
    // An operator before the sign, as in `*=`, would change the grid.
    let is_declaration =
        target.trim_start().starts_with(|first: char| first.is_alphabetic() || "_$".contains(first))
            && target.chars().all(is_in_declaration)
            && !target.trim_end().ends_with(['*', '&', '<', '.']);
    is_declaration.then_some(target.len() + sign.len())
}

/// The length of Java's `new int[][]` or Go's `[][]int`, if a text starts with such a type before a brace.
fn type_length(text: &str) -> Option<usize> {
    let (name, _) = text.split_once('{')?;
    let is_type = name.starts_with("new ") || name.starts_with('[') && name.ends_with(char::is_alphanumeric);
    let is_in_type = |character: char| {
        character.is_alphanumeric() || character.is_whitespace() || "[],".contains(character)
    };
    (is_type && name.chars().all(is_in_type)).then_some(name.len())
}

/// How a list opens, if one does on the first line of `text`, which lies at `start`.
pub fn opening(text: &str, start: Position) -> Result<Option<Opening>> {
    let line = text.lines().next().unwrap_or_default();
    let declaration = declaration_length(line);
    let (mut rest, mut calls) = (text[declaration.unwrap_or(0)..].trim_start(), 0);
    let refusal = |at: &str, code: &str| {
        let cause = format!("{} may change the list after it; paste the result", quoted(code.trim()));
        start.past(&text[..text.len() - at.len()]).error(cause)
    };
    loop {
        let (path, after) = rest.split_at(path_length(rest));
        let is_code = declaration.is_some() || calls > 0;
        if let Some(length) = type_length(rest) {
            rest = &rest[length..];
        } else if !path.is_empty() && (after.starts_with('(') || after.starts_with("![")) {
            let argument = after[1..].trim_start();
            if !CONSTRUCTORS.split(' ').any(|name| path.rsplit(['.', ':']).next() == Some(name)) {
                let has_list =
                    argument.starts_with(['[', '{']) || argument.starts_with("((") || line.contains("([");
                return if has_list || is_code && line.contains('[') {
                    Err(refusal(rest, path))
                } else {
                    Ok(None)
                };
            }
            (rest, calls) = (argument, calls + usize::from(after.starts_with('(')));
        } else if rest.starts_with(['[', '{']) || rest.starts_with(if is_code { "(" } else { "((" }) {
            let length = text.len() - rest.len();
            return Ok(Some(Opening {
                length,
                calls,
                declaration: declaration.map(|end| line[..end].into()),
            }));
        } else {
            let rest_of_line = line.get(text.len() - rest.len()..).unwrap_or_default();
            return match rest_of_line.split_once(['[', '{']) {
                Some((code, _)) if is_code => Err(refusal(rest, code)),
                _ => Ok(None),
            };
        }
    }
}

/// The length of what closes a statement after its list, such as `, dtype=int); # the board`, up to the end of the line or
/// the next list.
pub fn closing_length(text: &str, start: Position, calls: usize) -> Result<usize> {
    let refusal = |at: &str| {
        let code = at.lines().next().unwrap_or_default();
        let cause = match code {
            "" => "the call is not closed after its list".into(),
            _ => format!("{} may change the list before it; paste the result", quoted(code.trim_end())),
        };
        start.past(&text[..text.len() - at.len()]).error(cause)
    };
    let is_gap = |character: char| character.is_whitespace() || character == ',';
    let mut rest = text;
    for _ in 0..calls {
        rest = rest.trim_start_matches(is_gap);
        // The type is the one argument that keeps the values. NumPy also takes it without its keyword.
        let value =
            rest.strip_prefix("dtype").and_then(|after| after.trim_start().strip_prefix('=')).unwrap_or(rest);
        let value = value.trim_start();
        let after_type = match value.chars().next() {
            Some(quote @ ('"' | '\'')) => value[1..].split_once(quote).map_or(value, |(_, after)| after),
            _ => &value[path_length(value)..],
        };
        rest = after_type.trim_start_matches(is_gap).strip_prefix(')').ok_or_else(|| refusal(rest))?;
    }
    let has_ended = rest.trim_start().starts_with([';', ',']);
    rest = rest.trim_start_matches([' ', '\t', ';', ',']);
    if is_comment(rest) && (has_ended || !is_operation(rest)) {
        rest = rest.trim_start_matches(|character| character != '\n');
    } else if let Some(next_list) = rest.strip_prefix('/').filter(|after| after.trim_start().starts_with('['))
    {
        rest = next_list.trim_start();
    }
    if rest.is_empty() || rest.starts_with(['\n', '[', '{']) {
        Ok(text.len() - rest.strip_prefix('\n').unwrap_or(rest).len())
    } else {
        Err(refusal(rest))
    }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with(['#', '%'])
}

/// Whether what looks like a comment is `% 2`, `// 2`, or a function that Mathematica applies, as in `// Transpose`.
pub fn is_operation(text: &str) -> bool {
    let operand = text.lines().next().unwrap_or_default().trim_start_matches(['/', '%']).trim();
    let is_function = operand.starts_with(char::is_uppercase)
        && !operand[path_length(operand)..].trim_start().starts_with(char::is_alphanumeric);
    operand.starts_with(char::is_numeric) || text.starts_with("//") && is_function
}

/// Whether a line that follows a list is code, and not prose or a comment.
pub fn is_statement(line: &str) -> bool {
    let line = line.trim().trim_end_matches(';');
    let (path, rest) = line.split_at(path_length(line));
    let has_call =
        line.match_indices(['(', '[']).any(|(offset, _)| line[..offset].ends_with(char::is_alphanumeric));
    let has_operator = line.contains('=') && !line.starts_with('=')
        || line.contains("<-")
        || path.ends_with(char::is_alphanumeric)
            && (rest == "'" || ["@", "//"].iter().any(|sign| rest.trim_start().starts_with(sign)));
    let has_attribute = line.starts_with('.') && path_length(&line[1..]) > 0
        || rest.is_empty() && path.trim_end_matches('.').contains('.');
    !is_comment(line) && (has_call || has_operator || has_attribute)
}
