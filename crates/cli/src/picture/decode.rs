//! From the bytes of a file to pixels.

use std::io::Cursor;

use anyhow::{Result, ensure};
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, Limits};
use rookwise_vision::{MOST_PIXELS, Picture};

pub const MOST_BYTES: u64 = 1 << 30;

/// Whether a file starts as a picture that can be decoded. The library names the other formats when it refuses them.
pub fn is_picture(start: &[u8]) -> bool {
    image::guess_format(start).is_ok_and(|format| format.reading_enabled())
}

/// The picture the way up that the camera was held, in RGB or RGBA.
pub fn decoded(bytes: &[u8]) -> Result<DynamicImage> {
    ensure!((bytes.len() as u64) < MOST_BYTES, "it is past the limit of 1 GiB");
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    ensure!(reader.format() != Some(ImageFormat::Jpeg) || has_end(bytes), "the JPEG is cut short");
    let mut limits = Limits::default();
    limits.max_alloc = Some(8 * MOST_PIXELS as u64);
    reader.limits(limits);
    let mut decoder = reader.into_decoder()?;
    let (width, height) = decoder.dimensions();
    Picture::check_size(width as usize, height as usize)?;
    // Some programs copy the JPEG's prefix into a WebP along with the EXIF data.
    let exif = decoder.exif_metadata()?.unwrap_or_default();
    let orientation = Orientation::from_exif_chunk(exif.strip_prefix(b"Exif\0\0").unwrap_or(&exif));
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(if image.color().has_alpha() { image.into_rgba8().into() } else { image.into_rgb8().into() })
}

/// The decoder fills what a JPEG lacks with grey, and a board would lose its last rows. The segments before the first scan
/// are stepped over, since they may hold a thumbnail with an end marker of its own.
fn has_end(jpeg: &[u8]) -> bool {
    let mut rest = &jpeg[2..];
    while let &[0xFF, marker @ (0xC0..=0xD9 | 0xDB..=0xFE), high, low, ..] = rest {
        let Some(after) =
            rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).filter(|_| marker != 0xD9)
        else {
            return false;
        };
        rest = after;
    }
    rest.windows(2).rev().any(|marker| marker == [0xFF, 0xD9])
}
