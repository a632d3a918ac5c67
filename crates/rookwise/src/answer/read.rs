//! Reads someone's answer. Each move is handed on as it is read, so no plan is ever stored.

use std::fmt;
use std::io::{self, Read};

use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::puzzle::Puzzle;
use crate::text::tokens::{Fault, Tokens};
use crate::text::{decoded, json};
use crate::words::quoted;

/// Which forms of an answer are read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Accept {
    /// The contest's text, JSON, or a grid of presses.
    #[default]
    TextOrJson,
    /// The contest's text alone, as on a judge.
    Text,
}

/// What an answer says, once its moves have all been handed on.
pub enum Claim<Proof> {
    Plan { count: u64 },
    Impossible(Option<Proof>),
}

/// Loads an answer, unless it is far longer than any right one could be.
pub fn load<P: Puzzle>(puzzle: &P, answer: impl Read, accept: Accept) -> io::Result<Result<Vec<u8>, Fault>> {
    const SLACK: u64 = 16 << 20;
    let indentation = if accept == Accept::Text { 2 } else { 12 };
    let most = SLACK + puzzle.longest_answer() * indentation;
    let mut bytes = Vec::new();
    decoded(answer).take(most + 1).read_to_end(&mut bytes)?;
    Ok(if bytes.len() as u64 > most {
        Err(Fault::malformed(format!("the answer is over {most} bytes, far longer than any right one")))
    } else {
        Ok(bytes)
    })
}

/// Reads an answer and calls `play` with each move. A fault in a move names it by its number.
pub fn read<P: Puzzle>(
    puzzle: &P,
    answer: &[u8],
    accept: Accept,
    move_limit: Option<u64>,
    mut play: impl FnMut(P::Move) -> Result<(), String>,
) -> Result<Claim<P::Proof>, Fault> {
    if accept == Accept::TextOrJson && answer.trim_ascii_start().starts_with(b"{") {
        read_json(puzzle, answer, move_limit, &mut play)
    } else if let Some(plan) = (accept == Accept::TextOrJson).then(|| puzzle.read_grid(answer)).flatten() {
        P::moves(&plan).try_for_each(play).map_err(Fault::wrong)?;
        Ok(Claim::Plan { count: P::count(&plan) })
    } else {
        read_text(puzzle, answer, move_limit, &mut play)
    }
}

type Play<'a, Move> = &'a mut dyn FnMut(Move) -> Result<(), String>;

fn read_text<P: Puzzle>(
    puzzle: &P,
    answer: &[u8],
    move_limit: Option<u64>,
    play: Play<'_, P::Move>,
) -> Result<Claim<P::Proof>, Fault> {
    let mut tokens = Tokens::new(answer);
    if tokens.peek().is_empty() {
        return Err(Fault::malformed("the answer is empty"));
    }
    if tokens.peek().eq_ignore_ascii_case(b"impossible") {
        tokens.word("`impossible`")?;
        tokens.finish("`impossible`")?;
        return Ok(Claim::Impossible(None));
    }
    let count = tokens.integer(&format!("the number of {}", P::MOVE.1))?;
    let count = u64::try_from(count).map_err(|_| Fault::wrong(format!("the count {count} is negative")))?;
    check_limit::<P>(count, move_limit)?;
    for number in 1..=count {
        let played = puzzle.read_move(&mut tokens).and_then(|step| play(step).map_err(Fault::wrong));
        played.map_err(|fault| fault.in_move(number))?;
    }
    tokens.finish(&format!("the {} that the first line announces", P::MOVE.counted(count)))?;
    Ok(Claim::Plan { count })
}

fn check_limit<P: Puzzle>(count: u64, move_limit: Option<u64>) -> Result<(), Fault> {
    match move_limit {
        Some(limit) if count > limit => {
            Err(Fault::wrong(format!("{}, but at most {limit} are allowed", P::MOVE.counted(count))))
        }
        _ => Ok(()),
    }
}

#[derive(Deserialize)]
struct JsonAnswer<'a> {
    status: Option<String>,
    count: Option<u64>,
    #[serde(borrow)]
    moves: Option<&'a RawValue>,
    #[serde(borrow)]
    proof: Option<&'a RawValue>,
}

fn read_json<P: Puzzle>(
    puzzle: &P,
    answer: &[u8],
    move_limit: Option<u64>,
    play: Play<'_, P::Move>,
) -> Result<Claim<P::Proof>, Fault> {
    let answer: JsonAnswer<'_> = serde_json::from_slice(answer).map_err(|error| {
        Fault::malformed(format!(
            "line {}, column {}: {}",
            error.line(),
            error.column(),
            json::complaint(&error)
        ))
    })?;
    match answer.status.as_deref() {
        Some("impossible") => {
            let proof = answer.proof.map(|proof| puzzle.read_proof(proof.get())).transpose();
            proof.map(Claim::Impossible).map_err(|cause| Fault::malformed(format!("the proof: {cause}")))
        }
        Some("solved") | None => {
            let moves = answer.moves.ok_or_else(|| Fault::malformed("the answer has no `moves`"))?;
            let count = read_json_moves(puzzle, moves.get(), play)?;
            if let Some(stated) = answer.count.filter(|&stated| stated != count) {
                return Err(Fault::wrong(format!("`count` is {stated}, but the moves add up to {count}")));
            }
            check_limit::<P>(count, move_limit)?;
            Ok(Claim::Plan { count })
        }
        Some(other) => {
            Err(Fault::malformed(format!("`status` is {}, not `solved` or `impossible`", quoted(other))))
        }
    }
}

/// Reads the list `moves` of a JSON answer, calls `play` with each move, and gives their count.
pub fn read_json_moves<P: Puzzle>(puzzle: &P, json: &str, play: Play<'_, P::Move>) -> Result<u64, Fault> {
    let mut player = JsonPlayer { puzzle, play, number: 1, count: 0, refusal: None };
    match serde_json::Deserializer::from_str(json).deserialize_seq(&mut player) {
        Ok(()) => Ok(player.count),
        Err(error) => {
            let fault =
                player.refusal.map_or_else(|| Fault::malformed(json::complaint(&error)), Fault::wrong);
            Err(fault.in_move(player.number))
        }
    }
}

struct JsonPlayer<'a, 'b, P: Puzzle> {
    puzzle: &'a P,
    play: Play<'b, P::Move>,
    /// The number of the move that is being read.
    number: u64,
    count: u64,
    refusal: Option<String>,
}

impl<'de, P: Puzzle> Visitor<'de> for &mut JsonPlayer<'_, '_, P> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of moves")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut moves: A) -> Result<(), A::Error> {
        while let Some(json) = moves.next_element()? {
            match self.puzzle.read_json_move(json).and_then(|step| (self.play)(step).map(|()| step)) {
                Ok(step) => self.count += P::cost(step),
                Err(refusal) => {
                    self.refusal = Some(refusal);
                    return Err(de::Error::custom("an illegal move"));
                }
            }
            self.number += 1;
        }
        Ok(())
    }
}
