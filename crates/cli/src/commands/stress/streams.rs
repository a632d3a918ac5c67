//! The standard streams of someone's program.

use std::fs::{File, FileTimes};
use std::io::{self, PipeWriter, Read, Seek, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant, SystemTime};

/// The most that a program may write, to both streams together. The longest right answer has 7 MB.
pub const MOST_OUTPUT: usize = 32 << 20;

/// Standard input is a file, as on a judge, so a program may seek in it or map it.
pub struct Input {
    file: File,
    /// Whether this file system notes the time of a read.
    notes_reads: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Certain,
    Never,
    Unseen,
}

impl Input {
    pub fn new(text: &[u8]) -> io::Result<(Self, File)> {
        let mut input = Self { file: tempfile::tempfile()?, notes_reads: false };
        input.file.write_all(text)?;
        input.make_unread()?;
        _ = input.file.read(&mut [0])?;
        input.notes_reads = input.was_accessed()?;
        input.make_unread()?;
        let given = input.file.try_clone()?;
        Ok((input, given))
    }

    /// The program shares this file's offset, unless it opens `/dev/stdin` anew. That shows in the time of access.
    pub fn reading(mut self) -> io::Result<Reading> {
        Ok(match (self.file.stream_position()? > 0 || self.was_accessed()?, self.notes_reads) {
            (true, _) => Reading::Certain,
            (false, true) => Reading::Never,
            (false, false) => Reading::Unseen,
        })
    }

    fn make_unread(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))
    }

    fn was_accessed(&self) -> io::Result<bool> {
        Ok(self.file.metadata()?.accessed()? > SystemTime::UNIX_EPOCH)
    }
}

/// An output is a pipe, since a file would be emptied each time that the program opens `/dev/stdout`.
/// A thread keeps the pipe from filling.
pub struct Output {
    chunks: Receiver<Vec<u8>>,
    bytes: Vec<u8>,
}

impl Output {
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (reader, given) = io::pipe()?;
        let (sender, chunks) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            let (mut reader, mut buffer) = (reader.take(MOST_OUTPUT as u64 + 1), [0; 64 << 10]);
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        })?;
        Ok((Self { chunks, bytes: Vec::new() }, given))
    }

    pub fn length_so_far(&mut self) -> usize {
        self.chunks.try_iter().for_each(|chunk| self.bytes.extend(chunk));
        self.bytes.len()
    }

    /// All that was written, once the program is gone. A daemon that it left may never close the pipe.
    pub fn finish(mut self) -> Vec<u8> {
        let deadline = Instant::now() + Duration::from_millis(500);
        while let Ok(chunk) = self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            self.bytes.extend(chunk);
        }
        self.bytes
    }
}
