//! Commands as text, by the rules of the system's shell.

use std::ffi::OsStr;
use std::iter::repeat_n;

/// The words of a command, unless a quote is not closed. On Windows a backslash is part of a path, and escapes nothing.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { Some(winsplit::split(command)) } else { shlex::split(command) }
}

/// Words quoted so that the shell takes them as they are. On Windows that is `cmd.exe`, since PowerShell has no `<`.
pub fn for_shell(words: &[impl AsRef<OsStr>]) -> String {
    let words: Vec<_> = words.iter().map(|word| word.as_ref().to_string_lossy()).collect();
    if cfg!(windows) {
        return words.iter().map(|word| for_cmd(word)).collect::<Vec<_>>().join(" ");
    }
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(|word| &**word)).unwrap_or_default()
}

/// `cmd.exe` reads the word first, and the program's C runtime then removes the quotes.
fn for_cmd(word: &str) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"\:._-+".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let (mut quoted, mut backslashes) = (String::from('"'), 0);
    for character in word.chars() {
        // Backslashes are halved before a quote. A `%` is safe only outside quotes, behind a caret.
        if matches!(character, '"' | '%') {
            quoted.extend(repeat_n('\\', backslashes));
        }
        match character {
            '"' => quoted.push_str(r#""""#),
            '%' => quoted.push_str(r#""^%""#),
            _ => quoted.push(character),
        }
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    quoted.extend(repeat_n('\\', backslashes).chain(['"']));
    quoted
}

#[cfg(test)]
mod tests {
    use super::for_cmd;

    #[test]
    fn a_word_for_windows_is_split_back_into_itself() {
        assert_eq!(for_cmd(r"stress-paint-1\input.txt"), r"stress-paint-1\input.txt");
        assert_eq!(for_cmd("50% & more"), r#""50"^%" & more""#);
        for word in [r".\gen.exe", r"C:\My Files\", r#"python "my gen.py""#, r#"a\"b"#, "a&b", "对拍 1"] {
            assert_eq!(winsplit::split(&format!("x {}", for_cmd(word))), ["x", word]);
        }
    }
}
