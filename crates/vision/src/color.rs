//! Colours in Björn Ottosson's Oklab, where distance is what the eye sees. Dimmer light scales all three parts alike.

use oklab::{Oklab, linear_srgb_to_oklab};

use crate::picture::Rgb;

/// Lightness, green to red, and blue to yellow.
pub type Color = [f32; 3];

/// Some light is added, as a screen's glare does. Without it the noise in black would count as colour.
const GLARE: f32 = 0.004;

pub fn oklab(pixel: Rgb) -> Color {
    let linear = pixel.map(|channel| (f32::from(channel) / 255.0).powf(2.2) + GLARE);
    let Oklab { l, a, b } = linear_srgb_to_oklab(linear.into());
    [l, a, b]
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
        let (own, rank) = (name(colors[place]), |place: usize| (oklab(colors[place])[0], place));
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
