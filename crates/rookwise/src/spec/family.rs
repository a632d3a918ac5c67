//! The one list of puzzles by name, and how the text of each is read.

use std::io::Read;

use super::{AnyPuzzle, Group};
use crate::chips::Chips;
use crate::error::{Doubt, Error, Field, Result};
use crate::paint::Paint;
use crate::text::json::{self, Node};
use crate::text::sheet::{Sheet, Wanted};
use crate::toggle::{Rule, Setup, Toggle};

named! {
    /// What a puzzle's text is read as.
    pub enum Name {
        Fridge = "fridge": "A switch flips its row and column (POJ 2965, at any size)",
        Chips = "chips": "Move chips between queues to match a target (Codeforces 1054E)",
        Paint = "paint": "Make a picture from row and column strokes (Potyczki Algorytmiczne 2024)",
        Toggle = "toggle": "A board with any rule or stencil",
        LightsOut = "lights-out": "A press flips a light and its four neighbours",
        Flip = "flip": "A game ID of Simon Tatham's Flip",
        Wired = "wired": "Any buttons and lights, as JSON",
        Json = "json": "Any of these, as data",
    }
}

/// The puzzles of one name and one setup: all that is needed to read them, or to make one.
///
/// ```
/// use rookwise::spec::Family;
/// use rookwise::toggle::Setup;
///
/// let family = Family::new("lights-out".parse()?, &Setup::default().with_symbols("XO").with_typed_goal("O")?)?;
/// let (puzzle, _) = family.read("XO\nOX".as_bytes())?;
/// assert_eq!(puzzle.describe(), "2x2 board, plus rule, 2 states, goal all O");
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    pub(super) name: Name,
    pub(super) format: Format,
    /// Whether it is the contest's fridge, which has shapes and seeds of its own.
    pub(super) is_plain_fridge: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Format {
    Board(Box<Setup>),
    Flip,
    Wired,
    Chips,
    /// Holds whether the text starts with a size line, if the user has said so.
    Paint(Option<bool>),
    Json,
}

impl Family {
    /// The family of a name.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the setting at fault. Only a board takes any, except that paint takes the size line.
    pub fn new(name: Name, setup: &Setup) -> Result<Self, Error> {
        let board = |own_rule: Option<Rule>| {
            if own_rule.is_some() && setup.rule.is_some() && own_rule != setup.rule {
                return Err(Field::Rule.error(format!("{name} has its own rule; use `toggle` for another")));
            }
            let setup = setup.clone().with_rule(own_rule.or(setup.rule.clone()));
            setup.required_rule()?;
            setup.checked()?;
            Ok(Format::Board(Box::new(setup)))
        };
        let format = match name {
            Name::Fridge => board(Some(Rule::Rook))?,
            Name::LightsOut => board(Some(Rule::Plus))?,
            Name::Toggle => board(None)?,
            Name::Flip => Format::Flip,
            Name::Wired => Format::Wired,
            Name::Chips => Format::Chips,
            Name::Paint => Format::Paint(setup.size_line),
            Name::Json => Format::Json,
        };
        let unused = if name == Name::Paint { &setup.clone().with_size_line(None) } else { setup };
        match unused.first_set_field() {
            Some(field) if !matches!(format, Format::Board(_)) => Err(field.error(format!(
                "{name} takes its rules from its input; this is for fridge, toggle and lights-out"
            ))),
            field => Ok(Self { name, format, is_plain_fridge: name == Name::Fridge && field.is_none() }),
        }
    }

    /// The setup with which boards are read. It is `None` for a family that is not boards.
    pub fn setup(&self) -> Option<&Setup> {
        if let Format::Board(setup) = &self.format { Some(setup) } else { None }
    }

    /// Reads one puzzle. Show the user any doubt, since the puzzle may not be the one that was meant.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(&self, mut input: impl Read) -> Result<(AnyPuzzle, Option<Doubt>), Error> {
        let input: &mut dyn Read = &mut input;
        let puzzle = match &self.format {
            Format::Flip => Toggle::read_flip(input)?.into(),
            Format::Wired | Format::Json => json::read(input, |root| self.build(root))?,
            Format::Board(_) | Format::Chips | Format::Paint(_) => {
                let mut sheet = self.sheet(input, Wanted::Puzzle);
                let puzzle = self.read_grids(&mut sheet)?.swap_remove(0).first;
                let doubt = sheet.into_doubt().or_else(|| puzzle.doubt());
                return Ok((puzzle, doubt));
            }
        };
        let doubt = puzzle.doubt();
        Ok((puzzle, doubt))
    }

    pub(super) fn sheet<'a>(&self, input: impl Read + 'a, wanted: Wanted) -> Sheet<'a> {
        match self.format {
            Format::Board(ref setup) => setup.sheet(input, wanted).expect("a family's setup is checked"),
            Format::Paint(size_line) => Paint::sheet(input, wanted).with_size_line(size_line),
            _ => Chips::sheet(input, wanted),
        }
    }

    /// The next puzzles of a family that is written as grids.
    pub(super) fn read_grids(&self, sheet: &mut Sheet<'_>) -> Result<Vec<Group>> {
        Ok(match &self.format {
            Format::Board(setup) => {
                let boards = setup.read_next(sheet)?.into_iter();
                boards.map(|(first, other_starts)| Group { first: first.into(), other_starts }).collect()
            }
            Format::Chips => Chips::read_next(sheet)?.into_iter().map(Group::of_one).collect(),
            _ => Paint::read_next(sheet)?.into_iter().map(Group::of_one).collect(),
        })
    }

    /// A puzzle of a family that is written as JSON.
    pub(super) fn build(&self, root: Node<'_>) -> Result<AnyPuzzle> {
        match self.format {
            Format::Wired => Toggle::from_wired_json(root).map(AnyPuzzle::from),
            _ => AnyPuzzle::from_json(root),
        }
    }
}
