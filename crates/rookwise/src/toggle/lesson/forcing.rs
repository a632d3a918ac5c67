//! An order in which the lights force the presses.
//!
//! A light forces a button when every other button that changes the light has been decided. Some buttons must be chosen
//! freely to begin with, and some lights are then left without a button.

use crate::grid::Cell;
use crate::toggle::Toggle;
use crate::toggle::circuit::wiring::Wiring;

#[derive(Clone, Copy)]
pub struct Forced {
    pub light: usize,
    pub button: usize,
}

pub struct Forcing {
    /// For each button, its amount for each light. A light that may end as anything has none.
    pub amounts: Vec<Vec<i64>>,
    /// The buttons that no light forces.
    pub chosen: Vec<usize>,
    /// No button changes a light that comes before its own. The pairs of one stage can be taken in any order.
    pub stages: Vec<Vec<Forced>>,
    /// The lights that force no button.
    pub left: Vec<usize>,
    /// The rows down and the columns right from each light to its button, if those are always the same.
    pub direction: Option<(isize, isize)>,
}

impl Forcing {
    /// An order in which some count of presses always fixes the light.
    pub fn for_chasing(puzzle: &Toggle) -> Self {
        let is_usable = |amount: i64| puzzle.circuit.modulus().is_unit(amount as u8);
        let greedy = Self::greedy(puzzle, is_usable);
        // One direction is easier to learn, and is worth some more rows in the table.
        let by_rows = Self::by_rows(puzzle, is_usable);
        by_rows
            .filter(|rows| !rows.stages.is_empty() && rows.chosen.len() <= 2 * greedy.chosen.len())
            .unwrap_or(greedy)
    }

    /// Takes every light that has one undecided button. When there is none, it chooses a button of the nearest such light.
    pub fn greedy(puzzle: &Toggle, is_usable: impl Fn(i64) -> bool) -> Self {
        let (amounts, lights) = (amounts(puzzle), 0..puzzle.circuit.cells());
        let buttons_of =
            |light: usize| puzzle.buttons().filter(|&button| amounts[button][light] != 0).collect();
        let mut undecided: Vec<Vec<usize>> = lights.clone().map(buttons_of).collect();
        let mut stages = Vec::new();
        while let Some(nearest) =
            undecided.iter().filter(|buttons| !buttons.is_empty()).min_by_key(|buttons| buttons.len())
        {
            let mut stage: Vec<Forced> = Vec::new();
            for light in lights.clone() {
                if let [button] = undecided[light][..]
                    && is_usable(amounts[button][light])
                    && stage.iter().all(|forced| forced.button != button)
                {
                    stage.push(Forced { light, button });
                }
            }
            let decided = if stage.is_empty() {
                vec![nearest[0]]
            } else {
                stage.iter().map(|forced| forced.button).collect()
            };
            for button in decided {
                for light in lights.clone().filter(|&light| amounts[button][light] != 0) {
                    undecided[light].retain(|&other| other != button);
                }
            }
            stages.extend((!stage.is_empty()).then_some(stage));
        }
        Self::new(puzzle, amounts, stages, None)
    }

    /// Pairs each button of a pattern with the first light, in reading order, that the pattern reaches.
    fn by_rows(puzzle: &Toggle, is_usable: impl Fn(i64) -> bool) -> Option<Self> {
        let Wiring::Pattern(pattern) = &puzzle.circuit.wiring else { return None };
        let (size, amounts) = (puzzle.size(), amounts(puzzle));
        let offsets = pattern.unwrapped(size).offsets;
        let &(down, right, _) = offsets.first()?;
        let mut pairs: Vec<Forced> = Vec::new();
        for button in puzzle.buttons() {
            let Cell { row, column } = size.cell(button);
            let cell = Cell::new(row.wrapping_add_signed(down), column.wrapping_add_signed(right));
            // Where the edges are joined, the last buttons reach round to lights that are already fixed.
            if size.contains(cell)
                && is_usable(amounts[button][size.index(cell)])
                && pairs.iter().all(|earlier| amounts[button][earlier.light] == 0)
            {
                pairs.push(Forced { light: size.index(cell), button });
            }
        }
        let reaches_one_a_row = offsets.get(1).is_none_or(|next| next.0 != down);
        let stages = pairs
            .chunk_by(|one, next| reaches_one_a_row && size.cell(one.light).row == size.cell(next.light).row);
        Some(Self::new(puzzle, amounts, stages.map(Vec::from).collect(), Some((-down, -right))))
    }

    fn new(
        puzzle: &Toggle,
        amounts: Vec<Vec<i64>>,
        stages: Vec<Vec<Forced>>,
        direction: Option<(isize, isize)>,
    ) -> Self {
        let pairs = || stages.iter().flatten();
        let chosen =
            puzzle.buttons().filter(|&button| pairs().all(|forced| forced.button != button)).collect();
        let is_left =
            |&light: &usize| !puzzle.circuit.is_free(light) && pairs().all(|forced| forced.light != light);
        let left = (0..puzzle.circuit.cells()).filter(is_left).collect();
        Self { amounts, chosen, stages, left, direction }
    }
}

fn amounts(puzzle: &Toggle) -> Vec<Vec<i64>> {
    let mut amounts = puzzle.matrix().expect("a lesson's puzzle is small");
    for light in puzzle.circuit.free_cells() {
        for row in &mut amounts {
            row[light] = 0;
        }
    }
    amounts
}
