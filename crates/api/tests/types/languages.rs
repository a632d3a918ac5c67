//! Writes JSON schemas as TypeScript and as Python. It knows only what `schemars` makes of this project's types.

use serde_json::{Map, Value};

const HEADER: &str =
    "Generated from the Rust types by `crates/api/tests/types`. Rows, columns and lights count from 1.";
/// In Python these are plain dictionaries, since a union of `TypedDict`s cannot be indexed.
const DICTIONARIES: [&str; 3] = ["Move", "Proof", "Puzzle"];

#[derive(Clone, Copy, PartialEq)]
enum Language {
    TypeScript,
    Python,
}

struct Field<'a> {
    name: &'a str,
    schema: &'a Value,
    is_required: bool,
}

/// The required fields come first, in the order of the Rust struct.
fn fields(object: &Value) -> Vec<Field<'_>> {
    let required = object["required"].as_array().map_or(&[][..], Vec::as_slice);
    let place = |name: &str| required.iter().position(|own| own == name);
    let properties = object["properties"].as_object().into_iter().flatten();
    let mut fields: Vec<Field<'_>> =
        properties.map(|(name, schema)| Field { name, schema, is_required: place(name).is_some() }).collect();
    fields.sort_by_key(|field| place(field.name).unwrap_or(usize::MAX));
    fields
}

fn variants(schema: &Value) -> Option<&Vec<Value>> {
    schema["anyOf"].as_array().or(schema["oneOf"].as_array())
}

fn name_in(reference: &Value) -> Option<&str> {
    reference["$ref"].as_str()?.rsplit('/').next()
}

fn description(schema: &Value) -> Option<String> {
    Some(schema["description"].as_str()?.replace('\n', " "))
}

impl Language {
    fn choose<T>(self, typescript: T, python: T) -> T {
        if self == Self::TypeScript { typescript } else { python }
    }

    /// The members of the union that a schema allows.
    fn members(self, schema: &Value) -> Vec<String> {
        let literal = |value: &Value| self.choose(value.to_string(), format!("Literal[{value}]"));
        if let Some(name) = name_in(schema) {
            vec![name.into()]
        } else if let Some(variants) = variants(schema) {
            variants.iter().flat_map(|variant| self.members(variant)).collect()
        } else if let Some(values) =
            schema["enum"].as_array().cloned().or(schema.get("const").map(|value| vec![value.clone()]))
        {
            values.iter().map(literal).collect()
        } else {
            let kinds = schema["type"].as_array().cloned().unwrap_or_else(|| vec![schema["type"].clone()]);
            kinds
                .iter()
                .map(|kind| self.of_kind(kind.as_str().expect("a schema has a type"), schema))
                .collect()
        }
    }

    fn of_kind(self, kind: &str, schema: &Value) -> String {
        match (kind, schema["prefixItems"].as_array()) {
            ("null", _) => self.choose("null", "None").into(),
            ("boolean", _) => self.choose("boolean", "bool").into(),
            ("integer", _) => self.choose("number", "int").into(),
            ("string", _) => self.choose("string", "str").into(),
            ("array", Some(items)) => {
                let items: Vec<String> = items.iter().map(|item| self.union(item)).collect();
                self.choose(format!("[{}]", items.join(", ")), format!("list[{}]", items[0]))
            }
            ("array", None) => match self.union(&schema["items"]) {
                item if self == Self::Python => format!("list[{item}]"),
                item if item.contains('|') => format!("({item})[]"),
                item => item + "[]",
            },
            _ if schema["additionalProperties"].is_object() => {
                format!("Record<string, {}>", self.union(&schema["additionalProperties"]))
            }
            _ => format!(
                "{{ {} }}",
                fields(schema).iter().map(|field| self.field(field)).collect::<Vec<_>>().join("; ")
            ),
        }
    }

    fn union(self, schema: &Value) -> String {
        self.members(schema).join(" | ")
    }

    /// An `Option` that may be left out is not also null.
    fn field(self, &Field { name, schema, is_required }: &Field<'_>) -> String {
        let mut members = self.members(schema);
        members.pop_if(|last| !is_required && last == self.choose("null", "None"));
        format!("{name}{}: {}", self.choose(if is_required { "" } else { "?" }, ""), members.join(" | "))
    }
}

pub fn typescript(definitions: &Map<String, Value>) -> String {
    let comment = |schema: &Value, indent: &str| {
        description(schema).map_or(String::new(), |text| format!("{indent}/** {text} */\n"))
    };
    let definition = |(name, schema): (&String, &Value)| {
        let line = |field: &Field<'_>| {
            format!("{}  {};\n", comment(field.schema, "  "), Language::TypeScript.field(field))
        };
        let body = match fields(schema).iter().map(line).collect::<String>() {
            lines if lines.is_empty() => format!("type {name} = {};", Language::TypeScript.union(schema)),
            lines => format!("interface {name} {{\n{lines}}}"),
        };
        format!("\n{}export {body}\n", comment(schema, ""))
    };
    format!("// {HEADER}\n{}", definitions.iter().map(definition).collect::<String>())
}

/// Only the named types. A union of objects becomes one `TypedDict` with the fields of all.
pub fn python(definitions: &Map<String, Value>, names: &[&str]) -> String {
    let mut text = format!(
        "\"\"\"{HEADER}\"\"\"\n\nfrom __future__ import annotations\n\nfrom typing import Any, Literal, Optional, TypedDict, Union\n"
    );
    for &name in names {
        let schema = &definitions[name];
        let objects =
            variants(schema).into_iter().flatten().filter_map(|variant| definitions.get(name_in(variant)?));
        let all: Vec<Field<'_>> = objects.chain([schema]).flat_map(fields).collect();
        if DICTIONARIES.contains(&name) || all.is_empty() {
            let alias = if DICTIONARIES.contains(&name) {
                "dict[str, Any]".into()
            } else {
                alias(&Language::Python.members(schema))
            };
            text += &format!("\n{name} = {alias}\n");
            continue;
        }
        let is_total = variants(schema).is_none() && all.iter().all(|field| field.is_required);
        text += &format!("\n\nclass {name}(TypedDict{}):\n", if is_total { "" } else { ", total=False" });
        text.extend(description(schema).map(|about| format!("    \"\"\"{about}\"\"\"\n\n")));
        for (place, field) in all
            .iter()
            .enumerate()
            .filter(|(place, field)| all[..*place].iter().all(|other| other.name != field.name))
        {
            let mut line = Language::Python.field(field);
            let others = all[place..]
                .iter()
                .filter(|other| other.name == field.name)
                .flat_map(|other| Language::Python.members(other.schema));
            for other in others
                .filter(|other| other.starts_with("Literal") && !line.contains(other))
                .collect::<Vec<_>>()
            {
                line += &format!(" | {other}");
            }
            text.extend(description(field.schema).map(|about| format!("    # {about}\n")));
            text += &format!("    {line}\n");
        }
        text += "\n";
    }
    text
}

/// Python 3.9 evaluates an alias, and has no `|` between types.
fn alias(members: &[String]) -> String {
    match members {
        [only] => only.replace("int | None", "Optional[int]"),
        _ => format!("Union[{}]", members.join(", ")),
    }
}
