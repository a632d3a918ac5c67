use rookwise::chips::Chips;
use rookwise::paint::{Paint, Stroke};
use rookwise::spec::AnyPuzzle;
use rookwise::story::{Game, Story, Telling};
use rookwise::toggle::{Press, Rule, Toggle};
use rookwise::{Budget, Line, Method};

use crate::support::{board, generated, unhurried};

fn told(puzzle: &(impl Clone + Into<AnyPuzzle>), method: Method, explain: bool) -> Story {
    let telling = Telling::default().with_method(method).with_explanation(explain).with_most_moves(2);
    puzzle.clone().into().draw(None, &telling, &unhurried()).unwrap()
}

fn text(story: &Story) -> String {
    let mut text = Vec::new();
    story.write_text(&mut text, false).unwrap();
    String::from_utf8(text).unwrap()
}

fn svg(story: &Story) -> String {
    let mut svg = Vec::new();
    story.write_svg(&mut svg, None).unwrap();
    String::from_utf8(svg).unwrap()
}

#[test]
fn proofs_and_wrong_answers_are_marked_on_the_board() {
    let picture = AnyPuzzle::from("AB\nAB".parse::<Paint>().unwrap());
    let wrong = |answer: &str| {
        text(&picture.draw(Some(&mut answer.as_bytes()), &Telling::default(), &unhurried()).unwrap())
    };
    let stories = [
        text(&told(&board("100/000/000", Rule::Rook), Method::Best, false)),
        text(&told(&"ABC/BAC".parse::<Paint>().unwrap(), Method::Best, false)),
        wrong("1\nR 1 A"),
        wrong("2\nK 1 A\nK 3 B"),
    ];
    insta::assert_snapshot!(stories.join("\n"));
}

#[test]
fn a_storyboard_keeps_names_as_text() {
    let puzzle = Toggle::read_wired(r#"{"start": [1], "buttons": {"<b>&": [1]}}"#.as_bytes()).unwrap();
    insta::assert_snapshot!(svg(&told(&puzzle, Method::Best, false)));
}

#[test]
fn large_puzzles_make_small_stories() {
    let stories = [
        told(&generated::<Paint>("staircase", 2000, 2000, 1), Method::Best, true),
        told(&generated::<Chips>("huge-cell", 300, 300, 1), Method::Classic, true),
        told(&generated::<Toggle>("random", 1000, 1000, 1), Method::Best, true),
    ];
    assert!(stories.iter().all(|story| text(story).len() < 100_000 && svg(story).len() < 3_000_000));
}

#[test]
fn hints_of_a_plan_that_is_not_proved_never_go_in_circles() {
    for seed in 0..6 {
        let tables: Chips = generated("crowded", 3, 3, seed);
        let (mut game, mut remaining) = (Game::new(tables), u64::MAX);
        while let Some(hint) = game.suggest(&unhurried()).unwrap() {
            assert!(hint.remaining < remaining, "{}", game.puzzle());
            remaining = hint.remaining;
            game.play(hint.step).unwrap();
        }
        assert!(game.is_solved());
    }
}

#[test]
fn hints_lead_to_the_goal_one_move_at_a_time() {
    fn follow(puzzle: impl Into<AnyPuzzle>, first: &str) {
        let puzzle = puzzle.into();
        let (mut moves, mut remaining) = (puzzle.read_moves(&format!("[{first}]")).unwrap(), None);
        loop {
            let Some(hint) = puzzle.hint(&moves, &unhurried()).unwrap() else {
                break assert!(puzzle.play(&moves).unwrap().is_solved);
            };
            assert_eq!(
                puzzle.read_moves(&format!("[{}]", puzzle.json_move(hint.step).unwrap())).unwrap(),
                [hint.step]
            );
            assert!(
                hint.is_optimal && remaining.is_none_or(|before| hint.remaining + 1 == before),
                "{puzzle}"
            );
            remaining = Some(hint.remaining);
            moves.push(hint.step);
        }
    }
    for seed in 0..20 {
        follow(generated::<Paint>("random", 4, 5, seed), r#"{"line": "row", "index": 2, "color": "A"}"#);
        follow(generated::<Chips>("singles", 2, 3, seed), r#"{"from": [1, 1], "to": [1, 2]}"#);
        follow(generated::<Toggle>("random", 5, 5, seed), r#"{"row": 1, "column": 1}"#);
    }
    let picture = AnyPuzzle::from("AA\n..".parse::<Paint>().unwrap());
    assert!(picture.hint(&[Stroke::new(Line::Column(0), 'A').into()], &unhurried()).unwrap().is_none());
    assert!(picture.play(&[Press::new(0).into()]).unwrap_err().cause().contains("another kind"));
}

#[test]
fn a_storyboard_can_be_as_narrow_as_a_phone() {
    let story = told(&"ABDBA/CCDCC/ABDBA".parse::<Paint>().unwrap(), Method::Best, true);
    let mut svg = Vec::new();
    story.write_svg(&mut svg, Some(375)).unwrap();
    let width = String::from_utf8(svg).unwrap().split('"').nth(3).unwrap().parse::<u16>().unwrap();
    assert!((300..=375).contains(&width), "{width}");
}

#[test]
fn a_long_answer_is_drawn_where_it_goes_wrong() {
    let picture = AnyPuzzle::from("AB\nAB".parse::<Paint>().unwrap());
    let drawn = |answer: &str| {
        let telling = Telling::default().with_most_moves(2);
        text(&picture.draw(Some(&mut answer.as_bytes()), &telling, &unhurried()).unwrap())
    };
    let late = drawn("4\nR 1 A\nR 2 A\nK 1 A\nK 3 B");
    assert!(
        late.contains("After 1 stroke, not shown") && late.contains("Move 3: ") && !late.contains("Move 1: "),
        "{late}"
    );
    let long = drawn("5\nR 1 A\nR 1 A\nR 1 A\nK 1 A\nK 2 B");
    assert!(long.contains("Move 2: ") && long.contains("at most 4 are allowed"), "{long}");
}

#[test]
fn a_colour_with_a_name_is_drawn_in_it() {
    let picture: Paint = "1 4\nblue light-yellow #f00 bad".parse().unwrap();
    let story = AnyPuzzle::from(picture).draw(None, &Telling::default(), &Budget::default()).unwrap();
    let tiles = &serde_json::to_value(&story).unwrap()["frames"][0]["panels"][1]["tiles"];
    let tones = [0, 1, 2, 3].map(|tile| tiles[tile][1].to_string());
    assert_eq!(tones, [r##"["#0000ff","#fff"]"##, r##"["#ffffe0","#000"]"##, r##"["#ff0000","#000"]"##, "3"]);
}
