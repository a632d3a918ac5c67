//! Calls the job that a request names, and gives its result as JSON.

use std::collections::BTreeMap;
use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};
use rookwise::levels::Pack;
use rookwise::spec::{AnyPuzzle, Name};
use rookwise::story::{Story, Telling, Worksheet};
use rookwise::toggle::{Rule, Setup, Toggle, Which};
use rookwise::{Budget, Doubt, Error, Method, Size};
use rookwise_vision::Picture;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use crate::refusal::advice;
use crate::request::Generation;
use crate::{Bytes, Refusal, Request, Sizes, pictured};

/// How many moves of a solution the page replays.
const MOST_FRAMES: usize = 300;

/// How much of a board the page lets its user reach.
const WINDOW: Size = Size::new(200, 200);

/// A JSON object. Unlike `json!`, it builds no tree of a large board, and keeps the order of a wiring's buttons.
macro_rules! object {
    ($($name:ident: $value:expr),*) => {
        Object::from([$((stringify!($name), json($value))),*])
    };
}

mod game;
mod many;
mod rules;

type Object = BTreeMap<&'static str, Box<RawValue>>;

/// The fields of a value, and some more.
#[derive(Serialize)]
struct Extended<T> {
    #[serde(flatten)]
    value: T,
    #[serde(flatten)]
    more: Object,
}

fn json(reply: impl Serialize) -> Box<RawValue> {
    to_raw_value(&reply).expect("a reply is JSON")
}

impl Request {
    pub fn reply(
        self,
        budget: &Budget,
        sizes: Sizes,
        bytes: &mut Bytes<'_>,
    ) -> Result<Box<RawValue>, Refusal> {
        Ok(match self {
            Self::Rules {} => {
                let rules = Rule::NAMED.iter().map(|rule| object! { name: rule.name(), about: rule.about() });
                json(object! { rules: rules.collect::<Vec<_>>() })
            }
            Self::Read { name, text, flags } => {
                let (puzzle, doubt) =
                    flags.family(name)?.read(text.as_bytes()).map_err(Refusal::blaming("text"))?;
                json(Extended {
                    value: described(sizes.admit(puzzle, "text")?),
                    more: object! { doubt: doubt.map(warning) },
                })
            }
            Self::See { width, height, pixels, hints } => {
                let pixels = BASE64_STANDARD.decode(pixels).map_err(|error| Refusal::new("pixels", error))?;
                let picture = Picture::new(width, height, &pixels);
                match picture.and_then(|picture| rookwise_vision::read(&picture, &hints)) {
                    Ok(sighting) => {
                        let setup = pictured::default_setup(&sighting);
                        let puzzle = pictured::board_of(&sighting, |state| state, &setup)
                            .map_err(Refusal::blaming("pixels"))?;
                        json(object! { sighting: sighting, puzzle: puzzle })
                    }
                    Err(error) if error == rookwise_vision::Error::NoBoard || error.guess().is_some() => {
                        json(object! { guess: error.guess(), cause: error.to_string() })
                    }
                    Err(error) => return Err(Refusal::new("hints", error)),
                }
            }
            Self::Recognize { text, flags } => {
                json(object! { name: Name::recognize(&text, &flags.setup()?) })
            }
            Self::Describe { puzzle } => {
                let puzzle = puzzle.build(sizes)?;
                json(Extended {
                    more: object! { doubt: puzzle.doubt().map(warning) },
                    value: described(puzzle),
                })
            }
            Self::Play { puzzle, moves } => {
                let puzzle = puzzle.build(sizes)?;
                let moves = moves.of(&puzzle)?;
                let position = puzzle.play(&moves).map_err(Refusal::blaming("moves"))?;
                let story = puzzle.draw_position(&moves, None, WINDOW).map_err(Refusal::blaming("moves"))?;
                json(object! { story: story, count: position.count, solved: position.is_solved })
            }
            Self::Spell { puzzle, moves } => {
                let puzzle = puzzle.build(sizes)?;
                json(
                    object! { words: puzzle.play(&moves.of(&puzzle)?).map_err(Refusal::blaming("moves"))?.words },
                )
            }
            Self::Rate { puzzle } => {
                let puzzle = puzzle.build(sizes)?;
                let answer = puzzle.solve(Method::Best, budget).map_err(too_large(Method::Best))?;
                let best = answer.count().map(|count| object! { count: count, optimal: answer.is_optimal() });
                json(object! { best: best, unknown: answer.is_unknown() })
            }
            Self::Infer { puzzle, observations } => {
                let observations: Vec<_> = observations.into_iter().map(Into::into).collect();
                json(
                    rules::infer(&puzzle.build(sizes)?, &observations)
                        .map_err(Refusal::blaming("observations"))?,
                )
            }
            Self::InferWiring { puzzle, unknown, pulls } => {
                let puzzle = puzzle.build(sizes)?;
                let wiring = puzzle
                    .toggle_for("working out a wiring")
                    .and_then(|toggle| toggle.infer_wiring(&unknown, &pulls));
                json(wiring.map_err(Refusal::blaming("pulls"))?)
            }
            Self::Diagnose { puzzle, unsure } => json(
                rules::diagnose(&puzzle.build(sizes)?, &unsure, budget)
                    .map_err(Refusal::blaming("puzzle"))?,
            ),
            Self::Hint { puzzle, moves, draw: true } => {
                let puzzle = puzzle.build(sizes)?;
                game::hint(&puzzle, &moves.of(&puzzle)?, budget, |moves, next| {
                    Ok(object! { story: puzzle.draw_position(moves, Some(next), WINDOW)? })
                })?
            }
            Self::Explain { puzzle, method } => {
                json(object! { story: explained(&puzzle.build(sizes)?, method, budget)? })
            }
            Self::Replay { puzzle, method } => {
                let (story, mut html) = (explained(&puzzle.build(sizes)?, method, budget)?, Vec::new());
                rookwise_page::write_replay(&story, &mut html).expect("a list takes any bytes");
                json(object! { html: String::from_utf8_lossy(&html) })
            }
            Self::Lesson { puzzle, method } => {
                json(lesson(&puzzle.build(sizes)?, method, budget).map_err(too_large(method))?)
            }
            Self::Worksheet { puzzles, method } => {
                let puzzles =
                    puzzles.iter().map(|puzzle| puzzle.build(sizes)).collect::<Result<Vec<_>, _>>()?;
                let worksheet = Worksheet::new(&puzzles, method, budget).map_err(too_large(method))?;
                json(object! { pages: worksheet.pages() })
            }
            Self::SolveMany { puzzle, shape } => many::solve(&puzzle.build(sizes)?, &shape, bytes, budget)?,
            Self::Matrix { puzzle } => {
                let matrix = puzzle.build(sizes)?.toggle_for("a matrix").and_then(Toggle::matrix);
                json(object! { matrix: matrix.map_err(Refusal::blaming("puzzle"))? })
            }
            Self::Solutions { puzzle, all, limit } => {
                let (puzzle, which) = (puzzle.build(sizes)?, if all { Which::All } else { Which::Shortest });
                let solutions = puzzle.solutions(which, limit, budget).map_err(Refusal::blaming("puzzle"))?;
                json(Extended { more: object! { summary: solutions.summary() }, value: solutions })
            }
            Self::Draw { puzzle, answer, method, explain, frames } => {
                let telling = Telling::default().with_method(method).with_explanation(explain);
                let telling = telling.with_most_moves(frames.map(usize::from));
                let mut answer = answer.map(|answer| std::io::Cursor::new(answer.text()));
                let story = puzzle.build(sizes)?.draw(
                    answer.as_mut().map(|text| text as &mut dyn Read),
                    &telling,
                    budget,
                );
                let mut svg = Vec::new();
                story.map_err(too_large(method))?.write_svg(&mut svg, None).expect("a list takes any bytes");
                json(object! { svg: String::from_utf8_lossy(&svg) })
            }
            Self::Analyze { puzzle, distances } => json(
                puzzle
                    .build(sizes)?
                    .analyze(distances.then_some(budget))
                    .map_err(Refusal::blaming("puzzle"))?,
            ),
            Self::AnalyzeSize { name, flags, size: (rows, columns), distances } => {
                let size = Size::new(rows, columns);
                sizes.admit_new(Some(size))?;
                json(
                    flags
                        .family(name)?
                        .analyze(size, distances.then_some(budget))
                        .map_err(Refusal::blaming("size"))?,
                )
            }
            Self::Generate(generation) => {
                let Pack { mut levels, shortfall, .. } = generate(&generation, budget, sizes)?;
                let (level, _) =
                    levels.pop().ok_or_else(|| Refusal::new("moves", shortfall.unwrap_or_default()))?;
                json(described(level))
            }
            Self::Levels(generation) => {
                let Pack { levels, shortfall, .. } = generate(&generation, budget, sizes)?;
                let levels: Vec<_> =
                    levels.into_iter().map(|(level, moves)| (described(level), moves)).collect();
                json(object! { levels: levels, shortfall: shortfall })
            }
            Self::Solve { .. } | Self::Hint { .. } | Self::Position { .. } | Self::Check { .. } => {
                self.reply_to_game(budget, sizes)?
            }
        })
    }
}

fn explained(puzzle: &AnyPuzzle, method: Method, budget: &Budget) -> Result<Story, Refusal> {
    let telling = Telling::default().with_method(method).with_explanation(true).with_most_moves(MOST_FRAMES);
    puzzle.draw(None, &telling, budget).map_err(too_large(method))
}

fn lesson(puzzle: &AnyPuzzle, method: Method, budget: &Budget) -> Result<Object, Error> {
    let (lesson, mut steps) = (puzzle.lesson(method, budget)?, Vec::new());
    for step in &lesson.steps {
        let moves = step.moves().iter().map(|&step| puzzle.json_move(step)).collect::<Result<Vec<_>, _>>()?;
        steps.push(object! { text: step.text(), moves: moves, svg: step.svg() });
    }
    Ok(object! { title: lesson.title, steps: steps })
}

fn warning(doubt: Doubt) -> Extended<Doubt> {
    Extended { more: object! { message: doubt.cause.clone() + &advice(doubt.remedy) }, value: doubt }
}

/// The names of the buttons come as a list too, since a JavaScript object sorts the names that are numbers.
fn described(puzzle: AnyPuzzle) -> Object {
    let toggle = puzzle.as_toggle().into_iter();
    let names = toggle.flat_map(|toggle| toggle.buttons().map_while(|button| toggle.button_name(button)));
    let names: Vec<String> = names.map(String::from).collect();
    object! { text: puzzle.to_string(), description: puzzle.describe(), button_names: names, puzzle: puzzle }
}

fn generate(
    generation: &Generation,
    budget: &Budget,
    sizes: Sizes,
) -> Result<Pack<AnyPuzzle, Option<u64>>, Refusal> {
    let order = generation.order();
    match (&generation.like, generation.name) {
        (Some(_), None) if generation.flags.setup()? != Setup::default() => {
            Err(Refusal::new("like", "a puzzle like another one takes its rule and its goal from that one"))
        }
        (Some(like), None) => like.build(sizes)?.generate(&order, budget).map_err(Refusal::blaming("like")),
        (None, Some(name)) => {
            sizes.admit_new(order.size)?;
            generation.flags.family(name)?.generate(&order, budget).map_err(Refusal::blaming("name"))
        }
        _ => Err(Refusal::new("name", "give either a name, or a puzzle that the new one is like")),
    }
}

/// Solving fails only past a limit. The limit of breadth-first search is the fault of the method, and any other limit is
/// the fault of the puzzle.
fn too_large(method: Method) -> impl Fn(Error) -> Refusal {
    Refusal::blaming(if method == Method::Bfs { "method" } else { "puzzle" })
}
