//! The fridge as a contest: POJ 2965, "The Pilots Brothers' refrigerator".

use super::{Rule, Setup, Spelling, Toggle};
use crate::algebra::{Digits, Modulus};
use crate::contest::sealed::{Reducible, Setter};
use crate::contest::{Contest, Shape};
use crate::error::{Error, Result};
use crate::frame::Frame;
use crate::grid::Size;
use crate::order::Order;
use crate::puzzle::{Rules, board};
use crate::random::Random;
use crate::solve::Method;
use crate::text::Position;
use crate::text::strict::Strict;
use crate::words::Noun;

const SIDE: usize = 4;

impl Contest for Toggle {
    const SHAPES: &'static [Shape] = &[
        Shape::new("random", "a random board that can be opened"),
        Shape::new("one-switch", "one switch opens it"),
        Shape::new("one-closed", "a single closed handle"),
        Shape::new("all-closed", "every handle closed: the longest answer"),
        Shape::new("nearly-closed", "all but one switch are needed"),
        Shape::beyond_contest("solved", "already open"),
        Shape::beyond_contest("impossible", "cannot be opened; needs an odd side"),
    ];
}

impl Setter for Toggle {
    const SIDES: (usize, usize) = (SIDE, SIDE);

    const METHOD: Method = Method::Best;

    fn read_freely(text: &[u8]) -> Result<Self> {
        Self::read(text, &Setup::new(Rule::Rook))
    }

    fn algorithm(&self) -> Vec<Frame> {
        let start = board(self, &self.start(), "Start", &[]).into_aside();
        let texts = [
            "The algorithm: for each handle in reading order, count the closed handles in its row and its column, \
             itself once. Press the handle if that count is odd. Print the number of presses, and then the row and the \
             column of each, counted from 1.",
            "Complexity: O(n²) for an n×n fridge, if the closed handles of each row and each column are counted \
             first. Breadth-first search needs O(2^(n²) · n²), which is about a million steps here.",
        ];
        texts.map(|text| Frame::new(text, vec![start.clone()])).into()
    }

    fn contents(&self) -> Option<String> {
        Some(format!("fridge with {}", Noun("closed handle", "closed handles").counted(self.bulk())))
    }

    fn check_layout(text: &mut Strict<'_>) -> Result<()> {
        (0..SIDE).try_for_each(|_| {
            text.run("`+` or `-`", SIDE..=SIDE, |byte| matches!(byte, b'+' | b'-'))?;
            text.line_end()
        })
    }

    fn check_promises(text: &[u8]) -> Result<Self> {
        let fridge = Self::read_freely(text)?;
        if fridge.bulk() == 0 {
            Err(Position::START.error("the contest has at least one `+`"))
        } else {
            Ok(fridge)
        }
    }

    fn make(shape: &str, order: &Order, random: &mut Random) -> Result<Self> {
        if order.chips.or(order.colors).is_some() {
            return Err(Error::Request("a fridge has no chips or colours to count".into()));
        }
        let side = if shape == "impossible" { 3 } else { SIDE };
        let size = order.size.unwrap_or(Size::new(side, side));
        let open = Self { spelling: Spelling::signs(), ..Self::blank(size, &Setup::new(Rule::Rook))? };
        let mut cells = Digits::filled(
            Modulus::TWO,
            size.cells(),
            u8::from(matches!(shape, "all-closed" | "nearly-closed")),
        );
        if shape != "all-closed" {
            cells.add_at(random.below(size.cells()), 1);
        }
        // Two parallel lines of odd length always change alike, so a lone closed handle cannot be opened.
        let has_odd_lines = size.rows > 1 && size.columns % 2 == 1 || size.columns > 1 && size.rows % 2 == 1;
        Ok(match shape {
            "random" => open.random_level(random.word()),
            "one-switch" | "nearly-closed" => open.scrambled_by(&cells),
            "solved" => open,
            "impossible" if !has_odd_lines => {
                return Err(Error::Request(format!(
                    "every {size} fridge can be opened; an impossible one has an odd side and another above 1"
                )));
            }
            _ => open.starting_at(cells),
        })
    }
}

impl Reducible for Toggle {
    /// The closed handles of another fridge, as bits.
    type Reduction = u16;

    fn bulk(&self) -> u64 {
        self.circuit.start.digits.weight()
    }

    fn reductions(&self) -> Vec<u16> {
        if self.size() != Size::new(SIDE, SIDE) || !self.circuit.modulus().is_two() {
            return Vec::new();
        }
        let closed = self.circuit.start.digits.word_at(0, SIDE * SIDE) as u16;
        let handles = || (0..SIDE * SIDE).map(|handle| 1_u16 << handle);
        let pairs = handles().flat_map(|first| {
            handles().filter(move |&second| second > first).map(move |second| first | second)
        });
        let rows = (0..SIDE).map(|row| 0xF << (SIDE * row));
        let opened = rows
            .chain(handles())
            .chain(pairs)
            .filter(|opened| opened & closed != 0)
            .map(|opened| closed & !opened);
        handles().chain(opened).collect()
    }

    fn reduced(&self, closed: u16) -> Option<Self> {
        Some(self.starting_at(Digits::from_words(vec![closed.into()], SIDE * SIDE)))
    }
}
