//! The `rookwise` command.

mod advice;
mod commands;
mod input;
mod judges;
mod picture;
mod puzzles;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Cli;
use crate::judges::Protocol;

fn main() -> ExitCode {
    // A judge must never mistake a fault of the call for a verdict, so it gets its own code for those too.
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => match Protocol::named_in(std::env::args_os()).filter(|_| error.use_stderr()) {
            Some(protocol) => {
                return protocol.fault(error.to_string().trim_start_matches("error: ").trim_end());
            }
            None => error.exit(),
        },
    };
    let protocol = cli.protocol();
    cli.run().unwrap_or_else(|error| protocol.fault(&format!("{error:#}")))
}
