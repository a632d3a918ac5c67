//! The `rookwise` command.

mod advice;
mod commands;
mod input;
mod judges;
mod picture;
mod puzzles;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::commands::Cli;
use crate::judges::Protocol;

fn main() -> ExitCode {
    // A judge must never mistake a fault of the call for a verdict, so it gets its own code for those too.
    let mut command = Cli::command();
    let parsed = command.try_get_matches_from_mut(std::env::args_os());
    let (cli, matches) = match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => parsed,
        Err(error) => match Protocol::named_in(std::env::args_os()).filter(|_| error.use_stderr()) {
            Some(protocol) => {
                return protocol.fault(error.to_string().trim_start_matches("error: ").trim_end());
            }
            None => error.exit(),
        },
    };
    let protocol = cli.protocol();
    commands::refuse_idle_flags(&command, &matches)
        .and_then(|()| cli.run())
        .unwrap_or_else(|error| protocol.fault(&format!("{error:#}")))
}
