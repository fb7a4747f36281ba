//! Maps that are written as text, and packed by the compiler.

/// A constant [`Map`](crate::grid::Map), from rows of text in which `.` is a free cell, and `#` or
/// `@` a wall. Only its bits go into the program.
///
/// ```
/// use tinyida::grid::{Cell, Map};
///
/// const FLOOR: Map = tinyida::map![
///     ".....",
///     "##.##",
/// ];
/// assert!(FLOOR.is_free(Cell { x: 2, y: 1 }) && !FLOOR.is_free(Cell { x: 3, y: 1 }));
/// ```
///
/// Any other character, or rows of unequal lengths, do not compile.
///
/// ```compile_fail
/// let floor = tinyida::map![".....", "##.#"];
/// ```
#[macro_export]
macro_rules! map {
    ($($row:expr),+ $(,)?) => {{
        const DRAWING: $crate::grid::Drawing = $crate::grid::Drawing(&[$($row),+]);
        const BITS: [u8; DRAWING.bytes()] = DRAWING.bits();
        const { DRAWING.map(&BITS) }
    }};
}

/// The rows of a [`map!`]. Only the compiler runs its methods, so a panic is a compile error.
#[doc(hidden)]
pub struct Drawing(pub &'static [&'static str]);

impl Drawing {
    pub const fn bytes(&self) -> usize {
        (self.0.len() * self.0[0].len()).div_ceil(8)
    }

    pub const fn bits<const BYTES: usize>(&self) -> [u8; BYTES] {
        let (mut bits, width, mut cell) = ([0; BYTES], self.0[0].len(), 0);
        while cell < self.0.len() * width {
            let row = self.0[cell / width].as_bytes();
            assert!(row.len() == width, "the rows of a map must have one length");
            match row[cell % width] {
                b'.' => bits[cell / 8] |= 1 << (cell % 8),
                b'#' | b'@' => {}
                _ => panic!("a map has `.` for a free cell, and `#` or `@` for a wall"),
            }
            cell += 1;
        }
        bits
    }

    pub const fn map(&self, bits: &'static [u8]) -> super::map::Map<'static> {
        match super::map::Map::new(self.0[0].len() as u16, self.0.len() as u16, bits) {
            Ok(map) => map,
            Err(_) => panic!("a map has sides of 1 to 4096"),
        }
    }
}
