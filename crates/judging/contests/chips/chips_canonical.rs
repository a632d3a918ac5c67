//! Right. Both tables are taken to one canonical state, at two moves a chip at most.

use std::io::Write;

type Cell = (usize, usize);

/// Moves that leave all ones in cell (1, 1) and all zeros in cell (2, 1).
fn gather(table: &[String], columns: usize) -> Vec<(Cell, Cell)> {
    let mut moves = Vec::new();
    let mut arrivals = [[0; 2]; 301];
    for (index, chips) in table.iter().enumerate() {
        let cell = (index / columns + 1, index % columns + 1);
        for chip in chips.chars().rev() {
            let row = if chip == '1' { 1 } else { 2 };
            let stop = match cell {
                (own, 1) if own == row => (row, 2),
                (own, _) if own == row => (row, 1),
                (_, column) => (row, column),
            };
            moves.push((cell, stop));
            arrivals[stop.1][row - 1] += 1;
        }
    }
    for (column, counts) in arrivals.iter().enumerate().skip(2) {
        for row in [1, 2] {
            moves.extend(vec![((row, column), (row, 1)); counts[row - 1]]);
        }
    }
    moves
}

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let words: Vec<String> = text.split_whitespace().map(String::from).collect();
    let columns: usize = words[1].parse().unwrap();
    let (start, target) = words[2..].split_at(words.len() / 2 - 1);

    // The way from the target, with every string reversed, is played backwards.
    let reversed: Vec<String> = target.iter().map(|chips| chips.chars().rev().collect()).collect();
    let mut moves = gather(start, columns);
    moves.extend(gather(&reversed, columns).into_iter().rev().map(|(from, to)| (to, from)));

    let mut output = std::io::BufWriter::new(std::io::stdout().lock());
    writeln!(output, "{}", moves.len()).unwrap();
    for (from, to) in moves {
        writeln!(output, "{} {} {} {}", from.0, from.1, to.0, to.1).unwrap();
    }
}
