//! Wrong: a handle lies in both its row and its column, and is counted twice.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let (mut rows, mut columns) = ([0; 4], [0; 4]);
    for (row, line) in text.lines().enumerate() {
        for (column, _) in line.match_indices('+') {
            rows[row] += 1;
            columns[column] += 1;
        }
    }
    let odd: Vec<usize> =
        (0..16).filter(|handle| (rows[handle / 4] + columns[handle % 4]) % 2 == 1).collect();
    println!("{}", odd.len());
    odd.iter().for_each(|handle| println!("{} {}", handle / 4 + 1, handle % 4 + 1));
}
