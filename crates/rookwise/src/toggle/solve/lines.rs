//! Buttons that turn a whole row or a whole column.
//!
//! Each light is a constraint: the presses of its row and of its column must add up to the turns that it needs.
//! These constraints split the lines into connected groups, in which the presses of one line determine all others.
//! Each group then takes the cheapest of its k choices.

use crate::algebra::Digits;
use crate::toggle::circuit::Circuit;

/// The connected groups of lines, found by breadth-first search.
struct Groups {
    /// The presses of each line, if the first line of its group is not pressed.
    presses: Digits,
    /// For each line, the light through which the search reached it: its parent edge in the spanning tree.
    parent_lights: Vec<Option<usize>>,
    members: Vec<Vec<usize>>,
}

impl Circuit {
    /// The fewest presses, or weights that refute the puzzle. Takes O(rows · columns + (rows + columns) · k²) time.
    pub(super) fn fewest_lines(&self) -> Result<Digits, Digits> {
        let (modulus, rows, tables) = (self.modulus(), self.size().rows, self.costs());
        let Groups { presses, members, .. } = self.groups()?;
        // Adding presses to a group's rows subtracts as many from its columns. A common goal state adds only to the
        // rows.
        let shift_of = |line: usize, common: u8, shift: u8| match line < rows {
            true => modulus.add(common, shift),
            false => modulus.negate(shift),
        };
        let connected: Vec<&Vec<usize>> = members.iter().filter(|lines| lines.len() > 1).collect();
        let costs = |lines: &[usize], are_rows: bool| -> Vec<u64> {
            let side = lines.iter().filter(|&&line| (line < rows) == are_rows);
            let cost = |added| {
                side.clone().map(|&line| tables.of(line, modulus.add(presses.get(line), added))).sum()
            };
            (0..modulus.get()).map(cost).collect()
        };
        let costs: Vec<[Vec<u64>; 2]> =
            connected.iter().map(|lines| [costs(lines, true), costs(lines, false)]).collect();
        let cheapest = |[of_rows, of_columns]: &[Vec<u64>; 2], common: u8| {
            let cost = |shift: u8| {
                of_rows[usize::from(shift_of(0, common, shift))]
                    + of_columns[usize::from(shift_of(rows, common, shift))]
            };
            (0..modulus.get()).map(|shift| (cost(shift), shift)).min().unwrap_or_default()
        };
        let total = |&common: &u8| costs.iter().map(|costs| cheapest(costs, common).0).sum::<u64>();
        let (common, mut fewest) = (self.common_states().min_by_key(total).unwrap_or(0), presses.clone());
        for (lines, costs) in connected.into_iter().zip(&costs) {
            let (_, shift) = cheapest(costs, common);
            for &line in lines {
                fewest.add_at(line, shift_of(line, common, shift));
            }
        }
        Ok(fewest)
    }

    fn groups(&self) -> Result<Groups, Digits> {
        let (size, modulus, needs) = (self.size(), self.modulus(), self.needs(0).digits);
        let mut groups = Groups {
            presses: Digits::zeros(modulus, size.lines()),
            parent_lights: vec![None; size.lines()],
            members: Vec::new(),
        };
        let mut is_reached = vec![false; size.lines()];
        for first in 0..size.lines() {
            if std::mem::replace(&mut is_reached[first], true) {
                continue;
            }
            let (mut members, mut next) = (vec![first], 0);
            while let Some(&line) = members.get(next) {
                next += 1;
                let crossing = if line < size.rows { size.rows.. } else { 0.. };
                for (other, light) in
                    crossing.zip(size.along(size.line(line))).filter(|&(_, light)| !self.is_free(light))
                {
                    let presses = modulus.subtract(needs.get(light), groups.presses.get(line));
                    if !std::mem::replace(&mut is_reached[other], true) {
                        groups.presses.add_at(other, presses);
                        groups.parent_lights[other] = Some(light);
                        members.push(other);
                    } else if groups.presses.get(other) != presses {
                        return Err(self.cycle_through(light, &groups.parent_lights));
                    }
                }
            }
            groups.members.push(members);
        }
        Ok(groups)
    }

    /// Alternating weights of +1 and −1 along the cycle that `light` closes in the spanning tree. Every line on the
    /// cycle has one light of each weight, so no press changes the weighted sum.
    fn cycle_through(&self, light: usize, parent_lights: &[Option<usize>]) -> Digits {
        let (size, modulus) = (self.size(), self.modulus());
        let mut weights = Digits::zeros(modulus, self.cells());
        weights.add_at(light, 1);
        for mut line in size.lines_through(light) {
            let mut weight = 1;
            while let Some(parent_light) = parent_lights[line] {
                weight = modulus.negate(weight);
                weights.add_at(parent_light, weight);
                line = size.lines_through(parent_light).into_iter().sum::<usize>() - line;
            }
        }
        weights
    }
}
