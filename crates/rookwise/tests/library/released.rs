//! What programs written against release 0.1.0 rely on, and no comparison of signatures would show.

use rookwise::contest::{self, Contest, Recipe};
use rookwise::paint::Paint;
use rookwise::toggle::{Analysis, Goal, Rule, Setup, Target, Toggle};
use rookwise::{Error, Method, Puzzle, Size};

use crate::support::{generated, unhurried};

#[test]
fn errors_keep_their_variants() {
    let mut setup = Setup::new(Rule::Plus);
    setup.goal = Goal::State(2);
    assert!(matches!(Toggle::read(&b"1"[..], &setup), Err(Error::Request(_))));
    assert!(matches!(Target::read(&b"1"[..], &setup), Err(Error::Request(_))));
    assert!(matches!(Toggle::blank(Size::new(1, 1), &setup), Err(Error::Request(_))));
    setup.modulus = 1;
    assert!(matches!(Analysis::of_size(Size::new(1, 1), &setup), Err(Error::Request(_))));
    assert!(matches!("bishop".parse::<Rule>(), Err(Error::Request(_))));

    let mut setup = Setup::new(Rule::Plus);
    setup.goal = Goal::Target(Target::read(&b"11"[..], &setup).unwrap());
    assert!(matches!(Toggle::read(&b"1"[..], &setup), Err(Error::Input { line: 1, column: 1, .. })));
    assert!(matches!(Toggle::read_wired(&br#"{"start": [2], "buttons": {}}"#[..]), Err(Error::Input { .. })));

    let mut recipe = Recipe::default();
    recipe.chips = Some(1);
    assert!(matches!(contest::generate::<Paint>(&recipe), Err(Error::Request(_))));
    let picture: Paint = generated("random", 200, 200, 1);
    assert!(matches!(rookwise::solve(&picture, Method::Bfs, &unhurried()), Err(Error::TooLarge(_))));
}

#[test]
fn the_hidden_parts_of_a_puzzle_can_be_called_through_its_bound() {
    fn through_the_bound<P: Contest>(puzzle: &P) {
        let outcome = puzzle.best(&unhurried()).unwrap();
        let solution = outcome.solution().unwrap();
        let mut state: P::State = puzzle.start();
        assert!(puzzle.options(&state).count() > 0 && puzzle.classic().is_ok() && puzzle.bulk() > 0);
        assert!(puzzle.best_from(&state, &unhurried()).unwrap().is_some());
        let (mut text, mut json, mut print) = (Vec::new(), Vec::new(), Vec::new());
        for step in solution.moves() {
            puzzle.play(&mut state, step).unwrap();
            puzzle.write_move(step, &mut text);
            puzzle.write_json_move(step, &mut json);
            assert!(
                P::cost(step) == 1
                    && !puzzle.describe_move(step).is_empty()
                    && !puzzle.acted_on(step).is_empty()
            );
        }
        puzzle.fingerprint(&state, &mut print);
        assert_eq!(puzzle.wrong_cells(&state).count(), 0);
        assert!(text.len() as u64 <= puzzle.longest_answer() && !json.is_empty() && !print.is_empty());
        let plan: P::Plan = puzzle.plan(solution.moves().collect());
        assert_eq!((P::count(&plan), P::moves(&plan).count() as u64), (solution.count(), solution.count()));
        assert!(puzzle.move_limit().is_none_or(|limit| limit >= solution.count()));
        assert!(puzzle.board().rows <= P::WINDOW.rows && !puzzle.tile(&state, 0).0.is_empty());
        assert!(!puzzle.lesson(solution, false).is_empty() && !P::MOVE.0.is_empty());
        assert!(puzzle.reductions().into_iter().any(|reduction| puzzle.reduced(reduction).is_some()));
        assert!(!Puzzle::describe(puzzle).is_empty());
    }
    through_the_bound(&generated::<Toggle>("random", 4, 4, 1));
    through_the_bound(&generated::<Paint>("random", 4, 4, 1));
    through_the_bound(&generated::<rookwise::chips::Chips>("random", 3, 3, 1));
}
