//! Hashes levels so that those which differ only by a symmetry of their circuit get the same signature.

use super::circuit::Circuit;
use super::circuit::wiring::Wiring;
use crate::algebra::Digits;
use crate::grid::Cell;
use crate::random::{hashed, scattered};

/// A linear map of rows and columns.
type LinearMap = [[isize; 2]; 2];

/// Past this many cells, a torus has too many shifts to try each.
const MOST_SHIFTED_CELLS: usize = 1024;
const MOST_ROUNDS: usize = 32;

impl Circuit {
    pub(super) fn signature(&self) -> u64 {
        let symmetries = match &self.wiring {
            Wiring::Listed(_) => None,
            Wiring::Pattern(pattern) if pattern.wrap && self.cells() > MOST_SHIFTED_CELLS => None,
            _ => Some(self.symmetries()),
        };
        let signature = |needs: Digits| {
            let Some(symmetries) = &symmetries else { return self.refinement_hash(&needs) };
            let image = |&(transform, shift)| {
                let moved = needs.nonzero().map(|(light, need)| (self.moved(light, transform, shift), need));
                moved
                    .map(|(light, need)| hashed([light.unwrap_or(0) as u64, need.into()]))
                    .fold(0, u64::wrapping_add)
            };
            symmetries.iter().map(image).min().unwrap_or(0)
        };
        self.common_states().map(|common| signature(self.needs(common).digits)).min().unwrap_or(0)
    }

    fn is_torus(&self) -> bool {
        matches!(&self.wiring, Wiring::Pattern(pattern) if pattern.wrap)
    }

    /// The linear maps and shifts that preserve the rule, the holes, the disabled buttons and the goal.
    fn symmetries(&self) -> Vec<(LinearMap, [isize; 2])> {
        let lights = || (0..self.cells()).filter(|&cell| !self.holes.contains(cell));
        let goal = self.goal_states();
        let ends = |cell: usize| self.mechanics.walk.map(|walk| [walk.from == cell, walk.to == Some(cell)]);
        let role = |cell: usize| {
            (
                self.holes.contains(cell),
                self.disabled.contains(cell),
                self.is_free(cell),
                goal.get(cell),
                ends(cell),
            )
        };
        let corner = |transform: LinearMap| {
            let places = lights().map(|light| apply(transform, self.place(light)));
            places.fold([isize::MAX; 2], |least, place| [least[0].min(place[0]), least[1].min(place[1])])
        };
        let (own_corner, mut symmetries) = (corner([[1, 0], [0, 1]]), Vec::new());
        for transform in linear_maps().filter(|&transform| self.keeps_rule(transform)) {
            let shifts: Vec<[isize; 2]> = match self.is_torus() {
                true => (0..self.cells()).map(|cell| self.place(cell)).collect(),
                false => [corner(transform)]
                    .map(|corner| [own_corner[0] - corner[0], own_corner[1] - corner[1]])
                    .into(),
            };
            let keeps_roles = |shift: &[isize; 2]| {
                lights().all(|light| {
                    self.moved(light, transform, *shift).is_some_and(|image| role(image) == role(light))
                })
            };
            symmetries.extend(shifts.into_iter().filter(keeps_roles).map(|shift| (transform, shift)));
        }
        symmetries
    }

    fn keeps_rule(&self, transform: LinearMap) -> bool {
        let size = self.size();
        let is_square_symmetry = transform.as_flattened().iter().filter(|&&entry| entry == 0).count() == 2;
        let Wiring::Pattern(pattern) = &self.wiring else { return is_square_symmetry };
        let has_image = |&(down, right, turns): &(isize, isize, u8)| {
            let [down, right] = self.wrapped(apply(transform, [down, right]));
            pattern.offsets.binary_search(&(down, right, turns)).is_ok()
        };
        let keeps_axes = transform[0][1] == 0 && transform[1][0] == 0;
        pattern.offsets.iter().all(has_image) && (!pattern.wrap || keeps_axes || size.rows == size.columns)
    }

    fn place(&self, cell: usize) -> [isize; 2] {
        let Cell { row, column } = self.size().cell(cell);
        [row as isize, column as isize]
    }

    fn wrapped(&self, [row, column]: [isize; 2]) -> [isize; 2] {
        let size = self.size();
        if self.is_torus() {
            [row.rem_euclid(size.rows as isize), column.rem_euclid(size.columns as isize)]
        } else {
            [row, column]
        }
    }

    fn moved(&self, cell: usize, transform: LinearMap, shift: [isize; 2]) -> Option<usize> {
        let [row, column] = apply(transform, self.place(cell));
        let [row, column] = self.wrapped([row + shift[0], column + shift[1]]);
        let image = Cell::new(row.try_into().ok()?, column.try_into().ok()?);
        self.size().contains(image).then(|| self.size().index(image))
    }

    /// A hash by colour refinement: in each round, every light and button hashes the colours of its neighbours. The
    /// numbering of lights and buttons is not used, so every symmetry of the wiring preserves the result.
    fn refinement_hash(&self, needs: &Digits) -> u64 {
        let color = |light: usize| {
            hashed([needs.get(light), self.modulus_of(light), self.is_free(light).into()].map(u64::from))
        };
        let mut lights: Vec<u64> = (0..self.cells()).map(color).collect();
        for _ in 0..MOST_ROUNDS.min(self.cells()) {
            let mut next: Vec<u64> = lights.iter().copied().map(scattered).collect();
            for button in self.enabled() {
                let mut own = 0_u64;
                self.reach(button, |light, turns| {
                    own = own.wrapping_add(hashed([lights[light], turns.into()]))
                });
                self.reach(button, |light, turns| {
                    next[light] = next[light].wrapping_add(hashed([own, turns.into()]))
                });
            }
            lights = next;
        }
        lights.into_iter().map(scattered).fold(0, u64::wrapping_add)
    }
}

/// The matrices with entries from −1 to 1 and determinant ±1. They include the 8 symmetries of the square grid and
/// the 12 of the hexagonal grid.
fn linear_maps() -> impl Iterator<Item = LinearMap> {
    let all =
        (0..81).map(|number| [[number % 3 - 1, number / 3 % 3 - 1], [number / 9 % 3 - 1, number / 27 - 1]]);
    all.filter(|[upper, lower]: &LinearMap| (upper[0] * lower[1] - upper[1] * lower[0]).abs() == 1)
}

fn apply(transform: LinearMap, [row, column]: [isize; 2]) -> [isize; 2] {
    transform.map(|factors| factors[0] * row + factors[1] * column)
}
