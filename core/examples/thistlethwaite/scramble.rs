//! Scrambles such as `R U' F2`, written or random.

use super::cube::{Cube, FACE_NAMES, SOLVED, Turn, turn};

const SUFFIXES: [&str; 3] = ["", "2", "'"];

pub fn name((face, quarters): Turn) -> String {
    format!("{}{}", FACE_NAMES[usize::from(face)], SUFFIXES[usize::from(quarters) - 1])
}

/// The cube after the scramble. Spaces and commas between turns are optional.
pub fn parse(text: &str) -> Result<Cube, &'static str> {
    let (mut cube, mut text) = (SOLVED, text.chars().peekable());
    while let Some(name) = text.find(|&it| !it.is_whitespace() && it != ',') {
        let face = FACE_NAMES.iter().position(|&it| it == name);
        let face =
            face.ok_or("a turn is `U`, `D`, `R`, `L`, `F` or `B`, which `'` or `2` may follow")?;
        let is_half = text.next_if_eq(&'2').is_some();
        // Word processors turn the apostrophe into a quotation mark or a prime.
        let is_back = text.next_if(|it| ['\'', '’', '′'].contains(it)).is_some();
        let quarters = if is_half { 2 } else { 1 + 2 * u8::from(is_back) };
        cube = turn(cube, (face as u8, quarters));
    }
    Ok(cube)
}

/// The cube after a thousand random turns.
pub fn random(seed: u64) -> Cube {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..1000).fold(SOLVED, |cube, _| turn(cube, (rng.u8(..6), rng.u8(1..4))))
}
