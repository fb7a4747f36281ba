//! Works out which extension some stored tables are, since they do not hold their name.
//!
//! This reads version 1 of the core's format for extensions, which never changes.

const MAGIC: &[u8] = b"tidx";
/// Where the header and the one directory keep these, in bytes.
const WIDTH: usize = 16;
const HEIGHT: usize = 18;
const FIRST_ENTRY_WORD: usize = 20;
const ENTRY_WORDS: usize = 24;
const BLANK_HOME: usize = 44;
/// An entry is about one tile. It starts with a weight for each tile, which is 0 unless that is
/// another tile of the same pattern.
const ENTRY_BYTES: usize = 80;
const WEIGHTS: usize = 32;

/// The name that the extension displays as, or `None` if the bytes are no extension.
pub fn extension_name(bytes: &[u8]) -> Option<String> {
    bytes.strip_prefix(MAGIC)?;
    let half_word = |at: usize| Some(u16::from_ne_bytes(*bytes.get(at..)?.first_chunk()?));
    let in_bytes =
        |at: usize| (u32::from_ne_bytes(*bytes.get(at..)?.first_chunk()?) as usize).checked_mul(4);
    let entries = bytes.get(in_bytes(FIRST_ENTRY_WORD)?..)?.get(..in_bytes(ENTRY_WORDS)?)?;
    let pattern_size = |entry: &[u8]| {
        1 + entry.chunks_exact(2).take(WEIGHTS).filter(|weight| *weight != [0, 0]).count()
    };
    let most_tiles = entries.chunks_exact(ENTRY_BYTES).map(pattern_size).max()?;
    let (width, height, home) = (half_word(WIDTH)?, half_word(HEIGHT)?, bytes.get(BLANK_HOME)?);
    Some(format!("{width}x{height}-home{home}-by{most_tiles}"))
}
