//! Any wiring of buttons to lights, built from values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::circuit::wiring::{Links, Wiring};
use super::circuit::{Circuit, Mechanics, TwoWay};
use super::goal::check_state;
use super::layout::{Arrangement, Buttons, Form, Layout, Names};
use super::setup::check_modulus;
use super::text::notation::BACK;
use super::{Goal, LIGHT, Spelling, Toggle};
use crate::algebra::{Digits, Matrix, Modulus};
use crate::error::{Error, Field, Result};
use crate::grid::Size;
use crate::limits::WIRED;
use crate::words::quoted;

/// Builds a puzzle of levers and dials. Lights and buttons count from 0.
///
/// ```
/// use rookwise::toggle::Wired;
///
/// let dials = Wired::new([2, 3]).with_moduli([3, 4]).with_button("A", [0]).with_turns("B", [(1, -1)]).build()?;
/// assert_eq!(dials.turns(1).collect::<Vec<_>>(), [(1, 3)]);
/// # Ok::<(), rookwise::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Wired {
    start: Vec<u8>,
    moduli: Moduli,
    goal: Goal,
    columns: Option<usize>,
    light_names: Option<Vec<String>>,
    symbols: Option<Vec<String>>,
    buttons: Vec<(String, Reach)>,
    two_way: BTreeSet<usize>,
    limits: BTreeMap<usize, u32>,
    stops: BTreeSet<usize>,
}

#[derive(Clone, Debug)]
enum Moduli {
    Shared(u8),
    Each(Vec<u8>),
}

#[derive(Clone, Debug)]
enum Reach {
    Lights(Links),
    Turns(Vec<(usize, i32)>),
}

impl Reach {
    fn amounts(&self) -> Vec<(usize, i32)> {
        match self {
            Self::Lights(links) => links.iter().map(|(light, turns)| (light, turns.into())).collect(),
            Self::Turns(turns) => turns.clone(),
        }
    }
}

impl Wired {
    /// Lights in these states, with two states each, the goal of state 0 and no buttons.
    pub fn new(start: impl IntoIterator<Item = u8>) -> Self {
        Self {
            start: start.into_iter().take(WIRED + 1).collect(),
            moduli: Moduli::Shared(2),
            goal: Goal::State(0),
            columns: None,
            light_names: None,
            symbols: None,
            buttons: Vec::new(),
            two_way: BTreeSet::new(),
            limits: BTreeMap::new(),
            stops: BTreeSet::new(),
        }
    }

    /// The same with this many states.
    pub fn with_modulus(self, modulus: u8) -> Self {
        Self { moduli: Moduli::Shared(modulus), ..self }
    }

    /// The same with a number of states for each light.
    pub fn with_moduli(self, moduli: impl IntoIterator<Item = u8>) -> Self {
        Self { moduli: Moduli::Each(moduli.into_iter().take(WIRED + 1).collect()), ..self }
    }

    /// The same with a name for each state, state 0 first, and as many states.
    pub fn with_symbols(self, symbols: impl IntoIterator<Item: Into<String>>) -> Self {
        let symbols: Vec<String> = symbols.into_iter().take(256).map(Into::into).collect();
        Self { moduli: Moduli::Shared(symbols.len().clamp(2, 255) as u8), symbols: Some(symbols), ..self }
    }

    /// The same with a name for each light.
    pub fn with_light_names(self, names: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { light_names: Some(names.into_iter().take(WIRED + 1).map(Into::into).collect()), ..self }
    }

    /// The same with the lights laid out in rows of this many.
    pub fn with_columns(self, columns: usize) -> Self {
        Self { columns: Some(columns), ..self }
    }

    /// The same with this goal. A target has the shape of the lights, or has them in one row.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Adds a button that turns these lights. One that is listed twice turns twice.
    pub fn with_button(mut self, name: impl Into<String>, lights: impl IntoIterator<Item = usize>) -> Self {
        let links = Links::weighted(lights.into_iter().map(|light| (light, 1)));
        self.buttons.push((name.into(), Reach::Lights(links)));
        self
    }

    /// Adds a button that turns each of these lights by an amount, and backwards for a negative one.
    pub fn with_turns(
        mut self,
        name: impl Into<String>,
        turns: impl IntoIterator<Item = (usize, i32)>,
    ) -> Self {
        self.buttons.push((name.into(), Reach::Turns(turns.into_iter().collect())));
        self
    }

    /// The same with these buttons able to go backwards too. A backward press also counts as one.
    pub fn with_two_way(self, buttons: impl IntoIterator<Item = usize>) -> Self {
        Self { two_way: buttons.into_iter().take(WIRED + 1).collect(), ..self }
    }

    /// The same with the most presses of some buttons, both ways together.
    pub fn with_limits(self, limits: impl IntoIterator<Item = (usize, u32)>) -> Self {
        Self { limits: limits.into_iter().take(WIRED + 1).collect(), ..self }
    }

    /// The same with end stops on these lights. A press that would take one below 0 or past its last state is illegal.
    ///
    /// ```
    /// use rookwise::toggle::Wired;
    /// use rookwise::{Budget, Method};
    ///
    /// let sliders = Wired::new([2, 0]).with_modulus(3).with_turns("A", [(0, 1), (1, -1)]).with_button("B", [1]);
    /// let lock = sliders.with_two_way(0..2).with_stops(0..2).build()?;
    /// let outcome = rookwise::solve(&lock, Method::Best, &Budget::default())?;
    /// assert_eq!(outcome.summary(&lock), "4 presses, the fewest possible");
    /// # Ok::<(), rookwise::Error>(())
    /// ```
    pub fn with_stops(self, lights: impl IntoIterator<Item = usize>) -> Self {
        Self { stops: lights.into_iter().take(WIRED + 1).collect(), ..self }
    }

    /// The rules and the start of a wired puzzle, without the names of its lights and states.
    pub(super) fn copy_of(puzzle: &Toggle) -> Self {
        let buttons = puzzle.buttons().map(|button| {
            let mut turns = Vec::new();
            puzzle.circuit.amounts(button, |light, amount| turns.push((light, amount as i32)));
            (button.to_string(), Reach::Turns(turns))
        });
        Self { buttons: buttons.collect(), ..Self::new(puzzle.states().flatten()) }
            .with_moduli(puzzle.moduli())
            .with_columns(puzzle.size().columns)
            .with_goal(puzzle.goal().clone())
            .with_two_way(puzzle.buttons().filter(|&button| puzzle.is_two_way(button)))
            .with_limits(puzzle.buttons().filter_map(|button| Some((button, puzzle.limit(button)?))))
            .with_stops(puzzle.stops())
    }

    /// Changes one amount of a copy.
    pub(super) fn with_amount(mut self, button: usize, light: usize, amount: i32) -> Self {
        if let Reach::Turns(turns) = &mut self.buttons[button].1 {
            turns.retain(|&(other, _)| other != light);
            turns.push((light, amount));
        }
        self
    }

    pub(super) fn lights(&self) -> usize {
        self.start.len()
    }

    pub(super) fn button_names(&self) -> impl Iterator<Item = &str> {
        self.buttons.iter().map(|(name, _)| name.as_str())
    }

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// [`Error::Value`] names the field at fault.
    pub fn build(mut self) -> Result<Toggle, Error> {
        let size = self.size()?;
        let (modulus, moduli) = self.moduli()?;
        let start = Matrix::new(size, self.states(modulus, &moduli)?);
        let is_mixed = moduli.iter().any(|own| *own != modulus);
        let goal = self.goal(&start, &moduli, is_mixed)?;
        let mechanics = self.mechanics()?.into();
        let spelling = self.symbols.take().map(|symbols| Spelling::of_names(symbols, modulus)).transpose()?;
        let light_names = self.light_names.map(|names| light_names(names, size.cells())).transpose()?;
        let (names, wiring) = wiring(self.buttons, &moduli, !self.stops.is_empty())?;
        check_backward_names(&names, &self.two_way)?;
        let moduli = is_mixed.then(|| moduli.into_iter().map(Modulus::get).collect());
        let circuit = Circuit { goal, moduli, mechanics, ..Circuit::new(start, wiring) };
        let layout = Layout {
            form: Form::Wired,
            lights: if self.columns.is_some() { Arrangement::Squares } else { Arrangement::List },
            light_names,
            buttons: Buttons::Named(Arc::new(names)),
            unfit: None,
        };
        Ok(Toggle::of(circuit, layout, spelling.unwrap_or(Spelling::Numbers)))
    }

    fn size(&self) -> Result<Size> {
        let (lights, columns) = (self.start.len(), self.columns.unwrap_or(self.start.len()));
        Err(Field::Start.error(match lights {
            0 => "there are no lights".into(),
            _ if lights > WIRED => format!("past the limit of {WIRED} lights"),
            _ if !lights.is_multiple_of(columns) => format!("{lights} lights do not fill rows of {columns}"),
            _ => return Ok(Size::new(lights / columns, columns)),
        }))
    }

    /// The least common multiple or 255, whichever is less, and the modulus of each light.
    fn moduli(&self) -> Result<(Modulus, Vec<Modulus>)> {
        let each = match &self.moduli {
            Moduli::Shared(modulus) => vec![check_modulus(*modulus)?; self.start.len()],
            Moduli::Each(each) if each.len() != self.start.len() => {
                return Err(Field::Modulus.error(one_each(self.start.len(), each.len())));
            }
            Moduli::Each(each) => {
                let checked = |(light, &own)| check_modulus(own).map_err(|error| error.at(&[light]));
                each.iter().enumerate().map(checked).collect::<Result<_>>()?
            }
        };
        let common =
            each.iter().try_fold(1_u8, |common, own| (common / own.divisor(common)).checked_mul(own.get()));
        Ok((common.and_then(Modulus::new).unwrap_or(Modulus::LARGEST), each))
    }

    fn mechanics(&self) -> Result<Mechanics> {
        let (lights, buttons) = (self.start.len(), self.buttons.len());
        for (field, last, count) in [
            (Field::TwoWay, self.two_way.last(), buttons),
            (Field::Limit, self.limits.keys().last(), buttons),
            (Field::Stops, self.stops.last(), lights),
        ] {
            if let Some(index) = last.filter(|&&index| index >= count) {
                return Err(field.error(format!("the index {index} is not below {count}")));
            }
        }
        let two_way = match self.two_way.len() {
            0 => TwoWay::None,
            all if all == buttons => TwoWay::All,
            _ => TwoWay::Some(self.two_way.iter().copied().collect()),
        };
        let limits =
            (0..buttons).filter(|_| !self.limits.is_empty()).map(|button| self.limits.get(&button).copied());
        let slides =
            self.buttons.iter().filter(|_| !self.stops.is_empty()).map(|(_, reach)| self.slides(reach));
        Ok(Mechanics {
            two_way,
            limits: limits.collect(),
            stops: self.stops.iter().copied().collect(),
            slides: slides.collect::<Result<_>>()?,
            ..Mechanics::default()
        })
    }

    /// The total amount of a button for each light with stops that it moves.
    fn slides(&self, reach: &Reach) -> Result<Vec<(usize, i64)>> {
        let mut sums = BTreeMap::new();
        for (light, amount) in reach.amounts().into_iter().filter(|(light, _)| self.stops.contains(light)) {
            let sum = sums.entry(light).or_insert(0_i32);
            *sum = sum.checked_add(amount).ok_or_else(|| Field::Buttons.error("an amount is past 2^31"))?;
        }
        Ok(sums.into_iter().filter(|&(_, sum)| sum != 0).map(|(light, sum)| (light, sum.into())).collect())
    }

    fn states(&self, modulus: Modulus, moduli: &[Modulus]) -> Result<Digits> {
        for (light, (&state, &own)) in self.start.iter().zip(moduli).enumerate() {
            check_state(state, own, Field::Start).map_err(|error| self.at_light(error, light))?;
        }
        Ok(Digits::of(modulus, self.start.iter().copied()))
    }

    fn goal(&self, start: &Matrix, moduli: &[Modulus], is_mixed: bool) -> Result<Goal> {
        let mut goal = self.goal.clone();
        match &mut goal {
            Goal::Equal if is_mixed => {
                return Err(
                    Field::Goal.error("lights with different numbers of states need a state to reach")
                );
            }
            Goal::Equal => {}
            Goal::State(state) => {
                moduli.iter().try_for_each(|&own| check_state(*state, own, Field::Goal).map(drop))?
            }
            Goal::Target(target) => {
                for (light, (state, &own)) in target.states().zip(moduli).enumerate() {
                    check_state(state.unwrap_or(0), own, Field::Goal)
                        .map_err(|error| self.at_light(error, light))?;
                }
                if target.size() == Size::new(1, moduli.len()) {
                    target.states.size = start.size;
                }
            }
        }
        goal.fitted(start, &Default::default())
    }

    fn at_light(&self, error: Error, light: usize) -> Error {
        match self.columns {
            Some(columns) => error.at(&[light / columns, light % columns]),
            None => error.at(&[light]),
        }
    }
}

fn one_each(lights: usize, found: usize) -> String {
    format!("there must be one for each of {}, and there are {found}", LIGHT.counted(lights))
}

/// A text answer could not tell a backward press of `A` from a press of a button named `A back`.
fn check_backward_names(names: &Names, two_way: &BTreeSet<usize>) -> Result<()> {
    for name in two_way.iter().map(|&button| format!("{}{BACK}", names.list()[button])) {
        if let Some(button) = names.place(&name) {
            let cause = format!(
                "{} is how a backward press is written; give this button another name",
                quoted(&name)
            );
            return Err(Field::Buttons.error(cause).at(&[button]));
        }
    }
    Ok(())
}

fn light_names(list: Vec<String>, lights: usize) -> Result<Arc<Names>> {
    if list.len() != lights {
        return Err(Field::Lights.error(one_each(lights, list.len())));
    }
    let mut names = Names::default();
    for (light, name) in list.into_iter().enumerate() {
        names.push(name, "light").map_err(|cause| Field::Lights.error(cause).at(&[light]))?;
    }
    Ok(Arc::new(names))
}

fn wiring(buttons: Vec<(String, Reach)>, moduli: &[Modulus], has_stops: bool) -> Result<(Names, Wiring)> {
    if buttons.len() > WIRED {
        return Err(Field::Buttons.error(format!("past the limit of {WIRED} buttons")));
    }
    let (mut names, mut wiring, lights) = (Names::default(), Vec::new(), moduli.len());
    for (button, (name, reach)) in buttons.into_iter().enumerate() {
        let links = match reach {
            Reach::Lights(links) if !has_stops => links,
            // With stops a button is written as its sums, which name each light once.
            reach => {
                let forwards = |(light, amount): (usize, i32)| {
                    (light, moduli.get(light).map_or(1, |own| amount.rem_euclid(own.get().into()) as u8))
                };
                let mut sums = BTreeMap::new();
                for (light, turns) in reach.amounts().into_iter().map(forwards) {
                    *sums.entry(light).or_insert(0) += i32::from(turns);
                }
                Links::weighted(sums.into_iter().map(forwards).filter(|&(_, turns)| turns > 0))
            }
        };
        if let Some(place) = links.iter().position(|(light, _)| light >= lights) {
            let cause = format!("button {} turns a light that is not among the {lights}", quoted(&name));
            return Err(Field::Buttons.error(cause).at(&[button, place]));
        }
        names.push(name, "button").map_err(|cause| Field::Buttons.error(cause).at(&[button]))?;
        wiring.push(links);
    }
    Ok((names, Wiring::Listed(wiring.into())))
}
