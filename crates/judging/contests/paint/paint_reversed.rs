//! Wrong: the strokes are printed in the order of peeling, which is the last stroke first.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let picture: Vec<&[u8]> = text.split_whitespace().skip(2).map(str::as_bytes).collect();
    let sizes = [picture.len(), picture[0].len()];
    // For each row, and each column, its cells of each colour.
    let mut counts = sizes.map(|size| vec![[0; 26]; size]);
    for (row, cells) in picture.iter().enumerate() {
        for (column, cell) in cells.iter().enumerate() {
            counts[0][row][usize::from(cell - b'A')] += 1;
            counts[1][column][usize::from(cell - b'A')] += 1;
        }
    }

    let mut standing = sizes.map(|size| (0..size).collect::<Vec<usize>>());
    let mut strokes = Vec::new();
    let mut side = 0;
    while !standing[0].is_empty() && !standing[1].is_empty() {
        let (length, mut peeled) = (standing[1 - side].len(), Vec::new());
        standing[side].retain(|&line| {
            let color = counts[side][line].iter().position(|&count| count == length);
            peeled.extend(color.map(|color| (line, color)));
            color.is_none()
        });
        for (line, color) in peeled {
            strokes.push(format!("{} {} {}", ["R", "K"][side], line + 1, char::from(b'A' + color as u8)));
            standing[1 - side].iter().for_each(|&crossing| counts[1 - side][crossing][color] -= 1);
        }
        side = 1 - side;
    }
    println!("{}\n{}", strokes.len(), strokes.join("\n"));
}
