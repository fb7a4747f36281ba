//! Reads a layout: five rows of four letters, one letter a piece, and `.` for a gap.

use super::rules::{CELLS, WIDTH, pack};

/// The traditional layout, of 81 moves.
pub const SAMPLE: &str = "ABBC\nABBC\nDEEF\nDGHF\nI..J\n";

/// The cells of a 1x1, 2x1, 1x2 and 2x2 piece in the top left corner.
const SHAPES: [u32; 4] = [0x01, 0x03, 0x11, SQUARE];
const SQUARE: u32 = 0x33;

pub fn parse(rows: &[&str]) -> Result<u64, &'static str> {
    const SIZE: &str = "a layout is five rows of four cells";
    let mut names = ['.'; CELLS as usize];
    if rows.len() != (CELLS / WIDTH) as usize {
        return Err(SIZE);
    }
    for (row, names) in rows.iter().zip(names.chunks_mut(WIDTH as usize)) {
        let mut cells = row.chars().filter(|cell| !cell.is_whitespace());
        for name in names {
            *name = cells.next().ok_or(SIZE)?;
        }
        if cells.next().is_some() {
            return Err(SIZE);
        }
    }
    let (mut filled, mut across, mut down, mut squares) = (0, 0, 0, 0);
    for (cell, &name) in (0..).zip(&names) {
        if name == '.' || filled >> cell & 1 != 0 {
            continue;
        }
        if !name.is_ascii_alphanumeric() {
            return Err("a cell is a letter, or `.` for a gap");
        }
        let piece = names.iter().rfold(0, |set, &other| set << 1 | u32::from(other == name));
        let (shape, joins) = (piece >> cell, piece & piece >> 1);
        if !SHAPES.contains(&shape) || (joins != 0 && cell % WIDTH == WIDTH - 1) {
            return Err("each letter must form one piece of 1x1, 1x2, 2x1 or 2x2 cells");
        }
        filled |= piece;
        across |= joins;
        down |= piece & piece >> WIDTH;
        squares += u32::from(shape == SQUARE);
    }
    if squares != 1 {
        return Err("a layout has exactly one 2x2 piece");
    }
    Ok(pack([filled, across, down]))
}
