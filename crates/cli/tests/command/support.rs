use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use tempfile::TempDir;

pub const ROOKWISE: &str = env!("CARGO_BIN_EXE_rookwise");

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A folder to run the command in.
pub struct Desk(TempDir);

impl Desk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::write(desk.path(name), text).unwrap();
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command line that is split as a shell would split it.
    pub fn run(&self, line: &str, input: impl Into<Vec<u8>>) -> Ran {
        let output = Command::new(ROOKWISE)
            .args(shlex::split(line).unwrap())
            .current_dir(&self.0)
            .write_stdin(input)
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }
}

pub fn run(line: &str, input: &str) -> Ran {
    Desk::with(&[]).run(line, input)
}

/// The values of a text that has one on each line.
pub fn records(lines: &str) -> impl Iterator<Item = serde_json::Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap())
}

fn sources() -> impl Iterator<Item = PathBuf> {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("../judging/contests"))
        .flat_map(entries)
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
}

/// The stand-alone solutions by name, built as a judge builds them.
pub static SOLUTIONS: LazyLock<Vec<(String, PathBuf)>> = LazyLock::new(|| {
    let build = |source: PathBuf| {
        let name = source.file_stem().unwrap().to_str().unwrap().to_string();
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
        // Under cargo-nextest each test builds these, while another test may be running them.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = folder.path().join(&name);
        Command::new("rustc")
            .args(["-O", "--edition", "2021", "-o"])
            .args([&built, &source])
            .assert()
            .success();
        fs::rename(built, &program).unwrap();
        (name, program)
    };
    sources().map(build).collect()
});

/// Whether a solution's first line calls it right.
pub fn is_right(name: &str) -> bool {
    let source = sources().find(|path| path.file_stem().is_some_and(|stem| stem == name)).unwrap();
    fs::read_to_string(source).unwrap().starts_with("//! Right.")
}
