//! Any wiring of buttons to lights, from JSON.

use std::collections::BTreeSet;
use std::io::Read;

use rustc_hash::FxHashMap;

use super::{goal, mechanics, modulus, state};
use crate::error::{Error, Field, Result};
use crate::text::json::{self, Fields, Node};
use crate::text::row::{is_same_symbol, symbols_in};
use crate::toggle::{LIGHT, Toggle, Wired};
use crate::words::{list, quoted};

impl Toggle {
    /// Reads a wiring such as `{"modulus": 4, "start": [3, 0, 2], "goal": 0, "buttons": {"A": [1, 3]}}`.
    ///
    /// # Errors
    ///
    /// [`Error::Input`] gives the line, the column and the cause.
    pub fn read_wired(input: impl Read) -> Result<Self, Error> {
        json::read(input, Self::from_wired_json)
    }

    pub(crate) fn from_wired_json(root: Node<'_>) -> Result<Self> {
        let fields = root.fields(&format!("a wired puzzle, such as {}", json::EXAMPLE))?;
        if let Some(kind) = fields.get(Field::Kind).filter(|kind| kind.text != r#""wired""#) {
            return Err(kind.is_not("a wired puzzle"));
        }
        wired(&fields).map_err(|error| fields.locate(error))
    }
}

pub fn wired(fields: &Fields<'_>) -> Result<Toggle> {
    use Field::{Buttons, Edges, Goal, Kind, Lights, Limit, Matrix, Modulus, Start, Stops, Symbols, TwoWay};
    fields.allow(&[
        Kind, Modulus, Start, Goal, Buttons, Matrix, Edges, Lights, Symbols, TwoWay, Limit, Stops,
    ])?;
    let symbols = fields.get(Symbols).map(symbols).transpose()?;
    let (start, columns) = in_reading_order(fields.required(Start)?, "a list of states, such as [1, 0, 1]")?;
    let names = fields.get(Lights).map(|node| each(node, "a list of names", name)).transpose()?;
    let places = names.iter().flatten().cloned().zip(0..).collect();
    let values =
        symbols.as_deref().and_then(|symbols| symbols.iter().map(|symbol| symbol.parse().ok()).collect());
    let known = Known { lights: start.len(), columns, places, symbols, values };

    let mut wired = Wired::new(start.into_iter().map(|node| known.state(node)).collect::<Result<Vec<u8>>>()?);
    if let Some(symbols) = &known.symbols {
        wired = wired.with_symbols(symbols);
    }
    if let Some(columns) = columns {
        wired = wired.with_columns(columns);
    }
    match fields.get(Modulus) {
        Some(node) if node.is_list() => wired = wired.with_moduli(each(node, "a list", modulus)?),
        Some(node) => wired = wired.with_modulus(modulus(node)?),
        None => {}
    }
    if let Some(node) = fields.get(Goal) {
        wired = wired.with_goal(goal(node, |node| known.state(node))?);
    } else if let Some([first, later @ ..]) = known.symbols.as_deref()
        && later.iter().any(|symbol| symbol == "0")
    {
        let cause = format!("the goal could be the first symbol, {}, or `0`; give `goal`", quoted(first));
        return Err(fields.required(Symbols)?.error(cause));
    }
    if let Some(names) = &names {
        wired = wired.with_light_names(names);
    }
    if let Some(second) = [Buttons, Matrix, Edges].into_iter().filter_map(|field| fields.get(field)).nth(1) {
        return Err(second.error("give one of `buttons`, `matrix` and `edges`"));
    }
    match (fields.get(Edges), fields.get(Matrix)) {
        (None, Some(matrix)) => {
            let rows = matrix.items("a list with a row of amounts for each button")?;
            for (number, &row) in (1_usize..).zip(&rows) {
                wired = wired.with_turns(number.to_string(), known.row_of_amounts(row, rows.len())?);
            }
        }
        (Some(edges), _) => {
            for (light, reach) in known.neighbourhoods(edges)?.into_iter().enumerate() {
                let name = names.as_ref().and_then(|names| names.get(light).cloned());
                wired = wired.with_button(name.unwrap_or_else(|| (light + 1).to_string()), reach);
            }
        }
        (None, None) => {
            for (name, node) in buttons(fields.required(Buttons)?)? {
                wired = match node.is_object() || node.is_grid() {
                    true => wired.with_turns(name, known.turns(node)?),
                    false => wired.with_button(name, known.lights(node)?),
                };
            }
        }
    }
    mechanics::read(wired, fields, |light| known.light(light))?.build()
}

/// The items of a list, or those of a grid and its width.
fn in_reading_order<'a>(node: Node<'a>, expected: &str) -> Result<(Vec<Node<'a>>, Option<usize>)> {
    if !node.is_grid() {
        return Ok((node.items(expected)?, None));
    }
    let rows = node.grid(expected, Ok)?;
    match rows.iter().position(|row| row.len() != rows[0].len()) {
        Some(row) => {
            Err(node.items(expected)?[row].error(format!("rows 1 and {} differ in length", row + 1)))
        }
        None => Ok((rows.concat(), Some(rows[0].len()))),
    }
}

fn each<'a, T>(node: Node<'a>, expected: &str, item: impl Fn(Node<'a>) -> Result<T>) -> Result<Vec<T>> {
    in_reading_order(node, expected)?.0.into_iter().map(item).collect()
}

/// A string, or a whole number that stands for its digits.
pub fn name(node: Node<'_>) -> Result<String> {
    let number = || node.whole::<i64>().map(|number| number.to_string());
    node.parse().or_else(number).ok_or_else(|| node.is_not("a name: a string or a whole number"))
}

fn symbols(node: Node<'_>) -> Result<Vec<String>> {
    match node.parse::<String>() {
        Some(side_by_side) => Ok(symbols_in(&side_by_side).map(String::from).collect()),
        None => {
            node.items(r#"a name for each state, such as ["off", "on"]"#)?.into_iter().map(name).collect()
        }
    }
}

/// What the fields say of the lights and their states, by which the other fields are read.
#[derive(Default)]
struct Known {
    lights: usize,
    columns: Option<usize>,
    places: FxHashMap<String, usize>,
    symbols: Option<Vec<String>>,
    /// The symbols as numbers, if all are.
    values: Option<Vec<f64>>,
}

impl Known {
    fn state(&self, node: Node<'_>) -> Result<u8> {
        let Some(symbols) = &self.symbols else { return state(node) };
        let given = name(node).or_else(|_| state(node).map(|state| state.to_string())).unwrap_or_default();
        match symbols.iter().position(|symbol| is_same_symbol(symbol, &given)) {
            Some(state) => Ok(state as u8),
            // Where some symbols are numbers, any other number is more likely a slip than a state's place.
            None if node.whole_or_boolean::<u8>().is_some()
                && symbols.iter().all(|symbol| symbol.parse::<i64>().is_err()) =>
            {
                state(node)
            }
            None => Err(node.is_not(&format!(
                "one of the symbols {}",
                list(symbols.iter().map(|symbol| quoted(symbol)))
            ))),
        }
    }

    fn numbered(&self, number: usize) -> Option<usize> {
        // Beside lights that are named 0, 1 and so on, a number past the last name is a slip.
        ((1..=self.lights).contains(&number) && !self.places.contains_key("0")).then(|| number - 1)
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied().or_else(|| self.numbered(name.parse().ok()?))
    }

    /// The cause for a text that names no light.
    fn no_light(&self, text: &str) -> String {
        let (quoted, lights) = (quoted(text), self.lights);
        match self.places.len() {
            0 if text == "0" => format!(
                "{quoted} is not a light from 1 to {lights}. If the lights count from 0, add 1 to each, or list them \
                 in `lights`"
            ),
            0 => format!("{quoted} is not a light from 1 to {lights}"),
            _ if self.places.contains_key("0") => format!("{quoted} is not one of `lights`"),
            _ => format!("{quoted} is not a light from 1 to {lights}, or one of `lights`"),
        }
    }

    fn light(&self, node: Node<'_>) -> Result<usize> {
        let name = node.whole::<usize>().map(|number| number.to_string()).or_else(|| node.parse());
        let light = name.as_deref().and_then(|name| self.named(name));
        light.ok_or_else(|| node.error(self.no_light(name.as_deref().unwrap_or(node.text))))
    }

    /// A light in the list of a button, which may have been meant as a row of amounts.
    fn listed_light(&self, node: Node<'_>) -> Result<usize> {
        self.light(node).map_err(|error| match node.whole_or_boolean::<i64>() {
            Some(..=1) => {
                error.with_cause(|cause| format!("{cause}. To give an amount for each light, use `matrix`"))
            }
            _ => error,
        })
    }

    fn lights(&self, list: Node<'_>) -> Result<Vec<usize>> {
        // A dense wiring has millions of these, and a node for each is needed only to point at a mistake.
        let numbers = list.parse::<Vec<usize>>().filter(|_| self.places.is_empty());
        match numbers.and_then(|numbers| numbers.into_iter().map(|number| self.numbered(number)).collect()) {
            Some(lights) => Ok(lights),
            None => list
                .items("a list of lights, such as [1, 3]")?
                .into_iter()
                .map(|item| self.listed_light(item))
                .collect(),
        }
    }

    /// The amounts of one of the `rows` of `matrix`.
    fn row_of_amounts(&self, row: Node<'_>, rows: usize) -> Result<Vec<(usize, i32)>> {
        if row.is_grid() {
            return self.turns(row);
        }
        let amounts = row.items("a row of amounts, such as [1, 0, 2]")?;
        if amounts.len() != self.lights {
            let advice =
                if rows == self.lights { ". If each row is a light, transpose the matrix" } else { "" };
            let lights = LIGHT.counted(self.lights);
            return Err(
                row.error(format!("a row is a button, and needs an amount for each of {lights}{advice}"))
            );
        }
        self.nonzero_amounts(amounts)
    }

    /// The amounts of a button, by light or in the shape of the start.
    fn turns(&self, node: Node<'_>) -> Result<Vec<(usize, i32)>> {
        if node.is_object() {
            let entry = |(name, node): (String, Node<'_>)| {
                let unknown = || node.error(self.no_light(&name));
                Ok((self.named(&name).ok_or_else(unknown)?, self.amount(node)?))
            };
            return node.entries("amounts")?.into_iter().map(entry).collect();
        }
        let (amounts, columns) = in_reading_order(node, "a grid of amounts")?;
        if amounts.len() != self.lights || columns != self.columns.or(Some(self.lights)) {
            return Err(node.error("a grid of amounts must have the shape of `start`"));
        }
        self.nonzero_amounts(amounts)
    }

    /// Each light with its neighbours. An edge counts once, however often it is listed.
    fn neighbourhoods(&self, edges: Node<'_>) -> Result<Vec<BTreeSet<usize>>> {
        let mut reaches: Vec<BTreeSet<usize>> = (0..self.lights).map(|light| [light].into()).collect();
        let expected = "a pair of lights, such as [1, 2]";
        for edge in edges.items("a list of pairs, such as [[1, 2], [2, 3]]")? {
            let [one, other] = edge.items(expected)?[..] else { return Err(edge.is_not(expected)) };
            let (one, other) = (self.light(one)?, self.light(other)?);
            reaches[one].insert(other);
            reaches[other].insert(one);
        }
        Ok(reaches)
    }

    fn amount(&self, node: Node<'_>) -> Result<i32> {
        let amount: i32 = node.whole_or_boolean().ok_or_else(|| node.is_not("a whole number of turns"))?;
        match self.values.as_deref() {
            // Where the symbols rise by 1, steps and their own unit agree.
            Some(values @ [first, second, ..])
                if amount.unsigned_abs() as usize >= values.len()
                    && values.windows(2).any(|pair| pair[1] - pair[0] != 1.0) =>
            {
                Err(node.error(format!(
                    "an amount counts steps through `symbols`: 1 goes from {first} to {second}"
                )))
            }
            _ => Ok(amount),
        }
    }

    fn nonzero_amounts(&self, nodes: Vec<Node<'_>>) -> Result<Vec<(usize, i32)>> {
        let amounts = nodes.into_iter().enumerate().map(|(light, node)| Ok((light, self.amount(node)?)));
        amounts.filter(|entry| !matches!(entry, Ok((_, 0)))).collect()
    }
}

/// An object, or a list of its entries. JavaScript needs that to keep names that are numbers in their order.
fn buttons<'a>(node: Node<'a>) -> Result<Vec<(String, Node<'a>)>> {
    if !node.is_list() {
        return node.entries(r#"an object such as {"A": [1, 3]}"#);
    }
    let expected = r#"a name and its lights, such as ["A", [1, 3]]. For rows of amounts, use `matrix`"#;
    let entry = |pair: Node<'a>| match pair.items(expected)?[..] {
        [name, lights] => Ok((name.parse().ok_or_else(|| pair.is_not(expected))?, lights)),
        _ => Err(pair.is_not(expected)),
    };
    node.items(expected)?.into_iter().map(entry).collect()
}

/// The lights of a button, counted from 0.
pub fn lights(list: Node<'_>, count: usize) -> Result<Vec<usize>> {
    Known { lights: count, ..Known::default() }.lights(list)
}
