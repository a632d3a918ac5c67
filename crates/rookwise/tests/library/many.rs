//! The prepared solver, held to the plain one, and packs that are read as a stream.

use std::time::Duration;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::story::Game;
use rookwise::toggle::{Answers, Rule, Setup, Toggle};
use rookwise::{Budget, Method, Size};
use serde_json::{Value, json};

use crate::support::{setup, unhurried};

struct Dice(ChaCha8Rng);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn board(&mut self) -> Value {
        let (rows, columns, modulus) = (1 + self.below(4), 2 + self.below(3), self.pick(&[2, 2, 3, 4, 6, 9]));
        let rule = self.pick(&["plus", "rook", "king", "x", "ring", "lines"]);
        let mut start = vec![vec![Some(0); columns]; rows];
        start[0][0] = self.pick(&[None, Some(0), Some(0)]);
        let mut target = start.clone();
        for cell in target.iter_mut().flatten() {
            *cell = cell.filter(|_| self.below(5) > 0).map(|_| self.below(modulus));
        }
        let goal = [json!(self.below(modulus)), json!("equal"), json!(target)][self.below(3)].clone();
        let locked = vec![[rows, columns]; usize::from(rule != "lines" && self.below(4) == 0)];
        json!({"kind": "board", "rule": rule, "modulus": modulus, "start": start, "goal": goal, "locked": locked,
               "wrap": self.below(4) == 0, "two_way": self.below(4) == 0})
    }

    fn wiring(&mut self) -> Value {
        let moduli: Vec<usize> = (0..2 + self.below(3)).map(|_| self.pick(&[2, 2, 3, 4, 6, 12])).collect();
        let matrix: Vec<Vec<usize>> = (0..1 + self.below(5))
            .map(|_| moduli.iter().map(|&states| self.below(states)).collect())
            .collect();
        let mut wiring = json!({"kind": "wired", "modulus": moduli, "start": vec![0; moduli.len()], "goal": self.below(2),
                                "matrix": matrix, "two_way": self.below(2) == 0});
        if self.below(2) == 0 {
            wiring["limit"] = json!({"1": self.below(3)});
        }
        wiring
    }
}

fn starting_at(data: &Value, blank: &Toggle, start: &[u8]) -> Toggle {
    let states: Vec<_> = blank.states().zip(start).map(|(light, state)| light.and(Some(state))).collect();
    let mut data = data.clone();
    data["start"] = if blank.has_grid() {
        json!(states.chunks(blank.size().columns).collect::<Vec<_>>())
    } else {
        json!(states)
    };
    serde_json::from_value(data).unwrap()
}

/// Holds each count to the plain solver, and each plan to the rules. Gives the number of starts that can be solved.
fn compare(data: &Value, starts: &[u8]) -> usize {
    let blank: Toggle = serde_json::from_value(data.clone()).unwrap();
    let answers = blank.solve_many(starts, &unhurried()).unwrap();
    let plans = answers.presses.chunks(blank.button_count());
    for (index, (start, presses)) in starts.chunks(blank.size().cells()).zip(plans).enumerate() {
        let puzzle = starting_at(data, &blank, start);
        let plain = rookwise::solve(&puzzle, Method::Best, &unhurried()).unwrap();
        let count = plain.solution().map(|solution| solution.count());
        let expected = (count.map_or(Answers::IMPOSSIBLE, |count| count as i32), count.is_some());
        assert_eq!((answers.counts[index], answers.optimal[index]), expected, "{data} {start:?}");
        let mut game = Game::new(puzzle);
        for (button, &forwards) in presses.iter().enumerate().filter(|(_, forwards)| **forwards > 0) {
            game.play(blank.presses_for(button, forwards)).unwrap();
        }
        assert_eq!(game.is_solved().then(|| game.count()), count, "{data} {start:?}");
    }
    answers.counts.iter().filter(|&&count| count >= 0).count()
}

fn random_starts(data: &Value, count: u64, dice: &mut Dice) -> Vec<u8> {
    let blank: Toggle = serde_json::from_value(data.clone()).unwrap();
    let mut starts = Vec::new();
    for seed in 0..count {
        starts.extend(blank.random_level(seed).states().map(|state| state.unwrap_or(Answers::HOLE)));
        let lights = blank.states().zip(blank.moduli());
        starts.extend(lights.map(|(light, states)| light.map_or(0, |_| dice.below(states.into()) as u8)));
    }
    starts
}

#[test]
fn the_prepared_solver_matches_the_plain_one() {
    let mut solved = 0;
    for seed in 0..300 {
        let mut dice = Dice::new(seed);
        let data = if seed % 3 == 0 { dice.wiring() } else { dice.board() };
        solved += compare(&data, &random_starts(&data, 6, &mut dice));
    }
    assert!((1800..3400).contains(&solved), "{solved} of 3600 can be solved");
}

#[test]
fn every_start_of_a_tiny_board_matches() {
    for (rule, goal) in [("plus", json!(0)), ("rook", json!(1)), ("rook", json!("equal"))] {
        let data = json!({"kind": "board", "rule": rule, "start": vec![[0; 3]; 3], "goal": goal});
        let starts: Vec<u8> =
            (0..512).flat_map(|board: u32| (0..9).map(move |cell| (board >> cell & 1) as u8)).collect();
        assert!(compare(&data, &starts) > 0);
    }
}

#[test]
fn boards_around_the_size_of_a_word_match_and_so_do_boards_with_no_table() {
    for (rule, rows, columns) in
        [("plus", 7, 9), ("plus", 8, 8), ("plus", 5, 13), ("plus", 9, 9), ("rook", 11, 11)]
    {
        let data = json!({"kind": "board", "rule": rule, "start": vec![vec![0; columns]; rows]});
        assert!(compare(&data, &random_starts(&data, 15, &mut Dice::new(1))) >= 15);
    }
}

#[test]
fn a_bad_start_is_named_and_an_ended_budget_claims_nothing() {
    let board = Toggle::new([[Some(0), None], [Some(0), Some(0)]], &Setup::new(Rule::Plus)).unwrap();
    for (starts, words) in [
        (&[0, 0, 0, 0, 0, 0, 2, 0][..], "in start 2, light (2, 1) is 2"),
        (&[0, 1, 0, 0], "has a hole there"),
        (&[Answers::HOLE, 0, 0, 0], "has a light there"),
        (&[0, 0, 0], "whole starts"),
    ] {
        let cause = board.solve_many(starts, &unhurried()).unwrap_err().cause();
        assert!(cause.contains(words), "{cause}");
    }
    for count in [1, 100] {
        let late = board.solve_many(&vec![0; 4 * count], &Budget::within(Duration::ZERO)).unwrap();
        assert_eq!((late.counts, late.optimal), (vec![Answers::UNKNOWN; count], vec![false; count]));
    }
}

fn texts(family: &Family, pack: &str) -> Result<Vec<String>, String> {
    let (puzzles, _) = family.read_pack(pack.as_bytes()).map_err(|error| error.to_string())?;
    Ok(puzzles.iter().map(AnyPuzzle::to_string).collect())
}

#[test]
fn the_fast_path_of_a_pack_reads_what_the_other_stages_read() {
    let mut grouped = 0;
    for seed in 0..400 {
        let mut dice = Dice::new(seed);
        let (symbols, modulus) =
            dice.pick(&[("01", 2), ("-+", 2), ("0123", 4), (".x", 2), ("0123456789", 12)]);
        let setup = setup(Rule::Plus, modulus).with_symbols((symbols == ".x").then_some(symbols));
        let family = Family::new(Name::Toggle, &setup).unwrap();
        let (separator, ending) = (dice.pick(&["", "", " ", ",", "\t"]), dice.pick(&["\n", "\r\n"]));
        let (rows, columns) = (1 + dice.below(4), 2 + dice.below(3));
        let mut lines = Vec::new();
        for _ in 0..8 {
            for _ in 0..rows {
                let cells: Vec<_> =
                    (0..columns).map(|_| &symbols[dice.below(symbols.len())..][..1]).collect();
                lines.push(cells.join(separator));
            }
            lines.push(String::new());
        }
        let place = dice.below(lines.len());
        match dice.below(8) {
            0 => _ = lines.remove(place),
            1 => lines.insert(place, dice.pick(&["", "Level five", "3", "2 2"]).into()),
            2 => lines[place] = lines[place].replacen(&symbols[..1], dice.pick(&["_", "7", "+", "", "O"]), 1),
            _ => {}
        }
        let clean = lines.join(ending);
        // A space in each blank line turns the fast path off, and moves nothing else.
        let spaced: Vec<_> = lines.iter().map(|line| if line.is_empty() { " " } else { line }).collect();
        assert_eq!(texts(&family, &clean), texts(&family, &spaced.join(ending)), "{clean}");
        grouped += usize::from(family.read_groups(clean.as_bytes()).flatten().any(|group| group.count() > 2));
    }
    assert!(grouped > 100, "{grouped} packs took the fast path");
}

#[test]
fn a_long_pack_comes_in_parts_and_a_fault_keeps_its_line() {
    let sized = Setup::default().with_size(Size::new(2, 3));
    for (name, setup, puzzle, count) in [
        (Name::LightsOut, Setup::default(), "011\n100\n\n", 200_000),
        (Name::LightsOut, sized, "011100\n", 15_000),
        (Name::Wired, Setup::default(), "{\"start\": [1],\n\"buttons\": {\"\\\"}\": [1]}}\n", 3000),
        (Name::Flip, Setup::default(), "2x2:edb7,c\n", 8000),
    ] {
        let (family, pack) = (Family::new(name, &setup).unwrap(), puzzle.repeat(count));
        let counts: Vec<_> =
            family.read_groups(pack.as_bytes()).map(|group| group.unwrap().count()).collect();
        assert!(counts.len() > 1 && counts.iter().sum::<usize>() == count, "{name}");

        let damaged = format!("{pack}{}", puzzle.replacen(['1', 'e'], "Q", 1));
        let fault = family.read_groups(damaged.as_bytes()).find_map(Result::err).unwrap();
        assert_eq!(fault.place().unwrap().0, pack.lines().count() + 1, "{name}: {fault}");
    }
    let family = Family::new(Name::LightsOut, &Setup::default()).unwrap();
    let boards = "011\n100\n\n".repeat(100);
    assert_eq!(texts(&family, &format!("100\n\n{boards}")).unwrap().len(), 100);
    assert!(texts(&family, &format!("99\n\n{boards}")).unwrap_err().contains("the pack has 100"));
}
