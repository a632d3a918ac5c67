//! The one place that chooses among the closed forms, chasing and elimination.

pub mod analysis;
mod distances;
mod lower_bound;
mod plus;
mod rook;
mod system;

use self::system::Idle;
use super::circuit::wiring::Wiring;
use super::rules::{Lights, Presses};
use super::{Goal, Toggle, Weights};
use crate::algebra::lightest::{Lightest, lightest};
use crate::algebra::linear::{Coset, Solved, Wanted};
use crate::algebra::{Digits, Matrix};
use crate::budget::Budget;
use crate::error::Result;
use crate::puzzle::{Outcome, Solution, Solvers};

/// A wiring with more links than this for each button gains nothing from chasing.
const SPARSE_LINKS: usize = 24;

/// Quiet patterns are spelled out up to the first size in any case, and up to the second while there is time.
const FEW_PATTERN_BYTES: usize = 1 << 16;
const MOST_PATTERN_BYTES: usize = 1 << 29;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    Rook,
    Plus,
    Chase,
    Eliminate,
}

impl Toggle {
    pub(in crate::toggle) fn route(&self) -> Route {
        let is_full = self.free_cells().next().is_none();
        match &self.wiring {
            Wiring::Rook if is_full => Route::Rook,
            Wiring::Near(near) if is_full && near.name == "plus" && !near.wrap && self.modulus().is_two() => {
                Route::Plus
            }
            Wiring::Listed(_) if self.links() > SPARSE_LINKS * self.buttons() => Route::Eliminate,
            _ => Route::Chase,
        }
    }

    /// All solutions, with at least the `wanted` quiet patterns spelled out.
    pub(in crate::toggle) fn solutions(
        &self,
        route: Route,
        idle: Idle,
        wanted: Wanted<'_>,
    ) -> Result<Solved> {
        let size = self.size();
        // Chasing leaves an unknown for each cell of a row, so the rows had better be the short side.
        if size.columns > size.rows && route != Route::Eliminate && !matches!(self.wiring, Wiring::Listed(_))
        {
            let back = |digits: Digits| Matrix::new(size.transposed(), digits).transposed().digits;
            return Ok(match self.transposed().solutions(route, idle, wanted)? {
                Solved::Refuted(weights) => Solved::Refuted(back(weights)),
                Solved::Coset(mut coset) => {
                    (coset.member, coset.generators) =
                        (back(coset.member), coset.generators.into_iter().map(back).collect());
                    Solved::Coset(coset)
                }
            });
        }
        match route {
            Route::Plus => Ok(self.plus(wanted)),
            Route::Rook | Route::Chase => self.chase(idle, wanted),
            Route::Eliminate => self.eliminate(),
        }
    }

    fn plus(&self, wanted: Wanted<'_>) -> Solved {
        let mut solved = plus::solve(&self.needs(0), wanted);
        // Flipping every light is always possible (Sutner), and turns one way to be all alike into the other.
        if let (Goal::Equal, Solved::Coset(coset)) = (&self.goal, &mut solved) {
            let all = Matrix::new(self.size(), Digits::filled(self.modulus(), self.cells(), 1));
            if let Solved::Coset(flip) = plus::solve(&all, Wanted::NONE) {
                coset.generators.push(flip.member);
                coset.orders.push(2);
            }
        }
        solved
    }

    /// Solves by a route. Without a budget there is no search for the fewest presses.
    pub(in crate::toggle) fn solve_by(&self, route: Route, budget: Option<&Budget>) -> Result<Outcome<Self>> {
        let found = if route == Route::Rook {
            self.rook(budget)
        } else {
            let (spelling, bytes) = (
                budget.map(|budget| budget.portion(0.3)),
                self.buttons() / if self.modulus().is_two() { 8 } else { 1 },
            );
            let is_wanted = |count: usize| {
                spelling.as_ref().is_some_and(|budget| {
                    count * bytes < FEW_PATTERN_BYTES
                        || count * bytes < MOST_PATTERN_BYTES && !budget.is_over()
                })
            };
            match self.solutions(route, Idle::Ignored, Wanted(&is_wanted))? {
                Solved::Refuted(weights) => Err(weights),
                Solved::Coset(coset) => Ok(self.lightest_of(coset, budget)),
            }
        };
        Ok(match found {
            Ok(best) => Outcome::Solved(Solution::new(Presses(best.member), best.bound)),
            Err(weights) => Outcome::Impossible(Weights(weights)),
        })
    }

    fn lightest_of(&self, coset: Coset, budget: Option<&Budget>) -> Lightest {
        if coset.orders.is_empty() {
            return Lightest::only(coset.member);
        }
        let (lower_bound, is_complete) = (self.lower_bound(), coset.is_complete());
        let Some(budget) = budget else {
            return Lightest { bound: lower_bound, ..Lightest::new(coset.member) };
        };
        let best = lightest(coset.member, coset.generators, lower_bound, budget);
        Lightest { bound: if is_complete { best.bound } else { lower_bound }, ..best }
    }

    fn rook(&self, budget: Option<&Budget>) -> Result<Lightest, Digits> {
        let lower_bound = self.lower_bound();
        let mut families: Vec<(u8, u8)> = Vec::new();
        for common in self.final_states() {
            families.extend(rook::totals(&self.needs(common)).map(|total| (common, total)));
        }
        let is_unique = families.len() == 1 && rook::has_no_shifts(self.size(), self.modulus());
        let mut best: Option<Lightest> = None;
        for (index, &(common, total)) in families.iter().enumerate() {
            // A small board is always searched to the end.
            if let Some(best) =
                best.as_mut().filter(|_| budget.is_none_or(|budget| self.cells() > 100 && budget.is_over()))
            {
                best.bound = lower_bound;
                break;
            }
            let presses = rook::solution(&self.needs(common), total);
            let found = match budget {
                Some(budget) => rook::lightest(
                    presses,
                    lower_bound,
                    &budget.portion(1.0 / (families.len() - index) as f64),
                ),
                None if is_unique => Lightest::only(presses.digits),
                None => Lightest { bound: lower_bound, ..Lightest::new(presses.digits) },
            };
            let bound = best.as_ref().map_or(found.bound, |best| best.bound.min(found.bound));
            best = best
                .into_iter()
                .chain([found])
                .min_by_key(|best| best.weight)
                .map(|best| Lightest { bound, ..best });
        }
        best.ok_or_else(|| rook::refutation(&self.needs(0), self.goal == Goal::Equal))
    }
}

impl Solvers for Toggle {
    fn classic(&self) -> Result<Outcome<Self>> {
        self.solve_by(self.route(), None)
    }

    fn best(&self, budget: &Budget) -> Result<Outcome<Self>> {
        let Some(presses) = self.fewest_by_distances(budget) else {
            return self.solve_by(self.route(), Some(budget));
        };
        let fewest = presses.weight();
        Ok(Outcome::Solved(Solution::new(Presses(presses), fewest)))
    }

    fn best_from(&self, lights: &Lights, budget: &Budget) -> Result<Option<Solution<Self>>> {
        Ok(self.starting_at(self.shown(lights)).best(budget)?.into_solution())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::puzzle::{Puzzle, Rules};
    use crate::random::Random;
    use crate::toggle::{Rule, Setup};

    /// The fewest presses by each route that applies, which must all agree and hold up.
    fn fewest_by_all_routes(board: &Toggle) -> Option<u64> {
        let budget = Budget::within(std::time::Duration::MAX);
        let counts = [board.route(), Route::Chase, Route::Eliminate].map(|route| {
            let context = || format!("{route:?} on {}:\n{board}", board.describe());
            match board.solve_by(route, Some(&budget)).unwrap() {
                Outcome::Impossible(weights) => {
                    assert_eq!(board.verify(&weights), Ok(()), "{}", context());
                    None
                }
                Outcome::Solved(solution) => {
                    let mut lights = board.start();
                    solution.moves().for_each(|press| board.play(&mut lights, press).unwrap());
                    assert!(
                        board.wrong_cells(&lights).next().is_none() && solution.is_optimal(),
                        "{}",
                        context()
                    );
                    Some(solution.count())
                }
            }
        });
        assert_eq!(counts, [counts[0]; 3], "{}:\n{board}", board.describe());
        counts[0]
    }

    fn blank(rule: Rule, rows: usize, columns: usize, modulus: u8, goal: Goal) -> Toggle {
        Toggle::blank(Size::new(rows, columns), &Setup { modulus, goal, ..Setup::new(rule) }).unwrap()
    }

    #[test]
    fn all_routes_agree_with_search_on_every_tiny_board() {
        let shapes = [
            (2, 3, 3),
            (2, 2, 5),
            (3, 2, 3),
            (4, 1, 5),
            (4, 2, 2),
            (6, 2, 2),
            (6, 1, 4),
            (8, 1, 3),
            (9, 2, 2),
            (12, 3, 1),
        ];
        for (modulus, rows, columns) in shapes {
            for (rule, goal) in [Rule::Rook, Rule::Plus]
                .into_iter()
                .flat_map(|rule| [(rule.clone(), Goal::State(0)), (rule, Goal::Equal)])
            {
                let board = blank(rule, rows, columns, modulus, goal);
                let states = |number: usize| {
                    (0..board.cells() as u32).map(move |cell| {
                        (number / usize::from(modulus).pow(cell) % usize::from(modulus)) as u8
                    })
                };
                let number = |digits: &Digits| {
                    (0..)
                        .zip(digits.iter())
                        .map(|(cell, state)| usize::from(state) * usize::from(modulus).pow(cell))
                        .sum::<usize>()
                };
                let all: Vec<Digits> = (0..usize::from(modulus).pow(board.cells() as u32))
                    .map(|index| Digits::of(board.modulus(), states(index)))
                    .collect();

                // Breadth-first search backwards from the goals.
                let mut queue: Vec<Digits> = board
                    .final_states()
                    .map(|state| Digits::filled(board.modulus(), board.cells(), state))
                    .collect();
                let mut distances = vec![None; all.len()];
                for goal in &queue {
                    distances[number(goal)] = Some(0);
                }
                let mut next = 0;
                while let Some(state) = queue.get(next).cloned() {
                    next += 1;
                    for button in 0..board.cells() {
                        let mut before = state.clone();
                        before.add_multiple(&board.effect(button), modulus - 1, 0);
                        if distances[number(&before)].is_none() {
                            distances[number(&before)] =
                                distances[number(&state)].map(|distance| distance + 1);
                            queue.push(before);
                        }
                    }
                }
                for (start, distance) in all.into_iter().zip(distances) {
                    assert_eq!(fewest_by_all_routes(&board.starting_at(start)), distance);
                }
            }
        }
    }

    #[test]
    fn all_routes_agree_on_larger_boards() {
        let mut random = Random::new(3);
        let rook = [
            (9, 9, 2),
            (9, 13, 2),
            (13, 11, 2),
            (6, 9, 2),
            (7, 4, 3),
            (5, 5, 4),
            (7, 4, 6),
            (5, 3, 8),
            (4, 4, 9),
            (5, 4, 12),
        ];
        let plus =
            [(5, 5, 2), (19, 19, 2), (4, 69, 2), (65, 67, 2), (17, 11, 2), (5, 5, 3), (9, 9, 4), (8, 11, 6)];
        let boards =
            rook.map(|shape| (Rule::Rook, shape)).into_iter().chain(plus.map(|shape| (Rule::Plus, shape)));
        for (rule, (rows, columns, modulus)) in boards {
            for goal in
                [Goal::State(1), Goal::Equal].into_iter().filter(|goal| rows < 60 || *goal != Goal::Equal)
            {
                let board = blank(rule.clone(), rows, columns, modulus, goal);
                let mut noise = || {
                    Digits::of(
                        board.modulus(),
                        (0..board.cells()).map(|_| random.below(modulus.into()) as u8),
                    )
                };
                fewest_by_all_routes(&board.starting_at(noise()));
                assert!(fewest_by_all_routes(&board.scrambled_by(&noise())).is_some());
            }
        }
    }
}
