use std::time::Duration;

use rookwise::contest::{self, Contest};
use rookwise::levels::{self, Order};
use rookwise::spec::AnyPuzzle;
use rookwise::toggle::{Analysis, Rule, Setup, Toggle};
use rookwise::{Accept, Budget, Method, Outcome, Puzzle, Size, Verdict};

/// A budget that a slow machine does not change the results of.
pub fn unhurried() -> Budget {
    Budget::within(Duration::from_secs(3600))
}

pub fn board(text: &str, rule: Rule) -> Toggle {
    Toggle::read(text.as_bytes(), &Setup::new(rule)).unwrap()
}

pub fn setup(rule: Rule, modulus: u8) -> Setup {
    Setup::new(rule).with_modulus(modulus)
}

pub fn order(shape: &str, rows: usize, columns: usize, seed: u64) -> Order {
    Order::new(seed).with_shape(shape).with_size(Size::new(rows, columns))
}

pub fn generated<P: Contest>(shape: &str, rows: usize, columns: usize, seed: u64) -> P {
    contest::generate(&order(shape, rows, columns, seed)).unwrap()
}

/// Solves a puzzle, and has the rules confirm the plan or the proof, as text and as JSON.
pub fn solved<P: Puzzle>(puzzle: &P, method: Method) -> Outcome<P> {
    let outcome = rookwise::solve(puzzle, method, &unhurried()).unwrap();
    let (mut text, mut json) = (Vec::new(), Vec::new());
    outcome.write_text(puzzle, &mut text).and_then(|()| outcome.write_json(puzzle, &mut json)).unwrap();
    // A plan needs no search for a shorter one here, but a proof by search is checked by searching again.
    let budget = if outcome.solution().is_some() { Budget::within(Duration::ZERO) } else { unhurried() };
    for answer in [text, json] {
        let report = rookwise::check(puzzle, answer.as_slice(), Accept::TextOrJson, &budget).unwrap();
        assert_eq!(
            report.count,
            outcome.solution().map(|solution| solution.count()),
            "{}\n{puzzle}",
            report.message
        );
        assert!(
            report.count.is_some() || report.verdict == Verdict::Accepted,
            "{}\n{puzzle}",
            report.message
        );
    }
    outcome
}

/// The proved fewest moves, or `None` for an impossible puzzle.
pub fn fewest<P: Puzzle>(puzzle: &P, method: Method) -> Option<u64> {
    solved(puzzle, method).solution().map(|solution| {
        assert!(solution.is_optimal(), "not proved by {method:?}:\n{puzzle}");
        solution.count()
    })
}

/// Every grid of a size over some symbols, with its rows separated by line breaks.
pub fn all_grids(rows: usize, columns: usize, symbols: &str) -> impl Iterator<Item = String> {
    (0..symbols.len().pow((rows * columns) as u32)).map(move |mut number| {
        let mut text = String::new();
        for cell in 1..=rows * columns {
            text.push(char::from(symbols.as_bytes()[number % symbols.len()]));
            text.extend((cell % columns == 0).then_some('\n'));
            number /= symbols.len();
        }
        text
    })
}

/// A level like a puzzle that needs exactly so many presses, or why none was found.
pub fn level_of(like: &Toggle, presses: u64, seed: u64) -> Result<Toggle, String> {
    let mut pack = levels::make(like, &Order::new(seed).with_moves(presses..=presses), &unhurried()).unwrap();
    pack.levels.pop().map(|(level, _)| level).ok_or_else(|| pack.shortfall.unwrap())
}

/// The analysis of a wiring, with its distances.
pub fn analysis(puzzle: &Toggle) -> Analysis {
    AnyPuzzle::from(puzzle.clone()).analyze(Some(&unhurried())).unwrap()
}
