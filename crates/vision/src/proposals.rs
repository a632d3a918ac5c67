//! Gathers the boards that a picture may hold, and lets the judge score each.

use crate::Hints;
use crate::blobs::{Blobs, edges};
use crate::extent::{self, Candidate};
use crate::judge::{Judge, Verdict};
use crate::lattice::{self, Lattice, Site, place};
use crate::picture::Picture;
use crate::repetition::Ink;
use crate::sites::{Kind, Sites};
use crate::thresholds::*;

pub struct Proposal {
    pub board: Candidate,
    pub verdict: Verdict,
    /// How many lattices have led to it.
    votes: usize,
    pub is_of_tiles: bool,
}

/// The distinct boards that there may be, with the best first.
pub fn proposals(picture: &Picture<'_>, hints: &Hints) -> Vec<Proposal> {
    let pyramid = picture.pyramid();
    let large = pyramid[1..].iter().take_while(|raster| raster.width.max(raster.height) >= LEAST_COPY_SIDE);
    let edges: Vec<Vec<u8>> = pyramid[..1].iter().chain(large).map(edges).collect();
    let mut of_tiles = Vec::new();
    for (copy, (raster, edges)) in pyramid.iter().zip(&edges).enumerate() {
        of_tiles.extend(
            lattice::lattices(&Blobs::of(raster, edges), raster.scale)
                .into_iter()
                .map(|(lattice, promise)| (promise, copy, lattice)),
        );
    }
    of_tiles.sort_by(|one, other| other.0.total_cmp(&one.0));
    of_tiles.truncate(MOST_TILE_LATTICES);
    // The sharpest copy gives the most exact grid.
    of_tiles.sort_by_key(|&(_, copy, _)| copy);

    let ink = Ink::new(&edges[0], pyramid[0].width, pyramid[0].scale);
    let mut proposals = Vec::new();
    let mut surveyed = 0;
    let mut add = |proposals: &mut Vec<Proposal>, lattice: &Lattice| {
        if surveyed > MOST_SITES {
            return;
        }
        let sites = Sites::new(
            picture,
            &pyramid,
            lattice,
            hints.size.is_some_and(|(rows, columns)| rows.min(columns) == 1),
        );
        let boards = extent::boards(&sites, hints.tiling.unwrap_or_default());
        surveyed += sites.count();
        for board in boards {
            let states = usize::from(hints.states.unwrap_or(USUAL_STATES))
                + usize::from(board.kinds.contains(&Kind::Plain));
            let verdict = Judge { rasters: &pyramid, states, has_whole_tiles: lattice.is_of_tiles }
                .verdict(&board.grid);
            merge(proposals, Proposal { board, verdict, votes: 1, is_of_tiles: lattice.is_of_tiles });
        }
    };
    for lattice in of_tiles.into_iter().map(|(_, _, lattice)| lattice).chain(ink.lattices()) {
        let is_known = |Proposal { board, votes, .. }: &Proposal| {
            let has_site = |site: &Site| board.grid.has_centre(lattice.projection.at(place(*site)));
            *votes >= ENOUGH_VOTES
                && !board.is_doubted
                && lattice.sites.iter().take(MOST_EXEMPLARS).all(has_site)
        };
        if !proposals.iter().any(is_known) {
            add(&mut proposals, &lattice);
        }
    }
    let upright =
        proposals.iter().take(MOST_REFITTED).filter_map(|proposal| ink.refitted(&proposal.board.grid));
    upright.collect::<Vec<_>>().iter().for_each(|lattice| add(&mut proposals, lattice));
    proposals
}

/// Most boards are found several times. The first grid is centred on its tiles, and stays unless a later one is clearly
/// better. A board is in doubt only if it always was.
fn merge(proposals: &mut Vec<Proposal>, mut new: Proposal) {
    if let Some(place) = proposals.iter().position(|known| known.board.grid.is_same(&new.board.grid)) {
        let known = proposals.remove(place);
        let stays = known.is_of_tiles && !new.is_of_tiles
            || known.verdict.explained + BETTER_FIT > new.verdict.explained;
        let (is_doubted, votes) = (known.board.is_doubted && new.board.is_doubted, known.votes + 1);
        let Candidate { kinds, evidence, .. } =
            if known.board.evidence > new.board.evidence { &known.board } else { &new.board };
        let (kinds, evidence) = (kinds.clone(), *evidence);
        let Proposal { board: Candidate { grid, .. }, verdict, is_of_tiles, .. } =
            if stays { known } else { new };
        new =
            Proposal { board: Candidate { grid, kinds, evidence, is_doubted }, verdict, votes, is_of_tiles };
    }
    proposals.insert(proposals.partition_point(|known| known.score() > new.score()), new);
}

impl Proposal {
    /// Whether it has this share of the score of another.
    pub fn reaches(&self, share: f32, other: &Self) -> bool {
        self.score() >= share * other.score()
    }

    fn score(&self) -> f32 {
        let trust = if self.is_of_tiles { 1.0 } else { REPETITION_PRICE };
        trust * self.verdict.score * if self.board.is_doubted { DOUBT_PRICE } else { 1.0 }
    }
}
