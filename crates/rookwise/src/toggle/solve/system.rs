//! Any toggle puzzle as a system of equations: one for each light that has a goal, with an unknown for each button.
//! If the goal is that all lights are equal, their common state is one more unknown.

use super::Route;
use crate::algebra::chase::{self, Sparse, Sweep};
use crate::algebra::linear::{self, Solved, Wanted};
use crate::algebra::{Digits, Matrix};
use crate::error::{Error, Result};
use crate::grid::Size;
use crate::limits::CHASED_LINKS;
use crate::toggle::Goal;
use crate::toggle::circuit::Circuit;
use crate::toggle::circuit::wiring::Wiring;

/// What to do with a button that turns no light with a goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Idle {
    /// Never press it, which is all that solving needs.
    Ignored,
    /// Count it among the quiet patterns.
    Counted,
}

impl Circuit {
    /// Solves by elimination on the whole matrix.
    pub(super) fn eliminate(&self, wanted: Wanted<'_>) -> Result<Solved> {
        let modulus = self.modulus();
        let buttons: Vec<usize> = self.enabled().collect();
        linear::check_size(modulus, buttons.len(), self.cells())?;
        let presses = |unknowns: Digits| {
            let mut presses = Digits::zeros(modulus, self.buttons());
            buttons.iter().zip(unknowns.iter()).for_each(|(&button, times)| presses.add_at(button, times));
            presses
        };
        let effects = Matrix::from_rows(modulus, self.cells(), self.effect_rows());
        Ok(linear::solve(&effects, &self.needs(0).digits, wanted)?.map(presses, |weights| weights))
    }

    /// The effect of each unknown on the lights that have a goal: the enabled buttons, and then any common state.
    pub(super) fn effect_rows(&self) -> impl Iterator<Item = Digits> {
        let (modulus, free) = (self.modulus(), Vec::from_iter(self.free_cells()));
        let common =
            (self.goal == Goal::Equal).then(|| Digits::filled(modulus, self.cells(), modulus.negate(1)));
        let effects = self.enabled().map(|button| self.effect(button)).chain(common);
        effects.map(move |effect| effect.cleared_at(free.iter().copied()))
    }

    /// Solves by chasing. Each line that turns as a whole gets an unknown for its turns and an equation that
    /// defines that unknown, which keeps the system sparse.
    pub(super) fn chase(&self, idle: Idle, wanted: Wanted<'_>) -> Result<Solved> {
        self.check_chase()?;
        let (effects, seeds) = self.sparse_system(idle);
        let mut target = self.needs(0).digits;
        target.grow(self.lines());
        let solved = chase::solve(effects, &target, seeds, self.sweep(self.size()), wanted)?;
        Ok(solved.map(|unknowns| unknowns.slice(0..self.buttons()), |weights| weights.slice(0..self.cells())))
    }

    /// Chasing leaves a seed for each cell of the first line, so a rule is chased through the shorter lines of this board.
    fn sweep(&self, chased: Size) -> Sweep {
        let is_wide = self.size().columns > self.size().rows;
        let is_rule = matches!(self.wiring, Wiring::Rook | Wiring::Pattern(_));
        Sweep { by_columns: (is_wide && is_rule).then_some(chased) }
    }

    /// Refuses a board that neither a closed form nor a search can take.
    pub(super) fn check_size(&self) -> Result<()> {
        match self.search_route() {
            Route::Plus | Route::Rook | Route::Lines => Ok(()),
            _ => self.check_links(),
        }
    }

    fn check_links(&self) -> Result<()> {
        if self.links() <= CHASED_LINKS || matches!(self.wiring, Wiring::Listed(_)) {
            return Ok(());
        }
        Err(Error::TooLarge(format!(
            "a {} board is too large for this rule: past {CHASED_LINKS} links of a button to a light, only the rook \
             rule and two-state Lights Out are solved, without holes, wrap or `?`",
            self.size()
        )))
    }

    /// Refuses a board that is too large to chase, before its system is built. It may still be a few presses from solved.
    fn check_chase(&self) -> Result<()> {
        self.check_links()?;
        // The links count a few too many along the edges, and the exact check must decide a close case.
        let terms = self.links() - self.links() / 16;
        self.extrapolated_seeds().map_or(Ok(()), |seeds| chase::check_work(self.modulus(), terms, seeds))
    }

    /// The seeds of a large board under a pattern. They lie along its edges, so their number is linear in its sides and can
    /// be measured on small boards. A torus and a few holes only add to it.
    fn extrapolated_seeds(&self) -> Option<usize> {
        const SIDE: usize = 64;
        let (Wiring::Pattern(pattern), size) = (&self.wiring, self.size()) else { return None };
        let irregular = self.free_cells().count() + self.disabled.count();
        if size.rows.min(size.columns) < 8 * SIDE
            || pattern.offsets.len() > SIDE
            || irregular > self.cells() / 100
        {
            return None;
        }
        let seeds = |rows, columns| {
            let start = Matrix::new(Size::new(rows, columns), Digits::zeros(self.modulus(), rows * columns));
            let small = Self::new(start, Wiring::Pattern(pattern.unwrapped(size)));
            chase::count_seeds(
                small.sparse_system(Idle::Ignored).0,
                self.modulus(),
                small.cells(),
                self.sweep(small.size()),
            )
        };
        let base = seeds(SIDE, SIDE);
        let growth = |larger: usize, side: usize| larger.saturating_sub(base) * (side - SIDE) / SIDE;
        Some(base + growth(seeds(2 * SIDE, SIDE), size.rows) + growth(seeds(SIDE, 2 * SIDE), size.columns))
    }

    /// The effect of each unknown, and the unknowns that must be seeds.
    fn sparse_system(&self, idle: Idle) -> (Sparse, Vec<usize>) {
        let (modulus, cells, minus_one) = (self.modulus(), self.cells(), self.modulus().negate(1));
        let (mut effects, mut terms, mut seeds) = (Sparse::new(), Vec::new(), Vec::new());
        let has_goal = |place: usize| place >= cells || !self.is_free(place);
        for button in 0..self.buttons() {
            self.reach(button, |place, turns| terms.extend(has_goal(place).then_some((place, turns))));
            let is_idle = effects.push(modulus, &mut terms) == 0 && !self.disabled.contains(button);
            seeds.extend((is_idle && idle == Idle::Counted).then_some(button));
        }
        for line in 0..self.lines() {
            terms.extend(self.along(line).filter(|&light| has_goal(light)).map(|light| (light, 1)));
            terms.push((cells + line, minus_one));
            effects.push(modulus, &mut terms);
        }
        if self.goal == Goal::Equal {
            terms.extend((0..cells).filter(|&light| has_goal(light)).map(|light| (light, minus_one)));
            effects.push(modulus, &mut terms);
        }
        seeds.extend(self.buttons()..effects.len());
        (effects, seeds)
    }
}
