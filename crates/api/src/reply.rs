//! What a request gives.

use rookwise::spec::AnyPuzzle;
use rookwise::story::Story;
use rookwise::toggle::Rule;
use serde::Serialize;
use serde_json::value::RawValue;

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
    },
    /// The puzzle as `/api/v1` gives it.
    Text {
        text: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        states: Option<Vec<Vec<Option<u8>>>>,
    },
    Position {
        story: Story,
        count: u64,
        solved: bool,
    },
    Rating {
        best: Option<Best>,
    },
    Hint {
        hint: Option<Hint>,
    },
    Story {
        story: Story,
    },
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

    /// The names come apart too, since a JavaScript object sorts those that are numbers.
    pub(crate) fn puzzle(puzzle: AnyPuzzle) -> Self {
        let toggle = puzzle.as_toggle().into_iter();
        let names = toggle.flat_map(|toggle| toggle.buttons().map_while(|button| toggle.button_name(button)));
        let button_names = names.map(String::from).collect();
        Self::Puzzle {
            text: puzzle.to_string(),
            description: puzzle.describe(),
            button_names,
            puzzle: Box::new(puzzle),
        }
    }
}
