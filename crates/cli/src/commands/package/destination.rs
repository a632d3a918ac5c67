//! Writes a package as a folder or an archive. It appears only once it is whole, and replaces nothing.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rookwise_judging::Files;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub struct Destination {
    path: PathBuf,
    kind: Kind,
}

#[derive(PartialEq)]
enum Kind {
    Archive,
    NewFolder,
    EmptyFolder,
}

impl Destination {
    pub fn at(path: &Path) -> Result<Self> {
        let shown = path.display();
        let kind = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
            && !path.is_dir()
        {
            if path.symlink_metadata().is_ok() {
                bail!("{shown} exists already; name a new file");
            }
            Kind::Archive
        } else {
            match fs::read_dir(path).map(|mut entries| entries.next()) {
                Ok(Some(_)) => bail!("{shown} is not empty; name a new folder"),
                Ok(None) => Kind::EmptyFolder,
                Err(error) if error.kind() == io::ErrorKind::NotFound => Kind::NewFolder,
                Err(error) => return Err(error).with_context(|| format!("cannot use {shown}")),
            }
        };
        Ok(Self { path: std::path::absolute(path)?, kind })
    }

    pub fn is_archive(&self) -> bool {
        self.kind == Kind::Archive
    }

    /// What a judge will call the problem.
    pub fn name(&self) -> &OsStr {
        if self.is_archive() { self.path.file_stem() } else { self.path.file_name() }.unwrap_or_default()
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        self.stage_and_move(files).with_context(|| format!("cannot create {}", self.path.display()))
    }

    /// The package is made in a hidden folder on the same disk, so that moving it cannot fail half way.
    fn stage_and_move(&self, files: &Files) -> io::Result<()> {
        let parent = self.path.parent().unwrap_or(Path::new("/"));
        let beside = if self.kind == Kind::EmptyFolder { &self.path } else { parent };
        fs::create_dir_all(beside)?;
        let hidden = tempfile::tempdir_in(beside)?;
        let staged = hidden.path().join("package");
        match self.kind {
            Kind::Archive => {
                write_archive(files, &staged)?;
                Ok(tempfile::TempPath::try_from_path(staged)?.persist_noclobber(&self.path)?)
            }
            Kind::NewFolder => write_folder(files, &staged).and_then(|()| fs::rename(&staged, &self.path)),
            // The folder itself stays, since it may be someone's working directory.
            Kind::EmptyFolder => {
                write_folder(files, &staged)?;
                fs::read_dir(&staged)?.try_for_each(|entry| {
                    entry.and_then(|entry| fs::rename(entry.path(), self.path.join(entry.file_name())))
                })
            }
        }
    }
}

fn write_folder(files: &Files, folder: &Path) -> io::Result<()> {
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        fs::write(path, text)
    })
}

fn write_archive(files: &Files, path: &Path) -> io::Result<()> {
    let mut archive = ZipWriter::new(BufWriter::new(fs::File::create_new(path)?));
    // SIO2 finds a task by the entries of its folders.
    let folders = files.keys().flat_map(|name| name.match_indices('/').map(|(slash, _)| &name[..=slash]));
    for folder in folders.collect::<BTreeSet<_>>() {
        archive.add_directory(folder, SimpleFileOptions::default())?;
    }
    for (name, text) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    archive.finish()?.flush()
}
