use std::fmt::Write;

use rookwise::chips::Chips;
use rookwise::contest::{self, Contest};
use rookwise::levels::Order;
use rookwise::paint::Paint;
use rookwise::toggle::{Rule, Toggle};
use rookwise::{Method, Size};

use crate::support::{generated, level_of, order, setup, solved, unhurried};

fn schedule_is_valid<P: Contest + 'static>(largest: Option<Size>) {
    let orders: Vec<Order> = contest::schedule(contest::jury::<P>(), 40, 1).collect();
    for order in &orders {
        contest::validate::<P>(contest::generate::<P>(order).unwrap().to_string().as_bytes()).unwrap();
    }
    for shape in P::SHAPES.iter().filter(|shape| shape.in_contest) {
        assert!(
            orders.iter().any(|order| order.shape.as_deref() == Some(shape.name) && order.size == largest)
        );
    }
    let impossible = Order::new(0).with_shape("impossible");
    assert!(solved(&contest::generate::<P>(&impossible).unwrap(), Method::Best).solution().is_none());
}

#[test]
fn schedules_stay_inside_the_contest_and_reach_every_shape_at_its_limit() {
    schedule_is_valid::<Toggle>(None);
    schedule_is_valid::<Chips>(Some(Size::new(300, 300)));
    schedule_is_valid::<Paint>(Some(Size::new(2000, 2000)));
}

/// People store seeds, so this snapshot may gain shapes but must never change.
#[test]
fn seeds_are_pinned() {
    fn all_shapes<P: Contest>(text: &mut String) {
        for shape in P::SHAPES {
            let chips = (shape.name == "largest" && P::SHAPES.iter().any(|shape| shape.name == "singles"))
                .then_some(20);
            let order = order(shape.name, 3, 4, 7).with_chips(chips);
            writeln!(text, "{}\n{}", shape.name, contest::generate::<P>(&order).unwrap()).unwrap();
        }
    }
    let mut text = String::new();
    all_shapes::<Toggle>(&mut text);
    all_shapes::<Chips>(&mut text);
    all_shapes::<Paint>(&mut text);
    let blank = Toggle::blank(Size::new(5, 5), &setup(Rule::Plus, 2)).unwrap();
    let level = level_of(&blank, 14, 7).unwrap();
    writeln!(text, "random level\n{}\nlevel of 14\n{level}", blank.random_level(7)).unwrap();
    insta::assert_snapshot!(text);
}

#[test]
fn the_first_breach_is_named() {
    fn breach<P: Contest>(text: &str) -> String {
        contest::validate::<P>(text.as_bytes()).unwrap_err().to_string()
    }
    let breaches = [
        breach::<Toggle>("----\n----\n----\n----\n"),
        breach::<Toggle>("+----\n"),
        breach::<Toggle>("+---\r\n"),
        breach::<Paint>("\u{feff}1 1\nA\n"),
        breach::<Paint>("01 1\nA\n"),
        breach::<Paint>("1 2001\n"),
        breach::<Paint>("1 2\nA?\n"),
        breach::<Paint>("1 1\nA\n\n"),
        breach::<Paint>("2 2\nAB\nBA\n"),
        breach::<Chips>("2 2\n0 1 \n"),
        breach::<Chips>("2 2\n0 0\n0 1\n0 0\n1 1\n"),
        breach::<Chips>(&format!("2 2\n0 {}", "1".repeat(100_000))),
    ];
    insta::assert_snapshot!(breaches.join("\n"));
}

#[test]
fn shrinking_takes_rows_columns_chips_and_colours() {
    for seed in 0..5 {
        let has_a_long_cell =
            |tables: &Chips| tables.to_string().split_whitespace().skip(2).any(|cell| cell.len() >= 3);
        let shrunk = rookwise::shrink(generated("random", 40, 30, seed), &unhurried(), has_a_long_cell);
        assert_eq!(shrunk.puzzle.to_string(), "2 2\n0 0\n0 000\n0 0\n0 000\n");

        let is_tall = |picture: &Paint| picture.size().rows >= 37;
        let shrunk = rookwise::shrink(generated("random", 100, 80, seed), &unhurried(), is_tall);
        assert_eq!(shrunk.puzzle.to_string(), format!("37 1\n{}", "A\n".repeat(37)));
        assert!(shrunk.finished);
    }
}
