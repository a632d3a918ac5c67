//! A writer for each form that the manual lists.

use rookwise::spec::{Family, Name};
use rookwise::toggle::Setup;

pub type Grid = Vec<Vec<&'static str>>;

/// One kind of cell of one puzzle.
#[derive(Clone, Copy, Debug)]
pub struct Vocabulary {
    pub name: Name,
    pub symbols: Option<&'static str>,
    pub cells: &'static [&'static str],
}

const fn plain(name: Name, cells: &'static [&'static str]) -> Vocabulary {
    Vocabulary { name, symbols: None, cells }
}

pub const VOCABULARIES: &[Vocabulary] = &[
    plain(Name::LightsOut, &["0", "1"]),
    plain(Name::LightsOut, &["0", "1", "_"]),
    plain(Name::LightsOut, &["0.0", "1.0"]),
    plain(Name::LightsOut, &["on", "off"]),
    plain(Name::LightsOut, &["TRUE", "FALSE"]),
    plain(Name::Fridge, &["+", "-"]),
    Vocabulary { symbols: Some(".#"), ..plain(Name::LightsOut, &[".", "#"]) },
    Vocabulary { symbols: Some("XO"), ..plain(Name::LightsOut, &["X", "O"]) },
    Vocabulary { symbols: Some("⬛🟨"), ..plain(Name::LightsOut, &["⬛", "🟨"]) },
    plain(Name::Paint, &["A", "B", "C"]),
    plain(Name::Paint, &["a", "b", "?"]),
    plain(Name::Paint, &["3", "0", "42"]),
    plain(Name::Paint, &["red", "tan", "green"]),
    plain(Name::Paint, &["White", "Red", "Green"]),
    plain(Name::Paint, &["#ff0000", "#FFFFFF", "#00f"]),
    plain(Name::Chips, &["0", "10", "011"]),
];

impl Vocabulary {
    pub fn family(&self) -> Family {
        Family::new(self.name, &Setup::default().with_symbols(self.symbols)).unwrap()
    }

    pub fn tables(&self) -> usize {
        if self.name == Name::Chips { 2 } else { 1 }
    }

    pub fn can_be_packed(&self) -> bool {
        self.cells.iter().all(|cell| cell.chars().count() == 1)
    }
}

/// How rows are put together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    Lines,
    Slashes,
    Framed,
    Markdown,
    Fenced,
    /// In the middle of a spreadsheet.
    Inset,
    Json,
    Python,
    Numpy,
    Tuples,
    Braces,
    Matlab,
    ListPerLine,
    RowStrings,
}

pub const LAYOUTS: &[Layout] = {
    use Layout::*;
    &[
        Lines,
        Lines,
        Lines,
        Slashes,
        Framed,
        Markdown,
        Fenced,
        Inset,
        Json,
        Python,
        Numpy,
        Tuples,
        Braces,
        Matlab,
        ListPerLine,
        RowStrings,
    ]
};
pub const SEPARATORS: &[&str] = &["", " ", "  ", "\t", ",", ", ", ";", "|", " | "];
pub const QUOTES: &[&str] = &["", "", "\"", "'"];
pub const TITLES: &[&str] = &["", "The old cellar door, which lies down by the river\n\n", "// a comment\n"];
pub const SIZE_LINES: &[&str] = &["", "", "R C\n", "RxC\n", "R,C\n"];

#[derive(Clone, Copy, Debug)]
pub struct Form {
    pub layout: Layout,
    pub separator: &'static str,
    pub quote: &'static str,
    pub title: &'static str,
    pub size_line: &'static str,
}

impl Form {
    /// The text of a grid. A choice that the layout or the vocabulary leaves no room for is passed over.
    pub fn write(&self, grid: &Grid, vocabulary: &Vocabulary) -> String {
        let is_packed = self.separator.is_empty() && vocabulary.can_be_packed();
        let separator = if self.separator.is_empty() && !is_packed { " " } else { self.separator };
        let rows = |open: &str, separator: &str, quote: &str, close: &str, between: &str| {
            let row = |row: &Vec<&str>| match separator {
                "" => format!("{open}{quote}{}{quote}{close}", row.concat()),
                _ => {
                    format!("{open}{quote}{}{quote}{close}", row.join(&format!("{quote}{separator}{quote}")))
                }
            };
            grid.iter().map(row).collect::<Vec<_>>().join(between)
        };
        let quote = self.quote;
        let body = match self.layout {
            Layout::Lines => rows("", separator, quote, "", "\n"),
            Layout::Slashes => rows("", separator, quote, "", "/"),
            Layout::Framed => rows("| ", " | ", quote, " |", "\n"),
            Layout::Markdown => {
                let (head, rule) = ("|   ".repeat(grid[0].len()), "|---".repeat(grid[0].len()));
                format!("{head}|\n{rule}|\n{}", rows("| ", " | ", quote, " |", "\n"))
            }
            Layout::Fenced => format!("```text\n{}\n```", rows("", separator, quote, "", "\n")),
            Layout::Inset => rows(",", ",", quote, ",,", "\n"),
            Layout::Json => format!("[{}]", rows("[", ", ", "\"", "]", ", ")),
            Layout::Python => format!("grid = [\n{}\n]", rows("    [", ", ", quote, "],  # a row", "\n")),
            Layout::Numpy => format!("[{}]", rows("[", " ", quote, "]", "\n ")),
            Layout::Tuples => format!("np.array(({}), dtype=object)", rows("(", ", ", quote, ")", ", ")),
            Layout::Braces => format!("auto grid[][9] = {{{}}};", rows("{", ",", quote, "}", ",\n")),
            Layout::Matlab => format!("A = [{}];", rows("", " ", quote, "", "; ")),
            Layout::ListPerLine => rows("[", ", ", quote, "]", "\n"),
            Layout::RowStrings => {
                format!("[{}]", rows("\"", if is_packed { "" } else { "," }, "", "\"", ", "))
            }
        };
        let (height, width) = (grid.len() / vocabulary.tables(), grid[0].len());
        let size_line = self.size_line.replace('R', &height.to_string()).replace('C', &width.to_string());
        format!("{}{size_line}{body}\n", self.title)
    }
}
