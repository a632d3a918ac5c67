//! A pack of puzzles, read as a stream.

use std::borrow::Cow;
use std::io::Read;

use super::family::Format;
use super::{AnyPuzzle, Family};
use crate::error::{Doubt, Error, Result};
use crate::machine;
use crate::text::json;
use crate::text::parts::Parts;
use crate::text::sheet::{Sheet, Wanted};
use crate::toggle::{RecentWirings, Toggle};

/// Consecutive puzzles of a pack that differ only in their start.
#[derive(Clone, Debug)]
pub struct Group {
    pub(super) first: AnyPuzzle,
    /// The starts of the puzzles after the first, with a byte for each cell. It is empty unless the puzzles are boards.
    pub(super) other_starts: Vec<u8>,
}

/// The puzzles of a pack, read as they are needed. A fault of the pack may come after some of its puzzles.
pub struct Groups<'a> {
    family: &'a Family,
    input: Input<'a>,
    ready: std::vec::IntoIter<Group>,
    has_ended: bool,
    wirings: RecentWirings,
    doubt: Option<Doubt>,
}

enum Input<'a> {
    Grids(Box<Sheet<'a>>),
    Lines(Parts<'a>),
}

impl Family {
    /// Reads a pack in memory that does not grow with it. Puzzles with one wiring share their
    /// algebra, which makes their hints faster.
    pub fn read_groups<'a>(&'a self, input: impl Read + 'a) -> Groups<'a> {
        let input = match self.format {
            Format::Flip | Format::Wired | Format::Json => Input::Lines(Parts::new(input)),
            _ => Input::Grids(Box::new(self.sheet(input, Wanted::Pack))),
        };
        let (ready, wirings) = Default::default();
        Groups { family: self, input, ready, has_ended: false, wirings, doubt: None }
    }

    /// Reads all puzzles of a pack.
    ///
    /// # Errors
    ///
    /// The errors of [`Family::read`].
    pub fn read_pack(&self, input: impl Read) -> Result<(Vec<AnyPuzzle>, Option<Doubt>), Error> {
        let (mut groups, mut puzzles) = (self.read_groups(input), Vec::new());
        for group in groups.by_ref() {
            let group = group?;
            puzzles.extend((0..group.count()).map(|index| group.puzzle(index).into_owned()));
        }
        Ok((puzzles, groups.into_doubt()))
    }

    /// Reads a text that may be one puzzle or a pack. Unlike [`Family::read_pack`], it does not doubt a pack of one.
    ///
    /// # Errors
    ///
    /// The errors of [`Family::read`].
    #[doc(hidden)]
    pub fn read_one_or_pack(&self, text: &[u8]) -> Result<(Vec<AnyPuzzle>, Option<Doubt>), Error> {
        let (puzzles, pack_doubt) = self.read_pack(text)?;
        if let [only] = &puzzles[..]
            && let Ok((alone, puzzle_doubt)) = self.read(text)
            && alone == *only
        {
            return Ok((puzzles, puzzle_doubt));
        }
        Ok((puzzles, pack_doubt))
    }
}

impl Groups<'_> {
    /// A reason to think that the pack was not read as its author meant, if there is one.
    pub fn into_doubt(self) -> Option<Doubt> {
        match self.input {
            Input::Grids(sheet) => sheet.into_doubt().or(self.doubt),
            Input::Lines(_) => self.doubt,
        }
    }

    fn read_next(&mut self) -> Result<Vec<Group>> {
        match (&mut self.input, &self.family.format) {
            (Input::Grids(sheet), _) => self.family.read_grids(sheet),
            (Input::Lines(parts), Format::Flip) => {
                Ok(parts.read_next(Toggle::read_flip_pack)?.into_iter().map(Group::of_one).collect())
            }
            (Input::Lines(parts), _) => {
                let puzzles =
                    parts.read_next(|part| json::read_pack(part, |root| self.family.build(root)))?;
                Ok(puzzles.into_iter().map(Group::of_one).collect())
            }
        }
    }
}

impl Iterator for Groups<'_> {
    type Item = Result<Group, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ready.len() == 0 && !self.has_ended {
            let groups = self.read_next();
            self.has_ended = !groups.as_ref().is_ok_and(|groups| !groups.is_empty());
            match groups {
                Ok(groups) => self.ready = groups.into_iter(),
                Err(error) => return Some(Err(error)),
            }
        }
        let mut group = self.ready.next()?;
        self.doubt = self.doubt.take().or_else(|| group.first.doubt());
        if let AnyPuzzle::Toggle(puzzle) = &mut group.first {
            self.wirings.share_with(puzzle);
        }
        Some(Ok(group))
    }
}

impl Group {
    pub(super) fn of_one(puzzle: impl Into<AnyPuzzle>) -> Self {
        Self { first: puzzle.into(), other_starts: Vec::new() }
    }

    /// The number of puzzles, which is at least 1.
    pub fn count(&self) -> usize {
        1 + self.first.as_toggle().map_or(0, |first| self.other_starts.len() / first.size().cells())
    }

    /// One of the puzzles.
    ///
    /// # Panics
    ///
    /// If `index` is not below [`Self::count`].
    pub fn puzzle(&self, index: usize) -> Cow<'_, AnyPuzzle> {
        assert!(index < self.count(), "the group has no puzzle {index}");
        let Some(first) = self.first.as_toggle().filter(|_| index > 0) else {
            return Cow::Borrowed(&self.first);
        };
        let cells = first.size().cells();
        Cow::Owned(first.starting_at_bytes(&self.other_starts[(index - 1) * cells..][..cells]).into())
    }

    /// The fewest presses of each puzzle or [`Answers::IMPOSSIBLE`](crate::toggle::Answers::IMPOSSIBLE), if the prepared
    /// solver knows them without a search.
    #[doc(hidden)]
    pub fn fewest_presses(&self) -> Option<Vec<i32>> {
        const CHUNK: usize = 2048;
        let first = self.first.as_toggle()?;
        let table = first.table(self.count())?;
        let start: Vec<u8> = first.states().map(Option::unwrap_or_default).collect();
        let mut counts = vec![0; self.count()];
        let (first_count, others) = counts.split_at_mut(1);
        table.solve(&start, first_count, &mut []);
        let mut chunks: Vec<_> =
            self.other_starts.chunks(CHUNK * start.len()).zip(others.chunks_mut(CHUNK)).collect();
        machine::for_each(&mut chunks, self.count() > CHUNK, |(starts, counts)| {
            table.solve(starts, counts, &mut [])
        });
        Some(counts)
    }
}
