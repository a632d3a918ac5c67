//! What must hold for any bytes at all. The property tests and the fuzz targets share these.

use std::io::sink;
use std::time::Duration;

use rookwise::chips::Chips;
use rookwise::contest;
use rookwise::paint::Paint;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::story::Telling;
use rookwise::toggle::{Goal, Rule, Setup, Stencil, Target, Toggle};
use rookwise::{Accept, Budget, Cell, Error, Field, Method, Puzzle, Size, Verdict};

fn no_time() -> Budget {
    Budget::within(Duration::ZERO)
}

/// A puzzle that was read comes back whole from its data, can be solved, checked and drawn, and its answer holds.
/// These inputs are far below every limit, so no solver may refuse one.
fn survives<P: Puzzle + PartialEq + Into<AnyPuzzle>>(puzzle: &P) {
    let data = serde_json::to_string(puzzle).unwrap();
    assert!(serde_json::from_str::<P>(&data).unwrap() == *puzzle, "{data}");
    for method in [Method::Classic, Method::Best] {
        let outcome = rookwise::solve(puzzle, method, &no_time()).unwrap();
        assert!(outcome.solution().is_none_or(|solution| solution.lower_bound() <= solution.count()));
        let mut answer = Vec::new();
        outcome.write_json(puzzle, &mut answer).unwrap();
        let report = rookwise::check(puzzle, answer.as_slice(), Accept::TextOrJson, &no_time()).unwrap();
        // A toggle plan may be turned down for its length, but it must reach the goal.
        assert!(report.verdict == Verdict::Accepted || report.count.is_some(), "{}", report.message);
    }
    let telling = Telling::default().with_method(Method::Classic).with_explanation(true).with_most_moves(1);
    let story = puzzle.clone().into().draw(None, &telling, &no_time()).unwrap();
    story.write_text(sink(), true).and_then(|()| story.write_svg(sink(), None)).unwrap();
}

fn survives_and_round_trips<P: Puzzle + PartialEq + Into<AnyPuzzle>>(
    bytes: &[u8],
    read: impl Fn(&[u8]) -> Option<P>,
) {
    if let Some(puzzle) = read(bytes) {
        assert!(
            read(puzzle.to_string().as_bytes()).is_some_and(|again| again.to_string() == puzzle.to_string())
        );
        survives(&puzzle);
    }
}

/// Only a goal that leaves lights free, or mechanics that linear algebra cannot describe, may prevent an analysis.
fn can_be_analysed(puzzle: Toggle) {
    let needs_search = puzzle.stops().next().is_some()
        || puzzle.buttons().any(|button| puzzle.limit(button).is_some())
        || puzzle.moduli().any(|modulus| !puzzle.modulus().is_multiple_of(modulus));
    match AnyPuzzle::from(puzzle).analyze(None) {
        Ok(_) => {}
        Err(Error::Request(cause)) => assert!(needs_search, "{cause}"),
        Err(error) => assert_eq!(error.field(), Some(Field::Goal), "{error}"),
    }
}

fn any_survives(puzzle: &AnyPuzzle) {
    match puzzle {
        AnyPuzzle::Toggle(puzzle) => survives(puzzle),
        AnyPuzzle::Chips(puzzle) => survives(puzzle),
        AnyPuzzle::Paint(puzzle) => survives(puzzle),
        other => panic!("add {} to this test", other.describe()),
    }
}

fn pack_survives(name: Name, setup: &Setup, bytes: &[u8]) {
    if let Ok((pack, _)) = Family::new(name, setup).and_then(|family| family.read_pack(bytes)) {
        pack.iter().for_each(any_survives);
    }
}

pub fn paint(bytes: &[u8]) {
    survives_and_round_trips(bytes, |bytes| Paint::read(bytes).ok());
}

pub fn chips(bytes: &[u8]) {
    survives_and_round_trips(bytes, |bytes| Chips::read(bytes).ok());
}

pub fn flip(bytes: &[u8]) {
    survives_and_round_trips(bytes, |bytes| Toggle::read_flip(bytes).ok());
    pack_survives(Name::Flip, &Setup::default(), bytes);
}

pub fn wired(bytes: &[u8]) {
    survives_and_round_trips(bytes, |bytes| Toggle::read_wired(bytes).ok());
    if let Ok(puzzle) = Toggle::read_wired(bytes) {
        can_be_analysed(puzzle);
    }
}

pub fn json(bytes: &[u8]) {
    let pack = Family::new(Name::Json, &Setup::default()).unwrap().read_pack(bytes);
    assert!(pack.is_ok() || AnyPuzzle::read_json(bytes).is_err());
    match AnyPuzzle::read_json(bytes) {
        Ok(puzzle) => any_survives(&puzzle),
        Err(error) => assert!(error.place().is_some(), "{error}"),
    }
}

/// The first two bytes choose the setup, and `&` parts the board from a stencil or a target.
pub fn board(bytes: &[u8]) {
    let [choices, flags, text @ ..] = bytes else { return };
    let mut parts = text.split(|&byte| byte == b'&');
    let (text, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let rule = Rule::NAMED
        .get(usize::from(choices % 10))
        .cloned()
        .or_else(|| Stencil::read(other).ok().map(Rule::Stencil));
    let modulus = [2, 2, 2, 3, 4, 6, 12, 255][usize::from(choices / 10 % 8)];
    let setup = Setup::new(rule.unwrap_or(Rule::Plus))
        .with_modulus(modulus)
        .with_wrap(flags & 1 != 0)
        .with_symbols((flags & 2 != 0 && modulus == 2).then_some(".●"))
        .with_size((flags & 0xE0 == 0x20).then_some(Size::new(2, 3)))
        .with_locked((flags & 0xC0 == 0x40).then_some(Cell::new(0, 1)));
    let goal = match flags >> 2 & 3 {
        0 => Goal::State(0),
        1 => Goal::Equal,
        _ => Target::read(other, &setup).map_or(Goal::State(1), Goal::Target),
    };
    let setup = setup.with_goal(goal);
    if flags & 16 != 0 {
        pack_survives(Name::Toggle, &setup, text);
    } else if let Ok(board) = Toggle::read(text, &setup) {
        survives(&board);
        can_be_analysed(board);
    }
}

/// Whatever the strict reader accepts is the puzzle's own text, byte for byte.
pub fn validate(bytes: &[u8]) {
    let texts = [
        contest::validate::<Toggle>(bytes).map(|puzzle| puzzle.to_string()),
        contest::validate::<Chips>(bytes).map(|puzzle| puzzle.to_string()),
        contest::validate::<Paint>(bytes).map(|puzzle| puzzle.to_string()),
    ];
    assert!(texts.into_iter().flatten().all(|text| text.as_bytes() == bytes));
}

/// Any answer gets a verdict in one short line, and can be drawn.
pub fn answer(bytes: &[u8]) {
    fn judged(puzzle: impl Into<AnyPuzzle>, bytes: &[u8]) {
        let puzzle = puzzle.into();
        let report = puzzle.check(bytes, Accept::TextOrJson, &no_time()).unwrap();
        assert!(
            report.message.len() < 1000 && !report.message.contains(char::is_control),
            "{:?}",
            report.message
        );
        let story = puzzle.draw(Some(&mut &*bytes), &Telling::default(), &no_time()).unwrap();
        assert_eq!(story.ends_well(), report.verdict == Verdict::Accepted);
        if let Ok(moves) = puzzle.read_moves(&String::from_utf8_lossy(bytes)) {
            assert_eq!(puzzle.hint(&moves, &no_time()).is_ok(), puzzle.play(&moves).is_ok());
        }
    }
    judged("AB?\nAC.".parse::<Paint>().unwrap(), bytes);
    judged("0 1\n1 0\n1 0\n0 1".parse::<Chips>().unwrap(), bytes);
    judged(Toggle::read(&b"1_1\n011"[..], &Setup::new(Rule::Rook)).unwrap(), bytes);
    judged(
        Toggle::read_wired(&br#"{"modulus": 4, "start": [1, 2], "buttons": {"A": [1, 2, 2]}}"#[..]).unwrap(),
        bytes,
    );
}
