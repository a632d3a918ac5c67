//! What a request gives.

use rookwise::Doubt;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::story::Story;
use rookwise::toggle::Rule;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Census;
use crate::refusal::advice;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    Rules {
        rules: Vec<NamedRule>,
    },
    Puzzle {
        puzzle: Box<AnyPuzzle>,
        text: String,
        description: String,
        button_names: Vec<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        doubt: Option<Warning>,
    },
    /// Each as a `Puzzle`, with its moves.
    Levels {
        levels: Vec<(Reply, u64)>,
        shortfall: Option<String>,
    },
    Position {
        story: Story,
        count: u64,
        solved: bool,
    },
    Spelled {
        words: Vec<String>,
    },
    Recognized {
        name: Name,
    },
    Sighting {
        sighting: Option<rookwise_vision::Sighting>,
    },
    Rating {
        best: Option<Best>,
    },
    Hint {
        hint: Option<Hint>,
    },
    Answer(Answer),
    Verdict {
        verdict: &'static str,
        message: String,
        count: Option<u64>,
    },
    Drawing {
        svg: String,
    },
    Census(Census),
    Story {
        story: Story,
    },
}

#[derive(Serialize)]
pub struct Warning {
    /// The cause and the remedy in one sentence.
    message: String,
    #[serde(flatten)]
    doubt: Doubt,
}

/// A JSON answer, whose long parts stay as the library wrote them.
#[derive(Serialize, Deserialize)]
pub struct Answer {
    status: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proof: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) presses: Option<Vec<Vec<Option<u8>>>>,
    /// One line for a person.
    #[serde(default)]
    pub(crate) summary: String,
}

#[derive(Serialize)]
pub struct NamedRule {
    name: &'static str,
    about: &'static str,
}

#[derive(Serialize)]
pub struct Best {
    pub(crate) count: u64,
    pub(crate) optimal: bool,
}

#[derive(Serialize)]
pub struct Hint {
    #[serde(rename = "move")]
    pub(crate) step: Box<RawValue>,
    pub(crate) words: String,
    pub(crate) remaining: u64,
    pub(crate) optimal: bool,
    pub(crate) story: Story,
}

impl Reply {
    pub(crate) fn rules() -> Self {
        Self::Rules {
            rules: Rule::NAMED
                .iter()
                .map(|rule| NamedRule { name: rule.name(), about: rule.about() })
                .collect(),
        }
    }

    pub(crate) fn puzzle(puzzle: AnyPuzzle) -> Self {
        Self::doubted(puzzle, None)
    }

    /// The names come apart too, since a JavaScript object sorts those that are numbers.
    pub(crate) fn doubted(puzzle: AnyPuzzle, doubt: Option<Doubt>) -> Self {
        let toggle = puzzle.as_toggle().into_iter();
        let names = toggle.flat_map(|toggle| toggle.buttons().map_while(|button| toggle.button_name(button)));
        let button_names = names.map(String::from).collect();
        Self::Puzzle {
            text: puzzle.to_string(),
            description: puzzle.describe(),
            button_names,
            doubt: doubt.map(|doubt| Warning { message: doubt.cause.clone() + advice(doubt.remedy), doubt }),
            puzzle: Box::new(puzzle),
        }
    }
}
