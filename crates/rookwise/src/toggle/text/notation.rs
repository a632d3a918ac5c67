//! Presses and proofs as text and as JSON.

use std::num::NonZeroUsize;
use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::algebra::{Digits, Modulus};
use crate::grid::Size;
use crate::limits::POSITIONS;
use crate::puzzle::Notation;
use crate::text::tokens::{Fault, Tokens, cell_from, counted, index_from};
use crate::text::{Items, json, push_cell};
use crate::toggle::layout::Buttons;
use crate::toggle::plan::Presses;
use crate::toggle::{Press, Proof, Toggle, Weights};
use crate::words::quoted;

#[derive(Serialize, Deserialize)]
pub struct JsonPress {
    #[serde(skip_serializing_if = "Option::is_none")]
    row: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    button: Option<JsonButton>,
    times: Option<u32>,
    #[serde(default, skip_serializing_if = "Not::not")]
    back: bool,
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
    #[serde(default, skip_serializing_if = "Not::not")]
    back: bool,
}

impl Serialize for Press {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        NumberedPress { button: counted(self.button), times: self.times, back: self.is_back }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Press {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        NumberedPress::deserialize(deserializer).map(|press| Self {
            button: press.button.get() - 1,
            times: press.times,
            is_back: press.back,
        })
    }
}

/// What follows a button in the text of a backward press.
pub const BACK: &str = " back";

#[derive(Serialize, Deserialize)]
struct JsonProof<T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    modulus: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search: Option<Extent>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extent {
    Complete,
}

impl<T> JsonProof<T> {
    fn new<'a>(proof: &'a Proof, shaped: impl FnOnce(&'a Weights) -> T) -> Self {
        match proof {
            Proof::Weights(weights) => {
                Self { weights: Some(shaped(weights)), modulus: weights.modulus(), search: None }
            }
            Proof::Search => Self { weights: None, modulus: None, search: Some(Extent::Complete) },
        }
    }

    /// `digits` gets the weights, and their own modulus if they have one.
    fn proof(
        self,
        digits: impl FnOnce(T, Option<Modulus>) -> Result<Digits, String>,
    ) -> Result<Proof, String> {
        let own =
            self.modulus.map(|modulus| Modulus::new(modulus).ok_or("`modulus` is at least 2")).transpose()?;
        match (self.weights, self.search) {
            (Some(weights), _) => {
                Ok(Proof::Weights(Weights { digits: digits(weights, own)?, has_own_modulus: own.is_some() }))
            }
            (None, Some(Extent::Complete)) => Ok(Proof::Search),
            (None, None) => Err("missing field `weights`".into()),
        }
    }
}

impl Serialize for Proof {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        JsonProof::new(self, |weights| Items(|| weights.iter())).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Proof {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let proof = JsonProof::<Vec<u8>>::deserialize(deserializer)?.proof(|weights, own| {
            let modulus = own.unwrap_or(Modulus::LARGEST);
            match weights.iter().all(|&weight| weight < modulus.get()) {
                true => Ok(Digits::of(modulus, weights)),
                false => Err(format!("a weight is below {}", modulus.get())),
            }
        });
        proof.map_err(serde::de::Error::custom)
    }
}

impl Toggle {
    fn named(&self, name: &str) -> Result<usize, String> {
        self.press_named(name)
            .map(|press| press.button)
            .ok_or_else(|| format!("there is no button {}", quoted(name)))
    }

    fn weights_from(&self, rows: Vec<Vec<i16>>, size: Size, own: Option<Modulus>) -> Result<Digits, String> {
        if rows.len() != size.rows || rows.iter().any(|row| row.len() != size.columns) {
            return Err("the weights do not have the shape of the puzzle".into());
        }
        let modulus = own.unwrap_or(self.circuit.modulus());
        Ok(Digits::of(modulus, rows.into_iter().flatten().map(|weight| modulus.residue(weight.into()))))
    }
}

impl Notation for Toggle {
    type JsonMove = JsonPress;

    fn longest_answer(&self) -> u64 {
        let names = match &self.layout.buttons {
            Buttons::OnCells => 0,
            Buttons::Named(names) => names.list().iter().map(String::len).sum(),
        };
        let each_once = names as u64 + 16 * self.circuit.buttons() as u64;
        if self.circuit.needs_positions() {
            return each_once.div_ceil(self.circuit.buttons().max(1) as u64) * POSITIONS as u64;
        }
        each_once * u64::from(self.circuit.modulus().get() - 1)
    }

    fn write_move(&self, press: Press, text: &mut Vec<u8>) {
        for _ in 0..press.times {
            match self.button_name(press.button) {
                Some(name) => text.extend_from_slice(name.as_bytes()),
                None => push_cell(text, self.size().cell(press.button)),
            }
            if press.is_back {
                text.extend_from_slice(BACK.as_bytes());
            }
            text.push(b'\n');
        }
    }

    fn read_move(&self, tokens: &mut Tokens<'_>) -> Result<Press, Fault> {
        if self.layout.buttons == Buttons::OnCells {
            let press = Press::new(self.size().index(tokens.cell(self.size())?));
            let is_back = tokens.peek() == BACK.trim().as_bytes();
            return if is_back { tokens.word(BACK).map(|_| press.backwards()) } else { Ok(press) };
        }
        let line = String::from_utf8_lossy(tokens.line("a button's name")?);
        let back = || Some(self.press_named(line.strip_suffix(BACK)?.trim_end())?.backwards());
        self.named(&line).map(Press::new).or_else(|cause| back().ok_or(Fault::wrong(cause)))
    }

    fn read_grid(&self, answer: &[u8]) -> Option<Presses> {
        self.presses_in(answer)
    }

    fn json_move(&self, Press { button, times, is_back }: Press) -> JsonPress {
        let cell = self.button_cell(button);
        JsonPress {
            row: cell.map(|cell| cell.row as i64 + 1),
            column: cell.map(|cell| cell.column as i64 + 1),
            button: self.button_name(button).map(|name| JsonButton::Name(name.into())),
            times: Some(times),
            back: is_back,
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
        Ok(Press { button, times: json.times.unwrap_or(1), is_back: json.back })
    }

    fn describe_move(&self, press @ Press { button, times, .. }: Press) -> String {
        let button = self.button_name(button).map_or_else(|| self.button_label(button), String::from);
        let button = button + self.way_of(press);
        match times {
            1 if self.circuit.mechanics.walk.is_some() => format!("step to {button}"),
            1 => format!("press {button}"),
            2 => format!("press {button} twice"),
            _ => format!("press {button} {times} times"),
        }
    }

    fn json_proof(&self, proof: &Proof) -> impl Serialize {
        JsonProof::new(proof, |weights| {
            // Weights that were stored without their puzzle may be too few, or outside its modulus.
            let (digits, modulus) = (&weights.digits, weights.modulus().unwrap_or(self.modulus()));
            self.for_each_light(
                move |light| if light < digits.len() { digits.get(light) % modulus } else { 0 },
            )
        })
    }

    /// The weights come in the shape of the lights, or in one list.
    fn read_proof(&self, json: &str) -> Result<Proof, String> {
        if let Ok(in_list) = serde_json::from_str::<JsonProof<Vec<i16>>>(json) {
            let size = Size::new(1, self.circuit.cells());
            return in_list.proof(|list, own| self.weights_from(vec![list], size, own));
        }
        let in_rows: JsonProof<_> = serde_json::from_str(json).map_err(|error| json::complaint(&error))?;
        in_rows.proof(|rows, own| self.weights_from(rows, self.size(), own))
    }

    fn describe_proof(&self, proof: &Proof) -> String {
        self.proof_in_words(proof)
    }
}
