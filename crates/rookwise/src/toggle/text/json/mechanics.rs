//! The fields `two_way`, `limit` and `stops` of a wiring, and the conditions of a board.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;
use serde::ser::SerializeMap;

use super::wired::name;
use crate::error::{Field, Result};
use crate::text::Items;
use crate::text::json::{Fields, Node};
use crate::toggle::circuit::TwoWay;
use crate::toggle::{Toggle, Wired};
use crate::words::quoted;

/// Adds the mechanics to a wiring that has all of its buttons. `light` finds the light that a node names.
pub fn read(
    mut wired: Wired,
    fields: &Fields<'_>,
    light: impl Fn(Node<'_>) -> Result<usize>,
) -> Result<Wired> {
    let places: FxHashMap<String, usize> = wired.button_names().map(String::from).zip(0..).collect();
    let (lights, buttons) = (wired.lights(), wired.button_names().count());
    let button = |name: &str, node: Node<'_>| {
        places.get(name).copied().ok_or_else(|| node.error(format!("there is no button {}", quoted(name))))
    };
    if let Some(node) = fields.get(Field::TwoWay) {
        let expected = r#"true, or a list of buttons such as ["A"]"#;
        wired = wired.with_two_way(chosen(node, buttons, expected, |node| button(&name(node)?, node))?);
    }
    if let Some(node) = fields.get(Field::Stops) {
        wired = wired.with_stops(chosen(node, lights, "true, or a list of lights such as [1, 3]", light)?);
    }
    let Some(node) = fields.get(Field::Limit) else { return Ok(wired) };
    if !node.is_object() {
        let limit = node
            .whole()
            .ok_or_else(|| node.is_not(r#"a number of presses, or one by name, as in {"A": 2}"#))?;
        return Ok(wired.with_limits((0..buttons).map(|button| (button, limit))));
    }
    let mut limits = BTreeMap::new();
    for (name, node) in node.entries("limits")? {
        let limit = node.whole().ok_or_else(|| node.is_not("a number of presses"))?;
        if limits.insert(button(&name, node)?, limit).is_some() {
            return Err(node.error(format!("{} has two limits", quoted(&name))));
        }
    }
    Ok(wired.with_limits(limits))
}

/// All `count` things, none, or those of a list. A repeat is refused, since `[1, 1, 1]` may be meant as a mask.
fn chosen(
    node: Node<'_>,
    count: usize,
    expected: &str,
    index: impl Fn(Node<'_>) -> Result<usize>,
) -> Result<BTreeSet<usize>> {
    if let Some(is_all) = node.parse::<bool>() {
        return Ok((0..if is_all { count } else { 0 }).collect());
    }
    let mut chosen = BTreeSet::new();
    for item in node.items(expected)? {
        if !chosen.insert(index(item)?) {
            return Err(item.error(format!("{} is listed twice; give {expected}", quoted(item.text))));
        }
    }
    Ok(chosen)
}

impl Toggle {
    /// Writes the fields that are not at their defaults.
    pub(super) fn write_mechanics<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let mechanics = &self.circuit.mechanics;
        let name = |button: usize| self.button_name(button).unwrap_or_default();
        match &mechanics.two_way {
            TwoWay::None => {}
            TwoWay::All => object.serialize_entry(&Field::TwoWay, &true)?,
            TwoWay::Some(buttons) => {
                object.serialize_entry(&Field::TwoWay, &Items(|| buttons.iter().map(name)))?
            }
        }
        match &mechanics.limits[..] {
            [] => {}
            [first, rest @ ..] if rest.iter().all(|limit| limit == first) => {
                object.serialize_entry(&Field::Limit, first)?
            }
            _ => {
                let limits = self.buttons().filter_map(|button| Some((name(button), self.limit(button)?)));
                object.serialize_entry(&Field::Limit, &limits.collect::<BTreeMap<_, _>>())?;
            }
        }
        mechanics.press_only.iter().try_for_each(|state| object.serialize_entry(&Field::PressOnly, state))?;
        for (field, cell) in mechanics
            .walk
            .iter()
            .flat_map(|walk| [(Field::WalkFrom, Some(walk.from)), (Field::WalkTo, walk.to)])
        {
            let place = cell.map(|cell| self.size().cell(cell)).map(|cell| [cell.row + 1, cell.column + 1]);
            place.iter().try_for_each(|place| object.serialize_entry(&field, place))?;
        }
        match mechanics.stops.count() {
            0 => Ok(()),
            all if all == self.circuit.cells() => object.serialize_entry(&Field::Stops, &true),
            _ => object.serialize_entry(
                &Field::Stops,
                &Items(|| self.stops().map(|light| self.written_light(light))),
            ),
        }
    }
}
