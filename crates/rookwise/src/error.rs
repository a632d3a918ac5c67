//! What can go wrong before there is an answer.

use std::io;

/// Why a puzzle could not be read, made or solved. An impossible puzzle is no error: see
/// [`Outcome`](crate::Outcome).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a puzzle.
    #[error("line {line}, column {column}: {cause}")]
    #[non_exhaustive]
    Input {
        /// The line of the mistake, counted from 1.
        line: usize,
        /// Its place in that line, in characters counted from 1.
        column: usize,
        /// What is wrong there, and what to change.
        cause: String,
    },
    /// The options contradict each other, or ask for something that does not exist.
    #[error("{0}")]
    Request(String),
    /// The puzzle is past a limit of the method that it needs.
    #[error("{0}")]
    TooLarge(String),
    /// The reader failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
