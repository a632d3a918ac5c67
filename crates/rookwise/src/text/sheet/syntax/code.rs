//! The code that may stand around a list. Any other code might change the grid, and is refused by name.

use crate::error::Result;
use crate::text::{Position, pattern};
use crate::words::quoted;

const BEFORE_LIST: &str = r"(?x)^
    # `int grid[3][3] =` or `m <-`. An operator before the sign, as in `*=`, would change the grid.
    ( \ * [A-Za-z_$] (?: [\w\ .:<>\[\],;*&$]* [\w:>\],;$] )? \ * (?: = | <- ) )?  \s*
    # The calls and macros that keep a list as it is, from any module.
    (?: (?: [A-Za-z_][\w.:]*[.:] )?
        (?: array|asarray|Array|NDArray|matrix|Matrix|mat|tensor|Tensor|constant|DataFrame|list|tuple|vec ) [(!] \s* )*";
/// The first bracket, after Java's `new int[][]` or Go's `[][]int`.
const BRACKET: &str = r"^((new [\w\s\[\],]*|\[[\w\s\[\],]*\w)\{|[\[{])";
const OTHER_CALL: &str = r"^([A-Za-z_][\w.:]*)(\(\s*([\[{]|\(\()|\(.*\(\[|!\[)";
/// The type is the one argument that keeps the values. NumPy also takes it without its keyword.
const END_OF_CALL: &str = r#"^[\s,]*(dtype\s*=\s*)?("[^"]*"|'[^']*'|[A-Za-z_][\w.:]*)?[\s,]*\)"#;
/// `% 2`, `// 2`, or a function that Mathematica applies, as in `// Transpose`.
const OPERATION: &str = r"^([/%]+ *\d|//+ *[A-Z][\w.:]* *($|[^\w .:]))";
const STATEMENT: &str = r"(?x)
    [A-Za-z0-9][(\[]                            # a call or an index
    | ^[^=].*= | <-                             # an assignment
    | ^[A-Za-z_] ([\w.:]*\w)? ('$ | \ *(@|//))  # an operator
    | ^\.[A-Za-z_] | ^[A-Za-z_][\w.:]*\.[\w:][\w.:]*$  # an attribute";

/// The code before the first bracket of a list.
pub struct Opening {
    /// In bytes.
    pub length: usize,
    /// How many parentheses must be closed after the list.
    pub calls: usize,
    /// What the list is assigned to.
    pub declaration: Option<String>,
}

/// The patterns know only ASCII, so each other character becomes one of its class. Each byte keeps its place.
fn in_ascii(text: &str) -> String {
    let plain = |character: char| match character {
        _ if character.is_ascii() && character != '\t' => character.into(),
        _ if character.is_whitespace() => " ".repeat(character.len_utf8()),
        _ if character.is_uppercase() => "X".repeat(character.len_utf8()),
        _ => (if character.is_alphanumeric() { "x" } else { "?" }).repeat(character.len_utf8()),
    };
    text.chars().map(plain).collect()
}

/// How a list opens, if one does on the first line of `text`, which lies at `start`.
pub fn opening(text: &str, start: Position) -> Result<Option<Opening>> {
    let plain = in_ascii(text);
    let found = pattern!(BEFORE_LIST).captures(&plain).expect("every part of the pattern is optional");
    let (code, rest) = (found[0].trim(), &plain[found[0].len()..]);
    let is_tuple = rest.starts_with(if code.is_empty() { "((" } else { "(" });
    if let Some(bracket) = pattern!(BRACKET).find(rest).map(|found| found.end() - 1).or(is_tuple.then_some(0))
    {
        let declaration = found.get(1).map(|declaration| text[declaration.range()].into());
        return Ok(Some(Opening {
            length: found[0].len() + bracket,
            calls: code.matches('(').count(),
            declaration,
        }));
    }
    let before_bracket = || pattern!(r"^(.*?)[\[{]").captures(rest).filter(|_| !code.is_empty());
    let Some(other) = pattern!(OTHER_CALL).captures(rest).or_else(before_bracket) else { return Ok(None) };
    let (before, other) = (&text[..found[0].len()], text[found[0].len()..][..other[1].len()].trim());
    Err(start.past(before).error(format!("{} may change the list after it; paste the result", quoted(other))))
}

/// The length of what closes a statement after its list, such as `, dtype=int); # the board`, up to the next line or list.
pub fn closing_length(text: &str, start: Position, calls: usize) -> Result<usize> {
    let refusal = |offset: usize| {
        let rest = text[offset..].trim_start_matches([' ', ',']);
        start.past(&text[..text.len() - rest.len()]).error(match rest.lines().next().unwrap_or("").trim() {
            "" => "the call is not closed after its list".into(),
            code => format!("{} may change the list before it; paste the result", quoted(code)),
        })
    };
    let mut length = 0;
    for _ in 0..calls {
        length +=
            pattern!(END_OF_CALL).find(&in_ascii(&text[length..])).ok_or_else(|| refusal(length))?.end();
    }
    let rest = text[length..].trim_start_matches([' ', '\t', ';', ',']);
    let (offset, line) = (text.len() - rest.len(), rest.split_inclusive('\n').next().unwrap_or_default());
    let has_ended = text[length..offset].contains([';', ',']);
    if line.trim().is_empty() || is_comment(line) && (has_ended || !is_operation(line)) {
        return Ok(offset + line.len());
    }
    let next_list = rest.strip_prefix('/').map_or(rest, str::trim_start);
    if next_list.starts_with(['[', '{']) { Ok(text.len() - next_list.len()) } else { Err(refusal(offset)) }
}

pub fn is_comment(text: &str) -> bool {
    text.starts_with("//") || text.starts_with(['#', '%'])
}

/// Whether what looks like a comment is code.
pub fn is_operation(line: &str) -> bool {
    pattern!(OPERATION).is_match(&in_ascii(line))
}

/// Whether a line that follows a list is code, and not prose or a comment.
pub fn is_statement(line: &str) -> bool {
    !is_comment(line) && pattern!(STATEMENT).is_match(&in_ascii(line.trim_end_matches(';')))
}
