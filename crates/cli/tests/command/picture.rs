use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageEncoder, ImageFormat, Rgb, RgbImage};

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
            ran.err.contains("a 3x4 board lies at --corners") && ran.err.contains("state 1 is #f"),
            "{ran:?}"
        );
    }
    let png = saved(&screenshot(), ImageFormat::Png);
    let given =
        desk.run("read fridge --symbols .x --size 2x2 --corners '48,18 108,18 108,78 48,78'", png.clone());
    assert_eq!(given.out, ".x\nx.\n");
    assert!(desk.run("solve lights-out", png.clone()).err.contains("rookwise read"));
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
    let frame = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    jpeg[frame + 5..frame + 9].fill(0xF0);
    assert!(refusal(&jpeg).contains("past the limit"));
}
