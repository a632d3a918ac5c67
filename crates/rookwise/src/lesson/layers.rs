//! The lesson of breadth-first search: the layers grow until one holds the goal, and the path is traced back.

use crate::bfs::{Found, position_after};
use crate::frame::Panel;
use crate::puzzle::{Puzzle, Script, board};
use crate::words::{BOARD, capitalized, list};

/// How many layers, and how many links of the way back, get a step each.
const MOST_STEPS: usize = 8;
/// How many boards of a layer are drawn.
const SAMPLES: usize = 3;

pub const OUT_OF_ROOM: &str = "Breadth-first search lists every board that is one move from the start, then \
                               two, and so on. Here those layers outgrow its memory or its time before they \
                               reach the goal. So this lesson uses the best method instead.";

pub fn teach<P: Puzzle>(puzzle: &P, script: &mut Script<'_, P>, found: &Found<P::Move>) {
    let (path, moves) = (&found.path, P::MOVE);
    let on_path =
        |depth: usize, title: &str| board(puzzle, &position_after(puzzle, &path[..depth]), title, &[]);
    script.say(
        format!(
            "Breadth-first search needs no trick: it tries every {}, and keeps the boards in layers. Layer \
             0 is the start.",
            moves.0
        ),
        vec![on_path(0, "Layer 0")],
    );
    if P::SEARCHES_BACKWARDS {
        script.show(
            format!(
                "It finds the last {0} first. Each new {0} goes beneath the others, and shows only in the \
                 blank cells. So try a {0} only if those cells all want its colour.",
                moves.0
            ),
            &[],
        );
    }

    for depth in (1..path.len()).take(MOST_STEPS) {
        let (layer, earlier) = (found.layer(depth), depth - 1);
        let step = match depth {
            1 => format!(
                "Try each {} on the start, and note beside each new board which {0} made it.",
                moves.0
            ),
            _ => format!(
                "Try each {} on each board of layer {earlier}. Drop any board that you have seen before.",
                moves.0
            ),
        };
        let text = format!(
            "{step} That gives layer {depth}, with {}. The goal is not there.",
            BOARD.counted(layer.len())
        );
        script.say(text, samples(puzzle, found, depth));
    }
    if path.len() > MOST_STEPS + 1 {
        let sizes = (MOST_STEPS + 1..path.len()).map(|depth| found.layer(depth).len());
        let text = format!("Keep adding layers. The numbers of their boards are {}.", list(sizes));
        script.say(text, samples(puzzle, found, path.len() - 1));
    }
    script.say(
        format!(
            "The goal turns up in layer {}, so stop. No earlier layer had it, so no answer has fewer than \
             {}.",
            path.len(),
            moves.counted(path.len())
        ),
        vec![on_path(path.len(), &format!("Layer {}", path.len()))],
    );

    script.section(MOST_STEPS, "Follow the notes in the same way, back to the start.", |script| {
        for (earlier, &step) in path.iter().enumerate().rev() {
            let lead =
                if earlier + 1 == path.len() { "Now trace the path back. The goal" } else { "That board" };
            let text =
                format!("{lead} came from a board of layer {earlier}, by: {}.", puzzle.describe_move(step));
            let [mut to, from] =
                [earlier + 1, earlier].map(|depth| on_path(depth, &format!("Layer {depth}")));
            to.mark_changes_from(&from);
            script.say(text, vec![to, from]);
        }
    });

    let order =
        if P::SEARCHES_BACKWARDS { "in the order in which you traced them" } else { "from the start" };
    let mut lead = Some(format!("Make those {} {order}. ", moves.1));
    script.play_each(P::moves(&found.solution(puzzle).plan), |_, step| {
        format!("{}{}.", lead.take().unwrap_or_default(), capitalized(&puzzle.describe_move(step)))
    });
}

/// The first boards of a layer, with the cells marked that the last move changed.
fn samples<P: Puzzle>(puzzle: &P, found: &Found<P::Move>, depth: usize) -> Vec<Panel> {
    let count = found.layer(depth).len();
    let sample = |(number, path): (usize, Vec<P::Move>)| {
        let title = format!("{number} of {count}");
        let [mut after, before] =
            [depth, depth - 1].map(|made| board(puzzle, &position_after(puzzle, &path[..made]), &title, &[]));
        after.mark_changes_from(&before);
        after
    };
    (1..).zip(found.layer(depth)).take(SAMPLES).map(sample).collect()
}
