//! Gathers the boards that a picture may hold, and lets the judge score each.

use crate::Hints;
use crate::blobs::blobs;
use crate::extent::{Candidate, boards};
use crate::judge::{Judge, Verdict};
use crate::lattice::lattices;
use crate::picture::Picture;
use crate::sites::Sites;
use crate::span::{Site, place};
use crate::statistics::sorted_by;
use crate::thresholds::*;

pub struct Proposal {
    pub board: Candidate,
    pub verdict: Verdict,
    /// How many lattices have led to it.
    votes: usize,
}

/// The distinct boards that there may be, with the best first.
pub fn proposals(picture: &Picture<'_>, hints: &Hints) -> Vec<Proposal> {
    let pyramid = picture.pyramid();
    let large = pyramid[1..].iter().take_while(|raster| raster.width.max(raster.height) >= LEAST_COPY_SIDE);
    let all = pyramid[..1].iter().chain(large).flat_map(|copy| {
        lattices(&blobs(copy), LEAST_SEED * copy.scale).into_iter().map(|lattice| (copy.scale, lattice))
    });
    let promising = sorted_by(all, |(_, lattice)| -lattice.promise).into_iter().take(MOST_LATTICES);
    let (mut proposals, mut surveyed) = (Vec::new(), 0);
    // The sharpest copy gives the most exact grid.
    for (_, lattice) in &sorted_by(promising, |&(scale, _)| scale) {
        let is_known = |Proposal { board, votes, .. }: &Proposal| {
            let has_site = |site: &Site| board.grid.has_centre(lattice.projection.at(place(*site)));
            let is_settled = *votes >= ENOUGH_VOTES && board.doubts.is_empty();
            is_settled && lattice.sites.keys().take(MOST_EXEMPLARS).all(has_site)
        };
        if surveyed > MOST_SITES || proposals.iter().any(is_known) {
            continue;
        }
        let is_one_line = hints.size.is_some_and(|(rows, columns)| rows.min(columns) == 1);
        let mut sites = Sites::new(picture, &pyramid, lattice, is_one_line);
        for board in boards(&mut sites, hints.tiling.unwrap_or_default()) {
            let states = hints.states.unwrap_or(USUAL_STATES) as usize + usize::from(board.has_plain_cells);
            let verdict = Judge { rasters: &pyramid, states }.verdict(&board.grid);
            merge(&mut proposals, Proposal { board, verdict, votes: 1 });
        }
        surveyed += sites.count();
    }
    proposals
}

/// Most boards are found several times. The first grid stays unless a later one is clearly better. A board keeps the fewest
/// doubts that it has had.
fn merge(proposals: &mut Vec<Proposal>, mut new: Proposal) {
    if let Some(place) = proposals.iter().position(|known| known.board.grid.is_same(&new.board.grid)) {
        let known = proposals.remove(place);
        let doubts = std::cmp::min_by_key(&known.board.doubts, &new.board.doubts, |own| own.len()).clone();
        let votes = known.votes + 1;
        new = if known.verdict.explained + BETTER_FIT > new.verdict.explained { known } else { new };
        (new.board.doubts, new.votes) = (doubts, votes);
    }
    proposals.insert(proposals.partition_point(|known| known.score() > new.score()), new);
}

impl Proposal {
    /// Whether it has this share of the score of another.
    pub fn reaches(&self, share: f32, other: &Self) -> bool {
        self.score() >= share * other.score()
    }

    fn score(&self) -> f32 {
        self.verdict.score * if self.board.doubts.is_empty() { 1.0 } else { DOUBT_PRICE }
    }
}
