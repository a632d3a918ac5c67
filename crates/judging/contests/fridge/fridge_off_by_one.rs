//! Wrong: it tries every set of switches but the last, which only the fully closed fridge needs.

fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let closed =
        text.replace(['\n', '\r'], "").match_indices('+').fold(0, |bits, (handle, _)| bits | 1 << handle);
    let members = |set: u32| (0..16).filter(move |handle| set >> handle & 1 == 1);
    let flips = |handle: u32| 0xF << (handle / 4 * 4) | 0x1111 << (handle % 4);
    let opens = |set: &u32| members(*set).fold(closed, |board: u32, handle| board ^ flips(handle)) == 0;
    let set = (0..0xFFFF).find(opens).unwrap_or(0);
    println!("{}", set.count_ones());
    members(set).for_each(|handle| println!("{} {}", handle / 4 + 1, handle % 4 + 1));
}
