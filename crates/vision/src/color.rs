//! Colours in Björn Ottosson's Oklab, where distance is what the eye sees. Dimmer light scales all three parts alike.

use crate::picture::Rgb;
use crate::statistics::dot;

/// Lightness, green to red, and blue to yellow.
pub type Color = [f32; 3];

const CONES: [[f32; 3]; 3] =
    [[0.412_221, 0.536_333, 0.051_446], [0.211_903, 0.680_7, 0.107_397], [0.088_302, 0.281_719, 0.629_979]];
const AXES: [[f32; 3]; 3] = [
    [0.210_454, 0.793_618, -0.004_072],
    [1.977_998, -2.428_592, 0.450_594],
    [0.025_904, 0.782_772, -0.808_676],
];
/// Some light is added, as a screen's glare does. Without it the noise in black would count as colour.
const GLARE: f32 = 0.004;

pub fn oklab(pixel: Rgb) -> Color {
    let times = |matrix: [[f32; 3]; 3], vector: [f32; 3]| matrix.map(|row| dot(&row, &vector));
    let linear = pixel.map(|channel| (f32::from(channel) / 255.0).powf(2.2) + GLARE);
    times(AXES, times(CONES, linear).map(f32::cbrt))
}

pub fn lightness(pixel: Rgb) -> f32 {
    oklab(pixel)[0]
}

fn name(pixel: Rgb) -> &'static str {
    let [lightness, a, b] = oklab(pixel);
    match (b.atan2(a).to_degrees().rem_euclid(360.0) as u32, lightness) {
        (_, ..0.3) if a.hypot(b) < 0.035 => "black",
        (_, 0.9..) if a.hypot(b) < 0.035 => "white",
        _ if a.hypot(b) < 0.035 => "grey",
        (0..40 | 345.., 0.72..) => "pink",
        (0..40 | 345.., _) => "red",
        (40..105, ..0.58) => "brown",
        (40..78, _) => "orange",
        (78..118, _) => "yellow",
        (118..175, _) => "green",
        (175..220, _) => "cyan",
        (220..290, _) => "blue",
        _ => "purple",
    }
}

/// A different name for each colour. Two shades of one colour are its dark and its light one, and more are numbered.
pub fn names(colors: &[Rgb]) -> Vec<String> {
    let named = |place: usize| {
        let (own, rank) = (name(colors[place]), |place: usize| (lightness(colors[place]), place));
        let shades: Vec<usize> = (0..colors.len()).filter(|&other| name(colors[other]) == own).collect();
        let darker = shades.iter().filter(|&&other| rank(other) < rank(place)).count();
        match shades.len() {
            1 => own.into(),
            2 => format!("{} {own}", ["dark", "light"][darker]),
            _ => format!("{own} {}", darker + 1),
        }
    };
    (0..colors.len()).map(named).collect()
}
