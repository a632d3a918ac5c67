//! Writes the right answer in a problem's format, and says why another answer is wrong.

use crate::check::{Report, Verdict};
use crate::puzzle::{Outcome, Rules, Solution};
use crate::text::tokens::{Fault, Tokens, index_from};
use crate::toggle::{Press, Toggle};

/// The format of an answer.
#[derive(Clone, Copy, Debug)]
pub enum Output {
    /// The fewest presses, as a number.
    Count { impossible: &'static str },
    /// The presses of each cell. With a heading, each board's grid follows a line such as `PUZZLE #2`.
    Grid { heading: Option<&'static str>, impossible: &'static str },
    /// The number of a button for each press, in rising order.
    SortedButtons,
}

/// A board with its right answer.
type Solved = (Toggle, Outcome<Toggle>);

/// A verdict, with the last board that was judged and the presses that the answer makes there.
pub struct Marking {
    pub report: Report,
    pub board: usize,
    pub presses: Vec<Press>,
}

/// The presses of a solution one by one, in the order of the buttons.
fn singly(solution: &Solution<Toggle>) -> impl Iterator<Item = Press> {
    solution.moves().flat_map(|press| std::iter::repeat_n(Press::new(press.button), press.times as usize))
}

impl Output {
    fn impossible(self) -> Option<&'static str> {
        match self {
            Self::Count { impossible } | Self::Grid { impossible, .. } => Some(impossible),
            Self::SortedButtons => None,
        }
    }

    pub fn written(self, boards: &[Solved]) -> String {
        let mut lines = Vec::new();
        for (number, (puzzle, outcome)) in (1..).zip(boards) {
            if let Self::Grid { heading: Some(heading), .. } = self {
                lines.push(format!("{heading} #{number}"));
            }
            let spaced = |numbers: &[i64]| numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
            match (self, outcome.solution()) {
                (_, None) => lines.extend(self.impossible().map(String::from)),
                (Self::Count { .. }, Some(best)) => lines.push(best.count().to_string()),
                (Self::Grid { .. }, Some(best)) => {
                    lines.extend(
                        best.plan.net(puzzle.size().cells()).chunks(puzzle.size().columns).map(spaced),
                    );
                }
                (Self::SortedButtons, Some(best)) => {
                    lines
                        .push(spaced(&singly(best).map(|press| press.button as i64 + 1).collect::<Vec<_>>()));
                }
            }
        }
        lines.join("\n") + "\n"
    }

    pub fn mark(self, boards: &[Solved], answer: &[u8], tie_remark: &str) -> Marking {
        let mut tokens = Tokens::new(answer);
        let mut presses = Vec::new();
        for (board, solved) in boards.iter().enumerate() {
            presses.clear();
            let mut marked = self.mark_board(board + 1, solved, &mut tokens, &mut presses);
            if board + 1 == boards.len() {
                marked = marked.and_then(|()| tokens.finish("the answer"));
            }
            if let Err(mut fault) = marked {
                if boards.len() > 1 {
                    fault.message = format!("board {}: {}", board + 1, fault.message);
                }
                return Marking { report: fault.into(), board, presses };
            }
        }
        let solutions = boards.iter().map(|(_, outcome)| outcome.solution().map(Solution::count));
        let count: Option<u64> = solutions.sum();
        let message = count.map_or("impossible".into(), |count| {
            format!("{}, the fewest possible", Toggle::MOVE.counted(count))
        });
        // Only problems of one board have ties, or an order.
        let best = boards[boards.len() - 1].1.solution();
        let (verdict, message) =
            match best.and_then(|best| self.fault_of_choice(&presses, &boards[0].0, best)) {
                Some(fault) => (Verdict::Wrong, fault + tie_remark),
                None => (Verdict::Accepted, message),
            };
        let report = Report { verdict, message, count, solved: count.is_some(), par: count };
        Marking { report, board: boards.len() - 1, presses }
    }

    fn mark_board(
        self,
        number: usize,
        (puzzle, outcome): &Solved,
        tokens: &mut Tokens<'_>,
        presses: &mut Vec<Press>,
    ) -> Result<(), Fault> {
        if let Self::Grid { heading: Some(heading), .. } = self {
            for word in [heading, &format!("#{number}")] {
                tokens.parsed(&format!("`{word}`"), |found| (found == word.as_bytes()).then_some(()))?;
            }
        }
        if let Some(word) =
            self.impossible().filter(|word| tokens.peek().eq_ignore_ascii_case(word.as_bytes()))
        {
            tokens.parsed(&format!("`{word}`, in just these capitals"), |found| {
                (found == word.as_bytes()).then_some(())
            })?;
            let counted = |best: &Solution<Toggle>| Toggle::MOVE.counted(best.count());
            return outcome.solution().map_or(Ok(()), |best| {
                Err(Fault::wrong(format!("not impossible: it can be done in {}", counted(best))))
            });
        }
        match self {
            Self::Count { .. } => return mark_count(tokens.integer("the fewest presses")?, outcome),
            Self::Grid { .. } => {
                for cell in 0..puzzle.size().cells() {
                    let digit = tokens.letter("`0` or `1`", |byte| matches!(byte, b'0' | b'1'))?;
                    presses.extend((digit == b'1').then(|| Press::new(cell)));
                }
            }
            Self::SortedButtons => {
                while !tokens.peek().is_empty() {
                    let button = index_from(tokens.integer("a move")?, "move", puzzle.button_count());
                    presses.push(Press::new(button.map_err(Fault::wrong)?));
                }
            }
        }
        Self::mark_presses(presses, puzzle, outcome).map_err(Fault::wrong)
    }

    fn mark_presses(presses: &[Press], puzzle: &Toggle, outcome: &Outcome<Toggle>) -> Result<(), String> {
        let mut lights = puzzle.start();
        presses.iter().try_for_each(|&press| puzzle.play(&mut lights, press))?;
        let wrong = puzzle.wrong_cells(&lights).next().map(|cell| puzzle.describe_wrong(&lights, cell));
        let (None, Some(best)) = (&wrong, outcome.solution()) else {
            let remark = if outcome.solution().is_none() { "; this board is impossible" } else { "" };
            return Err(format!("not solved: {}{remark}", wrong.unwrap_or_default()));
        };
        let moves = Toggle::MOVE.counted(presses.len());
        if presses.len() as u64 > best.count() {
            return Err(format!(
                "not the fewest: the answer has {moves}, but the fewest is {}",
                best.count()
            ));
        }
        Ok(())
    }

    /// Why a shortest answer is not the one that the problem asks for.
    fn fault_of_choice(self, presses: &[Press], puzzle: &Toggle, best: &Solution<Toggle>) -> Option<String> {
        // Of two grids, the later one has a 1 in the first cell where they differ.
        let (own, _) = presses.iter().zip(singly(best)).find(|(own, right)| *own != right)?;
        Some(match self {
            Self::Grid { .. } => format!(
                "not the first of the ties: another answer of {} is the same before {}, and has 0 there",
                Toggle::MOVE.counted(presses.len()),
                puzzle.size().cell(own.button)
            ),
            _ => "not sorted: the moves must be in rising order".into(),
        })
    }
}

fn mark_count(count: i64, outcome: &Outcome<Toggle>) -> Result<(), Fault> {
    let Some(fewest) = outcome.solution().map(|best| best.count() as i64) else {
        return Err(Fault::wrong(format!("not solved: the answer is {count}, but this board is impossible")));
    };
    let cause = if count > fewest { "not the fewest" } else { "not solved" };
    if count == fewest {
        Ok(())
    } else {
        Err(Fault::wrong(format!("{cause}: the answer is {count}, but the fewest is {fewest}")))
    }
}
