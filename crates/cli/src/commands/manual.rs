//! Shell completions and man pages, both made from the definition of the command line.

use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal::print;

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise completions bash > ~/.local/share/bash-completion/completions/rookwise
  rookwise completions fish > ~/.config/fish/completions/rookwise.fish")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise man > ~/.local/share/man/man1/rookwise.1
  rookwise man solve | man -l -")]
pub struct Man {
    /// A command, for its own page
    command: Option<String>,
}

impl Completions {
    pub fn run(self, mut definition: Command) -> Result<ExitCode> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut definition, "rookwise", &mut script);
        print(|output| output.write_all(&script)).map(|()| ExitCode::SUCCESS)
    }
}

impl Man {
    pub fn run(self, mut definition: Command) -> Result<ExitCode> {
        definition.build();
        if let Some(name) = self.command {
            definition = definition
                .find_subcommand(&name)
                .with_context(|| format!("there is no command {name:?}"))?
                .clone();
        }
        print(|output| clap_mangen::Man::new(definition).render(output)).map(|()| ExitCode::SUCCESS)
    }
}
