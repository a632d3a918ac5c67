//! Pixels as they were decoded, and a small copy to search in.

use crate::Error;

/// More than any phone's camera gives, and twenty times what most save.
pub const MOST_PIXELS: usize = 250_000_000;
/// The longer side of the copy is at most this.
const SMALL_SIDE: usize = 900;

pub type Rgb = [u8; 3];

/// Rows of pixels from the top, each of red, green, blue and perhaps opacity.
pub struct Picture<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    channels: usize,
    bytes: &'a [u8],
}

pub struct Small {
    pub width: usize,
    pub height: usize,
    /// How many pixels of the picture one of these is wide.
    pub scale: f32,
    pub pixels: Vec<Rgb>,
}

impl<'a> Picture<'a> {
    /// Refuses a size before anything is decoded.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        if width.saturating_mul(height) > MOST_PIXELS { Err(Error::TooLarge(width, height)) } else { Ok(()) }
    }

    pub fn new(width: usize, height: usize, bytes: &'a [u8]) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let channels =
            [3, 4].into_iter().find(|channels| !bytes.is_empty() && channels * width * height == bytes.len());
        Ok(Self { width, height, channels: channels.ok_or(Error::Pixels)?, bytes })
    }

    /// The nearest pixel. What is transparent lies on grey, from which black and white both stand out.
    #[inline]
    pub(crate) fn at(&self, x: usize, y: usize) -> Rgb {
        let pixel =
            &self.bytes[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) * self.channels..];
        let opacity = if self.channels == 4 { u32::from(pixel[3]) } else { 255 };
        if opacity == 255 {
            return [pixel[0], pixel[1], pixel[2]];
        }
        std::array::from_fn(|channel| {
            ((u32::from(pixel[channel]) * opacity + 128 * (255 - opacity)) / 255) as u8
        })
    }

    pub(crate) fn shrunk(&self) -> Small {
        let scale = self.width.max(self.height).div_ceil(SMALL_SIDE);
        let (width, height) = (self.width.div_ceil(scale), self.height.div_ceil(scale));
        // A thin line must not slip between the samples, so they take in every row and column of their block.
        let offsets: Vec<(usize, usize)> = (0..scale)
            .flat_map(|step| [(step, step), (step, (step + scale / 2) % scale)])
            .take(scale * scale)
            .collect();
        let share = (1_usize << 16).div_ceil(offsets.len());
        let average = |(left, top): (usize, usize)| {
            let mut sums = [0; 3];
            for pixel in offsets.iter().map(|(right, down)| self.at(left + right, top + down)) {
                sums = std::array::from_fn(|channel| sums[channel] + usize::from(pixel[channel]));
            }
            sums.map(|sum| ((sum * share) >> 16).min(255) as u8)
        };
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| average((x * scale, y * scale))));
        }
        Small { width, height, scale: scale as f32, pixels }
    }
}

impl Small {
    pub fn at(&self, x: f32, y: f32) -> Rgb {
        self.pixels[(y as usize).min(self.height - 1) * self.width + (x as usize).min(self.width - 1)]
    }
}

/// How far apart two pixels are in the channel in which they differ most.
pub fn contrast(one: Rgb, other: Rgb) -> u8 {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])).max(one[2].abs_diff(other[2]))
}

/// The middle value of each channel, which a minority of odd pixels does not move.
pub fn median(pixels: impl Iterator<Item = Rgb>) -> Rgb {
    let mut pixels: Vec<Rgb> = pixels.collect();
    let middle = pixels.len() / 2;
    std::array::from_fn(|channel| {
        pixels.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel]
    })
}
