use std::io::{Read, repeat};

use rookwise::chips::Chips;
use rookwise::paint::Paint;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Rule, Setup, Stencil, Toggle};
use rookwise::{Error, Remedy, Size};

use crate::support::setup;

fn lights(input: impl Read) -> Result<String, Error> {
    let board = Toggle::read(input, &Setup::new(Rule::Plus))?;
    Ok(format!("{} {:?}", board.size(), board.states().collect::<Vec<_>>()))
}

fn read_pack(input: impl Read, setup: &Setup) -> Result<Vec<AnyPuzzle>, Error> {
    Ok(Family::new(Name::Toggle, setup)?.read_pack(input)?.0)
}

fn picture(input: impl Read) -> Result<String, Error> {
    Paint::read(input).map(|picture| picture.to_string())
}

fn tables(input: impl Read) -> Result<String, Error> {
    Chips::read(input).map(|tables| tables.to_string())
}

/// Hands out one byte at a time, as a slow pipe may.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let length = buffer.len().min(1);
        self.0.read(&mut buffer[..length])
    }
}

/// All texts give what the first gives, however each is saved.
fn all_read_alike(read: impl Fn(&mut dyn Read) -> Result<String, Error>, texts: &[&str]) {
    let clean = read(&mut texts[0].as_bytes()).unwrap();
    for text in texts {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let forms: [Vec<u8>; 6] = [
            format!("{text}\n").into(),
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            text.replace('\n', "\r").into(),
            format!("\n{}", text.replace('\n', "  \n\n")).into(),
        ];
        for form in forms {
            for result in [read(&mut form.as_slice()), read(&mut Trickle(&form))] {
                assert_eq!(
                    result.map_err(|error| error.to_string()),
                    Ok(clean.clone()),
                    "{:?}",
                    String::from_utf8_lossy(&form)
                );
            }
        }
    }
}

#[test]
fn boards_as_people_type_them() {
    let texts = [
        "011\n100\n101",
        "011/100/101",
        "0 1 1\n1 0 0\n1 0 1",
        "0\t1\t1\n1\t0\t0\n1\t0\t1",
        "0;1;1\n1;0;0\n1;0;1",
        "Level 1/2 (hard),,\n3,3,\n\"0\",\"1\",\"1\"\n1, 0, 0\n1,0,1,",
        "[[0, 1, 1], [1, 0, 0], [1, 0, 1]]",
        "[\n [\n  0,\n  1,\n  1\n ],\n [1, 0, 0],\n [1, 0, 1]\n]",
        "[[False True True]\n [True False False]\n [True False True]]",
        "3\n011\n100\n101",
        "3x3\n−++\n+−−\n+−+",
        r#"["011", "100", "101"]"#,
        "[\n '0 1 1',\n '1 0 0',\n '1 0 1',\n]",
        "A = [0 1 1; 1 0 0; 1 0 1];",
        "[0, 1, 1;\n 1, 0, 0;\n 1, 0, 1]",
        "array([[0, 1, 1],\n       [1, 0, 0],\n       [1, 0, 1]], dtype=int8)",
        "int grid[3][3] = {{0,1,1},{1,0,0},{1,0,1}};",
        "[[-0. 1. 1.]\n [1.0 0.0 0.0]\n [1e+00 0.000e+00 1.000e+00]]",
        "Here it is:\n```text\n011\n100\n101\n```\nAny ideas?",
        "| 0 | 1 | 1 |\n|---|:-:|---|\n| 1 | 0 | 0 |\n| 1 | 0 | 1 |",
        "| | | |\n|--|--|--|\n| - | + | + |\n| + | - | - |\n| + | - | + |",
        "011|100|101|",
        "格子\u{a0}=\u{a0}[[0,1,1],[1,0,0],[1,0,1]]",
        "const a = [\n [0,1,1], // top\n //[0,0,0],\n [1,0,0],\n [1,0,1],\n]; // done",
        "int[][] a = new int[][]{{0,1,1},{1,0,0},{1,0,1}};",
        "a := [][]int{{0,1,1},{1,0,0},{1,0,1}}",
        "let a = vec![vec![0,1,1], vec![1,0,0], vec![1,0,1]];",
        "a = ((0,1,1), # top 1\n (1,0,0), (1,0,1))",
        "|011|\n|100|\n|101|",
        "Level 12: the cellar\n# by Ada, hard\n011\n100\n101",
        "grid = np.array(\n    [[0, 1, 1], [1, 0, 0], [1, 0, 1]],\n    dtype=np.uint8,\n)\n# done",
        "import numpy as np\nlet g: [[u8; 3]; 3] = [(0,1,1), (1,0,0), (1,0,1)];",
        "The cellar,,\n,,\n0,1,1\n1,0,0\n1,0,1\n,,",
        "[Level 1]\n[0, 1, 1],\n[1, 0, 0],\n[1, 0, 1]",
        "0,1,1\n\u{feff}\"1\",\"0\",\"0\"\n1,0,1",
        "\"The \"\"cellar\"\", again\"\n0,1,1\n1,0,0\n1,0,1",
        "sep=;\n0;1;1\n1;0;0\n1;0;1",
        "Off ON on\non off off\nOn\u{a0}off on",
    ];
    all_read_alike(|input| lights(input), &texts);
    all_read_alike(|input| lights(input), &["11\n01", "1 1\n0 1", "2 2\n1 1\n0 1", "2 2\n11\n01"]);
}

#[test]
fn pictures_and_tables_as_people_type_them() {
    let pictures = [
        "2 3\nAB.\n?CC",
        "ab.\n?cc",
        "aB.\n?CC",
        "A;B;.\n?;C;C",
        "Input\nAB.\n?CC\nThanks",
        "p = [\n 'AB.', // top\n '?CC', // end\n];",
        "Level 12: the cellar\nAB.\n?CC",
        r#"picture = ["AB.", "?CC"]"#,
        "MY PICTURE\n2 3\nAB.\n?CC",
        "ab.\n?cc\nThanks",
        "My picture\n2 3\nA B .\n? C C",
        "[['A', 'B', '.'], ['?', 'C', 'C']]",
    ];
    all_read_alike(|input| picture(input), &pictures);
    let chips = [
        "2 2\n10 11\n0 1\n11 10\n1 0",
        "10,11\n0,1\n11,10\n1,0",
        "2\t2\n10   11\n0 1\n\n11 10\n 1 0",
        r#"[[["10","11"],["0","1"]],[["11","10"],["1","0"]]]"#,
    ];
    all_read_alike(|input| tables(input), &chips);
}

#[test]
fn the_fast_path_packs_rows_of_any_width_as_the_slow_one_does() {
    for width in [1, 63, 64, 65, 128, 200] {
        let rows: Vec<Vec<&str>> = (0..6)
            .map(|row| (0..width).map(|column| ["0", "1"][(row * 5 + column * column) % 3 % 2]).collect())
            .collect();
        let [packed, parted, slow] = ["", ",", "  "].map(|gap| {
            lights(rows.iter().map(|row| row.join(gap) + gap + "\n").collect::<String>().as_bytes()).unwrap()
        });
        assert_eq!([&packed, &parted], [&slow; 2]);
    }
}

#[test]
fn a_very_long_line_is_read_in_parts() {
    for text in ["011/".repeat(100_000), format!("[{}]", "'011', ".repeat(100_000))] {
        assert_eq!(
            Toggle::read(text.as_bytes(), &Setup::new(Rule::Plus)).unwrap().size(),
            Size::new(100_000, 3)
        );
    }
}

#[test]
fn a_title_is_far_from_any_row() {
    for row in ["0110", "0,1,1,0"] {
        for title in
            ["Level 12: the cellar", "# hard", "#1", "room_a", "Case 1:", "[Level 1]", "level10", "Level 1,,"]
        {
            assert_eq!(
                lights(format!("{title}\n{row}").as_bytes()).ok(),
                lights(row.as_bytes()).ok(),
                "{title}"
            );
        }
    }
    let damaged =
        "O1O 01x1 XXX XOX null11 0,null NaN n/a,1,1 of,of,of #REF!,a,b 011#last 011/1O0 x[[0,1],[1,0]]";
    for line in damaged.split(' ').chain(["01 1", "first row: 011", "A B C", "top row 0 1 1 (from memory)"]) {
        for row in ["011", "0,1,1"] {
            assert!(lights(format!("{line}\n\n{row}").as_bytes()).is_err(), "{line}");
        }
    }
}

#[test]
fn a_pack_is_cut_by_whatever_it_offers() {
    let cut = |text: &str, size: Option<Size>| {
        let boards = read_pack(text.as_bytes(), &Setup::new(Rule::Plus).with_size(size))
            .map_err(|error| error.cause())?;
        Ok(boards
            .iter()
            .map(|board| board.as_toggle().unwrap().size().to_string())
            .collect::<Vec<_>>()
            .join(" "))
    };
    assert_eq!(cut("2\n011\n100\n101\n000", None), Ok("2x3 2x3".into()));
    assert_eq!(cut("2\n01\n10", None), Ok("2x2".into()));
    assert_eq!(cut("1 3\n011\n2 3\n100\n101\n0 0", None), Ok("1x3 2x3".into()));
    assert_eq!(cut("2\n01\n10\n3\n011\n100\n101", None), Ok("2x2 3x3".into()));
    assert_eq!(cut("0110\n1\n\n001", Some(Size::new(2, 2))), Ok("2x2 2x2".into()));
    assert_eq!(cut(&format!("10\n\n{}", "011\n100\n\n".repeat(10)), None), Ok(["2x3"; 10].join(" ")));
    assert_eq!(cut("3\n01\n\n10", None), Err("this line announces 3 boards, but the pack has 2".into()));
    assert_eq!(
        cut("01101", Some(Size::new(2, 2))),
        Err(String::from("the grid ends after 1 cell, but 2x2 has 4"))
    );
}

#[track_caller]
pub fn refused<T: std::fmt::Debug>(result: Result<T, Error>, start: &str, word: &str) {
    let error = result.unwrap_err();
    let message = format!("{error} {:?}", error.remedy());
    assert!(!message.contains(" --"), "a flag means nothing to a caller: {message}");
    assert!(message.starts_with(start) && message.contains(word), "{message}");
}

#[test]
fn mistakes_are_named_with_their_place() {
    refused(lights(&b"011\n101\n110\n10\n"[..]), "line 4, column 3", "row 4 has 2 cells, but row 1 has 3");
    refused(lights(&b"OXO\nXXX"[..]), "line 1, column 1", "NameSymbols");
    refused(lights(&b"011\n012"[..]), "line 2, column 3", "GiveModulus");
    refused(lights(&b"0 2\n1 1"[..]), "line 1, column 3", "GiveModulus");
    refused(lights(&b"1-1\n011"[..]), "line 1, column 2", "write a hole as `_`");
    refused(lights(&b"0 1; 1 0"[..]), "line 1, column 1", "two ways");
    refused(lights(&b"O1O\n111\n010"[..]), "line 1, column 1", "`O` is not a state");
    refused(lights(&b"RGB\nBGR"[..]), "line 1, column 1", "NameSymbols");
    refused(lights(&b"no board here"[..]), "line 1, column 1", "`no` is not a state");
    refused(lights(&b"0.5 1\n1 0"[..]), "line 1, column 1", "not a whole number");
    refused(lights(&b"0,NaN,1\n1,1,0"[..]), "line 1, column 3", "missing value");
    refused(lights(&b"0 1 1\n1 NA 0"[..]), "line 2, column 3", "missing value");
    refused(lights(&b"[[0,1,1],[1,null,0]]"[..]), "line 1, column 13", "missing value");
    refused(lights(&b"[[0,1,1],[1,None,0]]"[..]), "line 1, column 13", "missing value");
    refused(lights(&b"array([[0, 1], [1, 1]]).T"[..]), "line 1, column 24", "`.T` may change the list");
    refused(lights(&b"A = [1 0 0; 1 1 0]';"[..]), "line 1, column 19", "may change the list");
    refused(lights(&b"a = 1 - np.array([[1,0],[1,1]])"[..]), "line 1, column 5", "`1 - np.array(`");
    refused(picture(&b"Input\nRRRRR\nBBBBB"[..]), "line 1, column 1", "could be a title");
    refused(lights(&b",0,1,2\n0,1,0,1\n1,1,1,0"[..]), "line 1, column 6", "column labels");
    refused(lights(&b"A B C\n1 0 1"[..]), "line 1, column 1", "column labels");
    refused(lights(&b"1: 011\n2: 100"[..]), "line 1, column 1", "start with labels");
    refused(lights(&b"1 0 1\n2 1 0\n3 1 1"[..]), "line 2, column 1", "start with labels");
    refused(lights(&b"\x89PNG\r\n\x1a\n"[..]), "line 1, column 1", "an image");
    refused(lights(&b"1,,0\n1,,1"[..]), "line 1, column 4", "empty");
    refused(lights(&b",1,0\n1,0,"[..]), "line 2, column 1", "different columns");
    refused(lights(&b"[[0, 1], [1, 0]"[..]), "line 1, column 16", "inside a list");
    refused(lights(&b" \n\n"[..]), "line 1, column 1", "empty");
    refused(picture(&b"ABA\nABA\nABA\nAaB"[..]), "line 4, column 2", "both `a` and `A`");
    refused(picture(&b"3 3\nABA\nCCC\n"[..]), "line 3, column 4", "ends after 2 rows");
    refused(picture(&b"3 1\nA\nB\nC\nD\n"[..]), "line 5, column 1", "one row too many");
    refused(picture(&b"A\x1bc"[..]), "line 1, column 2", "`\\u{1b}`");
    refused(tables(&b"2 2\n0 1\n1 0\n0 1\n1 02\n"[..]), "line 5, column 4", "`2` is not a chip");
    refused(tables(&b"1 2\n0 1\n1 0"[..]), "line 1, column 1", "at least 2 rows");
    refused(Stencil::read(&b"11\n11"[..]), "line 1, column 1", "no centre");
    refused(Toggle::read_flip(&b"2x2:edb,a"[..]), "line 1, column 8", "needs 4");
    refused(Toggle::read_flip(&b"5x5#12345"[..]), "line 1, column 1", "not the random seed");
    refused(
        Toggle::read_wired(&b"{\"start\": [1],\n\"buttons\": {\"A\": [1, 2]}}"[..]),
        "line 2, column 22",
        "from 1 to 1",
    );
    refused(
        Toggle::read_wired(&br#"{"start": [1], "buttons": {"A": [], "A": []}}"#[..]),
        "line 1",
        "two buttons",
    );
    refused(Toggle::read_wired(&br#"{"start": [1], "modulo": 3, "buttons": {}}"#[..]), "line 1", "`modulo`");
}

#[test]
fn a_first_row_that_could_be_a_size_is_never_guessed() {
    let (text, setup) = (&b"2 2\n0 1\n1 0"[..], setup(Rule::Plus, 3));
    refused(Toggle::read(text, &setup), "line 1, column 1", "SaySizeLine");
    for (size_line, rows) in [(true, 2), (false, 3)] {
        let setup = setup.clone().with_size_line(size_line);
        assert_eq!(Toggle::read(text, &setup).unwrap().size().rows, rows);
    }
}

#[test]
fn only_a_pack_is_parted_by_blank_lines() {
    let boards = read_pack(&b"\n11\n01\n \n\nSecond\n1 3\n101\n\n1\n"[..], &Setup::new(Rule::Plus)).unwrap();
    assert_eq!(boards.iter().map(AnyPuzzle::to_string).collect::<Vec<_>>(), ["11\n01\n", "101\n", "1\n"]);
}

#[test]
fn a_pack_is_refused_as_one_board_and_read_as_a_pack() {
    let setup = Setup::new(Rule::Plus);
    let packs = [
        "011\n100\n\n110\n001",
        "2\n011\n100\n110\n001",
        "2\n2 3\n011\n100\n2 3\n110\n001",
        "all_off\n011\n100\nsimple\n110\n001\nend",
        "Case 1:\n0 1 1\n1 0 0\nCase 2:\n1 1 0\n0 0 1",
        "1\n011\n100\n\n2\n110\n001",
        "011\n100\n===\n110\n001",
        "011/100\n110/001",
        "011|100|\n110|001|",
        "[[[0,1,1],[1,0,0]],[[1,1,0],[0,0,1]]]",
        r#"levels = [["011", "100"], ["110", "001"]]"#,
        "a = [0 1 1; 1 0 0]\nb = [1 1 0; 0 0 1]",
    ];
    for pack in packs {
        let boards = read_pack(pack.as_bytes(), &setup).unwrap();
        let boards: Vec<String> = boards.iter().map(AnyPuzzle::to_string).collect();
        assert_eq!(boards, ["011\n100\n", "110\n001\n"], "{pack}");
        assert_eq!(
            Toggle::read(pack.as_bytes(), &setup).unwrap_err().remedy(),
            Some(Remedy::ReadAsPack),
            "{pack}"
        );
    }
    refused(read_pack(&b"011\n100\nXXX"[..], &setup), "line 3, column 1", "NameSymbols");
    refused(read_pack(&b"one\n011\ntwo\n1O0"[..], &setup), "line 4, column 2", "`O`");
    refused(read_pack(&b"011\n10\n100"[..], &setup), "line 2, column 3", "2 cells");
    let wired = Family::new(Name::Wired, &Setup::default()).unwrap();
    let lever = r#"{"start": [1], "buttons": {"A": [1]}}"#;
    assert!(wired.read(format!("```json\n{lever}\n```").as_bytes()).is_ok());
    for pack in [format!("{lever}\n{lever}"), format!("[{lever},\n{lever}]")] {
        assert_eq!(wired.read_pack(pack.as_bytes()).unwrap().0.len(), 2);
        refused(wired.read(pack.as_bytes()), "line 2, column 1", "ReadAsPack");
    }
}

#[test]
fn an_unlikely_reading_leaves_a_doubt_that_a_size_settles() {
    let family = |size| Family::new(Name::LightsOut, &Setup::default().with_size(size)).unwrap();
    let (free, square) = (family(None), family(Some(Size::new(3, 3))));
    let doubt = |text: &str| free.read(text.as_bytes()).unwrap().1.map(|doubt| doubt.cause);
    assert_eq!(doubt("[0,1,0,0,1,0,0,0,1]").unwrap(), "the cells were read as one row, a 1x9 board");
    assert!(doubt("0110\n1001\n\n1111\n0000").unwrap().contains("one 4x4 grid"));
    assert!(doubt("abc\n\n011\n100").unwrap().contains("taken for a title"));
    assert_eq!([doubt("01001000"), doubt("011\n\n100\n\n101")], [None, None]);
    for text in ["[0,1,0,0,1,0,0,0,1]", "3 3\n01001\n\n0001"] {
        let (board, doubt) = square.read(text.as_bytes()).unwrap();
        assert_eq!((board.to_string().as_str(), doubt), ("010\n010\n001\n", None));
    }
    refused(square.read(&b"0100100011"[..]), "line 1, column 10", "one cell too many");

    let tall = "010\n_10\n001\n".repeat(2);
    assert!(free.read_pack(tall.as_bytes()).unwrap().1.unwrap().cause.contains("one 6x3 grid"));
    let (alone, doubt) = free.read_one_or_pack(tall.as_bytes()).unwrap();
    assert!(alone.len() == 1 && doubt.is_none());
    assert_eq!(square.read_one_or_pack(tall.as_bytes()).unwrap().0.len(), 2);
    let (boards, doubt) = square.read_pack(tall.as_bytes()).unwrap();
    assert_eq!((boards.len(), boards[1].to_string().as_str(), doubt), (2, "010\n_10\n001\n", None));
}

#[test]
fn symbols_keep_their_meaning_however_they_are_copied() {
    let states = |text: &str, symbols| {
        let board = Toggle::read(text.as_bytes(), &Setup::new(Rule::Plus).with_symbols(symbols)).unwrap();
        board.states().flatten().collect::<Vec<_>>()
    };
    assert_eq!(states("⬛\u{fe0f}🟨\n🟨⬛", "⬛🟨"), [0, 1, 1, 0]);
    assert_eq!(states("⬛\u{fe0f}🟨\n🟨⬛", "⬛\u{fe0f}🟨"), [0, 1, 1, 0]);
    assert_eq!(states("-|\n|-", "-|"), [0, 1, 1, 0]);
    let game = |id: &str| Toggle::read_flip(id.as_bytes()).unwrap();
    for id in ["\"2x2:edb7,a\"", "2r:edb7,a", "https://example.org/flip.html#2x2:edb7,a"] {
        assert_eq!(game(id), game("2x2:edb7,a"));
    }
}

#[test]
fn what_is_past_a_limit_is_refused_even_if_it_never_ends() {
    refused(picture(b"2000000000 2000000000\nA\n".chain(repeat(b'A'))), "line 1", "past the limit");
    refused(picture(&b"99999999999999999999999 1\nA"[..]), "line 1", "past the limit");
    refused(tables(&b"100000 100000\n0\n"[..]), "line 1", "past the limit");
    refused(lights(repeat(b'[')), "line 1, column 5", "nested");
    refused(lights(repeat(0)), "line 1, column 1", "NUL");
    refused(Toggle::read_flip(&b"60000x60000:0,0"[..]), "line 1", "past the limit");
    refused(Toggle::read_wired(br#"{"start": "#.chain(repeat(b'[').take(100_000))), "line 1", "EOF");
}

#[test]
fn the_kind_of_a_text_is_recognized() {
    let cases = [
        (r#"{"start":[1],"buttons":{"kind":[1]}}"#, Name::Wired),
        (r#"{"start": [1], "buttons": {"A": [1],}}"#, Name::Wired),
        ("```json\n{\"picture\": [\"A\"], \"kind\": \"paint\"}\n```", Name::Json),
        ("{{0, 1}, {1, 1}}", Name::Toggle),
        ("Level 1\n-+-\n---", Name::Fridge),
        ("XO\nOX", Name::Toggle),
        ("2022/0100/0100/2022", Name::Toggle),
        ("2 2\n00 10\n01 11\n10 01\n10 01", Name::Chips),
        ("2 2\n00 10\n01 11\n10 01\n10 0x", Name::Chips),
        ("ABA\nCCC", Name::Paint),
        ("ABA\nCC!", Name::Paint),
        ("2x2:edb7,a", Name::Flip),
        (".x.\nxxx\n.x.", Name::Toggle),
        ("red\tblue\ngreen\tgreen", Name::Paint),
        ("red\tblue\ngreen", Name::Paint),
        ("1 0  \n1   1\n  0 1", Name::Toggle),
        ("1,1,1\n,,\n1,1,1", Name::Toggle),
        ("1,,1\n,1,\n1,,1", Name::Toggle),
        ("Start\n00 10\n01 11\nTarget\n10 01\n10 01", Name::Chips),
    ];
    for (text, name) in cases {
        assert_eq!(Name::recognize(text, &Setup::default()), name, "{text}");
    }
}
