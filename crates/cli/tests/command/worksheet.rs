use crate::support::run;

#[test]
fn a_pack_with_an_impossible_puzzle_becomes_a_worksheet() {
    let pack = run("gen lights-out --size 4x4 --count 11", "").out + "\n1000\n0000\n0000\n0000\n";
    let ran = run("show lights-out --worksheet", &pack);
    assert_eq!((ran.code, ran.err.as_str(), ran.out.matches("<svg ").count()), (0, "", 3));
    assert!(ran.out.contains("12) Impossible"));
}

#[test]
fn one_puzzle_is_not_doubted_as_a_pack() {
    let ran = run("show fridge --worksheet", "-+--\n----\n----\n-+--\n");
    assert_eq!((ran.code, ran.err.as_str(), ran.out.matches("<svg ").count()), (0, "", 2));
}

#[test]
fn a_worksheet_that_cannot_be_made_prints_nothing() {
    for (line, input, cause) in [
        ("show fridge --worksheet --format svg", "+-\n--\n", "a worksheet is HTML"),
        ("show poj1753 --worksheet", "", "does not apply to a judge's problem"),
        ("show fridge --worksheet", "+-\n--\n\n+-\n-x\n", "line 5"),
        ("show fridge --worksheet", &"+-\n--\n\n".repeat(241), "at most 240 puzzles"),
    ] {
        let ran = run(line, input);
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause), "{line}: {}", ran.err);
    }
}
