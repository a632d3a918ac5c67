use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::time::Duration;

use rookwise::levels::{self, Order};
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};
use rookwise::{Budget, Cell, Method, Size};

use crate::support::{all_grids, board, fewest, unhurried};

fn pack(like: &Toggle, count: usize, moves: RangeInclusive<u64>) -> levels::Pack<Toggle> {
    levels::make(like, &Order::new(7).with_count(count).with_moves(moves), &unhurried()).unwrap()
}

fn blank(side: usize, setup: Setup) -> Toggle {
    Toggle::blank(Size::new(side, side), &setup).unwrap()
}

#[test]
fn a_pack_rises_over_its_range_or_as_much_of_it_as_exists() {
    let like = blank(3, Setup::new(Rule::Plus));
    let counts = |count, moves| -> Vec<u64> {
        let levels = pack(&like, count, moves).levels;
        assert!(levels.iter().all(|(level, moves)| fewest(level, Method::Bfs) == Some(*moves)));
        levels.iter().map(|&(_, moves)| moves).collect()
    };
    assert_eq!(counts(6, 2..=4), [2, 2, 3, 3, 4, 4]);
    assert_eq!(counts(3, 1..=u64::MAX), [1, 5, 9]);
    assert_eq!(counts(6, 7..=9), [7, 7, 8, 8, 8, 9]);
    assert_eq!(
        pack(&like, 2, 10..=12).shortfall.unwrap(),
        "no level needs 10 to 12 presses: none needs more than 9"
    );
}

#[test]
fn a_full_pack_has_one_of_each_class_of_boards() {
    let least_image = |text: &str| {
        let cells: Vec<char> = text.chars().filter(|cell| *cell != '\n').collect();
        let turned = |cells: &Vec<char>| Some([6, 3, 0, 7, 4, 1, 8, 5, 2].map(|cell| cells[cell]).to_vec());
        let turns = std::iter::successors(Some(cells), turned).take(4);
        turns.flat_map(|cells| [cells.rchunks(3).collect::<Vec<_>>().concat(), cells]).min().unwrap()
    };
    let classes: BTreeSet<_> = all_grids(3, 3, "01").map(|text| least_image(&text)).collect();
    let full = pack(&blank(3, Setup::new(Rule::Plus)), 200, 0..=9);
    assert_eq!(full.levels.len(), classes.len());
    assert_eq!(
        full.levels.iter().map(|(level, _)| least_image(&level.to_string())).collect::<BTreeSet<_>>(),
        classes
    );
    assert!(full.shortfall.unwrap().starts_with("found only 102 levels"));
}

#[test]
fn only_what_keeps_the_rule_the_board_and_the_goal_is_a_symmetry() {
    let plus = || Setup::new(Rule::Plus);
    let lopsided = Rule::Stencil(Stencil::new([[0, 0, 0], [0, 1, 1], [0, 0, 0]]).unwrap());
    let target = Goal::Target(Target::new([[1, 1, 1], [0, 0, 0], [0, 0, 0]]).unwrap());
    let wired = |json: &str| Toggle::read_wired(json.as_bytes()).unwrap();
    let levels_of_one_press = [
        (blank(3, plus()), 3),
        (blank(4, plus().with_wrap(true)), 1),
        (blank(40, plus().with_wrap(true)), 1),
        (blank(3, plus().with_locked([Cell::new(0, 0)])), 5),
        (blank(3, plus().with_goal(target)), 6),
        (blank(3, Setup::new(lopsided)), 6),
        (blank(3, Setup::new(Rule::Lines)), 2),
        (board("000__\n0000_\n00000\n_0000\n__000", Rule::Hex), 4),
        (wired(r#"{"start": [0, 0, 0, 0, 0], "edges": [[1, 2], [2, 3], [3, 4], [4, 5]]}"#), 3),
        (wired(r#"{"start": [0, 0], "modulus": [2, 3], "buttons": {"A": [1], "B": [2]}}"#), 2),
    ];
    for (like, count) in levels_of_one_press {
        assert_eq!(pack(&like, 10, 1..=1).levels.len(), count, "{like}");
    }
}

#[test]
fn a_pack_stops_when_its_time_is_over() {
    let (like, over) = (blank(5, Setup::new(Rule::Plus)), rookwise::Budget::by_clock(|| 1.0));
    for moves in [None, Some(1..=3)] {
        let pack = levels::make(&like, &Order::new(1).with_count(1000).with_moves(moves), &over).unwrap();
        assert!(pack.levels.is_empty() && pack.shortfall.unwrap().contains("the time ran out"));
    }
}

#[test]
fn paint_and_chips_have_exactly_the_moves_that_were_ordered() {
    for (name, size, most) in [(Name::Paint, Size::new(2, 3), 4), (Name::Chips, Size::new(2, 2), 5)] {
        let order = Order::new(3).with_count(most as usize).with_moves(1..=most);
        let order = order.with_size(size).with_colors((name == Name::Paint).then_some(2));
        let pack = Family::new(name, &Setup::default()).unwrap().generate(&order, &unhurried()).unwrap();
        let searched = pack.levels.into_iter().map(|(level, _)| match level {
            AnyPuzzle::Paint(picture) => fewest(&picture, Method::Bfs),
            AnyPuzzle::Chips(tables) => fewest(&tables, Method::Bfs),
            _ => None,
        });
        assert!(searched.eq((1..=most).map(Some)));
    }
}

#[test]
fn a_pack_holds_just_the_impossible_puzzles_that_were_ordered() {
    let generate = |name, setup: &Setup, side, seed| {
        let order = Order::new(seed).with_size(Size::new(side, side)).with_count(7).with_impossible(2);
        Family::new(name, setup).unwrap().generate(&order, &unhurried()).unwrap()
    };
    let (plain, equal) = (Setup::default(), Setup::default().with_goal(Goal::Equal));
    let mut places = BTreeSet::new();
    for (name, setup, side) in [
        (Name::LightsOut, &plain, 4),
        (Name::LightsOut, &equal, 5),
        (Name::Fridge, &plain, 3),
        (Name::Paint, &plain, 3),
        (Name::Chips, &plain, 2),
    ] {
        for seed in 1..=3 {
            let pack = generate(name, setup, side, seed);
            assert_eq!((pack.levels.len(), &pack.shortfall), (7, &None), "{name}");
            for (place, (level, moves)) in pack.levels.iter().enumerate() {
                assert_eq!(level.solve(Method::Best, &unhurried()).unwrap().count(), *moves);
                places.extend(moves.is_none().then_some(place));
            }
            assert_eq!(pack.levels.iter().filter(|(_, moves)| moves.is_none()).count(), 2);
        }
    }
    assert_eq!(places.len(), 7);
    for (name, setup, side) in [
        (Name::LightsOut, &plain, 3),
        (Name::LightsOut, &equal, 3),
        (Name::Fridge, &plain, 4),
        (Name::Paint, &plain, 1),
    ] {
        assert!(
            generate(name, setup, side, 1)
                .shortfall
                .unwrap()
                .starts_with("every puzzle like this can be solved")
        );
    }
}

#[test]
fn a_board_past_the_limit_gets_one_refusal_from_every_job() {
    let (setup, size) = (Setup::new(Rule::King), Size::new(15_000, 15_000));
    let (family, order) = (Family::new(Name::Toggle, &setup).unwrap(), Order::new(1).with_size(size));
    let refusals = [
        AnyPuzzle::from(Toggle::blank(size, &setup).unwrap()).solve(Method::Best, &unhurried()).err(),
        family.generate(&order.clone().with_moves(3..=3), &unhurried()).err(),
        family.generate(&order.clone().with_impossible(1), &unhurried()).err(),
        family.generate_solved(&order, &unhurried()).err(),
        family.analyze(size, None).err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().to_string().starts_with("a 15000x15000 board is too large for this rule"));
    }
}

#[test]
fn a_pack_that_is_cut_short_names_both_kinds_of_missing_puzzle() {
    let order = Order::new(1).with_size(Size::new(4, 4)).with_count(5).with_impossible(2);
    let family = Family::new(Name::LightsOut, &Setup::default()).unwrap();
    let pack = family.generate(&order, &Budget::within(Duration::ZERO)).unwrap();
    assert_eq!(
        pack.shortfall.unwrap(),
        "of the solvable puzzles, no level was found before the time ran out, though one may exist; \
         found 0 of the 2 impossible puzzles: the time ran out"
    );
}
