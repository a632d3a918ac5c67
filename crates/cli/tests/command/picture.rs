use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

use crate::support::Desk;

const BOARD: &str = "0110\n1000\n0011\n";

fn screenshot() -> RgbImage {
    RgbImage::from_fn(200, 150, |x, y| {
        let cell = BOARD
            .lines()
            .nth(y.wrapping_sub(20) as usize / 30)
            .and_then(|row| row.chars().nth(x.wrapping_sub(50) as usize / 30));
        match cell.filter(|_| (x + 10) % 30 < 26 && (y + 10) % 30 < 26) {
            Some('1') => Rgb([250, 200, 40]),
            Some(_) => Rgb([70, 80, 110]),
            None => Rgb([20, 20, 20]),
        }
    })
}

fn saved(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_picture_gives_its_board_and_says_how() {
    let desk = Desk::with(&[]);
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
        let ran = desk.run("read lights-out", saved(&screenshot(), format));
        assert_eq!(ran.out, BOARD);
        assert!(
            ran.err.contains("lies at --size 3x4 --corners")
                && ran.err.contains("state 1 is yellow, as in row 1 column 2"),
            "{ran:?}"
        );
    }
    let png = saved(&screenshot(), ImageFormat::Png);
    let given =
        desk.run("read fridge --symbols .x --size 2x2 --corners '48,18 108,18 108,78 48,78'", png.clone());
    assert_eq!(given.out, ".x\nx.\n");
    assert!(desk.run("solutions lights-out", png.clone()).err.contains("rookwise read"));
    assert!(desk.run("read paint", png).err.contains("board of lights"));
}

#[test]
fn a_photograph_is_turned_as_its_camera_says() {
    let quarter_turn = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new(&mut jpeg);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    encoder.encode_image(&image::imageops::rotate270(&screenshot())).unwrap();
    assert_eq!(Desk::with(&[]).run("read lights-out", jpeg).out, BOARD);

    let (mut webp, turned) = (Vec::new(), image::imageops::rotate270(&screenshot()));
    let mut encoder = image::codecs::webp::WebPEncoder::new_lossless(&mut webp);
    encoder.set_exif_metadata([b"Exif\0\0", &quarter_turn[..]].concat()).unwrap();
    encoder.write_image(&turned, turned.width(), turned.height(), image::ExtendedColorType::Rgb8).unwrap();
    assert_eq!(Desk::with(&[]).run("read lights-out", webp).out, BOARD);
}

#[test]
fn a_blank_a_broken_and_a_huge_picture_are_refused() {
    let refusal = |bytes: &[u8]| {
        let ran = Desk::with(&[]).run("read lights-out", bytes);
        assert_eq!((ran.code, ran.out.as_str()), (2, ""));
        ran.err
    };
    let mut jpeg = saved(&RgbImage::new(100, 100), ImageFormat::Jpeg);
    assert!(refusal(&jpeg).contains("--corners"));
    assert!(refusal(&saved(&screenshot(), ImageFormat::Png)[..200]).contains("cannot read the picture"));
    let whole = saved(&screenshot(), ImageFormat::Jpeg);
    assert!(refusal(&whole[..whole.len() * 3 / 4]).contains("cut short"));
    let starts: [(&[u8], _); 5] = [
        (b"\0\0\0\x18ftypheic", "HEIC"),
        (b"\0\0\0\x18ftypavif", "AVIF"),
        (b"GIF89a", "GIF"),
        (b"BM\x36\x01", "BMP"),
        (b"II*\0", "TIFF"),
    ];
    for (start, format) in starts {
        assert!(refusal(&[start, &[0; 40]].concat()).contains(format));
    }
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xF0);
    assert!(refusal(&jpeg).contains("past the limit"));
}

#[test]
fn a_picture_is_solved_for_the_goal_that_is_named_and_gets_its_presses() {
    let (desk, folder) = (Desk::with(&[]), tempfile::tempdir().unwrap());
    let (input, marked) = (folder.path().join("game.png"), folder.path().join("marked.png"));
    screenshot().save(&input).unwrap();
    let solve =
        |flags: &str| desk.run(&format!("solve lights-out '{}' --format grid {flags}", input.display()), "");
    for (flags, cause) in [("", "--goal"), ("--goal red", "blue, yellow"), ("--goal on", "not a state")] {
        let ran = solve(flags);
        assert!(ran.code == 2 && ran.err.contains(cause), "{ran:?}");
    }
    let of_text = |goal: u8| desk.run(&format!("solve lights-out --format grid --goal {goal}"), BOARD).out;
    for (word, goal) in [("dark", 0), ("Blue", 0), ("light", 1), ("yellow", 1), ("1", 1)] {
        assert_eq!(solve(&format!("--goal {word} --mark '{}'", marked.display())).out, of_text(goal));
    }
    let pixels = image::open(&marked).unwrap().into_rgb8();
    let zoom = pixels.width() / 200;
    let has_badge = |cell: u32| {
        pixels[((63 + 30 * (cell % 4) - 7) * zoom, (33 + 30 * (cell / 4)) * zoom)] == Rgb([35, 80, 200])
    };
    assert_eq!(
        (0..12).map(|cell| if has_badge(cell) { '1' } else { '0' }).collect::<String>(),
        of_text(1).replace('\n', "")
    );
    assert!(solve(&format!("--goal 0 --mark '{}'", input.display())).err.contains("overwrite"));
}

#[test]
fn presses_on_a_transparent_picture_leave_its_black_tiles_visible() {
    let (desk, folder) = (Desk::with(&[]), tempfile::tempdir().unwrap());
    let (opaque, marked) = (screenshot(), folder.path().join("marked.png"));
    let transparent = RgbaImage::from_fn(200, 150, |x, y| match opaque[(x, y)].0 {
        [20, ..] => Rgba([0; 4]),
        [70, ..] => Rgba([0, 0, 0, 255]),
        _ => Rgba([255; 4]),
    });
    let mut png = Cursor::new(Vec::new());
    transparent.write_to(&mut png, ImageFormat::Png).unwrap();
    desk.run(&format!("solve lights-out --goal dark --mark '{}'", marked.display()), png.into_inner());
    let pixels = image::open(&marked).unwrap().into_rgb8();
    let zoom = pixels.width() / 200;
    assert_eq!([pixels[(0, 0)], pixels[(51 * zoom, 21 * zoom)]], [Rgb([128; 3]), Rgb([0; 3])]);
}

#[test]
fn three_states_need_their_order() {
    let (desk, png) = (Desk::with(&[]), saved(&screenshot(), ImageFormat::Png));
    let read =
        |flags: &str| desk.run(&format!("read lights-out --modulus 3 --format json {flags}"), png.clone());
    assert!(read("--goal blue").err.contains("give --order"));
    assert!(read("--goal blue --order blue,blue,?").err.contains("once"));
    let ran = read("--goal blue --order yellow,?,blue");
    assert!(ran.out.contains("[[2, 0, 0, 2], ") && ran.out.contains("\"goal\": 2"), "{ran:?}");
}
