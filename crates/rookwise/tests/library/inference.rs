//! Working out a rule from watched presses, and finding what is wrong with an impossible board.

use rookwise::spec::AnyPuzzle;
use rookwise::toggle::{Change, Goal, Inference, Observation, Pull, Rule, Setup, Stencil, Toggle, Wired};
use rookwise::{Budget, Cell, Method, Size};

fn watched(game: &Toggle, pressed: Cell) -> Observation {
    let mut turns = vec![0; game.size().rows * game.size().columns];
    for (light, amount) in game.turns(game.press_at(pressed).unwrap().button) {
        turns[light] = amount;
    }
    Observation { pressed, turns }
}

/// Watches the presses that are asked for, and gives the last inference with their number.
fn taught(board: &Toggle, watch: impl Fn(Cell) -> Observation) -> (Inference, usize) {
    let mut observations = Vec::new();
    loop {
        let inference = board.infer_rule(&observations).unwrap();
        let Some(next) = inference.next else { return (inference, observations.len()) };
        observations.push(watch(next));
    }
}

fn stencil(rows: &str) -> Rule {
    Rule::Stencil(Stencil::new(rows.split('/').map(|row| row.bytes().map(|digit| digit - b'0'))).unwrap())
}

#[test]
fn the_taught_rule_acts_as_the_game_does_on_every_cell() {
    let diagonals =
        stencil("100000001/010000010/001000100/000101000/000010000/000101000/001000100/010000010/100000001");
    let named = Rule::NAMED.iter().filter(|&rule| *rule != Rule::Lines).cloned();
    for rule in named.chain([diagonals, stencil("00100/00100/11111/00100/00100"), stencil("000/011/000")]) {
        for (rows, columns, modulus) in [(3, 3, 2), (2, 2, 2), (1, 4, 3), (4, 4, 3), (5, 5, 2), (4, 6, 2)] {
            for (wrap, has_holes) in [(false, false), (true, false), (false, true), (true, true)] {
                let is_hole = |row, column| has_holes && (row, column) == (0, 0);
                let board = |rule: &Rule, wrap| {
                    let cells = (0..rows)
                        .map(|row| (0..columns).map(move |column| (!is_hole(row, column)).then_some(0)));
                    Toggle::new(cells, &Setup::new(rule.clone()).with_wrap(wrap).with_modulus(modulus))
                        .unwrap()
                };
                let game = board(&rule, wrap);
                let (inference, presses) = taught(&board(&Rule::Plus, false), |cell| watched(&game, cell));
                let (found, wraps) = &inference.fitting[0];
                let case = format!("{} {rule:?}: {found:?}", rookwise::Puzzle::describe(&game));
                // On a tiny or broken board, two presses can make a stencil pass for a named rule.
                let is_plain = !matches!(rule, Rule::Stencil(_)) || !has_holes && rows >= 3;
                assert!(
                    !is_plain || board(found, *wraps).matrix().unwrap() == game.matrix().unwrap(),
                    "{case}"
                );
                assert!(
                    has_holes || presses <= if matches!(found, Rule::Stencil(_)) { 5 } else { 3 },
                    "{case}"
                );
            }
        }
    }
}

#[test]
fn a_wrap_that_makes_no_difference_stays_as_it_was() {
    for wrap in [false, true] {
        let game = Toggle::blank(Size::new(4, 4), &Setup::new(Rule::Rook).with_wrap(wrap)).unwrap();
        assert_eq!(taught(&game, |cell| watched(&game, cell)).0.fitting[0], (Rule::Rook, wrap));
    }
}

#[test]
fn no_rule_fits_a_game_whose_corners_act_otherwise() {
    let [plus, king] =
        [Rule::Plus, Rule::King].map(|rule| Toggle::blank(Size::new(3, 3), &Setup::new(rule)).unwrap());
    let (inference, presses) =
        taught(&plus, |cell| watched(if cell == Cell::new(1, 1) { &plus } else { &king }, cell));
    assert_eq!((inference.fitting, presses), (vec![], 2));
}

#[test]
fn a_diagnosis_lists_exactly_the_changes_that_make_a_board_solvable() {
    let is_solvable = |cells: &[u8], setup: &Setup| {
        let board = Toggle::new(cells.chunks(3).map(|row| row.to_vec()), setup).unwrap();
        rookwise::solve(&board, Method::Bfs, &Budget::default()).unwrap().solution().is_some()
    };
    let mut diagnosed = 0;
    for (modulus, rule) in [(2u8, Rule::Plus), (3, Rule::King)] {
        let setup = Setup::new(rule.clone()).with_modulus(modulus);
        for number in (0..u32::from(modulus).pow(6)).step_by(5) {
            let cells: Vec<u8> = (0..6)
                .map(|place| (number / u32::from(modulus).pow(place) % u32::from(modulus)) as u8)
                .collect();
            if is_solvable(&cells, &setup) {
                continue;
            }
            let board = Toggle::new(cells.chunks(3).map(|row| row.to_vec()), &setup).unwrap();
            // Without a hole, the blocked rook is the rook.
            let rules = Rule::NAMED.iter().filter(|&rule| ![Rule::Lines, Rule::RookBlocked].contains(rule));
            let rules = rules.map(|rule| (Change::Rule(rule.clone()), setup.clone().with_rule(rule.clone())));
            let goals =
                (1..modulus).map(|state| (Change::Goal(state), setup.clone().with_goal(Goal::State(state))));
            let variants = rules.chain([(Change::Wrap(true), setup.clone().with_wrap(true))]).chain(goals);
            let expected: Vec<_> =
                variants.filter(|(_, setup)| is_solvable(&cells, setup)).map(|(change, _)| change).collect();
            assert_eq!(board.solvable_variants(), expected);

            let corrected = |corrections: &[(usize, u8)]| {
                let mut cells = cells.clone();
                for &(light, state) in corrections {
                    cells[light] = state;
                }
                is_solvable(&cells, &setup)
            };
            let mut nearest = board.nearest_starts(1000, &Budget::default()).unwrap();
            assert!(!nearest.is_empty() && nearest.iter().all(|corrections| corrected(corrections)));
            nearest.retain(|corrections| corrections.len() == 1);
            nearest.sort();
            let singles = (0..6).flat_map(|light| (0..modulus).map(move |state| vec![(light, state)]));
            assert_eq!(nearest, singles.filter(|single| corrected(single)).collect::<Vec<_>>());
            let puzzle = AnyPuzzle::from(board);
            assert!(corrected(
                &puzzle
                    .solve_closest(Method::Best, &Budget::default())
                    .unwrap()
                    .closest()
                    .unwrap()
                    .corrections
            ));
            diagnosed += 1;
        }
    }
    assert!(diagnosed > 50);
}

fn lock(start: [u8; 2], turns: [[i32; 2]; 2]) -> Toggle {
    let named = ["A", "B"].into_iter().zip(turns);
    let wired = named.fold(Wired::new(start), |wired, (name, turns)| {
        wired.with_turns(name, turns.into_iter().enumerate())
    });
    wired.with_modulus(3).with_two_way(0..2).with_stops(0..2).build().unwrap()
}

#[test]
fn the_suspects_of_a_lock_are_the_parts_whose_change_opens_it() {
    let opens = |start, turns| crate::support::fewest(&lock(start, turns), Method::Bfs).is_some();
    let mut impossible = 0;
    for case in 0..9 * 81 {
        let digit = |place: u32| case / 3_i32.pow(place) % 3;
        let (start, turns) = (
            [0, 1].map(|place| digit(place) as u8),
            [[2, 3], [4, 5]].map(|row| row.map(|place| digit(place) - 1)),
        );
        if opens(start, turns) {
            continue;
        }
        impossible += 1;
        let suspects = lock(start, turns).suspects(&[1], &Budget::default()).unwrap();
        let moved = |light: usize, state: u8| {
            std::array::from_fn(|other| if other == light { state } else { start[other] })
        };
        let lights =
            [1, 0].into_iter().filter(|&light| (0..3).any(|state| opens(moved(light, state), turns)));
        assert!(suspects.lights.iter().map(|&(light, _)| light).eq(lights), "{start:?} {turns:?}");
        assert!(suspects.lights.iter().all(|&(light, state)| opens(moved(light, state), turns)));
        let helps = |button: usize, light: usize| {
            let own = turns[button][light];
            [own - 1, own + 1, -own].into_iter().any(|amount| {
                let mut turns = turns;
                turns[button][light] = amount;
                opens(start, turns)
            })
        };
        let buttons: Vec<usize> = (0..2).filter(|&button| helps(button, 0) || helps(button, 1)).collect();
        assert_eq!(suspects.buttons, buttons, "{start:?} {turns:?}");
    }
    assert!(impossible > 100);
}

#[test]
fn a_board_has_all_its_suspects_with_the_unsure_ones_first() {
    let board = Toggle::read(&b"01000/00000/00000/00000/00000"[..], &Setup::new(Rule::Plus)).unwrap();
    let suspects = board.suspects(&[23], &Budget::default()).unwrap();
    assert!(!suspects.needs_all && suspects.buttons.is_empty());
    assert_eq!(
        suspects.lights.iter().map(|&(light, _)| light).collect::<Vec<_>>(),
        [23, 1, 3, 10, 11, 13, 14, 21]
    );
}

#[test]
fn a_blocked_lever_is_tried_backwards_then_later_and_then_with_room() {
    let pull =
        |button, is_back, after: [u8; 2]| Pull { button, is_back, before: vec![2, 2], after: after.into() };
    let pulls = [
        pull(0, false, [2, 2]),
        pull(0, true, [2, 2]),
        pull(1, false, [2, 2]),
        pull(1, true, [2, 2]),
        pull(0, true, [0, 1]),
    ];
    let after = |count: usize| lock([0, 0], [[0; 2]; 2]).infer_wiring(&[0, 1], &pulls[..count]).unwrap();
    let next = [0, 1, 2, 3, 4, 5].map(after).map(|found| (found.unknown[0], found.is_back, found.needs_room));
    assert_eq!(
        next,
        [
            (0, false, false),
            (0, true, false),
            (1, false, false),
            (1, true, false),
            (0, false, true),
            (1, false, false)
        ]
    );
    assert_eq!(after(5).amounts, [(0, vec![2, 1])]);
    let dials = Wired::new([0, 0]).with_modulus(4).with_button("A", []).build().unwrap();
    assert_eq!(dials.infer_wiring(&[0], &[pull(0, false, [1, 0])]).unwrap().amounts, [(0, vec![-1, 2])]);
    assert!(dials.infer_wiring(&[0], &[pull(1, false, [1, 0])]).is_err());
}
