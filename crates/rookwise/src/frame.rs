//! Pictures of boards, as data. Puzzles make them; renderers and the page only draw them.

use serde::{Serialize, Serializer};

use crate::grid::{Size, Slant};

/// Light colours, so that dark text reads on all of them. Every tile has its text too.
pub const PALETTE: [&str; 26] = [
    "#f4a6a0", "#9ec5f0", "#f6d365", "#a5d9a7", "#cdb4ec", "#f7b97e", "#8fd8d2", "#f3b3d8", "#cfdc7e",
    "#b3b9f5", "#dcc3a2", "#b6e3f7", "#e8939f", "#7fcfae", "#fbe7a1", "#d9a3e0", "#c3ccd6", "#ffcdb8",
    "#86b6d9", "#d2f0c0", "#d8b96a", "#e6d9fb", "#a9c48c", "#fbd5e0", "#c9a9a6", "#bdeee0",
];

#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    pub caption: String,
    pub panels: Vec<Panel>,
}

/// A board, or the part of one that a window shows.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Panel {
    pub title: String,
    pub role: Role,
    pub shape: Shape,
    /// Whether it is there for reference, and need not be repeated while it stays the same.
    pub aside: bool,
    /// Whether some rows or columns are left out.
    #[serde(skip)]
    pub is_part: bool,
    pub rows: Vec<Heading>,
    pub columns: Vec<Heading>,
    /// In reading order.
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Squares,
    /// The squares of the fridge. The page takes this name as two classes of CSS.
    #[serde(rename = "squares handles")]
    Handles,
    /// Each row lies half a cell to the left of the one above.
    Hexagons,
    /// Each row lies half a cell to the right. The page takes this name as two classes of CSS.
    #[serde(rename = "hexagons mirrored")]
    MirroredHexagons,
    /// Lights that stand for themselves, and are not pressed.
    Dials,
    /// Chips, with the front on the left.
    Queues,
}

impl Shape {
    pub fn slant(self) -> Option<Slant> {
        match self {
            Self::Hexagons => Some(Slant::Left),
            Self::MirroredHexagons => Some(Slant::Right),
            Self::Squares | Self::Handles | Self::Dials | Self::Queues => None,
        }
    }
}

/// What a panel shows, for a page that lets it be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Board,
    Target,
    /// A row for each button.
    Buttons,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Heading {
    /// The row or column in the whole board, counted from 0.
    pub index: usize,
    pub label: String,
    /// Written at the far end of the line.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub note: String,
}

/// Its text, its colour, its mark, and what it shows if it is a light.
#[derive(Clone, Debug, PartialEq)]
pub struct Tile(pub String, pub Tone, pub Mark, pub Option<Light>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub state: u8,
    pub states: u8,
    pub sign: Option<Sign>,
    /// In a puzzle with end stops, every light is drawn on a track.
    pub track: Option<Track>,
}

/// What stands on a light.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Sign {
    Locked,
    Walker,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Track {
    pub wraps: bool,
    pub goal: Option<u8>,
}

/// Its JSON is a list, since a replay holds a great many.
impl Serialize for Tile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(text, tone, mark, light) = self;
        match *light {
            None => (text, tone, mark).serialize(serializer),
            Some(Light { state, states, sign, track: Some(track) }) => {
                (text, tone, mark, state, states, sign, track).serialize(serializer)
            }
            Some(Light { state, states, sign: None, .. }) => {
                (text, tone, mark, state, states).serialize(serializer)
            }
            Some(Light { state, states, sign, .. }) => {
                (text, tone, mark, state, states, sign).serialize(serializer)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Hole,
    Plain,
    Off,
    On,
    /// A place in the palette.
    #[serde(untagged)]
    Color(u8),
    /// The colour that the tile's text names.
    #[serde(untagged)]
    Named(Rgb),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgb([u8; 3]);

impl Rgb {
    /// The colour of a CSS name such as `light-blue`, or of a code such as `#00f`.
    pub fn named(name: &str) -> Option<Self> {
        let name = (name.len() > 2).then(|| name.replace(['-', '_'], ""))?;
        // Without its `#`, a code may be a word such as `bad`, or a number.
        let is_bare_code = name.bytes().all(|byte| byte.is_ascii_hexdigit());
        let color = (!is_bare_code).then(|| csscolorparser::parse(&name).ok())??;
        let [red, green, blue, alpha] = color.to_rgba8();
        (alpha == u8::MAX).then_some(Self([red, green, blue]))
    }

    /// Whether white text reads better on it than black text, by the relative luminance of WCAG 2.
    pub fn is_dark(self) -> bool {
        let linear = self.0.map(|part| (f64::from(part) / 255.0).powf(2.2));
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] < 0.18
    }

    pub fn code(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// Its JSON is its code, and that of the text on it.
impl Serialize for Rgb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.code(), if self.is_dark() { "#fff" } else { "#000" }).serialize(serializer)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    #[serde(rename = "")]
    None,
    /// The move was made here.
    Acted,
    /// What the move took went here.
    Received,
    Changed,
    Wrong,
    /// What a proof or an explanation points at.
    Key,
    /// Out of the picture by now.
    Faded,
}

impl Tile {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self(text.into(), tone, Mark::None, None)
    }

    pub fn marked(self, mark: Mark) -> Self {
        Self(self.0, self.1, mark, self.3)
    }

    pub fn sign(&self) -> Option<Sign> {
        self.3?.sign
    }

    pub fn marked_if(self, condition: bool, mark: Mark) -> Self {
        if condition { self.marked(mark) } else { self }
    }
}

impl Frame {
    pub fn new(caption: impl Into<String>, panels: Vec<Panel>) -> Self {
        Self { caption: caption.into(), panels }
    }
}

impl Panel {
    pub fn into_aside(self) -> Self {
        Self { aside: true, ..self }
    }

    pub fn in_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Marks the tiles that show something else than in `before`, unless they have a mark already.
    pub fn mark_changes_from(&mut self, before: &Self) {
        for (tile, old) in self.tiles.iter_mut().zip(&before.tiles) {
            if tile.2 == Mark::None && (&tile.0, tile.1, tile.3) != (&old.0, old.1, old.3) {
                tile.2 = Mark::Changed;
            }
        }
    }

    pub fn has_marks(&self) -> bool {
        self.tiles.iter().any(|tile| tile.2 != Mark::None)
    }

    pub fn has_notes(&self) -> bool {
        self.rows.iter().any(|row| !row.note.is_empty())
    }

    pub fn lines(&self) -> impl Iterator<Item = (&Heading, &[Tile])> {
        self.rows.iter().zip(self.tiles.chunks(self.columns.len().max(1)))
    }
}

/// The rows and columns of a board that are drawn.
#[derive(Clone)]
pub struct Window {
    board: Size,
    /// The most that it could show.
    pub most: Size,
    pub shape: Shape,
    /// What the columns that are drawn are called, unless they go by their numbers.
    pub names: Vec<String>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
}

impl Window {
    /// At most `most` rows and columns: those of the first cells of `focus`, and then their neighbours.
    pub fn new(board: Size, most: Size, focus: impl IntoIterator<Item = usize>) -> Self {
        let focus: Vec<_> = focus
            .into_iter()
            .take(most.rows.saturating_mul(most.columns))
            .map(|cell| board.cell(cell))
            .collect();
        let rows = around(focus.iter().map(|cell| cell.row).collect(), board.rows, most.rows);
        let columns = around(focus.iter().map(|cell| cell.column).collect(), board.columns, most.columns);
        Self { board, most, shape: Shape::Squares, names: Vec::new(), rows, columns }
    }

    pub fn in_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.rows
            .iter()
            .flat_map(move |row| self.columns.iter().map(move |column| row * self.board.columns + column))
    }

    pub fn panel(&self, title: &str, tile: impl FnMut(usize) -> Tile) -> Panel {
        let headings = |lines: &[usize], names: &[String]| {
            let heading = |(place, &index): (usize, &usize)| {
                let label = names.get(place).cloned().unwrap_or_else(|| (index + 1).to_string());
                Heading { index, label, note: String::new() }
            };
            lines.iter().enumerate().map(heading).collect()
        };
        let is_whole = self.rows.len() * self.columns.len() == self.board.cells();
        Panel {
            title: if is_whole { title.into() } else { format!("{title} (part of {})", self.board) },
            role: Role::Board,
            shape: self.shape,
            aside: false,
            is_part: !is_whole,
            rows: headings(&self.rows, &[]),
            columns: headings(&self.columns, &self.names),
            tiles: self.cells().map(tile).collect(),
        }
    }
}

fn around(mut centres: Vec<usize>, count: usize, most: usize) -> Vec<usize> {
    centres.dedup();
    if centres.is_empty() {
        centres.push(0);
    }
    if count <= most {
        return (0..count).collect();
    }
    let mut lines = Vec::new();
    for distance in 0..most {
        for line in centres.iter().flat_map(|centre| [centre.wrapping_sub(distance), centre + distance]) {
            if line < count && lines.len() < most && !lines.contains(&line) {
                lines.push(line);
            }
        }
    }
    lines.sort_unstable();
    lines
}
