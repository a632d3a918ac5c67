//! The lesson of a short plan: which chips can stay, which go straight to their place, and which need an extra move.

use std::collections::VecDeque;

use crate::chips::draw::tile;
use crate::chips::solve::ledger::{GIVER, Ledger, TAKER};
use crate::chips::table::spelled;
use crate::chips::{Chips, Transfer};
use crate::frame::{Mark, Panel};
use crate::puzzle::{Drawing, Rules, Script, Solution};
use crate::words::Noun;

const CHIP: Noun = Noun("chip", "chips");

impl Chips {
    pub(super) fn teach_deliveries(&self, script: &mut Script<'_, Self>, solution: &Solution<Self>) {
        let ledger = Ledger::new(self);
        let (moving, count) = (ledger.remaining as u64, solution.count());
        let lists = |marked: &[usize]| {
            vec![
                self.list_panel("Must leave", marked, |cell| ledger.due(GIVER, cell)),
                self.list_panel("Must arrive", marked, |cell| ledger.due(TAKER, cell)),
            ]
        };

        self.teach_staying(script, &ledger);
        script.say(
            format!(
                "Do that for every cell. The rest of its start must leave, and the rest of its target must \
                 arrive. Here {} must leave, so no plan has fewer than {}.",
                CHIP.counted(moving),
                Self::MOVE.counted(moving)
            ),
            [vec![self.list_panel("Can stay", &[], |cell| ledger.settled(cell))], lists(&[])].concat(),
        );
        script.say(
            "Read both lists from the right: that chip leaves first, or must arrive first. Look for a cell \
             that gives the digit that another cell in its row or column needs next. Make that move, and \
             cross off both chips.",
            lists(&[]),
        );
        script.say(
            "If you get stuck, first try other pairs. If no choice works, a chip must pass through a third \
             cell, which costs an extra move. Every chip on its right there must leave before it, even one \
             that could have stayed. Such a chip must then be replaced.",
            lists(&[]),
        );
        if let Some((text, cell)) = self.shortage(&ledger) {
            script.say(text, lists(&[cell]));
        }

        let mut texts = self.describe_plan(&ledger, solution).into_iter();
        script.play_each(solution.moves(), |_, _| texts.next().unwrap_or_default());

        let extra = count - moving;
        let verdict = match solution.is_optimal() {
            _ if extra == 0 => "No move was extra, so no plan is shorter.".into(),
            true if extra == 1 && self.shortage(&ledger).is_some() => {
                "One extra move could not be avoided, so no plan is shorter.".into()
            }
            true => {
                "Every other choice of moves needs at least as many extra ones, so no plan is shorter.".into()
            }
            false => {
                format!("A shorter plan may exist, but none has fewer than {} moves.", solution.lower_bound())
            }
        };
        let extras = if extra == 0 { String::new() } else { format!(", and {extra} extra") };
        script.show(
            format!(
                "That took {}: one for each chip that had to leave{extras}. {verdict}",
                Self::MOVE.counted(count)
            ),
            &[],
        );
    }

    pub(super) fn list_panel<'a>(
        &self,
        title: &str,
        marked: &[usize],
        digits: impl Fn(usize) -> &'a [u8],
    ) -> Panel {
        let window = self.window(marked, Self::WINDOW);
        window.panel(title, |cell| tile(digits(cell)).marked_if(marked.contains(&cell), Mark::Key))
    }

    /// Works out one cell, if possible one in which chips stay, leave and arrive.
    fn teach_staying(&self, script: &mut Script<'_, Self>, ledger: &Ledger<'_>) {
        let interest = |&cell: &usize| {
            [ledger.settled(cell), ledger.due(GIVER, cell), ledger.due(TAKER, cell)]
                .map(|digits| !digits.is_empty())
        };
        let cell = (0..self.size.cells()).rev().max_by_key(interest).unwrap_or(0);
        let [start, target, stays] = [self.start.cell(cell), self.target.cell(cell), ledger.settled(cell)]
            .map(|digits| spelled(digits.iter().copied()));
        let example = match stays.is_empty() {
            true => "They have no such part, so nothing can stay there.".into(),
            false => format!("So its {stays} can stay."),
        };
        script.say(
            format!(
                "Chips leave on the right and arrive on the left. So chips can stay only if they begin the \
                 start of a cell and also end its target: if 011 must become 101, then 01 can stay. Keep as \
                 many as you can. Here, cell {} starts as {start} and must end as {target}. {example}",
                self.size.cell(cell)
            ),
            vec![
                self.list_panel("Start", &[cell], |cell| self.start.cell(cell)),
                self.list_panel("Target", &[cell], |cell| self.target.cell(cell)),
            ],
        );
    }

    /// A cell that gives or needs more of a digit than its row and its column can match, which forces an extra move.
    fn shortage(&self, ledger: &Ledger<'_>) -> Option<(String, usize)> {
        let due = |side, cell, digit| ledger.due(side, cell).iter().filter(|&&other| other == digit).count();
        let sides = [(GIVER, TAKER, "give away", "need"), (TAKER, GIVER, "receive", "give away")];
        let cases = (0..self.size.cells()).flat_map(|cell| [0, 1].map(|digit| (cell, digit)));
        cases.flat_map(|case| sides.map(|side| (case, side))).find_map(
            |((cell, digit), (side, other, own_verb, other_verb))| {
                let own = due(side, cell, digit);
                let matched: usize =
                    self.size.in_line_with(cell).map(|partner| due(other, partner, digit)).sum();
                let digits = [Noun("zero", "zeros"), Noun("one", "ones")][usize::from(digit)];
                (own > matched).then(|| {
                let matched = if matched == 0 { "none".into() } else { format!("only {matched}") };
                let text = format!(
                    "Here an extra move cannot be avoided. Cell {} must {own_verb} {}, but the other cells \
                     of its row and its column {other_verb} {matched}.",
                    self.size.cell(cell),
                    digits.counted(own)
                );
                (text, cell)
            })
            },
        )
    }

    /// The reason for each move. A move is extra if its chip moves again, or if its chip could have stayed.
    fn describe_plan(&self, ledger: &Ledger<'_>, solution: &Solution<Self>) -> Vec<String> {
        let moves: Vec<Transfer> = solution.moves().collect();
        let mut queues: Vec<VecDeque<usize>> =
            (0..self.size.cells()).map(|cell| self.start.span(cell).collect()).collect();
        let mut carry = |step: &Transfer| {
            let chip = queues[self.size.index(step.from)].pop_back().expect("the plan is legal");
            queues[self.size.index(step.to)].push_front(chip);
            chip
        };
        let chips: Vec<usize> = moves.iter().map(&mut carry).collect();
        let could_stay = |index: usize| {
            let (chip, giver) = (chips[index], self.size.index(moves[index].from));
            !chips[..index].contains(&chip)
                && chip < self.start.span(giver).start + ledger.settled(giver).len()
        };
        let given_up: Vec<usize> = (0..moves.len()).filter(|&index| could_stay(index)).collect();
        let describe = |(index, (&chip, Transfer { from, to })): (usize, (&usize, &Transfer))| {
            let digit = self.start.digits[chip];
            let last = chips.iter().rposition(|&other| other == chip).unwrap_or(index);
            let reason = match given_up.iter().find(|&&other| moves[other].from == *to) {
                _ if last > index => {
                    format!(
                        "This move is extra: the chip only passes through, on its way to {}.",
                        moves[last].to
                    )
                }
                Some(other) => format!(
                    "{to} needs more chips than its list says, since move {} takes one from it that could \
                     have stayed.",
                    other + 1
                ),
                None => format!("{to} needs a {digit} next."),
            };
            let lent = if could_stay(index) {
                " This chip could have stayed, so moving it costs one extra move."
            } else {
                ""
            };
            format!("Move {}: take the {digit} from {from} to {to}. {reason}{lent}", index + 1)
        };
        chips.iter().zip(&moves).enumerate().map(describe).collect()
    }
}
