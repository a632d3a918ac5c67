//! Someone's text, short, and with nothing in it that a terminal would obey.

const MOST_LINES: usize = 20;
const MOST_COLUMNS: usize = 160;

pub fn printable(line: &str, most_columns: usize) -> String {
    let shown = line.chars().take(most_columns).map(|character| match character {
        '\t' => " ".into(),
        _ if character.is_control() => character.escape_default().to_string(),
        _ => character.to_string(),
    });
    shown.chain(line.chars().nth(most_columns).map(|_| "...".into())).collect()
}

/// The first lines of a text, under a title.
pub fn excerpt(title: &str, text: &[u8]) -> String {
    first_lines(title, &String::from_utf8_lossy(text), MOST_LINES, MOST_COLUMNS)
}

/// A text whole if it fits a screen, and otherwise its size and a glimpse.
pub fn summary(title: &str, text: &[u8]) -> String {
    let (bytes, text) = (text.len(), String::from_utf8_lossy(text));
    let lines = text.lines().count();
    if lines <= MOST_LINES && text.lines().all(|line| line.len() <= MOST_COLUMNS) {
        return excerpt(title, text.as_bytes());
    }
    first_lines(&format!("{title} ({bytes} bytes in {lines} lines)"), &text, 3, 60)
}

fn first_lines(title: &str, text: &str, most_lines: usize, most_columns: usize) -> String {
    let mut lines = vec![format!("\n{title}:{}", if text.is_empty() { " nothing" } else { "" })];
    lines.extend(text.lines().take(most_lines).map(|line| format!("  {}", printable(line, most_columns))));
    let more = text.lines().skip(most_lines).count();
    lines.extend((more > 0).then(|| format!("  ... and {more} more")));
    lines.join("\n") + "\n"
}
