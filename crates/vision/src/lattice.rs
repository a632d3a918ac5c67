//! Finds tiles that repeat with one step across and one step down.
//!
//! Each tile, with a neighbour beside it and one below, proposes a lattice. The board then grows from it site by
//! site, over the sites that have a tile of their own or look like one that has.

use std::collections::{BTreeMap, VecDeque};

use crate::MOST_SIDE;
use crate::grid::Grid;
use crate::patches::{Bounds, Tile};
use crate::picture::{Rgb, Small, contrast, median};

/// How far a tile may lie off its site, in steps.
const TOLERANCE: f32 = 0.13;
/// The least share of a step that a tile fills.
const LEAST_FILL: f32 = 0.3;
/// Only so many of the largest tiles are looked at, and only so many propose a lattice.
const MOST_TILES: usize = 6000;
const MOST_PROPOSALS: usize = 60;
/// How far a tile may usually lie beside the one before it, in steps.
const MOST_SLANT: f32 = 0.015;
const LOOK_SIDE: usize = 10;

/// A column and a row, counted from the tile that proposed the lattice.
type Site = [i32; 2];

#[derive(Clone, Copy)]
struct Lattice {
    origin: [f32; 2],
    step: [f32; 2],
}

/// The sites of a board, each with the number of its tile if it has one.
type Sites = BTreeMap<Site, Option<usize>>;

struct Search<'a> {
    small: &'a Small,
    /// From large to small.
    tiles: Vec<Bounds>,
    are_faint: Vec<bool>,
}

/// The boards that there may be, with the one whose tiles cover most first.
pub fn boards(small: &Small, patches: &[Tile]) -> Vec<Grid> {
    let (tiles, are_faint) = distinct(patches);
    let search = Search { small, tiles, are_faint };
    let (mut is_used, mut boards, mut proposals) = (vec![false; search.tiles.len()], Vec::new(), 0);
    let (faint, sharp): (Vec<usize>, Vec<usize>) =
        (0..search.tiles.len()).partition(|&tile| search.are_faint[tile]);
    for seed in sharp.into_iter().chain(faint) {
        let Some(lattice) = (!is_used[seed]).then(|| search.proposal(seed)).flatten() else { continue };
        let (lattice, sites) = search.grow(seed, lattice);
        for &tile in sites.values().flatten() {
            is_used[tile] = true;
        }
        // A faint tile admits others, and so must not add background to a board of sharp ones.
        let faint = sites.values().flatten().filter(|&&tile| search.are_faint[tile]).count();
        if !search.are_faint[seed] || 2 * faint >= sites.values().flatten().count() {
            boards.extend(search.board(lattice, sites));
        }
        proposals += 1;
        if proposals == MOST_PROPOSALS {
            break;
        }
    }
    boards.sort_by(|one, other| other.0.total_cmp(&one.0));
    boards.into_iter().map(|(_, grid)| grid).collect()
}

/// The patches from large to small, without those that are nearly a larger one again. Also says which are faint.
fn distinct(patches: &[Tile]) -> (Vec<Bounds>, Vec<bool>) {
    let mut patches = patches.to_vec();
    patches.sort_by(|one, other| area(&other.bounds).total_cmp(&area(&one.bounds)));
    let (mut kept, mut are_faint) = (Vec::<Bounds>::new(), Vec::new());
    for Tile { bounds, is_faint } in patches {
        let is_same = |known: &Bounds| {
            (0..2).all(|axis| (known.centre[axis] - bounds.centre[axis]).abs() < 0.1 * known.sides[axis])
        };
        match kept.iter().rev().take_while(|known| area(known) < 1.5 * area(&bounds)).position(is_same) {
            Some(back) => are_faint[kept.len() - 1 - back] &= is_faint,
            None if kept.len() == MOST_TILES => break,
            None => {
                kept.push(bounds);
                are_faint.push(is_faint);
            }
        }
    }
    (kept, are_faint)
}

fn is_even([one, other]: [f32; 2], most: f32) -> bool {
    one.max(other) < most * one.min(other)
}

fn area(tile: &Bounds) -> f32 {
    tile.sides[0] * tile.sides[1]
}

impl Lattice {
    fn centre(self, site: Site) -> [f32; 2] {
        [0, 1].map(|axis| self.origin[axis] + site[axis] as f32 * self.step[axis])
    }

    /// The lattice that lies closest to these tiles, by least squares.
    fn fitted(mut self, tiles: &[(Site, [f32; 2])]) -> Self {
        for axis in 0..2 {
            let mean = |value: &dyn Fn(f32, f32) -> f32| {
                tiles.iter().map(|(site, centre)| value(site[axis] as f32, centre[axis])).sum::<f32>()
                    / tiles.len() as f32
            };
            let (site, centre) = (mean(&|site, _| site), mean(&|_, centre| centre));
            let spread = mean(&|own, _| (own - site).powi(2));
            if spread > 0.1 {
                self.step[axis] = mean(&|own, place| (own - site) * (place - centre)) / spread;
            }
            self.origin[axis] = centre - site * self.step[axis];
        }
        self
    }
}

impl Search<'_> {
    fn proposal(&self, seed: usize) -> Option<Lattice> {
        let own = self.tiles[seed];
        let step = |axis: usize| {
            let is_in_line = |other: &&Bounds| {
                (other.centre[1 - axis] - own.centre[1 - axis]).abs() < TOLERANCE * own.sides[1 - axis]
                    && (0..2).all(|side| (0.6..1.6).contains(&(other.sides[side] / own.sides[side])))
            };
            let distances = self
                .tiles
                .iter()
                .filter(is_in_line)
                .map(|other| (other.centre[axis] - own.centre[axis]).abs());
            distances
                .filter(|distance| (LEAST_FILL..1.12).contains(&(own.sides[axis] / distance)))
                .min_by(f32::total_cmp)
        };
        let step = [step(0)?, step(1)?];
        // Where a neighbour was missed, the step in one direction is two.
        let gaps = [0, 1].map(|axis| step[axis] / own.sides[axis]);
        is_even(gaps, 1.45).then_some(Lattice { origin: own.centre, step })
    }

    /// The largest tile on a site that could be of one board with the `seed`.
    fn tile_on(&self, lattice: Lattice, site: Site, seed: usize) -> Option<usize> {
        let (centre, step, like) = (lattice.centre(site), lattice.step, self.tiles[seed]);
        let fits = |&tile: &usize| {
            let Bounds { centre: own, sides } = self.tiles[tile];
            (0..2).all(|axis| {
                (own[axis] - centre[axis]).abs() < TOLERANCE * step[axis] && sides[axis] < 1.15 * step[axis]
            }) && (0.8..1.25).contains(&(sides[0] * like.sides[1] / (sides[1] * like.sides[0])))
                && (self.are_faint[seed] || !self.are_faint[tile])
        };
        (0..self.tiles.len()).take_while(|&tile| area(&self.tiles[tile]) >= 0.3 * area(&like)).find(fits)
    }

    fn grow(&self, seed: usize, mut lattice: Lattice) -> (Lattice, Sites) {
        let (mut sites, mut queue) = (Sites::from([([0, 0], Some(seed))]), VecDeque::from([[0, 0]]));
        let (mut placed, mut looks) = (vec![([0, 0], lattice.origin)], vec![self.look(lattice, [0, 0])]);
        while let Some(from) = queue.pop_front() {
            for site in (0..9).map(|way| [from[0] + way % 3 - 1, from[1] + way / 3 - 1]) {
                if sites.contains_key(&site) || !self.is_in_picture(lattice, site) {
                    continue;
                }
                let (tile, look) = (self.tile_on(lattice, site, seed), self.look(lattice, site));
                let is_known = looks.iter().any(|known| is_alike(known, &look));
                if let Some(tile) = tile {
                    placed.push((site, self.tiles[tile].centre));
                    if placed.len() < 64 || placed.len().is_multiple_of(64) {
                        lattice = lattice.fitted(&placed);
                    }
                    looks.extend((!is_known && looks.len() < 32).then_some(look));
                } else if !is_known {
                    continue;
                }
                sites.insert(site, tile);
                queue.push_back(site);
            }
        }
        (lattice.fitted(&placed), sites)
    }

    fn is_in_picture(&self, lattice: Lattice, site: Site) -> bool {
        let (centre, sides) = (lattice.centre(site), [self.small.width, self.small.height]);
        (0..2).all(|axis| {
            centre[axis] > 0.3 * lattice.step[axis]
                && centre[axis] + 0.3 * lattice.step[axis] < sides[axis] as f32
        })
    }

    /// A few pixels from all over a site.
    fn look(&self, lattice: Lattice, site: Site) -> Vec<Rgb> {
        let (centre, offset) =
            (lattice.centre(site), |place: usize| (place as f32 + 0.5) / LOOK_SIDE as f32 - 0.5);
        let pixel = |index: usize| {
            self.small.at(
                centre[0] + offset(index % LOOK_SIDE) * lattice.step[0],
                centre[1] + offset(index / LOOK_SIDE) * lattice.step[1],
            )
        };
        (0..LOOK_SIDE * LOOK_SIDE).map(pixel).collect()
    }

    /// The board on these sites, and how much of the picture its tiles cover.
    fn board(&self, lattice: Lattice, mut sites: Sites) -> Option<(f32, Grid)> {
        while let Some((axis, line)) = self.stray_line(lattice, &sites) {
            sites.retain(|site, _| site[axis] != line);
        }
        let [(left, right), (top, bottom)] = [span(&sites, 0)?, span(&sites, 1)?];
        let (rows, columns) = ((bottom - top + 1) as usize, (right - left + 1) as usize);
        let tiles: Vec<&Bounds> = sites.values().flatten().map(|&tile| &self.tiles[tile]).collect();
        if rows.max(columns) > MOST_SIDE
            || 5 * tiles.len() < 2 * rows * columns
            || !is_even(lattice.step, 1.6)
            || self.is_slanted(lattice, &sites)
            || self.goes_on(lattice, &sites)
        {
            return None;
        }
        // Lit tiles are often drawn larger, and the colours are taken within the smaller ones.
        let mut fills: Vec<f32> = tiles
            .iter()
            .map(|tile| (tile.sides[0] / lattice.step[0]).min(tile.sides[1] / lattice.step[1]))
            .collect();
        fills.sort_by(f32::total_cmp);
        let [near, far] = [([left, top], -0.5), ([right, bottom], 0.5)]
            .map(|(site, half)| [0, 1].map(|axis| lattice.centre(site)[axis] + half * lattice.step[axis]));
        let mut grid = Grid::upright(near, far, (rows, columns), fills[fills.len() / 4].min(1.0));
        grid.has_tile = (top..=bottom)
            .flat_map(|row| (left..=right).map(move |column| [column, row]))
            .map(|site| sites.contains_key(&site))
            .collect();
        Some((tiles.into_iter().map(area).sum(), grid))
    }

    /// Whether the lines of tiles lean. An upright lattice then fits only a part of the board.
    fn is_slanted(&self, lattice: Lattice, sites: &Sites) -> bool {
        (0..2).any(|axis| {
            let slip = |(site, tile): (&Site, &Option<usize>)| {
                let mut next = *site;
                next[1 - axis] += 1;
                let (own, next) = (self.tiles[(*tile)?], self.tiles[(*sites.get(&next)?)?]);
                Some((next.centre[axis] - own.centre[axis]) / lattice.step[axis])
            };
            let mut slips: Vec<f32> = sites.iter().filter_map(slip).collect();
            slips.sort_by(f32::total_cmp);
            slips.len() > 3 && slips[slips.len() / 2].abs() > MOST_SLANT + 0.5 / lattice.step[axis]
        })
    }

    /// Whether a line of tiles like the board's lies along one of its sides, just off the lattice.
    fn goes_on(&self, lattice: Lattice, sites: &Sites) -> bool {
        let color = |tile: &Bounds| self.small.at(tile.centre[0] - 0.3 * tile.sides[0], tile.centre[1]);
        let own: Vec<&Bounds> = sites.values().flatten().map(|&tile| &self.tiles[tile]).take(100).collect();
        let has_stray = |site: Site| {
            let is_near = |tile: &Bounds| {
                (0..2).all(|axis| {
                    (tile.centre[axis] - lattice.centre(site)[axis]).abs() < 0.45 * lattice.step[axis]
                })
            };
            let is_like = |tile: &Bounds| {
                own.iter().any(|known| {
                    (0.5..2.0).contains(&(area(tile) / area(known)))
                        && contrast(color(tile), color(known)) < 24
                })
            };
            self.tiles
                .iter()
                .zip(&self.are_faint)
                .any(|(tile, is_faint)| !is_faint && is_near(tile) && is_like(tile))
        };
        (0..2).any(|axis| {
            let Some(((first, last), (from, to))) = span(sites, axis).zip(span(sites, 1 - axis)) else {
                return false;
            };
            [first - 1, last + 1].into_iter().any(|line| {
                let strays = (from..=to)
                    .filter(|&along| has_stray(if axis == 0 { [line, along] } else { [along, line] }));
                2 * strays.count() as i32 > to - from + 1
            })
        })
    }

    /// An outer line that is no part of the board: a row of buttons that happens to fit, or background.
    fn stray_line(&self, lattice: Lattice, sites: &Sites) -> Option<(usize, i32)> {
        let color = |site: &Site| {
            let look = self.look(lattice, *site);
            median(look.chunks(LOOK_SIDE).skip(2).take(6).flat_map(|row| row[2..8].to_vec()))
        };
        let colors: BTreeMap<Site, Rgb> = sites.keys().map(|site| (*site, color(site))).collect();
        let is_stray = |&(axis, line): &(usize, i32)| {
            let (own, rest): (Vec<&Site>, Vec<&Site>) = sites.keys().partition(|site| site[axis] == line);
            let is_foreign =
                |site: &&Site| rest.iter().all(|other| contrast(colors[*site], colors[*other]) > 24);
            let has_states = rest.iter().any(|site| contrast(colors[*site], colors[rest[0]]) > 24);
            let length = span(sites, 1 - axis).map_or(0, |(first, last)| last - first + 1) as usize;
            // A whole line in a colour of its own may be a third state.
            own.iter().all(|site| sites[*site].is_none())
                || own.iter().all(is_foreign) && has_states && own.len() < length
        };
        (0..2)
            .filter_map(|axis| span(sites, axis).map(|(first, last)| [(axis, first), (axis, last)]))
            .flatten()
            .find(is_stray)
    }
}

fn span(sites: &Sites, axis: usize) -> Option<(i32, i32)> {
    sites.keys().map(|site| site[axis]).min().zip(sites.keys().map(|site| site[axis]).max())
}

/// Whether two sites look alike but for a digit. They must agree more closely than a tile does with its own gaps.
fn is_alike(tile: &[Rgb], other: &[Rgb]) -> bool {
    let middle = median(tile.iter().copied());
    let relief = tile.iter().map(|&pixel| contrast(pixel, middle)).max().unwrap_or(0);
    let differing =
        tile.iter().zip(other).filter(|&(&own, &other)| contrast(own, other) > (relief / 3).clamp(4, 20));
    8 * differing.count() <= tile.len()
}
