//! Reads a scramble such as `R U' F2`.

use super::rules::{SOLVED, quarter_turn};

pub const SAMPLE: &str = "R' F' R2 U' F U R' U R F2 U R2 U R' U2 R' U F R F' R' U' F U F2\n";
pub const FACE_NAMES: [char; 3] = ['U', 'R', 'F'];

/// The cube after the scramble. Spaces and commas between turns are optional.
pub fn parse(lines: &[&str]) -> Result<u64, &'static str> {
    let mut cube = SOLVED;
    let mut text = lines.iter().flat_map(|line| line.chars().chain([' '])).peekable();
    while let Some(name) = text.find(|&it| !it.is_whitespace() && it != ',') {
        let face = FACE_NAMES.iter().position(|&it| it == name);
        let face = face.ok_or("a turn is `U`, `R` or `F`, which `'` or `2` may follow")?;
        let is_half = text.next_if_eq(&'2').is_some();
        // Word processors turn the apostrophe into a quotation mark or a prime.
        let is_back = text.next_if(|it| ['\'', '’', '′'].contains(it)).is_some();
        let quarters = match (is_half, is_back) {
            (true, _) => 2,
            (false, true) => 3,
            (false, false) => 1,
        };
        cube = (0..quarters).fold(cube, |cube, _| quarter_turn(cube, face as u8));
    }
    Ok(cube)
}
