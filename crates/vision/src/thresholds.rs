//! Every threshold of the reader, by the step that uses it.
//!
//! A *contrast* is the largest difference of two pixels in a channel, from 0 to 255. A *gap* between colours or shapes is a
//! distance in Oklab, where black and white lie about 0.8 apart. Lengths are in cells unless they say otherwise.

// Colours

/// The contrast that noise has on a plain area.
pub const NOISE: u8 = 2;
/// Colours within this contrast are one colour.
pub const SAME_COLOR: u8 = 10;
/// The least contrast of a mark on a tile, or of the edge of a board.
pub const LEAST_DETAIL: u8 = 20;
/// The least contrast of two states that run together.
pub const OTHER_COLOR: u8 = 32;
/// A patch is plain if the mean contrast of its pixels with their median is below this.
pub const PLAIN_RELIEF: f32 = 4.0;

// Lattices of tiles

/// A smaller copy of the picture is not searched.
pub const LEAST_COPY_SIDE: usize = 140;
/// Regions are cut out at each of these contrasts, and at each of these brightnesses.
pub const EDGE_LEVELS: [u8; 6] = [2, 4, 7, 13, 24, 45];
pub const BRIGHTNESS_LEVELS: [u8; 5] = [50, 95, 140, 185, 225];
/// A tile has this share of the area of the ellipse with its moments, and at most this sum of axes over their product.
pub const CONVEX: f32 = 0.89;
pub const MOST_ELONGATION: f32 = 2.6;
/// The least side of a tile in pixels, and the least share of a step that it fills.
pub const LEAST_TILE: f32 = 6.0;
pub const LEAST_FILL: f32 = 0.22;
/// The logarithm of the ratio of sizes up to which two regions are the same, are neighbours, and are on one lattice.
pub const SAME_SIZE: f32 = 0.2;
pub const LIKE_SIZE: f32 = 0.29;
pub const NEAR_SIZE: f32 = 0.5;
/// How far a tile may lie off its site.
pub const OFF_SITE: f32 = 0.16;
/// The sine between the two steps is at least the first, and below the second for hexagons.
pub const LEAST_SINE: f32 = 0.78;
pub const HEXAGON_SINE: f32 = 0.925;
/// The most that one step is longer than the other: between hexagons, and between other tiles.
pub const HEXAGON_STRETCH: f32 = 1.25;
pub const TILE_STRETCH: f32 = 1.7;
/// How strongly a fit is pulled towards a view without perspective.
pub const STIFFNESS: f64 = 0.3;

// Lattices of repetition

/// An edge counts with at most this contrast.
pub const FULL_INK: u8 = 60;
/// Repetition is looked for in so many times the span between two taps.
pub const TAPPED_REACH: f32 = 1.25;
/// The least step, in pixels.
pub const LEAST_STEP: usize = 6;
/// The most that one step is longer than the other. Characters in a terminal are about twice as tall as wide.
pub const MOST_STRETCH: f32 = 2.6;
/// The least height of a peak of the autocorrelation, and the share of the highest peak that the first step must reach.
pub const LEAST_REPETITION: f32 = 0.15;
pub const NEARLY_BEST_PEAK: f32 = 0.8;

// Sites

/// An edge of this contrast counts half, so that faint tiles look like strong ones.
pub const HALF_EDGE: f32 = 60.0;
/// A mark is no detail if it has less than this share of the contrast of the site's strongest side.
pub const DETAIL_SHARE: f32 = 0.4;
/// A plain tile's weakest side has this share of its strongest, and this share of the weakest of a tile that it is like.
pub const WEAKEST_SIDE: f32 = 0.03;
pub const LIKE_OUTLINE: f32 = 0.3;
/// A site is a frame if straight lines make up this share of its edges, and a texture if its edges vary less than this.
pub const EVEN_EDGES: f32 = 0.9;
pub const EVEN_TEXTURE: f32 = 0.03;
/// The least likeness of a tile: in a clean picture, less so many times the usual unlikeness, but never below the last.
pub const CLEAN_LIKENESS: f32 = 0.8;
pub const UNLIKENESS_TIMES: f32 = 2.5;
pub const LEAST_LIKENESS: f32 = 0.5;
/// A likeness this far from that limit is full evidence. A plain site is still a tile up to so many times as far below.
pub const CLEAR_LIKENESS: f32 = 0.12;
pub const FAINT_TILE: f32 = 2.0;
/// The likeness of two sites that show the same thing.
pub const TWIN_LIKENESS: f32 = 0.9;
/// Tiles that run together keep their colour this far from their middle.
pub const FLAT_REACH: f32 = 0.35;

// The extent of a board

/// What a site without evidence costs a board that may have holes. A tile brings 1.
pub const BLANK_PRICE: f32 = 0.08;
/// A line is in doubt if this share of its evidence is on the wrong side. An empty line has the second for each site.
pub const CLEAR_LINE: f32 = 0.5;
pub const LEAST_LINE: f32 = 0.3;
/// Tiles whose insides have this mean contrast are of different states.
pub const OTHER_LOOK: f32 = 14.0;
/// At most so many lines of one plain state are added to a board.
pub const MOST_PLAIN_LINES: i32 = 2;
/// How far outside the cells the edge of a board may lie, and its frame.
pub const EDGE_REACH: f32 = 0.14;
pub const FRAME_REACH: f32 = 0.36;

// The judge

/// So many prototypes are allowed if the number of states is not given.
pub const USUAL_STATES: u8 = 3;
/// The score grows with this power of the explained share, and falls with this power of the number of cells.
pub const FIT_POWER: i32 = 3;
pub const CELL_PRICE: f32 = 0.25;
/// The factors on the score of a grid that seems to have the wrong step or place, and of one whose extent is in doubt.
pub const MISPLACED_PRICE: f32 = 0.3;
pub const DOUBT_PRICE: f32 = 0.7;
/// Between taps, the fit falls with this power of the ratio of a cell's sides.
pub const STRETCH_PRICE: f32 = 1.0;
/// The factor on the score of a grid from repetition alone, which nothing centres on its tiles.
pub const REPETITION_PRICE: f32 = 0.8;
/// A grid is clearly better than another if it explains this much more.
pub const BETTER_FIT: f32 = 0.08;
/// A cell has two like halves if a shift by half of it changes this share of what a shift by a quarter does.
pub const SAME_HALVES: f32 = 0.3;
/// An edge runs through a cell if nearly all of it has this share of the strongest contrast there.
pub const THROUGH_EDGE: f32 = 0.5;
/// Lines alternate if a state's share of every second line passes its share of the others by this much.
pub const ALTERNATION: f32 = 0.8;
/// A given corner moves at most so far along each axis, and only by moves that leave this share of the residual.
pub const MOST_MOVE: f32 = 0.4;
pub const LEAST_GAIN: f32 = 0.99;
/// A grid whose middle has moved so far counts its residual twice. Without that price it would slide off its tiles.
pub const DRIFT: f32 = 0.2;

// States

/// Without a number of states, at most so many are looked for.
pub const MOST_GUESSED_STATES: usize = 8;
/// The least gap between two colours and between two shapes, and the gap of colours that are plainly different.
pub const LEAST_COLOR_GAP: f32 = 0.03;
pub const LEAST_SHAPE_GAP: f32 = 0.018;
pub const PLAIN_GAP: f32 = 0.07;
/// Plain colours give whole shapes at least this share of their gap, which a stroke across the rim does not.
pub const WHOLE_GAP: f32 = 0.38;
/// Groups stand clear if their gap is so many times their width, and stand out unasked at the second.
pub const CLEARANCE: f32 = 2.8;
pub const FAR_CLEARANCE: f32 = 6.0;
/// Colours that are not plain must also stand this clear as whole shapes.
pub const INK_CLEARANCE: f32 = 1.7;
/// The width of a group is that of this share of its cells, and at least the second.
pub const WIDTH_QUANTILE: f32 = 0.85;
pub const LEAST_WIDTH: f32 = 0.002;
/// Shapes stand out unasked only if their least gap is this share of their largest.
pub const LEAST_BALANCE: f32 = 0.15;
/// The factor on the residual of plain colours, since a hint or a pointer misleads shapes more.
pub const PLAIN_BONUS: f32 = 0.8;
/// A cell is sure within this share of the gap to the next colour or shape. A gap counts as at most the last.
pub const SURE_COLOR: f32 = 0.3;
pub const SURE_SHAPE: f32 = 0.5;
pub const WIDEST_GAP: f32 = 0.4;
/// A cell is unsure if its distance from its own state passes this share of that from another.
pub const NEXT_LOOK: f32 = 0.6;
/// A cell is odd, as a key with another icon is, past this contrast with its state plus so many times the usual one.
pub const ODD_CONTRAST: f32 = 25.0;
pub const ODD_TIMES: f32 = 3.0;
/// The slope of the light that the fit starts from. Light that falls off steeply would otherwise pass for a state.
pub const LIGHT_SLOPE: f32 = 0.2;
/// The penalties on the slope and the curvature of the light, which on a small board could absorb the states.
pub const SLOPE_PRICE: f32 = 0.02;
pub const CURVATURE_PRICE: f32 = 0.2;
/// A state of an earlier picture is recognised within this mean contrast, and this share of that with the next state.
pub const SAME_LOOK: f32 = 30.0;
pub const CLEAR_MATCH: f32 = 0.45;

// The choice of a reading

/// The least explained share of a board. Below the second, a board must be large, has few unsure cells, and is no guess.
pub const LEAST_EXPLAINED: f32 = 0.5;
pub const WELL_EXPLAINED: f32 = 0.77;
pub const FEW_UNSURE: usize = 2;
/// Below this explained share, the size that is found between taps is in doubt, and so is every cell.
pub const SURE_SIZE: f32 = 0.9;
/// A board covers the first share of the picture or has so many cells. From the second share on it is large.
pub const LEAST_SHARE: f32 = 0.01;
pub const MANY_CELLS: usize = 16;
pub const LARGE_SHARE: f32 = 0.05;
/// The largest share of unsure cells on a board, of unsure cells in a line, and of cells that are like no tile.
pub const MOST_UNSURE: f32 = 0.25;
pub const ODD_LINE: f32 = 0.45;
pub const MOST_FOREIGN: f32 = 0.15;
/// Shares of a score: of a rival that is read at all, that may replace an unsound reading, that is a second board, and that
/// puts the size in doubt.
pub const LEAST_RIVAL: f32 = 0.2;
pub const FAR_RIVAL: f32 = 0.3;
pub const RIVAL: f32 = 0.7;
pub const CLOSE_RIVAL: f32 = 0.9;
/// Two grids agree within this logarithm of the ratio of their steps, at a corner, and at the middle of a cell.
pub const SAME_STEP: f32 = 0.2;
pub const SAME_CORNER: f32 = 0.35;
pub const SAME_CENTRE: f32 = 0.15;

// Effort

/// The most regions that are kept, that are tried as seeds, and lattices that are grown, in each copy of the picture.
pub const MOST_BLOBS: usize = 50_000;
pub const MOST_SEEDS: usize = 1500;
pub const MOST_GROWN: usize = 60;
/// The most lattices of tiles and windows of repetition that are surveyed, and boards that are fitted a second time.
pub const MOST_TILE_LATTICES: usize = 24;
pub const MOST_WINDOWS: usize = 12;
pub const MOST_REFITTED: usize = 5;
/// No further lattice is surveyed after so many sites, and shapes are grouped by a sample of so many cells.
pub const MOST_SITES: usize = 30_000;
pub const MOST_SAMPLED: usize = 300;
/// The most sites that every site is compared with.
pub const MOST_EXEMPLARS: usize = 40;
/// No further lattice is surveyed on a board that so many have found.
pub const ENOUGH_VOTES: usize = 4;
/// The most variants of the best board that are sorted into states.
pub const MOST_READINGS: usize = 4;
/// The most lines of a board whose size is found between taps.
pub const MOST_TAPPED_LINES: usize = 24;
