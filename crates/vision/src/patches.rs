//! Cuts a picture into patches that no edge runs through.
//!
//! No one threshold suits both a faint tile and a glossy one, so the picture is cut at several.

use crate::picture::{Small, contrast};

const THRESHOLDS: [u8; 6] = [2, 4, 7, 13, 24, 45];
/// In pixels of the small copy.
const LEAST_TILE: usize = 5;

/// The box around a patch.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub centre: [f32; 2],
    pub sides: [f32; 2],
}

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub bounds: Bounds,
    /// Whether its edge is no stronger than the blocks that JPEG leaves in a smooth background.
    pub is_faint: bool,
}

pub struct Segmented {
    width: usize,
    /// The contrast of each pixel with its neighbours.
    edges: Vec<u8>,
}

/// A patch, as runs of pixels: the row, the first column, and the one after the last.
struct Patch(Vec<[usize; 3]>);

impl Segmented {
    pub fn new(small: &Small) -> Self {
        let (width, mut edges) = (small.width, Vec::with_capacity(small.pixels.len()));
        let row = |y: usize| &small.pixels[y.min(small.height - 1) * width..][..width];
        for y in 0..small.height {
            let (above, own, below) = (row(y.saturating_sub(1)), row(y), row(y + 1));
            edges.extend((0..width).map(|x| {
                let (left, right) = (own[x.saturating_sub(1)], own[(x + 1).min(width - 1)]);
                // A line of one pixel has the same colour on both sides, so the pixel itself is compared too.
                contrast(left, right)
                    .max(contrast(above[x], below[x]))
                    .max(contrast(own[x], right))
                    .max(contrast(own[x], below[x]))
            }));
        }
        Self { width, edges }
    }

    /// The patches that are as solid and as even-sided as a square or a round tile. One tile may be there many times.
    pub fn tiles(&self) -> Vec<Tile> {
        let is_tile = |patch: &Patch| {
            let [width, height] = patch.bounds().sides;
            width.max(height) <= 1.7 * width.min(height)
                && patch.outlined_area() as f32 >= 0.7 * width * height
        };
        // The edge itself is a pixel on each side.
        let grown = |Bounds { centre, sides }| Bounds { centre, sides: sides.map(|side| side + 2.0) };
        let tiles = |threshold: u8| {
            let patches = self.patches(|index| self.edges[index] < threshold).into_iter().filter(is_tile);
            patches
                .map(move |patch| Tile { bounds: grown(patch.bounds()), is_faint: threshold < THRESHOLDS[2] })
        };
        THRESHOLDS.into_iter().flat_map(tiles).collect()
    }

    /// The boxes of what lies on the largest plain backgrounds.
    pub fn islands(&self) -> Vec<Bounds> {
        let mut backgrounds = self.patches(|index| self.edges[index] < THRESHOLDS[3]);
        backgrounds.sort_by_cached_key(|patch| std::cmp::Reverse(patch.outlined_area()));
        let islands = backgrounds.iter().take(4).flat_map(|background| {
            let mut is_land = vec![true; self.edges.len()];
            for &[y, first, end] in &background.0 {
                is_land[y * self.width..][first..end].fill(false);
            }
            self.patches(|index| is_land[index])
        });
        islands.map(|island| island.bounds()).collect()
    }

    /// The connected pieces of a set of pixels, unless they are tiny.
    fn patches(&self, is_inside: impl Fn(usize) -> bool) -> Vec<Patch> {
        let (mut runs, mut parents, mut above): (Vec<[usize; 3]>, Vec<usize>, usize) =
            (Vec::new(), Vec::new(), 0);
        for y in 0..self.edges.len() / self.width {
            let (row_start, mut x) = (runs.len(), 0);
            while let Some(first) = (x..self.width).find(|x| is_inside(y * self.width + x)) {
                x = (first..self.width).find(|x| !is_inside(y * self.width + x)).unwrap_or(self.width);
                parents.push(runs.len());
                above += runs[above..row_start].iter().take_while(|run| run[2] <= first).count();
                for touching in (above..row_start).take_while(|&run| runs[run][1] < x) {
                    let (one, other) = (root(&mut parents, touching), root(&mut parents, runs.len()));
                    parents[one.max(other)] = one.min(other);
                }
                runs.push([y, first, x]);
            }
            above = row_start;
        }
        // A run's root comes before it, so its piece has been numbered by then.
        let (mut sizes, mut numbers, mut pieces) =
            (vec![0; runs.len()], vec![0; runs.len()], Vec::<Patch>::new());
        for run in 0..runs.len() {
            parents[run] = parents[parents[run]];
            sizes[parents[run]] += 1;
        }
        for (run, &root) in parents.iter().enumerate().filter(|&(_, &root)| sizes[root] >= LEAST_TILE) {
            if run == root {
                numbers[root] = pieces.len();
                pieces.push(Patch(Vec::with_capacity(sizes[root])));
            }
            pieces[numbers[root]].0.push(runs[run]);
        }
        pieces
    }
}

fn root(parents: &mut [usize], mut run: usize) -> usize {
    while parents[run] != run {
        parents[run] = parents[parents[run]];
        run = parents[run];
    }
    run
}

impl Patch {
    fn bounds(&self) -> Bounds {
        let (left, right) =
            self.0.iter().fold((usize::MAX, 0), |(left, right), run| (left.min(run[1]), right.max(run[2])));
        let (top, bottom) = (self.0[0][0], self.0[self.0.len() - 1][0] + 1);
        Bounds {
            centre: [(left + right) as f32 / 2.0, (top + bottom) as f32 / 2.0],
            sides: [(right - left) as f32, (bottom - top) as f32],
        }
    }

    /// Its area with any digit or dot inside it.
    fn outlined_area(&self) -> usize {
        self.0.chunk_by(|one, other| one[0] == other[0]).map(|row| row[row.len() - 1][2] - row[0][1]).sum()
    }
}
