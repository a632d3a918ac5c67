//! Each group starts with a baseline, and its other figures mean something only as a ratio to that one.

use std::collections::VecDeque;
use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rookwise::chips::Chips;
use rookwise::contest::{self, Contest};
use rookwise::levels::Order;
use rookwise::paint::Paint;
use rookwise::toggle::{Goal, Rule, Setup, Toggle, Wired};
use rookwise::{Budget, Method, Puzzle, Size};

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    group
}

fn count<P: Puzzle>(puzzle: &P, method: Method) -> Option<u64> {
    rookwise::solve(black_box(puzzle), method, &Budget::default())
        .unwrap()
        .solution()
        .map(|solution| solution.count())
}

/// Reading and solving every shape, beside counting the lines of the first.
fn shapes<P: Contest>(criterion: &mut Criterion, name: &str, side: usize, read: fn(&str) -> P) {
    let mut group = group(criterion, name);
    for shape in P::SHAPES {
        let order = Order::new(0).with_shape(shape.name).with_size(Size::new(side, side));
        let text = contest::generate::<P>(&order).unwrap().to_string();
        if shape.name == P::SHAPES[0].name {
            group.bench_function("baseline: count lines", |bencher| {
                bencher.iter(|| black_box(&text).lines().count())
            });
        }
        group.bench_function(shape.name, |bencher| bencher.iter(|| count(&read(&text), Method::Best)));
    }
}

fn contests(criterion: &mut Criterion) {
    shapes::<Paint>(criterion, "paint", 2000, |text| text.parse().unwrap());
    shapes::<Chips>(criterion, "chips", 300, |text| text.parse().unwrap());
}

fn exact_searches(criterion: &mut Criterion) {
    for (name, rule, side) in
        [("rook 45x45", Rule::Rook, 45), ("lights-out 65x65", Rule::Plus, 65), ("king 14x14", Rule::King, 14)]
    {
        let level = Toggle::blank(Size::new(side, side), &Setup::new(rule)).unwrap().random_level(1);
        let mut group = group(criterion, name);
        group.bench_function("baseline: any solution", |bencher| {
            bencher.iter(|| count(&level, Method::Classic))
        });
        group.bench_function("the fewest", |bencher| bencher.iter(|| count(&level, Method::Best)));
    }
}

fn elimination(criterion: &mut Criterion) {
    const SIDE: usize = 8192;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut matrix = binar::BitMatrix::zeros(SIDE, SIDE);
    let mut buttons = Vec::new();
    for button in 0..SIDE {
        let lights: Vec<usize> = (1..=SIDE).filter(|_| random.next_u32() & 1 == 1).collect();
        for light in &lights {
            matrix.set((button, light - 1), true);
        }
        buttons.push(format!(r#""{button}": {lights:?}"#));
    }
    let json = format!(r#"{{"start": {:?}, "buttons": {{{}}}}}"#, vec![0; SIDE], buttons.join(","));
    let wiring = Toggle::read_wired(json.as_bytes()).unwrap();
    let mut group = group(criterion, "dense wiring of 8192");
    group.bench_function("baseline: binar", |bencher| bencher.iter(|| matrix.clone().echelonize()));
    group.bench_function("rookwise", |bencher| bencher.iter(|| count(&wiring, Method::Classic)));
}

/// The fewest presses that bring sliders with 7 positions to the middle, by breadth-first search over an array.
fn search_lock(start: &[i32], buttons: &[Vec<(usize, i32)>]) -> Option<u16> {
    let places: Vec<i32> = (0..=start.len() as u32).map(|slider| 7_i32.pow(slider)).collect();
    let mut distances = vec![None; places[start.len()] as usize];
    let (mut queue, goal) =
        (VecDeque::from([start.iter().zip(&places).map(|(a, b)| a * b).sum::<i32>()]), distances.len() / 2);
    distances[queue[0] as usize] = Some(0);
    while distances[goal].is_none() {
        let from = queue.pop_front()?;
        for (links, sign) in buttons.iter().flat_map(|links| [(links, 1), (links, -1)]) {
            let to = links.iter().try_fold(from, |to, &(slider, amount)| {
                (0..7)
                    .contains(&(from / places[slider] % 7 + sign * amount))
                    .then(|| to + sign * amount * places[slider])
            });
            if let Some(to) = to.filter(|&to| distances[to as usize].is_none()) {
                distances[to as usize] = distances[from as usize].map(|distance| distance + 1);
                queue.push_back(to);
            }
        }
    }
    distances[goal]
}

/// Fifty locks of six sliders. Each button moves its own slider, and about a third of the others either way.
fn locks(criterion: &mut Criterion) {
    const SLIDERS: usize = 6;
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let locks: Vec<_> = (0..50)
        .map(|seed| {
            let mut links = |own| {
                let amounts = (0..SLIDERS).map(|slider| match random.next_u32() % 6 {
                    _ if slider == own => 1,
                    draw => [1, -1, 0, 0, 0, 0][draw as usize],
                });
                amounts.enumerate().filter(|link| link.1 != 0).collect::<Vec<_>>()
            };
            let buttons: Vec<_> = (0..SLIDERS).map(&mut links).collect();
            let blank = Wired::new([3; SLIDERS]).with_moduli([7; SLIDERS]).with_goal(Goal::State(3));
            let wired = ('A'..)
                .zip(&buttons)
                .fold(blank, |lock, (name, links)| lock.with_turns(name.to_string(), links.clone()));
            let level =
                wired.with_stops(0..SLIDERS).with_two_way(0..SLIDERS).build().unwrap().random_level(seed);
            (level.states().flatten().map(i32::from).collect::<Vec<_>>(), buttons, level)
        })
        .collect();
    let mut group = group(criterion, "locks");
    group.bench_function("baseline: breadth-first search", |bencher| {
        bencher
            .iter(|| locks.iter().filter_map(|(start, buttons, _)| search_lock(start, buttons)).sum::<u16>())
    });
    group.bench_function("rookwise", |bencher| {
        bencher.iter(|| locks.iter().filter_map(|(.., level)| count(level, Method::Best)).sum::<u64>())
    });
}

criterion_group!(benches, contests, exact_searches, elimination, locks);
criterion_main!(benches);
