//! Presses and weights as text and as JSON.

use std::num::NonZeroUsize;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::algebra::{Digits, Modulus};
use crate::grid::Size;
use crate::puzzle::Notation;
use crate::text::tokens::{Fault, Tokens, cell_from, counted, index_from};
use crate::text::{Items, json, push_cell};
use crate::toggle::layout::Buttons;
use crate::toggle::rules::Presses;
use crate::toggle::{Goal, Press, Toggle, Weights};
use crate::words::{list, quoted};

#[derive(Serialize, Deserialize)]
pub struct JsonPress {
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button: Option<JsonButton>,
    times: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "`button` is a name or a number")]
enum JsonButton {
    Name(String),
    Number(i64),
}

/// A press that needs no puzzle to be understood.
#[derive(Serialize, Deserialize)]
struct NumberedPress {
    button: NonZeroUsize,
    times: u32,
}

impl Serialize for Press {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NumberedPress { button: counted(self.button), times: self.times }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Press {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NumberedPress::deserialize(deserializer)
            .map(|press| Self::new(press.button.get() - 1).repeated(press.times))
    }
}

#[derive(Serialize, Deserialize)]
struct JsonWeights<T> {
    weights: T,
}

impl Serialize for Weights {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonWeights { weights: Items(|| self.iter()) }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let JsonWeights::<Vec<u8>> { weights } = JsonWeights::deserialize(deserializer)?;
        if weights.contains(&Modulus::LARGEST.get()) {
            return Err(serde::de::Error::custom("a weight is below 255"));
        }
        Ok(Self(Digits::of(Modulus::LARGEST, weights)))
    }
}

fn weights_in<T: for<'a> Deserialize<'a>>(text: &str) -> Result<Vec<T>, String> {
    let weights = serde_json::from_str(text).map(|json: JsonWeights<Vec<T>>| json.weights);
    weights.map_err(|error| json::complaint(&error))
}

impl Toggle {
    fn named(&self, name: &str) -> Result<usize, String> {
        self.press_named(name)
            .map(|press| press.button)
            .ok_or_else(|| format!("there is no button {}", quoted(name)))
    }
}

impl Notation for Toggle {
    type JsonMove = JsonPress;

    fn longest_answer(&self) -> u64 {
        let names = match &self.layout.buttons {
            Buttons::OnCells => 0,
            Buttons::Named(names) => names.list().iter().map(String::len).sum(),
        };
        (names as u64 + 16 * self.circuit.buttons() as u64) * u64::from(self.circuit.modulus().get() - 1)
    }

    fn write_move(&self, press: Press, text: &mut Vec<u8>) {
        for _ in 0..press.times {
            match self.button_name(press.button) {
                Some(name) => text.extend_from_slice(name.as_bytes()),
                None => push_cell(text, self.size().cell(press.button)),
            }
            text.push(b'\n');
        }
    }

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Press, Fault> {
        let button = match self.layout.buttons {
            Buttons::Named(_) => {
                self.named(&String::from_utf8_lossy(tokens.line("a button's name")?)).map_err(Fault::wrong)?
            }
            Buttons::OnCells => self.size().index(tokens.cell(self.size())?),
        };
        Ok(Press { button, times: 1 })
    }

    fn read_grid(&self, answer: &[u8]) -> Option<Presses> {
        self.presses_in(answer).map(Presses)
    }

    fn json_move(&self, Press { button, times }: Press) -> JsonPress {
        let cell = self.button_cell(button);
        JsonPress {
            row: cell.map(|cell| cell.row as i64 + 1),
            column: cell.map(|cell| cell.column as i64 + 1),
            button: self.button_name(button).map(|name| JsonButton::Name(name.into())),
            times: Some(times),
        }
    }

    fn read_json_move(&self, json: JsonPress) -> Result<Press, String> {
        let button = match (&self.layout.buttons, json.button, json.row.zip(json.column)) {
            (Buttons::OnCells, _, Some(place)) => self.size().index(cell_from(place.into(), self.size())?),
            (_, Some(JsonButton::Number(number)), _) => index_from(number, "button", self.circuit.buttons())?,
            (Buttons::Named(_), Some(JsonButton::Name(name)), _) => self.named(&name)?,
            (Buttons::Named(_), None, _) => return Err("it has no `button`".into()),
            (Buttons::OnCells, _, None) => return Err("it lacks `row` or `column`".into()),
        };
        Ok(Press::new(button).repeated(json.times.unwrap_or(1)))
    }

    fn describe_move(&self, Press { button, times }: Press) -> String {
        let button = self.button_name(button).map_or_else(|| self.button_label(button), String::from);
        match times {
            1 => format!("press {button}"),
            2 => format!("press {button} twice"),
            _ => format!("press {button} {times} times"),
        }
    }

    fn json_proof(&self, Weights(weights): &Weights) -> impl Serialize {
        // Weights that were stored without their puzzle may be too few, or outside its modulus.
        let weight = move |light| if light < weights.len() { weights.get(light) % self.modulus() } else { 0 };
        JsonWeights { weights: self.for_each_light(weight) }
    }

    /// The weights come in the shape of the lights, or in one list.
    fn read_proof(&self, json: &str) -> Result<Weights, String> {
        let (rows, size) = match weights_in::<i16>(json) {
            Ok(list) => (vec![list], Size::new(1, self.circuit.cells())),
            Err(_) => (weights_in(json)?, self.size()),
        };
        if rows.len() != size.rows || rows.iter().any(|row| row.len() != size.columns) {
            return Err("the weights do not have the shape of the puzzle".into());
        }
        let residue = |weight: i16| weight.rem_euclid(self.modulus().into()) as u8;
        Ok(Weights(Digits::of(self.circuit.modulus(), rows.into_iter().flatten().map(residue))))
    }

    fn describe_proof(&self, Weights(weights): &Weights) -> String {
        let weights = &*self.fitted(weights, self.circuit.cells());
        let (modulus, count) = (self.circuit.modulus().get(), weights.nonzero().count());
        let change = weights.dot(&self.circuit.needs(0).digits);
        let mut weighted = weights.nonzero();
        let lights = list((0..count).map(|_| self.light_label(weighted.next().unwrap_or_default().0)));
        if count == 1 && weights.weight() == 1 {
            return format!("light {lights} must change, but no press changes it");
        } else if modulus == 2 {
            return format!(
                "every press flips an even number of these {count} lights, but an odd number of them must change: {lights}"
            );
        }
        const MOST_TERMS: usize = 12;
        let term = |(light, weight)| {
            let factor = if weight == 1 { String::new() } else { format!("{weight} × ") };
            format!("{factor}{} {}", self.light_noun(), self.light_label(light))
        };
        let rest = (count > MOST_TERMS).then(|| format!("{} more terms", count - MOST_TERMS));
        let sum = weights.nonzero().take(MOST_TERMS).map(term).chain(rest).collect::<Vec<_>>().join(" + ");
        let goal = if self.circuit.goal == Goal::Equal { "for all to be alike" } else { "at the goal" };
        let now = weights.dot(&self.circuit.start.digits);
        let wanted = self.circuit.modulus().add(now, change);
        format!(
            "take the sum {sum}, with the states counted from 0. No press changes its remainder after division by \
             {modulus}. That is {now} at the start, and must be {wanted} {goal}"
        )
    }
}
