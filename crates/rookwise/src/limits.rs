//! Every size limit of the library. The manual states them in `docs/formats.md`.

/// Rows or columns of any grid.
pub const SIDE: usize = 1_000_000;
/// Cells of a picture or a toggle board.
pub const CELLS: usize = 250_000_000;
/// Colours of a picture that are numbers or words.
pub const COLORS: usize = 250;
/// Chips in one table, and so also its cells.
pub const CHIPS: usize = 10_000_000;
/// Buttons, and lights, of a wired puzzle or a Flip game.
pub const WIRED: usize = 20_000;
/// Bytes of a puzzle as JSON, or of a Flip game ID.
pub const JSON_BYTES: usize = 1 << 30;
/// Rows or columns of a stencil.
pub const STENCIL_SIDE: usize = 99;
/// Bytes of one row of a grid.
pub const ROW_BYTES: usize = 1 << 25;
/// Lists inside lists in a grid.
pub const NESTING: usize = 4;
/// Pairs of a button and a light that it turns, on a board that is chased.
pub const CHASED_LINKS: usize = 64_000_000;
/// The links of a chased board times the unknowns that are left, for two states. Other moduli get an
/// eighth of it.
pub const CHASED_WORK: u64 = 1 << 39;
/// Unknowns, and equations, that are left for elimination.
pub const UNKNOWNS: usize = 32_768;
/// The same with more than two states, where there are as many of each. Fewer of one allow more of the other.
pub const MODULAR_UNKNOWNS: usize = 6_000;
/// Boards that a table of distances can index.
pub const DISTANCE_BOARDS: u64 = 1 << 27;
/// Solutions that are listed, times the buttons of each.
pub const LISTED_PRESSES: usize = 1 << 28;
/// Buttons times lights of a wiring that is given as a matrix.
pub const MATRIX_ENTRIES: usize = 1 << 24;
/// Lights of a puzzle whose closest board is sought.
pub const CLOSEST_LIGHTS: usize = 4096;
/// The side of a plain Lights Out board whose nullity is computed.
pub const NULLITY_SIDE: usize = 100_000;
/// Rows or columns of a board whose presses are drawn in one picture.
pub const CHART_SIDE: usize = 1000;
/// Lights, buttons, chips, or lines of a picture, in a puzzle that a lesson works through.
pub const LESSON_PARTS: usize = 1024;
/// Puzzles of one worksheet.
pub const WORKSHEET_PUZZLES: usize = 240;
/// Levels that are made at once.
pub const LEVELS: usize = 100_000;
/// Positions that breadth-first search keeps.
pub const SEARCH_STATES: usize = 3_000_000;
/// Bytes that those positions take.
pub const SEARCH_BYTES: usize = 256 << 20;
/// Bytes of one such position. Too few larger ones would fit for the search to get anywhere.
pub const SEARCH_STATE_BYTES: usize = 16 << 10;
/// Cells of a board with walls.
pub const WALLED_CELLS: usize = CHASED_LINKS / 5;
/// Positions that the search of a lock keeps, which take under 1 GB.
pub const POSITIONS: usize = 1 << 23;
/// Lights that buttons link to each other, where positions are searched.
pub const LINKED_LIGHTS: usize = 4096;
/// Side of a board with lit-only presses or a walk. The bound of a walk keeps each row in one word.
pub const ORDERED_SIDE: usize = 64;

/// A rule is worked out from watched presses on a board of at most so many cells, since each cell is tried on each.
pub const TAUGHT_CELLS: usize = 10_000;

/// An impossible board of at most so many cells is solved again under other settings, which must take no time to notice.
pub const DIAGNOSED_CELLS: usize = 1024;
