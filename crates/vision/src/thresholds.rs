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
/// The radius of the middle of a cell, of its inside, of its shape, and of all that does not show its neighbours.
pub const MIDDLE: f32 = 0.25;
pub const INSIDE: f32 = 0.33;
pub const SHAPE_REACH: f32 = 0.42;
pub const BLANK_REACH: f32 = 0.44;
/// The rings in which a colour is taken, since a digit spoils the inner ones and a wide gap the outer; and the corners.
pub const RINGS: [[f32; 2]; 3] = [[0.26, 0.37], [0.13, 0.27], [0.0, 0.15]];
pub const CORNERS: [f32; 2] = [0.6, 1.0];

// Blobs and lattices

/// A picture of at most so many pixels may be a desktop with a small board on it, and any larger one is a photograph.
pub const MOST_SCREEN_PIXELS: usize = 4_500_000;
/// The longer side of the largest copy of each, of a picture that needs no enlarging, and of any copy that is searched.
pub const SCREEN_SIDE: usize = 2200;
pub const PHOTO_SIDE: usize = 900;
pub const LEAST_SIDE: usize = 320;
pub const LEAST_COPY_SIDE: usize = 140;
/// Regions are cut out below each of these contrasts, above each of the next, and on both sides of each brightness.
pub const EDGE_LEVELS: [u8; 6] = [2, 4, 7, 13, 24, 45];
pub const INK_LEVELS: [u8; 2] = [13, 45];
pub const BRIGHTNESS_LEVELS: [u8; 5] = [50, 95, 140, 185, 225];
/// A blob has this share of the area of the ellipse with its moments, and at most this sum of axes over their product.
pub const LEAST_CONVEXITY: f32 = 0.5;
pub const MOST_ELONGATION: f32 = 4.0;
/// The least size in pixels of a blob, and of one from which a lattice grows.
pub const LEAST_BLOB: f32 = 3.5;
pub const LEAST_SEED: f32 = 5.0;
/// Two blobs are in one place within this share of their size. Blobs or steps have one size within this logarithm of a ratio.
pub const SAME_PLACE: f32 = 0.1;
pub const SAME_SIZE: f32 = 0.2;
/// That logarithm for a blob that weighs 1/e in a fit, and for any blob on a lattice; and the least weight.
pub const CLOSE_TWIN: f32 = 0.12;
pub const NEAR_SHAPE: f32 = 0.6;
pub const LEAST_WEIGHT: f32 = 0.01;
/// The least step and the farthest twin, in sizes of a blob.
pub const LEAST_STEP: f32 = 0.8;
pub const TWIN_REACH: f32 = 6.0;
/// A blob's own sides are steps if its size is this share of its longer side, and if they reach this share of its twins.
pub const SOLID: f32 = 0.86;
pub const MOST_TWINS: f32 = 0.7;
/// How far a blob, or the middle of a cell of another grid, may lie off its site.
pub const OFF_SITE: f32 = 0.16;
/// The most degrees by which rows are tilted, and by which columns lean against them.
pub const MOST_TILT: f32 = 38.0;
pub const MOST_SKEW: f32 = 22.0;
/// The most that one step is longer than the other: between hexagons, between cells that count as square, and at all.
pub const HEXAGON_STRETCH: f32 = 1.25;
pub const LONG_CELL: f32 = 1.35;
pub const MOST_STRETCH: f32 = 4.0;
/// Two lattices through one blob are the same within this logarithm of the ratio of their cells.
pub const SAME_AREA: f32 = 0.3;
/// The least weight of twins per site in the core of a lattice. Its promise grows with this power of a twin's area.
pub const LEAST_DENSITY: f32 = 0.25;
pub const SIZE_POWER: f32 = 0.7;
/// How strongly a fit is pulled towards a view without perspective. Fewer points than the second could show any perspective.
pub const STIFFNESS: f64 = 0.3;
pub const LEAST_FOR_SLANT: usize = 9;

// Sites

/// An edge of this contrast counts half, so that faint tiles look like strong ones.
pub const HALF_EDGE: f32 = 60.0;
/// A mark is no detail if it has less than this share of the contrast of the site's strongest side.
pub const DETAIL_SHARE: f32 = 0.4;
/// A plain tile's weakest side has this share of its strongest, and this share of the weakest of a tile that it is like.
pub const WEAKEST_SIDE: f32 = 0.03;
pub const LIKE_OUTLINE: f32 = 0.3;
/// A site is a frame if straight lines make up this share of its edges.
pub const EVEN_EDGES: f32 = 0.9;
/// An exemplar is like this share of the others. The usual exemplar is more so than the second share of them.
pub const POPULAR: f32 = 0.1;
pub const USUAL_RANK: f32 = 0.6;
/// The least likeness of a tile: in a clean picture, less so many times the usual unlikeness, but never below the last.
pub const CLEAN_LIKENESS: f32 = 0.82;
pub const UNLIKENESS_TIMES: f32 = 2.5;
pub const LEAST_LIKENESS: f32 = 0.5;
/// A likeness this far from that limit is full evidence.
pub const CLEAR_LIKENESS: f32 = 0.12;
/// The likeness of two sites that show the same thing.
pub const TWIN_LIKENESS: f32 = 0.9;

// The extent of a board

/// What a site without evidence costs a board that may have holes, and what any site costs a solid one. A tile brings 1.
pub const BLANK_PRICE: f32 = 0.08;
pub const STRICT_PRICE: f32 = 0.4;
/// The next line is in doubt if its evidence is this share of that against it, which is at least the second for each site.
pub const CLEAR_LINE: f32 = 0.5;
pub const LEAST_LINE: f32 = 0.3;
/// It is also in doubt if that share of its sites have a twin of this weight.
pub const EXACT_TWIN: f32 = 0.8;
/// A further line holds states if this share of its cells do. A mark leaves this share of the squares that a blank would.
pub const FITTING_LINE: f32 = 0.75;
pub const SAME_MARK: f32 = 0.75;
/// At most so many lines of one plain state are added to a board.
pub const MOST_PLAIN_LINES: i32 = 2;
/// How far outside the cells the edge of a board may lie, and its frame.
pub const EDGE_REACH: f32 = 0.14;
pub const FRAME_REACH: f32 = 0.36;

// The judge

/// So many prototypes are allowed if the number of states is not given.
pub const USUAL_STATES: u8 = 3;
/// The score grows with this power of the explained share.
pub const FIT_POWER: i32 = 3;
/// The factors on the score of a grid that seems to have the wrong step or place, and of one whose extent is in doubt.
pub const MISPLACED_PRICE: f32 = 0.3;
pub const DOUBT_PRICE: f32 = 0.7;
/// The fit falls with this power of the ratio of a cell's sides, and between taps with this power of the number of cells.
pub const STRETCH_PRICE: f32 = 0.2;
pub const CELL_PRICE: f32 = 0.15;
/// A grid is clearly better than another if it explains this much more, and than a larger one from the second on.
pub const BETTER_FIT: f32 = 0.08;
pub const WORSE_FIT: f32 = 0.13;
/// A cell has two like halves if a shift by half of it changes this share of what a shift by a quarter does.
pub const SAME_HALVES: f32 = 0.3;
/// An edge runs through a cell if nearly all of it has this share of the strongest contrast there.
pub const THROUGH_EDGE: f32 = 0.5;
/// A given corner may be so far off along each axis. It makes only moves that leave this share of the residual.
pub const MOST_MOVE: f32 = 0.4;
pub const LEAST_GAIN: f32 = 0.99;
/// A grid whose middle has moved so far counts its residual twice. Without that price it would slide off its tiles.
pub const DRIFT: f32 = 0.2;

// States

/// The most states that are looked for, with their number given and without it.
pub const MOST_STATES: u8 = 16;
pub const MOST_GUESSED_STATES: usize = 8;
/// The least gap between two colours and between two shapes, and the gap of colours that are plainly different.
pub const LEAST_COLOR_GAP: f32 = 0.03;
pub const LEAST_SHAPE_GAP: f32 = 0.012;
pub const PLAIN_GAP: f32 = 0.07;
/// The gap of groups over their width, from which they stand clear, hide no further states, and cannot be noise.
pub const CLEARANCE: f32 = 2.8;
pub const FIRM_CLEARANCE: f32 = 6.0;
pub const FAR_CLEARANCE: f32 = 12.0;
/// Groups that could be noise give way to fewer groups with so many times their clearance.
pub const MUCH_CLEARER: f32 = 2.0;
/// Colours that are not plain must also stand this clear as whole shapes.
pub const INK_CLEARANCE: f32 = 1.7;
/// The share that counts as nearly all. The width of a group is that of nearly all its cells, and at least the second.
pub const NEARLY_ALL: f32 = 0.85;
pub const LEAST_WIDTH: f32 = 0.002;
/// Groups stand out unasked only if their least gap is this share of their largest.
pub const LEAST_BALANCE: f32 = 0.36;
/// A cell is sure within this share of the gap to the next colour or shape. A gap counts as at most the last.
pub const SURE_COLOR: f32 = 0.3;
pub const SURE_SHAPE: f32 = 0.5;
pub const WIDEST_GAP: f32 = 0.4;
/// The usual cell lies at most so far from the shape of its state, and most cells within the second if there is one state.
pub const MOST_WIDTH: f32 = 0.06;
pub const ONE_SHAPE: f32 = 0.018;
/// A cell is odd, as a key with another icon is, never below the first gap, and always past the second plus so many usual ones.
pub const LEAST_ODD: f32 = 0.027;
pub const ODD_SHAPE: f32 = 0.05;
pub const ODD_TIMES: f32 = 3.0;
/// The slope of light that the fit starts from, so that a steep fall is not taken for a state; and the dimmest light.
pub const LIGHT_SLOPE: f32 = 0.2;
pub const LEAST_LIGHT: f32 = 0.3;
/// The penalties on the slope and the curvature of the light, which on a small board could absorb the states.
pub const SLOPE_PRICE: f32 = 0.02;
pub const CURVATURE_PRICE: f32 = 0.2;
/// A turn that leaves this share of the difference makes two shapes one, and turns within the second fit equally well.
pub const TURNED_SHAPE: f32 = 0.35;
pub const SAME_TURN: f32 = 0.05;
/// A shape is horizontal or vertical from this ratio of its second moments.
pub const LONG_SHAPE: f32 = 2.5;
/// A state of an earlier picture is recognised within this mean contrast, and this share of that with the next state.
pub const SAME_LOOK: f32 = 30.0;
pub const CLEAR_MATCH: f32 = 0.45;

// The choice of a reading

/// The least fit of a board, and the least explained share of a large board and of a small one.
pub const LEAST_FIT: f32 = 0.1;
pub const LEAST_EXPLAINED: f32 = 0.5;
pub const FAIRLY_EXPLAINED: f32 = 0.7;
/// Below this explained share, a board has no holes and few unsure cells.
pub const WELL_EXPLAINED: f32 = 0.77;
pub const FEW_UNSURE: usize = 2;
/// Below this explained share, a refused board is no guess, and a size that is found between taps is in doubt.
pub const FULLY_EXPLAINED: f32 = 0.88;
/// So many cells can explain each other. A board that covers this share of the picture is large.
pub const MANY_CELLS: usize = 16;
pub const LARGE_SHARE: f32 = 0.05;
/// The largest share of unsure cells on a board, and in a line.
pub const MOST_UNSURE: f32 = 0.25;
pub const ODD_LINE: f32 = 0.45;
/// Shares of a score: of a rival that is read at all, of a larger board that counts, of a close rival, and of one that wins.
pub const LEAST_RIVAL: f32 = 0.2;
pub const FAR_RIVAL: f32 = 0.3;
pub const RIVAL: f32 = 0.7;
pub const STRONG_RIVAL: f32 = 2.2;
/// Two grids of one size are the same if their corners lie this close.
pub const SAME_CORNER: f32 = 0.35;

// Effort

/// The most regions that are kept, that are tried as seeds, and lattices that are grown, in each copy of the picture.
pub const MOST_BLOBS: usize = 50_000;
pub const MOST_SEEDS: usize = 1500;
pub const MOST_GROWN: usize = 60;
/// The most twins that propose steps, lattices that are surveyed, and sizes between taps that are refined.
pub const NEAREST_TWINS: usize = 12;
pub const MOST_LATTICES: usize = 24;
pub const MOST_REFINED: usize = 8;
/// The most sites that are surveyed, cells that shapes are grouped by, cells over all restarts of k-means, and exemplars.
pub const MOST_SITES: usize = 30_000;
pub const MOST_SAMPLED: usize = 300;
pub const MOST_RESTARTED: usize = 4000;
pub const MOST_EXEMPLARS: usize = 40;
/// The starts of k-means among shapes, and its rounds among shapes and among colours.
pub const STARTS: usize = 5;
pub const SHAPE_ROUNDS: usize = 6;
pub const COLOR_ROUNDS: usize = 8;
/// No further lattice is surveyed on a board that so many have found.
pub const ENOUGH_VOTES: usize = 4;
/// The most proposals that are sorted into states.
pub const MOST_READINGS: usize = 4;
/// The most lines of a board whose size is found between taps.
pub const MOST_TAPPED_LINES: usize = 24;
