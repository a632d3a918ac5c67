//! Presses and weights as text and as JSON.

use std::io::{self, Write};

use serde::Deserialize;

use crate::algebra::Digits;
use crate::puzzle::Notation;
use crate::text::tokens::{Fault, Tokens, cell_from};
use crate::text::{json_complaint, push_cell, push_number, write_in_pieces};
use crate::toggle::layout::{Arrangement, Buttons};
use crate::toggle::{Goal, LIGHT, Press, Toggle, Weights};
use crate::words::{list, quoted};

#[derive(Deserialize)]
pub struct JsonPress {
    row: Option<i64>,
    column: Option<i64>,
    button: Option<String>,
    times: Option<u32>,
}

#[derive(Deserialize)]
struct JsonWeights<T> {
    weights: Vec<T>,
}

fn weights_in<T: for<'a> Deserialize<'a>>(json: &str) -> Result<Vec<T>, String> {
    serde_json::from_str(json)
        .map(|json: JsonWeights<T>| json.weights)
        .map_err(|error| json_complaint(&error))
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
                None => push_cell(text, self.size().cell(press.button), b" "),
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

    fn write_json_move(&self, press: Press, json: &mut Vec<u8>) {
        if let Some(name) = self.button_name(press.button) {
            json.extend(format!(r#"{{"button": {}"#, serde_json::Value::from(name)).bytes());
        } else {
            json.extend_from_slice(br#"{"row": "#);
            push_cell(json, self.size().cell(press.button), br#", "column": "#);
        }
        json.extend_from_slice(br#", "times": "#);
        push_number(json, press.times as usize);
        json.push(b'}');
    }

    fn read_json_move(&self, json: JsonPress) -> Result<Press, String> {
        let button = match (&self.layout.buttons, json.button, json.row.zip(json.column)) {
            (Buttons::Named(_), Some(name), _) => self.named(&name)?,
            (Buttons::Named(_), None, _) => return Err("it has no `button`".into()),
            (Buttons::OnCells, _, Some(place)) => self.size().index(cell_from(place.into(), self.size())?),
            (Buttons::OnCells, _, None) => return Err("it lacks `row` or `column`".into()),
        };
        match json.times.unwrap_or(1) {
            0 => Err("`times` is 0".into()),
            times => Ok(Press { button, times }),
        }
    }

    fn describe_move(&self, Press { button, times }: Press) -> String {
        let button = self.button_name(button).map_or_else(|| self.button_label(button), String::from);
        match times {
            1 => format!("press {button}"),
            2 => format!("press {button} twice"),
            _ => format!("press {button} {times} times"),
        }
    }

    fn write_proof(&self, Weights(weights): &Weights, output: &mut dyn Write) -> io::Result<()> {
        let (is_flat, width) = (self.layout.lights == Arrangement::List, self.size().columns);
        output.write_all(br#"{"weights": ["#)?;
        write_in_pieces(output, weights.iter().enumerate(), b", ", |(light, weight), json| {
            json.extend((!is_flat && light % width == 0).then_some(b'['));
            push_number(json, weight.into());
            json.extend((!is_flat && light % width == width - 1).then_some(b']'));
        })?;
        output.write_all(b"]}")
    }

    fn read_proof(&self, json: &str) -> Result<Weights, String> {
        let rows: Vec<Vec<i16>> =
            if self.layout.lights == Arrangement::List { vec![weights_in(json)?] } else { weights_in(json)? };
        if rows.len() != self.size().rows || rows.iter().any(|row| row.len() != self.size().columns) {
            return Err("the weights do not have the shape of the puzzle".into());
        }
        let residue = |weight: i16| weight.rem_euclid(self.circuit.modulus().get().into()) as u8;
        Ok(Weights(Digits::of(self.circuit.modulus(), rows.into_iter().flatten().map(residue))))
    }

    fn describe_proof(&self, Weights(weights): &Weights) -> String {
        let (modulus, count) = (self.circuit.modulus().get(), weights.nonzero().count());
        let is_plain = weights.nonzero().all(|(_, weight)| weight == 1);
        let mut weighted = weights.nonzero();
        let lights = list((0..count).map(|_| match weighted.next().unwrap_or_default() {
            (light, 1) => self.light_label(light),
            (light, weight) => format!("{weight}×{}", self.light_label(light)),
        }));
        let change = weights.dot(&self.circuit.needs(0).digits);
        match (count, modulus) {
            (1, _) if is_plain => format!("light {lights} must change, but no press changes it"),
            (_, 2) => format!(
                "every press flips an even number of these {count} lights, but an odd number of them must change: {lights}"
            ),
            _ => {
                let sum = if is_plain { "sum" } else { "weighted sum" };
                let goal = if self.circuit.goal == Goal::Equal { " for them to be alike" } else { "" };
                format!(
                    "every press changes the {sum} of {} by a multiple of {modulus}, but it must change by {change}{goal}: {lights}",
                    LIGHT.counted(count)
                )
            }
        }
    }
}
