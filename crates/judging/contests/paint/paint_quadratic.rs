//! Too slow: it reads the whole picture again for every stroke.

use std::collections::BTreeSet;

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut picture: Vec<Vec<Option<char>>> =
        text.split_whitespace().skip(2).map(|row| row.chars().map(Some).collect()).collect();
    let (rows, columns) = (picture.len(), picture[0].len());
    let mut strokes = Vec::new();
    loop {
        let mut colors = vec![BTreeSet::<char>::new(); rows + columns];
        for (row, cells) in picture.iter().enumerate() {
            for (column, &cell) in cells.iter().enumerate() {
                colors[row].extend(cell);
                colors[rows + column].extend(cell);
            }
        }
        let Some(line) = colors.iter().position(|colors| colors.len() == 1) else { break };
        let color = colors[line].first().unwrap();
        if line < rows {
            strokes.push(format!("R {} {color}", line + 1));
            picture[line].fill(None);
        } else {
            strokes.push(format!("K {} {color}", line - rows + 1));
            picture.iter_mut().for_each(|cells| cells[line - rows] = None);
        }
    }
    strokes.reverse();
    println!("{}\n{}", strokes.len(), strokes.join("\n"));
}
