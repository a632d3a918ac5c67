//! Each group starts with a baseline, and its other figures mean something only as a ratio to that one.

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
use rookwise::toggle::{Rule, Setup, Toggle};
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

criterion_group!(benches, contests, exact_searches, elimination);
criterion_main!(benches);
