//! Right. Switching a handle's whole row and column flips that handle alone, so a handle is switched when its
//! row and column hold an odd number of closed ones.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let closed: Vec<bool> =
        text.split_whitespace().flat_map(str::chars).map(|handle| handle == '+').collect();
    let in_line = |a: usize, b: usize| a / 4 == b / 4 || a % 4 == b % 4;
    let is_odd =
        |handle: usize| (0..16).filter(|&other| closed[other] && in_line(handle, other)).count() % 2 == 1;
    let switches: Vec<usize> = (0..16).filter(|&handle| is_odd(handle)).collect();
    println!("{}", switches.len());
    for handle in switches {
        println!("{} {}", handle / 4 + 1, handle % 4 + 1);
    }
}
