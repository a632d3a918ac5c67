//! Forms that could be taken for another puzzle: code around lists, matrices, hexagons, and colours with names.

use rookwise::paint::Paint;
use rookwise::spec::{AnyPuzzle, Family, Name};
use rookwise::toggle::{Goal, Rule, Setup, Target, Toggle};
use rookwise::{Method, Remedy};
use serde_json::json;

use crate::reading::refused;
use crate::support::{all_grids, fewest, generated, solved};

fn read(name: Name, text: &str) -> Result<AnyPuzzle, rookwise::Error> {
    Ok(Family::new(name, &Setup::default())?.read(text.as_bytes())?.0)
}

fn pack(name: Name, text: &str) -> Result<Vec<AnyPuzzle>, rookwise::Error> {
    Ok(Family::new(name, &Setup::default())?.read_pack(text.as_bytes())?.0)
}

#[test]
fn code_that_may_change_a_list_is_refused_by_name() {
    let cases = [
        ("g = np.transpose(LIST)", "line 1, column 5", "`np.transpose`"),
        ("rot90(LIST)", "line 1, column 1", "`rot90`"),
        ("g = np.logical_not(\n  LIST\n)", "line 1", "`np.logical_not`"),
        ("g = np.array(np.flipud(LIST))", "line 1, column 14", "`np.flipud`"),
        ("g = np.array(LIST)\ng = g.T", "line 2", "`g = g.T`"),
        ("g = LIST\n\ng.reverse()", "line 3", "`g.reverse()`"),
        ("g = np.array(LIST)\n  .T", "line 2", "`.T`"),
        ("g = LIST\ng[0][0] = 1", "line 2", "`g[0][0] = 1`"),
        ("g = ~np.array(LIST)", "line 1, column 5", "`~np.array(`"),
        ("g = np.array(LIST, order='F', ndmin=3)", "line 1", "order="),
        ("g = np.array(LIST) % 2", "line 1", "`% 2`"),
        ("LIST//Transpose", "line 1", "`//Transpose`"),
        ("LIST //Überall", "line 1", "`//Überall`"),
        ("g = LIST // 2", "line 1", "`// 2`"),
        ("A = LIST\nA'", "line 2", "`A'`"),
        ("m = LIST;\nm // Transpose", "line 2", "`m // Transpose`"),
        ("g = LIST * 2", "line 1", "`* 2`"),
        ("g = LIST[::-1]", "line 1", "second grid"),
        ("LIST.T", "line 1, column 18: `.T`", "may change"),
        ("g = [[0] * 3, [1, 0, 0]]", "line 1, column 10", "`*`"),
        ("0,1,1\n1,#DIV/0!,1\n1,0,0", "line 2, column 3", "#DIV/0!"),
        ("[0 1 1\n #N/A 1 1\n 1 0 0]", "line 2, column 2", "missing value"),
    ];
    for (code, place, cause) in cases {
        refused(read(Name::LightsOut, &code.replace("LIST", "[[0,1,1],[1,0,0]]")), place, cause);
    }
}

#[test]
fn states_from_1_get_the_advice_that_reads_them() {
    let remedy = |text: &str, modulus| {
        Toggle::read(text.as_bytes(), &Setup::new(Rule::Plus).with_modulus(modulus)).unwrap_err().remedy()
    };
    assert_eq!(remedy("4 2 4\n2 2 1\n1 4 3", Some(4)), Some(Remedy::CountFromOne(4)));
    assert_eq!(remedy("121\n313", None), Some(Remedy::CountFromOne(3)));
    assert_eq!(
        [remedy("4 2 4\n2 2 0", Some(4)), remedy("424\n251", Some(4))],
        [Some(Remedy::GiveModulus); 2]
    );
}

#[test]
fn a_matrix_gives_amounts_and_a_list_gives_lights() {
    let wired = |fields: &str| read(Name::Wired, &format!(r#"{{"modulus": 8, "start": [0, 4], {fields}}}"#));
    assert_eq!(
        wired(r#""matrix": [[1, -1], [0, 2]]"#).unwrap(),
        wired(r#""buttons": {"1": {"1": 1, "2": 7}, "2": {"2": 2}}"#).unwrap()
    );
    for lights in ["[true, true]", "[false, true]", "[0, 2]", "[1, -1]"] {
        refused(wired(&format!(r#""buttons": {{"A": {lights}}}"#)), "line 1", "`matrix`");
    }
    refused(wired(r#""buttons": [[1, 2], [2, 1]]"#), "line 1", "`matrix`");
    refused(wired(r#""matrix": [[1, 2, 3]]"#), "line 1", "each of 2 lights");
    refused(wired(r#""matrix": [[1, 2]], "edges": []"#), "line 1", "one of");
    let has_doubt = |buttons: &str| wired(&format!(r#""buttons": {buttons}"#)).unwrap().doubt().is_some();
    let lists = [r#"{"A": [1, 1], "B": [2, 1]}"#, r#"{"A": [1, 1], "B": [2]}"#, r#"{"A": [1, 2]}"#];
    assert_eq!(lists.map(has_doubt), [true, false, false]);
}

#[test]
fn hexagons_are_read_as_they_are_drawn() {
    let board = |rule: &Rule, text: &str| Toggle::read(text.as_bytes(), &Setup::new(rule.clone()));
    let grids = [(Rule::Hex, "10_\n110\n_01\n"), (Rule::HexMirrored, "_10\n110\n01_\n")];
    for (place, (rule, grid)) in grids.iter().enumerate() {
        for drawn in
            [" 1 0\n1 1 0\n 0 1", "Honeycomb\n   10\n  110\n   01\n", "    1   0\n\n  1   1   0\n\n    0   1"]
        {
            assert_eq!(board(rule, drawn).unwrap().to_string(), *grid, "{drawn}");
        }
        refused(board(rule, grids[1 - place].1), "line 1", &format!("`{}`", grids[1 - place].0.name()));
        refused(board(rule, "01\n110\n01"), "line 2", "Indent");
        refused(board(rule, " 1\n1 1 0\n 0 1"), "line 2", "half a cell");
        refused(board(rule, " x 0\n1 1 0\n 0 1"), "line 1", "`x`");
        let target = Target::read(&b" ? 0\n1 1 0\n 0 1"[..], &Setup::new(rule.clone())).unwrap();
        let aimed = Toggle::read(grid.as_bytes(), &Setup::new(rule.clone()).with_goal(Goal::Target(target)));
        assert_eq!(fewest(&aimed.unwrap(), Method::Best), Some(0));
    }
    assert_eq!(board(&Rule::Hex, "1 1\n 0 1\n1 0").unwrap().to_string(), "11_\n_01\n_10\n");
    assert_eq!(board(&Rule::Hex, "1 1\n  0 1\n  1 0").unwrap().to_string(), "11\n01\n10\n");
    for cells in all_grids(1, 7, "01") {
        let drawn = format!(" {}\n{}\n {}", &cells[..2], &cells[2..5], &cells[5..]);
        let [left, right] =
            [Rule::Hex, Rule::HexMirrored].map(|rule| fewest(&board(&rule, &drawn).unwrap(), Method::Best));
        assert_eq!(left, right, "{drawn}");
    }
}

#[test]
fn numbers_and_words_are_colours() {
    let words = read(Name::Paint, "2 3\nred blue .\nred ? .").unwrap();
    let data = json!({"kind": "paint", "picture": [["red", "blue", "."], ["red", "?", "."]]});
    assert_eq!(serde_json::to_value(&words).unwrap(), data);
    for text in [
        "My picture\nred,blue,.\nred,?,.",
        "[['red', 'blue', '.'], ['red', '?', '.']]",
        "| red | blue | . |\n|--|--|--|\n| red | ? | . |",
    ] {
        assert_eq!(read(Name::Paint, text).unwrap(), words, "{text}");
    }
    let numbers = read(Name::Paint, "2 2\n1 20\n1 20").unwrap();
    assert_eq!(read(Name::Json, r#"{"kind": "paint", "picture": [[1, 20], [1.0, "20"]]}"#).unwrap(), numbers);
    let mut answer = Vec::new();
    numbers.solve(Method::Best, &Default::default()).unwrap().write_text(&mut answer).unwrap();
    assert_eq!(answer, b"2\nK 2 20\nK 1 1\n");

    refused(read(Name::Paint, "red Red\nred red"), "line 1, column 5", "both `red` and `Red`");
    refused(read(Name::Paint, "A B 0\nA B C"), "line 1, column 5", "not like the colours");
    refused(read(Name::Paint, "1 1 NaN\n1 2 1"), "line 1, column 5", "missing value");
    refused(read(Name::Paint, "left middle right\nred red tan\nred red tan"), "line 1", "could be a title");
    refused(read(Name::Paint, "0,1,2\n1,1,2\n1,1,2"), "line 1", "labels");
    refused(read(Name::Paint, "ABA CCC ABA"), "line 1", "size");
    let wide = |colors: usize| {
        format!("1 {colors}\n{}", (0..colors).map(|color| format!("{color} ")).collect::<String>())
    };
    assert_eq!(fewest(&wide(250).parse::<Paint>().unwrap(), Method::Best), Some(250));
    refused(read(Name::Paint, &wide(251)), "line 2", "250 colours");
}

/// Further colours take the solvers past the 26 that their fast paths hold.
#[test]
fn a_picture_needs_as_many_strokes_in_any_colours() {
    for seed in 0..60 {
        let letters: Paint = generated(["random", "wildcards", "impossible"][seed as usize % 3], 4, 5, seed);
        let text = letters.to_string();
        let rows = text.lines().skip(1).map(|row| {
            let cells = row
                .chars()
                .map(|cell| if cell.is_alphabetic() { format!("c{cell} ") } else { format!("{cell} ") });
            let extra: String = (0..230).map(|color| format!("x{color} ")).collect();
            extra + &cells.collect::<String>() + "\n"
        });
        // Each further column has a colour of its own, and so takes one stroke.
        let named: Paint = format!("4 235\n{}", rows.collect::<String>()).parse().unwrap();
        let strokes = solved(&named, Method::Best).solution().map(|solution| solution.count() - 230);
        assert_eq!(strokes, fewest(&letters, Method::Best), "{letters}");
    }
}

#[test]
fn pictures_and_tables_come_in_packs() {
    let pictures = ["AAB\nCCC", "BBB\nACA"].map(|text| read(Name::Paint, text).unwrap());
    for text in [
        "AAB\nCCC\n\nBBB\nACA",
        "2 3\nAAB\nCCC\n2 3\nBBB\nACA\n0 0",
        "2\nAAB\nCCC\nBBB\nACA",
        "Case 1:\nAAB\nCCC\nCase 2:\nBBB\nACA",
        "AAB/CCC\nBBB/ACA",
        r#"[["AAB", "CCC"], ["BBB", "ACA"]]"#,
    ] {
        assert_eq!(pack(Name::Paint, text).unwrap(), pictures, "{text}");
        assert!(read(Name::Paint, text).is_err(), "{text}");
    }
    let numbers = ["2 2\n1 2\n1 2", "2 2\n3 3\n2 2"];
    assert_eq!(
        pack(Name::Paint, &(numbers.join("\n") + "\n0 0")).unwrap(),
        numbers.map(|text| read(Name::Paint, text).unwrap())
    );

    let tables = ["0 1/1 1/1 1/1 0", "00 1/1 0/0 1/10 0"].map(|text| read(Name::Chips, text).unwrap());
    for text in [
        "0 1\n1 1\n1 1\n1 0\n\n00 1\n1 0\n0 1\n10 0",
        "2\n2 2\n0 1\n1 1\n\n1 1\n1 0\n\n2 2\n00 1\n1 0\n\n0 1\n10 0",
        "2 2\n0 1\n1 1\n1 1\n1 0\n00 1\n1 0\n0 1\n10 0",
        r#"[[[["0","1"],["1","1"]],[["1","1"],["1","0"]]], [[["00","1"],["1","0"]],[["0","1"],["10","0"]]]]"#,
    ] {
        assert_eq!(pack(Name::Chips, text).unwrap(), tables, "{text}");
    }
    refused(pack(Name::Chips, "00 1\n1 1\n1 1\n1 0\n\n0 1\n1 1\n1 1\n1 00"), "line 1", "size line");
}

#[test]
fn a_cell_that_was_left_blank_is_never_closed_up() {
    let lights = |text| read(Name::LightsOut, text);
    for (text, place) in [
        ("1 0  \n1   1\n  0 1", "line 2, column 3"),
        ("  1 1\n1 1", "line 1, column 1"),
        ("1 1 0\n1 1 0\n1 1 0\n1   1 0", "line 4, column 3"),
        (" 11\n10 ", "line 1, column 1"),
        ("1 1 1\n1 0", "line 2"),
    ] {
        refused(lights(text), place, "a hole is `_`");
    }
    let hexagons = "  0 1 1\n 1 0 1 1\n1 1   1 0\n 1 1 0 0\n  0 0 0";
    refused(Toggle::read(hexagons.as_bytes(), &Setup::new(Rule::Hex)), "line 3, column 5", "a hole is `_`");
    refused(read(Name::Paint, "A B\n  B A"), "line 2", "a blank cell is `.`");

    for (text, place) in
        [("1,1,1\n,,\n1,1,1", "line 2"), (",1,\n,1,\n,1,", "line 1"), ("1\t1\t\n1\t1\t", "line 1")]
    {
        refused(lights(text), place, "only one state");
        refused(pack(Name::LightsOut, text), place, "only one state");
    }
    for text in
        [",,,\n,1,0,\n,,,\n,1,1,", "| | |\n|--|--|\n|1|0|\n|1|1|", "1 0\n        1 1", "  1  0\n  1  1"]
    {
        assert_eq!(lights(text).unwrap().to_string(), "10\n11\n", "{text}");
    }
    assert_eq!(pack(Name::LightsOut, "1,1\n1,1\n,\n1,0\n0,0").unwrap().len(), 2);
}

#[test]
fn a_line_that_touches_the_grid_and_is_as_wide_is_a_row() {
    refused(read(Name::Paint, "red,blue,red\nred,blue,red\nRed,Green,Blue"), "line 3", "`Red`");
    refused(read(Name::LightsOut, "left,middle,right\n0,1,1\n1,0,0"), "line 1", "`left`");
    refused(read(Name::LightsOut, "011\n100\nabc"), "line 3", "`a`");
    refused(read(Name::Paint, "by Ada\n['Red', 'Tan']\n['Red', 'Red']"), "line 1", "title");
    refused(pack(Name::Paint, "AB\nCC\n\nend"), "line 4", "title");
    let clean = read(Name::LightsOut, "011\n100").unwrap();
    for text in
        ["left,middle,right\n\n0,1,1\n1,0,0", "| x | y | z |\n|--|--|--|\n| 0 | 1 | 1 |\n| 1 | 0 | 0 |"]
    {
        assert_eq!(read(Name::LightsOut, text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_colour_of_two_words_is_never_two_cells() {
    for text in
        ["light blue\tred", "light blue,dark blue", "light blue|red", r#"[["light blue", "dark red"]]"#]
    {
        refused(read(Name::Paint, &format!("{text}\n{text}")), "line 1", "`light blue` is two words");
    }
}

#[test]
fn two_numbers_above_a_picture_are_its_size_unless_the_user_says_no() {
    let family = |size_line| Family::new(Name::Paint, &Setup::default().with_size_line(size_line)).unwrap();
    let reading = |size_line, text: &str| {
        let (picture, doubt) = family(size_line).read(text.as_bytes())?;
        Ok((picture.to_string(), doubt.and_then(|doubt| doubt.remedy)))
    };
    let text = "2,2\n1,1\n3,3";
    assert_eq!(reading(None, text).unwrap(), ("2 2\n1 1\n3 3\n".into(), Some(Remedy::SaySizeLine)));
    assert_eq!(reading(Some(true), text).unwrap(), ("2 2\n1 1\n3 3\n".into(), None));
    assert_eq!(reading(Some(false), text).unwrap(), ("3 2\n2 2\n1 1\n3 3\n".into(), None));
    assert_eq!(reading(None, "2 2\nAB\nAB").unwrap().1, None);
    refused(reading(None, "1,2\n1,1\n3,3"), "line 3", "SaySizeLine");
    assert_eq!(read(Name::Paint, "[[1,2,3],[1,2,3]]").unwrap().to_string(), "2 3\n1 2 3\n1 2 3\n");
}

#[test]
fn the_tables_of_chips_are_one_above_the_other() {
    let clean = read(Name::Chips, "2 2\n00 10\n01 11\n10 01\n10 01").unwrap();
    let headed = "Start\n00 10\n01 11\n\n# Target:\n10 01\n10 01\n";
    assert_eq!(read(Name::Chips, headed).unwrap(), clean);
    assert_eq!(pack(Name::Chips, &headed.repeat(3)).unwrap(), vec![clean; 3]);
    for (text, place, cause) in [
        ("00 10 | 10 01\n01 11 | 10 01", "line 1", "beside"),
        (&"00 10   10 00\n".repeat(4), "line 1", "beside"),
        ("s = [[[0,0],[1,0]],[[0,1],[1,1]]]\nt = [[[1,0],[0,1]],[[1,0],[0,1]]]", "line 1", "one run"),
        ("Start\n0 1\nTarget\n1 0\n0 1\n1 0", "line 4", "table"),
        ("Target\n0 1\n1 0\nStart\n0 1\n1 0", "line 1", "target stands first"),
        ("Goal:\n0 1\n1 0\n0 1\n1 0", "line 1", "target stands first"),
        (&format!("Start,,Target,\n{}", "00,10,10,00\n".repeat(4)), "line 1", "beside"),
        (&format!("Start\tGoal\n{}", "00 10 10 00\n".repeat(4)), "line 1", "beside"),
        ("00 10\n01 11\n11 11\n00 00\n\n10 01\n10 01", "line 6", "not between the tables"),
        ("00,10\n01,11\n,\n11,11\n00,00\n10,01\n10,01", "line 4", "not between the tables"),
        ("target = ['0 1', '1 0']\nstart = ['0 1', '1 0']", "line 1", "target stands first"),
    ] {
        refused(read(Name::Chips, text), place, cause);
    }
}

#[test]
fn a_size_line_may_stand_in_quotes_or_between_bars() {
    for size_line in ["2|2", r#""2","2""#, "2 | 2"] {
        for (name, rows) in [(Name::LightsOut, "1|0\n0|0"), (Name::Chips, "0|1\n1|1\n1|1\n1|0")] {
            assert_eq!(read(name, &format!("{size_line}\n{rows}")).unwrap(), read(name, rows).unwrap());
        }
    }
}

#[test]
fn the_names_of_colours_are_never_read_as_letters_or_as_a_title() {
    for (text, size_line) in [
        (r#"[["blue"], ["pink"]]"#, "2 1"),
        ("blue,\npink,", "2 1"),
        (r#""blue","pink""#, "1 2"),
        ("blue|pink", "1 2"),
    ] {
        refused(read(Name::Paint, text), "line 1", "colours or rows of letters");
        let picture = read(Name::Paint, &format!("{size_line}\n{text}")).unwrap().to_string();
        assert_eq!(picture.split_whitespace().skip(2).collect::<Vec<_>>(), ["blue", "pink"], "{text}");
    }
    for text in ["RED\nTAN", "2 3\nred\ntan"] {
        assert_eq!(read(Name::Paint, text).unwrap().to_string(), "2 3\nRED\nTAN\n");
    }
    let picture = read(Name::Paint, "red,blue\ngreen,white").unwrap();
    assert_eq!(picture.to_string(), "2 2\nred blue\ngreen white\n");
    refused(read(Name::Paint, "row1,red,blue\nrow2,red,red"), "line 1", "labels");
}
