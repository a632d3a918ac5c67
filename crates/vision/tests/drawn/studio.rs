//! Draws screenshots and photographs of made-up games.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage};

pub type Paint = [f32; 3];

/// Seeded chances.
pub struct Dice(pub u64);

impl Dice {
    pub fn share(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(0x2545_F491_4F6C_DD1D).wrapping_add(0x9E37_79B9);
        self.0 ^= self.0 >> 29;
        (self.0 >> 20 & 0xFFFF) as f32 / 65536.0
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * self.share()
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.share() * count as f32) as usize
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.share() < share
    }

    pub fn paint(&mut self, lightness: f32) -> Paint {
        [(); 3].map(|()| (lightness + self.between(-45.0, 45.0)).clamp(0.0, 255.0))
    }
}

fn mixed(one: Paint, other: Paint, share: f32) -> Paint {
    [0, 1, 2].map(|channel| one[channel] + (other[channel] - one[channel]) * share.clamp(0.0, 1.0))
}

#[derive(Debug)]
pub struct Game {
    pub cells: Vec<Vec<Option<u8>>>,
    pub states: u8,
    colors: Vec<Paint>,
    panel: Paint,
    fill: f32,
    /// The radius of a tile's corners, as a share of its half side.
    rounding: f32,
    bevel: f32,
    gloss: f32,
    glow: f32,
    has_digits: bool,
    hint: Option<(usize, usize)>,
}

impl Game {
    pub fn random(dice: &mut Dice) -> Self {
        let (rows, states) = (3 + dice.below(7), [2, 2, 2, 3, 4][dice.below(5)]);
        let columns = if dice.chance(0.6) { rows } else { 3 + dice.below(7) };
        let has_gaps = dice.chance(0.9);
        let has_holes = has_gaps && rows.min(columns) > 4 && dice.chance(0.15);
        let is_corner =
            |row, column| has_holes && [0, rows - 1].contains(&row) && [0, columns - 1].contains(&column);
        let mut cells: Vec<Vec<Option<u8>>> = (0..rows)
            .map(|row| {
                (0..columns)
                    .map(|column| (!is_corner(row, column)).then(|| dice.below(states) as u8))
                    .collect()
            })
            .collect();
        for state in 0..states {
            cells[1 + state / 3][state % 3] = Some(state as u8);
        }
        let colors: Vec<Paint> =
            (0..states).map(|state| dice.paint(55.0 + 165.0 * state as f32 / (states - 1) as f32)).collect();
        let mut sometimes = |share: f32, most: f32| {
            if has_gaps && dice.chance(share) { dice.between(most / 2.0, most) } else { 0.0 }
        };
        let (bevel, gloss, glow, rounding) =
            (sometimes(0.3, 0.4), sometimes(0.4, 0.25), sometimes(0.3, 0.7), sometimes(0.7, 1.6).min(1.0));
        let away = if dice.chance(0.7) { [0.0; 3] } else { [255.0; 3] };
        Self {
            panel: mixed(colors[if away[0] == 0.0 { 0 } else { states - 1 }], away, dice.between(0.6, 1.0)),
            fill: if has_gaps { dice.between(0.65, 0.96) } else { 1.02 },
            rounding: if rounding < 1.0 { rounding / 3.0 } else { 1.0 },
            has_digits: dice.chance(0.25),
            hint: dice.chance(0.3).then(|| (1, dice.below(columns))),
            states: states as u8,
            cells,
            colors,
            bevel,
            gloss,
            glow,
        }
    }

    pub fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    /// The colour at a place that is measured in cells, if it is on the board or its frame.
    fn at(&self, x: f32, y: f32) -> Option<Paint> {
        let (rows, columns) = self.size();
        if x < -0.3 || y < -0.3 || x > columns as f32 + 0.3 || y > rows as f32 + 0.3 {
            return None;
        }
        let (row, column) = ((y as usize).min(rows - 1), (x as usize).min(columns - 1));
        let Some(state) = self.cells[row][column] else { return Some(self.panel) };
        let [across, down] =
            [x - column as f32, y - row as f32].map(|offset| (offset - 0.5) * 2.0 / self.fill);
        let [right, low] = [across, down].map(|offset| offset.abs() - 1.0 + self.rounding);
        let outside = right.max(0.0).hypot(low.max(0.0)) + right.max(low).min(0.0) - self.rounding;
        let color = self.colors[usize::from(state)];
        let is_stroke = |bit: usize, is_there: bool| is_there && (row * 7 + column * 3 + 1) >> bit & 1 == 1;
        let is_digit = across.abs() < 0.22
            && down.abs() < 0.4
            && (across > 0.1
                || is_stroke(0, down < -0.28)
                || is_stroke(1, down.abs() < 0.06)
                || is_stroke(2, down > 0.28));
        Some(match () {
            () if outside > 0.0 => {
                mixed(self.panel, color, self.glow * f32::from(state > 0) * (1.0 - outside * 4.0))
            }
            () if self.hint == Some((row, column)) && across.hypot(down) < 0.4 => [230.0, 40.0, 60.0],
            () if self.has_digits && is_digit => [if color[1] > 128.0 { 0.0 } else { 255.0 }; 3],
            () if outside > -0.14 && self.bevel > 0.0 => {
                mixed(color, [if across + down < 0.0 { 255.0 } else { 0.0 }; 3], self.bevel)
            }
            () => mixed(color, [255.0; 3], self.gloss * (1.0 - down) / 2.0),
        })
    }
}

/// A gradient with bars, buttons and lines of made-up text.
pub struct Backdrop {
    ends: [Paint; 2],
    boxes: Vec<([f32; 4], Paint)>,
}

impl Backdrop {
    pub fn random(dice: &mut Dice, width: f32, height: f32) -> Self {
        let lightness = dice.between(20.0, 235.0);
        let top = dice.paint(lightness);
        let ends = [top, if dice.chance(0.5) { top } else { dice.paint(lightness) }];
        let mut boxes = vec![([0.0, 0.0, width, 0.06 * height], dice.paint(128.0))];
        let (side, count, color) =
            (dice.between(0.04, 0.08) * width.min(height), 2 + dice.below(5), dice.paint(255.0 - lightness));
        for button in 0..count {
            let (left, top) = (0.1 * width + 1.4 * side * button as f32, 0.99 * height - side);
            boxes.push(([left, top, left + side, top + side], color));
        }
        for line in 0..4 {
            let (mut left, top, size) = (0.02 * width, (0.015 + 0.03 * line as f32) * height, 0.018 * height);
            for _ in 0..20 {
                let letter = size * dice.between(0.2, 0.7);
                boxes.push(([left, top + size * dice.between(0.0, 0.3), left + letter, top + size], color));
                left += letter + size * dice.between(0.15, 0.5);
            }
        }
        Self { ends, boxes }
    }

    pub fn at(&self, x: f32, y: f32, height: f32) -> Paint {
        let boxes = if (0.14..0.85).contains(&(y / height)) { &[] } else { &self.boxes[..] };
        let covering = boxes.iter().rev().find(|([left, top, right, bottom], _)| {
            (*top..*bottom).contains(&y) && (*left..*right).contains(&x)
        });
        covering.map_or_else(|| mixed(self.ends[0], self.ends[1], y / height), |(_, color)| *color)
    }
}

pub fn drawn(width: u32, height: u32, mut color: impl FnMut(f32, f32) -> Paint) -> RgbImage {
    RgbImage::from_fn(width, height, |x, y| {
        let [one, other] = [0.25, 0.75].map(|offset| color(x as f32 + offset, y as f32 + offset));
        Rgb(mixed(one, other, 0.5).map(|channel| channel as u8))
    })
}

/// A screen with the game, if there is one, somewhere between its bars.
pub fn screenshot(game: Option<&Game>, dice: &mut Dice) -> RgbImage {
    let (width, height) = [(320, 480), (375, 667), (640, 480), (750, 1334), (1280, 720)][dice.below(5)];
    let (across, down) = (width as f32, height as f32);
    let backdrop = Backdrop::random(dice, across, down);
    let (rows, columns) = game.map_or((1, 1), Game::size);
    let step =
        (across / (columns as f32 + 0.6)).min(0.72 * down / (rows as f32 + 0.6)) * dice.between(0.6, 1.0);
    let left = 0.3 * step + (across - (columns as f32 + 0.6) * step) * dice.share();
    let top = 0.15 * down + 0.3 * step + (0.72 * down - (rows as f32 + 0.6) * step) * dice.share();
    drawn(width, height, |x, y| {
        game.and_then(|game| game.at((x - left) / step, (y - top) / step))
            .unwrap_or_else(|| backdrop.at(x, y, down))
    })
}

/// The game at a slant, with noise and light that falls off to one side. Also gives its corners.
pub fn photograph(game: &Game, width: u32, dice: &mut Dice) -> (RgbImage, [[f32; 2]; 4]) {
    let ((rows, columns), side) = (game.size(), width as f32);
    let [tilt, lean, turn] = [(); 3].map(|()| dice.between(-0.22, 0.22));
    let light = [(); 2].map(|()| dice.between(-0.3, 0.3));
    let (sine, cosine) = turn.sin_cos();
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0_f32]].map(|[x, y]| {
        let [x, y] = [x, y].map(|place| 0.18 * side * place / (1.0 + tilt * x + lean * y));
        [side / 2.0 + cosine * x - sine * y, 0.375 * side + sine * x + cosine * y]
    });
    let picture = drawn(width, width * 3 / 4, |x, y| {
        let [x, y] = [x - side / 2.0, y - 0.375 * side].map(|place| place / (0.18 * side));
        let [x, y] = [cosine * x + sine * y, cosine * y - sine * x];
        let [x, y] = [x, y].map(|place| place / (1.0 - tilt * x - lean * y));
        let color = game
            .at((x + 1.0) / 2.0 * columns as f32, (y + 1.0) / 2.0 * rows as f32)
            .unwrap_or([90.0, 70.0, 50.0]);
        let gain = (0.75 * (1.0 + light[0] * x + light[1] * y - 0.05 * (x * x + y * y))).clamp(0.2, 1.0);
        color.map(|channel| channel * gain + dice.between(-10.0, 10.0))
    });
    (picture, corners)
}

pub fn as_jpeg(picture: &RgbImage, quality: u8) -> Vec<u8> {
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(picture).unwrap();
    bytes
}
