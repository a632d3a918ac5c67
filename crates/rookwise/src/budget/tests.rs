//! Every job on every kind of puzzle, under fake clocks.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::{Value, json};

use super::Budget;
use crate::levels::Order;
use crate::random::Random;
use crate::spec::{Answer, AnyPuzzle, Family, Name};
use crate::story::Worksheet;
use crate::toggle::{Goal, Rule, Setup, Toggle, Total, Which};
use crate::{Accept, Cell as Place, Method, Size, Verdict, on_one_thread};

thread_local! {
    pub static STEPS: Cell<u64> = const { Cell::new(0) };
}

/// The most elementary steps between two readings of the clock, on the large puzzles below.
const MOST_STEPS: u64 = 1 << 26;

/// What a job claims about a number, such as the fewest moves: that it lies in this range.
type Claim = RangeInclusive<u64>;
const IMPOSSIBLE: Claim = u64::MAX..=u64::MAX;
const NOTHING: Claim = 0..=u64::MAX;

/// A job gives `None` if it refuses.
type Job = fn(&AnyPuzzle, &Budget) -> Option<Claim>;

const JOBS: [(&str, Job); 11] = [
    ("solve", |puzzle, budget| Some(checked(puzzle, &puzzle.solve(Method::Best, budget).ok()?))),
    ("bfs", |puzzle, budget| {
        let is_tiny = puzzle.to_string().len() < 24;
        is_tiny.then(|| checked(puzzle, &puzzle.solve(Method::Bfs, budget).unwrap()))
    }),
    ("closest", |puzzle, budget| {
        let answer = puzzle.solve_closest(Method::Classic, budget).ok()?;
        answer.closest().map(|closest| closest.least_wrong..=closest.wrong)
    }),
    ("solutions", |puzzle, budget| {
        Some(match puzzle.solutions(Which::Shortest, 3, budget).ok()?.total {
            Total::Exactly(total) => total..=total,
            Total::AtLeast(total) => total..=u64::MAX,
            Total::TooLarge(_) => u64::MAX..=u64::MAX,
        })
    }),
    ("hint", |puzzle, budget| {
        let hint = puzzle.hint(&[], budget).ok()??;
        Some(if hint.is_optimal { hint.remaining } else { 0 }..=hint.remaining)
    }),
    ("check", |puzzle, budget| {
        let report = puzzle.check(&b"impossible"[..], Accept::Text, budget).ok()?;
        Some(if report.verdict == Verdict::Accepted { IMPOSSIBLE } else { 0..=u64::MAX - 1 })
    }),
    ("lesson", |puzzle, budget| puzzle.lesson(Method::Best, budget).ok().map(|_| NOTHING)),
    ("worksheet", |puzzle, budget| {
        Worksheet::new(std::slice::from_ref(puzzle), Method::Best, budget).ok().map(|_| NOTHING)
    }),
    ("analyze", |puzzle, budget| puzzle.analyze(Some(budget)).ok()?.most_presses.map(|most| most..=most)),
    ("suspects", |puzzle, budget| {
        let is_impossible = puzzle.solve(Method::Classic, budget).ok()?.count().is_none();
        let suspects = puzzle.as_toggle().filter(|_| is_impossible)?.suspects(&[], budget).ok()?;
        Some(if suspects.needs_all { 1..=suspects.lights.len() as u64 } else { NOTHING })
    }),
    ("many", |puzzle, budget| {
        let board = puzzle.as_toggle()?;
        let start: Vec<u8> = board.states().map(Option::unwrap_or_default).collect();
        let answers = board.solve_many(&start.repeat(2), budget).ok()?;
        let count = u64::try_from(answers.counts[1]).ok()?;
        Some(if answers.optimal[1] { count } else { 0 }..=count)
    }),
];

/// The claim of an answer, whose plan the rules must confirm.
fn checked(puzzle: &AnyPuzzle, answer: &Answer<'_>) -> Claim {
    let Some((count, bound)) = answer.count().zip(answer.lower_bound()) else {
        return if answer.is_unknown() { NOTHING } else { IMPOSSIBLE };
    };
    let (mut text, steps) = (Vec::new(), STEPS.get());
    answer.write_text(&mut text).unwrap();
    let report = puzzle.check(text.as_slice(), Accept::Text, &Budget::by_clock(|| 1.0)).unwrap();
    assert_eq!(report.count, Some(count), "{}", report.message);
    STEPS.set(steps);
    bound..=count
}

fn level(side: usize, setup: &Setup) -> AnyPuzzle {
    Toggle::blank(Size::new(side, side), setup).unwrap().random_level(1).into()
}

/// A board that is most likely impossible.
fn noise(side: usize, setup: &Setup) -> AnyPuzzle {
    let mut random = Random::new(2);
    let mut row = || Vec::from_iter((0..side).map(|_| random.below(setup.modulus().into()) as u8));
    Toggle::new((0..side).map(|_| row()), setup).unwrap().into()
}

fn from_json(puzzle: &Value) -> AnyPuzzle {
    AnyPuzzle::read_json(puzzle.to_string().as_bytes()).unwrap()
}

/// Sliders with end stops, and buttons that each move `links` of them.
fn lock(sliders: usize, positions: usize, buttons: usize, links: usize, goal: Value) -> AnyPuzzle {
    let mut random = Random::new(3);
    let start: Vec<usize> = (0..sliders).map(|_| random.below(positions)).collect();
    let mut button = |number: usize| {
        let others = (1..links).map(|_| (random.below(sliders), [1, -1][random.below(2)]));
        let amounts = others.chain([(number % sliders, 1)]);
        Value::from_iter(amounts.map(|(slider, amount)| ((slider + 1).to_string(), amount)))
    };
    let buttons = Value::from_iter((0..buttons).map(|number| (format!("B{number}"), button(number))));
    from_json(&json!({"kind": "wired", "modulus": positions, "stops": true, "two_way": true, "start": start,
        "goal": goal, "buttons": buttons}))
}

fn contest(name: Name, order: &Order) -> AnyPuzzle {
    let family = Family::new(name, &Setup::default()).unwrap();
    family.generate(order, &Budget::default()).unwrap().levels.remove(0).0
}

fn chips(side: usize, chips: usize) -> AnyPuzzle {
    contest(Name::Chips, &Order::new(4).with_size(Size::new(side, side)).with_chips(chips))
}

fn paint_with_wildcards(side: usize) -> AnyPuzzle {
    let order = Order::new(5).with_size(Size::new(side, side)).with_colors(3);
    let mut random = Random::new(6);
    let hide = |cell: char| if cell.is_alphabetic() && random.below(3) > 0 { '?' } else { cell };
    let text: String = contest(Name::Paint, &order).to_string().chars().map(hide).collect();
    AnyPuzzle::Paint(text.parse().unwrap())
}

fn rule(rule: Rule, modulus: u8) -> Setup {
    Setup::new(rule).with_modulus(modulus)
}

/// A clock that stands still for so many readings, and then ends the budget. Also gives the count of readings.
fn stopped_at(reading: u64) -> (Budget, Arc<AtomicU64>) {
    let readings = Arc::new(AtomicU64::new(0));
    let counter = readings.clone();
    (Budget::by_clock(move || f64::from(counter.fetch_add(1, Ordering::Relaxed) >= reading)), readings)
}

/// Every one of the first readings, and then ever fewer.
fn stops(readings: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0), |stop| Some(stop + 1 + stop / 8 * 6))
        .take_while(move |&stop| stop < readings)
}

#[test]
fn a_job_that_is_stopped_at_any_reading_claims_nothing_false() {
    let puzzles = [
        level(3, &rule(Rule::Plus, 2)),
        level(4, &rule(Rule::Plus, 2)),
        level(19, &rule(Rule::Rook, 2)),
        level(5, &rule(Rule::Rook, 4).with_goal(Goal::Equal)),
        level(19, &rule(Rule::Plus, 2)),
        level(8, &rule(Rule::King, 2)),
        level(5, &rule(Rule::King, 3).with_two_way(true)),
        noise(9, &rule(Rule::Plus, 2)),
        noise(5, &rule(Rule::Rook, 2).with_goal(Goal::Equal)),
        level(5, &rule(Rule::Plus, 2).with_press_only(1)),
        level(4, &rule(Rule::Plus, 2).with_walk_from(Place::new(0, 0))),
        lock(5, 7, 8, 3, json!(3)),
        lock(60, 30, 60, 1, json!("equal")),
        chips(2, 6),
        chips(3, 24),
        paint_with_wildcards(3),
        paint_with_wildcards(16),
    ];
    for (name, job) in JOBS {
        let mut answered = 0;
        for puzzle in &puzzles {
            let (patient, readings) = stopped_at(u64::MAX);
            let Some(truth) = job(puzzle, &patient) else { continue };
            answered += 1;
            for stop in stops(readings.load(Ordering::Relaxed)) {
                let claim = job(puzzle, &stopped_at(stop).0).unwrap_or(NOTHING);
                let agrees = claim.start().max(truth.start()) <= claim.end().min(truth.end());
                assert!(agrees, "{name} claims {claim:?} at reading {stop}, and then {truth:?}:\n{puzzle}");
            }
        }
        assert!(answered >= 2, "{name} refuses nearly every puzzle");
    }
}

#[test]
fn no_job_takes_more_than_the_stated_steps_between_two_readings() {
    let puzzles = [
        level(61, &rule(Rule::Rook, 2)),
        level(301, &rule(Rule::Rook, 6).with_goal(Goal::Equal)),
        level(123, &rule(Rule::Plus, 2)),
        level(47, &rule(Rule::King, 3)),
        level(29, &rule(Rule::King, 6).with_two_way(true)),
        level(5, &rule(Rule::Plus, 2)),
        noise(61, &rule(Rule::Rook, 12).with_goal(Goal::Equal)),
        noise(47, &rule(Rule::King, 2)),
        level(20, &rule(Rule::Plus, 2).with_press_only(1)),
        level(20, &rule(Rule::King, 3).with_walk_from(Place::new(0, 0))),
        lock(14, 7, 24, 4, json!(3)),
        lock(2000, 255, 2000, 1, json!("equal")),
        lock(2000, 255, 2000, 1, json!(0)),
        chips(3, 60),
        chips(4, 50_000),
        chips(100, 50_000),
        paint_with_wildcards(300),
    ];
    let levels: Job =
        |puzzle, budget| puzzle.generate(&Order::new(1).with_count(9), budget).ok().map(|_| NOTHING);
    let hard_levels: Job =
        |puzzle, budget| puzzle.generate(&Order::new(1).with_moves(30..=900), budget).ok().map(|_| NOTHING);
    for (name, job) in JOBS.into_iter().chain([("levels", levels), ("hard levels", hard_levels)]) {
        for puzzle in &puzzles {
            let (longest, readings) = (Arc::new(AtomicU64::new(0)), AtomicU64::new(0));
            let record = longest.clone();
            let budget = Budget::by_clock(move || {
                record.fetch_max(STEPS.take(), Ordering::Relaxed);
                readings.fetch_add(1, Ordering::Relaxed) as f64 / 48.0
            });
            STEPS.set(0);
            on_one_thread(|| job(puzzle, &budget.searching_on()));
            let steps = longest.load(Ordering::Relaxed).max(STEPS.get());
            assert!(steps <= MOST_STEPS, "{name} takes {steps} steps on {}", puzzle.describe());
        }
    }
}

#[test]
fn a_seed_gives_one_pack_under_any_clock() {
    let count = |count: usize| Order::new(7).with_count(count);
    let orders = [
        (level(4, &rule(Rule::Plus, 2)), count(6).with_moves(2..=12)),
        (level(5, &rule(Rule::Plus, 2)), count(4).with_unique(true)),
        (level(5, &rule(Rule::Plus, 2)), count(4).with_impossible(2)),
        (level(21, &rule(Rule::Rook, 2)), count(3)),
        (level(9, &rule(Rule::King, 2)), count(3).with_moves(20..=20)),
        (lock(4, 7, 4, 2, json!(3)), count(4).with_moves(2..=9)),
        (chips(3, 30), count(3)),
        (chips(2, 12), count(3).with_moves(2..=6)),
        (paint_with_wildcards(5), count(5).with_moves(3..=12)),
    ];
    for (like, order) in orders {
        let lines = |budget: &Budget| {
            let pack = like.generate_solved(&order, budget).unwrap();
            let lines: Vec<String> = pack.levels.iter().map(|level| json!(level).to_string()).collect();
            (lines, pack.shortfall)
        };
        let (patient, readings) = stopped_at(u64::MAX);
        let (whole, shortfall) = lines(&patient);
        assert_eq!(shortfall, None, "{like}");
        let readings = readings.load(Ordering::Relaxed);
        // This clock is nearly over from the start, which leaves no time for any share of it.
        let hurried = AtomicU64::new(1);
        let hurried = Budget::by_clock(move || 1.0 - 0.5 / hurried.fetch_add(1, Ordering::Relaxed) as f64);
        assert_eq!(lines(&hurried), (whole.clone(), None), "{like}");
        for stop in stops(readings) {
            let (some, shortfall) = lines(&stopped_at(stop).0);
            assert!(some.iter().all(|line| whole.contains(line)), "reading {stop}:\n{like}");
            assert!(
                some == whole || shortfall.unwrap().contains("the time ran out"),
                "reading {stop}:\n{like}"
            );
        }
    }
}

#[test]
fn a_counted_budget_gives_the_same_unproved_plan_every_time() {
    for puzzle in [level(45, &rule(Rule::Rook, 2)), level(79, &rule(Rule::Plus, 2)), chips(6, 400)] {
        let answer =
            |clock: Budget| json!(puzzle.solve(Method::Best, &clock.counted(1 << 25, "testing")).unwrap());
        assert_eq!(answer(Budget::of_readings(1 << 30)), answer(Budget::of_readings(1 << 12)));
    }
}
