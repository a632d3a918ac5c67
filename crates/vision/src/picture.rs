//! Pixels as they were decoded, and copies of several sizes to search in.

use crate::Error;
use crate::projection::Point;
use crate::thresholds::*;

/// More than any phone's camera gives, and twenty times what most save.
pub const MOST_PIXELS: usize = 250_000_000;

pub type Rgb = [u8; 3];

/// Rows of pixels from the top, each of red, green, blue and perhaps opacity.
pub struct Picture<'a> {
    pub(crate) width: usize,
    pub(crate) height: usize,
    channels: usize,
    bytes: &'a [u8],
}

pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// How many pixels of the picture one of these is wide.
    pub scale: f32,
    /// Where its top left corner lies in the picture.
    origin: Point,
    pub pixels: Vec<Rgb>,
}

impl<'a> Picture<'a> {
    /// Refuses a size before anything is decoded.
    pub fn check_size(width: usize, height: usize) -> Result<(), Error> {
        if width.saturating_mul(height) > MOST_PIXELS { Err(Error::TooLarge(width, height)) } else { Ok(()) }
    }

    pub fn new(width: usize, height: usize, bytes: &'a [u8]) -> Result<Self, Error> {
        Self::check_size(width, height)?;
        let channels = [3, 4].into_iter().find(|count| count * width * height == bytes.len());
        let channels = channels.filter(|_| !bytes.is_empty()).ok_or(Error::Pixels)?;
        Ok(Self { width, height, channels, bytes })
    }

    /// The nearest pixel. What is transparent lies on grey, from which black and white both stand out.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Rgb {
        let pixel =
            &self.bytes[(y.min(self.height - 1) * self.width + x.min(self.width - 1)) * self.channels..];
        let opacity = if self.channels == 4 { u32::from(pixel[3]) } else { 255 };
        if opacity == 255 {
            return [pixel[0], pixel[1], pixel[2]];
        }
        [0, 1, 2].map(|channel| ((u32::from(pixel[channel]) * opacity + 128 * (255 - opacity)) / 255) as u8)
    }

    /// Whether a point lies in the picture, at least `margin` from its edge.
    pub(crate) fn contains(&self, [x, y]: Point, margin: f32) -> bool {
        x.min(y) >= margin && x < self.width as f32 - margin && y < self.height as f32 - margin
    }

    /// Whether most of a cell lies in the picture, given the pixel at each offset from its middle.
    pub(crate) fn shows_cell(&self, pixel: impl Fn(Point) -> Point) -> bool {
        self.contains(pixel([-MIDDLE; 2]), 0.0) && self.contains(pixel([MIDDLE; 2]), 0.0)
    }

    /// Copies from large to small, each half as wide as the one before.
    pub(crate) fn pyramid(&self) -> Vec<Raster> {
        let longer = self.width.max(self.height);
        let side = if self.width * self.height <= MOST_SCREEN_PIXELS { SCREEN_SIDE } else { PHOTO_SIDE };
        let first = if longer < LEAST_SIDE {
            let factor = LEAST_SIDE.div_ceil(longer).next_power_of_two();
            let size = [self.width * factor, self.height * factor];
            Raster::from_fn(size, 1.0 / factor as f32, [0.0; 2], |x, y| self.at(x / factor, y / factor))
        } else {
            self.window([[0.0, f32::INFINITY]; 2], longer.div_ceil(side))
        };
        first.with_halves(64)
    }

    /// The part between two x and two y coordinates, shrunk by `scale`.
    pub(crate) fn window(&self, ends: [[f32; 2]; 2], scale: usize) -> Raster {
        let [(left, width), (top, height)] =
            [(ends[0], self.width), (ends[1], self.height)].map(|([first, last], side)| {
                let first = (first as usize).min(side - 1);
                (first, ((last as usize).clamp(first + 1, side) - first).div_ceil(scale))
            });
        // A thin line must not slip between the samples, so they take in every row and column of their block.
        let offsets = (0..scale).flat_map(|step| [(step, step), (step, (step + scale / 2) % scale)]);
        let offsets: Vec<(usize, usize)> = offsets.take(scale * scale).collect();
        Raster::from_fn([width, height], scale as f32, [left as f32, top as f32], |x, y| {
            let (x, y) = (left + scale * x, top + scale * y);
            average(offsets.iter().map(|(right, down)| self.at(x + right, y + down)))
        })
    }
}

impl Raster {
    fn from_fn(size: [usize; 2], scale: f32, origin: Point, at: impl Fn(usize, usize) -> Rgb) -> Self {
        let ([width, height], mut pixels) = (size, Vec::with_capacity(size[0] * size[1]));
        (0..height).for_each(|y| pixels.extend((0..width).map(|x| at(x, y))));
        Self { width, height, scale, origin, pixels }
    }

    /// The smallest of some copies whose pixels are at most so wide, or else the largest.
    pub fn coarsest(copies: &[Self], scale: f32) -> &Self {
        copies.iter().rfind(|copy| copy.scale <= scale).unwrap_or(&copies[0])
    }

    /// This raster and ever smaller copies, as long as the last has sides of at least `least_side`.
    pub fn with_halves(self, least_side: usize) -> Vec<Self> {
        let half = |&Self { width, height, scale, origin, ref pixels }: &Self| {
            let at = |x: usize, y: usize| pixels[y * width + x];
            let block = |x, y| average([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)].into_iter());
            let size = (width.min(height) >= least_side).then_some([width / 2, height / 2])?;
            Some(Self::from_fn(size, 2.0 * scale, origin, |x, y| block(2 * x, 2 * y)))
        };
        std::iter::successors(Some(self), half).collect()
    }

    /// The colour at a point of the picture, by bilinear interpolation.
    #[inline]
    pub fn between(&self, point: Point) -> Rgb {
        let sixteenths =
            |axis: usize| ((point[axis] - self.origin[axis]) * (16.0 / self.scale) - 8.0) as u32 as usize;
        let (x, y) = (sixteenths(0), sixteenths(1));
        // The three channels are mixed at once, each in 16 bits of a word.
        let wide = |column: usize, row: usize| {
            let [red, green, blue] =
                self.pixels[row.min(self.height - 1) * self.width + column.min(self.width - 1)];
            u64::from(red) | u64::from(green) << 16 | u64::from(blue) << 32
        };
        let mixed =
            |one: u64, other: u64, share: usize| one * (16 - share as u64 % 16) + other * (share as u64 % 16);
        let in_row = |row: usize| mixed(wide(x / 16, row), wide(x / 16 + 1, row), x);
        let sum = mixed(in_row(y / 16), in_row(y / 16 + 1), y);
        [(sum >> 8) as u8, (sum >> 24) as u8, (sum >> 40) as u8]
    }
}

/// How far apart two pixels are in the channel in which they differ most.
#[inline]
pub fn contrast(one: Rgb, other: Rgb) -> u8 {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])).max(one[2].abs_diff(other[2]))
}

#[inline]
pub fn average(pixels: impl Iterator<Item = Rgb>) -> Rgb {
    let add = |sums: [u32; 4], [red, green, blue]: Rgb| {
        std::array::from_fn(|part| sums[part] + u32::from([red, green, blue, 1][part]))
    };
    let [red, green, blue, count] = pixels.fold([0; 4], add);
    [red, green, blue].map(|sum| (sum / count.max(1)) as u8)
}

/// The middle value of each channel, which a minority of odd pixels does not move.
pub fn median(pixels: impl Iterator<Item = Rgb>) -> Rgb {
    let mut pixels: Vec<Rgb> = pixels.collect();
    let middle = pixels.len() / 2;
    [0, 1, 2].map(|channel| pixels.select_nth_unstable_by_key(middle, |pixel| pixel[channel]).1[channel])
}
