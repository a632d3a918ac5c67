//! The one list of puzzles by name, and how the text of each is read.

use std::io::Read;

use super::AnyPuzzle;
use crate::chips::Chips;
use crate::contest::{self, Recipe};
use crate::error::{Error, Field, Result};
use crate::grid::Size;
use crate::paint::Paint;
use crate::toggle::{Goal, Rule, Setup, Target, Toggle};
use crate::words::{list, quoted};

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

/// What a user says about a board beside its text. Whatever is not said has its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Settings {
    rule: Option<Rule>,
    modulus: Option<u8>,
    wrap: bool,
    goal: Option<String>,
    symbols: Option<String>,
    size_line: Option<bool>,
}

impl Settings {
    /// The same with this rule.
    pub fn with_rule(self, rule: impl Into<Option<Rule>>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// The same with this many states. The default is 2, or the number of symbols.
    pub fn with_modulus(self, modulus: impl Into<Option<u8>>) -> Self {
        Self { modulus: modulus.into(), ..self }
    }

    /// The same on a torus, or not.
    pub fn with_wrap(self, wrap: bool) -> Self {
        Self { wrap, ..self }
    }

    /// The same with a goal as it is typed: a state, a symbol, `on`, `off` or `equal`.
    pub fn with_goal<'a>(self, goal: impl Into<Option<&'a str>>) -> Self {
        Self { goal: goal.into().map(String::from), ..self }
    }

    /// The same with a character for each state, state 0 first.
    pub fn with_symbols<'a>(self, symbols: impl Into<Option<&'a str>>) -> Self {
        Self { symbols: symbols.into().map(String::from), ..self }
    }

    /// The same for a text that is known to start with a size line, or not to.
    pub fn with_size_line(self, size_line: impl Into<Option<bool>>) -> Self {
        Self { size_line: size_line.into(), ..self }
    }

    /// One of the fields that are given.
    fn any_field(&self) -> Option<Field> {
        let Self { rule, modulus, wrap, goal, symbols, size_line } = self;
        let fields = [
            (Field::Rule, rule.is_some()),
            (Field::Modulus, modulus.is_some()),
            (Field::Wrap, *wrap),
            (Field::Goal, goal.is_some()),
            (Field::Symbols, symbols.is_some()),
            (Field::SizeLine, size_line.is_some()),
        ];
        fields.into_iter().find_map(|(field, is_given)| is_given.then_some(field))
    }

    fn setup(&self, name: Name, own_rule: Option<Rule>) -> Result<Setup> {
        let rule = match (own_rule, self.rule.clone()) {
            (Some(own), Some(given)) if own != given => {
                return Err(Field::Rule.error(format!("{name} has its own rule; use `toggle` for another")));
            }
            (Some(rule), _) | (None, Some(rule)) => rule,
            (None, None) => {
                let rules = list(Rule::NAMED.iter().map(Rule::name));
                return Err(
                    Field::Rule.error(format!("{name} needs a rule or a stencil; the rules are {rules}"))
                );
            }
        };
        let mut setup = Setup { size_line: self.size_line, ..Setup::new(rule).with_wrap(self.wrap) };
        if let Some(symbols) = &self.symbols {
            setup = setup.with_symbols(symbols);
        }
        if let Some(modulus) = self.modulus {
            setup = setup.with_modulus(modulus);
        }
        let (_, spelling) = setup.checked()?;
        if let Some(text) = &self.goal {
            let cause = || format!("{} is not a state, one of the symbols, or `equal`", quoted(text));
            setup = setup.with_goal(spelling.goal(text).ok_or_else(|| Field::Goal.error(cause()))?);
        }
        setup.checked().map(|_| setup)
    }
}

/// The puzzles of one name and one set of settings: all that is needed to read them, or to make one.
///
/// ```
/// use rookwise::spec::{Family, Settings};
///
/// let family = Family::new("lights-out".parse()?, &Settings::default().with_symbols("XO").with_goal("O"))?;
/// let puzzle = family.read("XO\nOX".as_bytes())?;
/// assert_eq!(puzzle.describe(), "2x2 board, plus rule, 2 states, goal all O");
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Family {
    name: Name,
    format: Format,
    /// Whether it is the contest's fridge, which has shapes and seeds of its own.
    is_plain_fridge: bool,
}

#[derive(Clone, Debug)]
enum Format {
    Board(Box<Setup>),
    Flip,
    Wired,
    Chips,
    Paint,
    Json,
}

impl Family {
    /// The family of a name.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the setting at fault. Only a board takes any.
    pub fn new(name: Name, settings: &Settings) -> Result<Self, Error> {
        let board = |rule| settings.setup(name, rule).map(|setup| Format::Board(Box::new(setup)));
        let format = match name {
            Name::Fridge => board(Some(Rule::Rook))?,
            Name::LightsOut => board(Some(Rule::Plus))?,
            Name::Toggle => board(None)?,
            Name::Flip => Format::Flip,
            Name::Wired => Format::Wired,
            Name::Chips => Format::Chips,
            Name::Paint => Format::Paint,
            Name::Json => Format::Json,
        };
        let family =
            Self { name, format, is_plain_fridge: name == Name::Fridge && settings.any_field().is_none() };
        match settings.any_field() {
            Some(field) if family.setup().is_none() => Err(family.no_board(field)),
            _ => Ok(family),
        }
    }

    fn no_board(&self, field: Field) -> Error {
        field.error(format!(
            "{} takes its rules from its input; this is for fridge, toggle and lights-out",
            self.name
        ))
    }

    /// The same with a target for a goal, which is read as the boards are.
    ///
    /// # Errors
    ///
    /// As for [`Target::read`], and [`Error::Value`] if the puzzles are no boards.
    pub fn with_target(mut self, input: impl Read) -> Result<Self, Error> {
        let Format::Board(setup) = &mut self.format else { return Err(self.no_board(Field::Target)) };
        setup.goal = Goal::Target(Target::read(input, setup)?);
        Ok(Self { is_plain_fridge: false, ..self })
    }

    /// How its boards are read, if the puzzles are boards.
    pub fn setup(&self) -> Option<&Setup> {
        if let Format::Board(setup) = &self.format { Some(setup) } else { None }
    }

    /// Reads one puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read(&self, input: impl Read) -> Result<AnyPuzzle, Error> {
        Ok(match &self.format {
            Format::Board(setup) => Toggle::read(input, setup)?.into(),
            Format::Flip => Toggle::read_flip(input)?.into(),
            Format::Wired => Toggle::read_wired(input)?.into(),
            Format::Chips => Chips::read(input)?.into(),
            Format::Paint => Paint::read(input)?.into(),
            Format::Json => AnyPuzzle::read_json(input)?,
        })
    }

    /// Reads a pack of puzzles.
    ///
    /// # Errors
    ///
    /// As for [`Family::read`], and [`Error::Request`] if these puzzles do not come in packs.
    pub fn read_pack(&self, input: impl Read) -> Result<Vec<AnyPuzzle>, Error> {
        let boards = match &self.format {
            Format::Board(setup) => Toggle::read_pack(input, setup)?,
            Format::Flip => Toggle::read_flip_pack(input)?,
            Format::Wired | Format::Chips | Format::Paint | Format::Json => {
                return Err(Error::Request("a pack is for fridge, toggle, lights-out and flip".into()));
            }
        };
        Ok(boards.into_iter().map(AnyPuzzle::from).collect())
    }

    /// Makes a random puzzle. A board is solvable; the contests have the shapes of [`contest::generate`].
    ///
    /// # Errors
    ///
    /// As for [`contest::generate`], and [`Error::Request`] if the name does not say what its puzzles are like.
    pub fn generate(&self, recipe: &Recipe) -> Result<AnyPuzzle, Error> {
        Ok(match &self.format {
            Format::Board(_) if self.is_plain_fridge => contest::generate::<Toggle>(recipe)?.into(),
            Format::Board(setup) => self.level(setup, recipe)?.into(),
            Format::Chips => contest::generate::<Chips>(recipe)?.into(),
            Format::Paint => contest::generate::<Paint>(recipe)?.into(),
            Format::Flip | Format::Wired | Format::Json => {
                return Err(Error::Request(format!(
                    "a new {} puzzle needs another to take its wiring from",
                    self.name
                )));
            }
        })
    }

    fn level(&self, setup: &Setup, recipe: &Recipe) -> Result<Toggle> {
        if recipe.shape.as_ref().is_some_and(|shape| shape != "random")
            || recipe.chips.or(recipe.colors).is_some()
        {
            let cause = "a level has a size and a seed; shapes, chips and colours are for the contests";
            return Err(Error::Request(cause.into()));
        }
        let (side, mut setup) = (if self.name == Name::Fridge { 4 } else { 5 }, setup.clone());
        if self.name == Name::Fridge && setup.modulus == 2 && setup.symbols.is_none() {
            setup = setup.with_symbols("-+");
        }
        Ok(Toggle::blank(recipe.size.unwrap_or(Size::new(side, side)), &setup)?.random_level(recipe.seed))
    }
}
