//! `rookwise package`

mod contents;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use clap::Args;

use self::contents::{Package, Specification};
use crate::puzzles::{ContestName, with_contest};
use crate::terminal::{catch_termination, say};

#[derive(Args)]
#[command(after_help = "\
Examples:
  rookwise package paint paint
  rookwise package chips problems/chips --spec 2025-09")]
pub struct Arguments {
    puzzle: ContestName,
    /// A new or empty folder; judges want its name to be of a-z and 0-9
    dir: PathBuf,
    /// The version of the ICPC problem package format
    #[arg(long, value_enum, default_value_t)]
    spec: Specification,
}

impl Arguments {
    pub fn run(self) -> Result<ExitCode> {
        let shown = self.dir.display();
        let exists = match fs::read_dir(&self.dir).map(|mut entries| entries.next()) {
            Ok(Some(_)) => bail!("{shown} is not empty; name a new folder"),
            Ok(None) => true,
            Err(error) if error.kind() == io::ErrorKind::NotFound => false,
            Err(error) => return Err(error).with_context(|| format!("cannot use {shown}")),
        };
        let folder = std::path::absolute(&self.dir)?;
        let interrupted = catch_termination()?;

        // The package is made in a hidden folder on the same disk, and moved into place once it is whole.
        let beside = if exists { &folder } else { folder.parent().unwrap_or(Path::new("/")) };
        let hidden = fs::create_dir_all(beside).and_then(|()| tempfile::tempdir_in(beside));
        let hidden = hidden.with_context(|| format!("cannot create {shown}"))?;
        let staged = hidden.path().join("package");
        let package = Package {
            folder: &staged,
            name: self.puzzle,
            specification: self.spec,
            interrupted: &interrupted,
        };
        with_contest!(self.puzzle, P => package.write::<P>())?;
        let moved = if exists { move_contents(&staged, &folder) } else { fs::rename(&staged, &folder) };
        moved.with_context(|| format!("cannot move the package to {shown}"))?;

        say(format_args!("wrote the {} package to {shown}", self.puzzle));
        let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
        if !name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()) {
            say("judges want a folder name of only a-z and 0-9; rename it before you upload it");
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The folder itself stays, since it may be someone's working directory.
fn move_contents(from: &Path, to: &Path) -> io::Result<()> {
    fs::read_dir(from)?
        .try_for_each(|entry| entry.and_then(|entry| fs::rename(entry.path(), to.join(entry.file_name()))))
}
