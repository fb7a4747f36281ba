//! The stored form of a pattern database, and its look-up.

use core::fmt;

use crate::engine::DEAD_END;

const MAGIC: u32 = u32::from_le_bytes(*b"TIPD");
const VERSION: u32 = 1;
pub(super) const HEADER_WORDS: usize = 4;

/// The header for `entries` entries of `bits` bits each.
pub(super) fn header(entries: u32, bits: u32) -> [u32; HEADER_WORDS] {
    [MAGIC, VERSION, entries, bits]
}

/// The largest value of an entry, which marks a dead end.
pub(super) const fn all_ones(bits: u32) -> u32 {
    u32::MAX >> (u32::BITS - bits)
}

/// The words after the header.
pub(super) const fn body_words(entries: u32, bits: u32) -> usize {
    let (word, shift) = locate(entries, bits);
    word + (shift > 0) as usize
}

/// The word of the body that holds an entry, and the place of the entry's lowest bit.
pub(super) const fn locate(index: u32, bits: u32) -> (usize, u32) {
    // Each run of 32 entries fills `bits` words, so no product needs more than 32 bits.
    let (run, bit) = (index / u32::BITS, index % u32::BITS * bits);
    ((run * bits + bit / u32::BITS) as usize, bit % u32::BITS)
}

/// A read-only table of distances, as [`build`](super::build()) made it.
///
/// # Format, version 1
///
/// The bytes are little-endian 32-bit words: `TIPD`, the version, the number of entries, the bits
/// in an entry (1, 2, 4, 8, 16 or 32), and then the entries from each word's lowest bit up. An
/// entry of all ones is a dead end. Later releases will open this version.
#[derive(Clone, Copy)]
pub struct Database<'a> {
    body: &'a [[u8; 4]],
    entries: u32,
    bits: u32,
}

impl<'a> Database<'a> {
    /// Opens a table in constant time. The bytes need no alignment, so `include_bytes!` will do.
    ///
    /// # Errors
    /// If the bytes are not a whole table of a version that this release knows.
    pub const fn new(bytes: &'a [u8]) -> Result<Self, DatabaseError> {
        let (words, odd_bytes) = bytes.as_chunks::<4>();
        let [magic, version, entries, bits, body @ ..] = words else {
            return Err(DatabaseError::NotADatabase);
        };
        let (version, entries) = (u32::from_le_bytes(*version), u32::from_le_bytes(*entries));
        let bits = u32::from_le_bytes(*bits);
        if u32::from_le_bytes(*magic) != MAGIC {
            return Err(DatabaseError::NotADatabase);
        }
        if version != VERSION {
            return Err(DatabaseError::Version(version));
        }
        let is_a_width = bits.is_power_of_two() && bits <= u32::BITS;
        if !is_a_width || body.len() != body_words(entries, bits) || !odd_bytes.is_empty() {
            return Err(DatabaseError::Damaged);
        }
        Ok(Self { body, entries, bits })
    }

    /// The cost of a cheapest plan from the simple state with this index, or `u32::MAX` if it has
    /// none. Either can serve as a [`Puzzle::estimate`](crate::Puzzle::estimate).
    ///
    /// An index that the build did not reach, or that is out of range, gives a safe zero.
    /// [`build_and_count`](super::build_and_count) says how many it did not reach.
    #[inline]
    pub fn distance(&self, index: u32) -> u32 {
        let (word, shift) = locate(index, self.bits);
        let Some(&word) = self.body.get(word) else { return 0 };
        let entry = u32::from_le_bytes(word) >> shift & all_ones(self.bits);
        if entry == all_ones(self.bits) { DEAD_END } else { entry }
    }

    /// The number of indexes.
    pub const fn entries(&self) -> u32 {
        self.entries
    }
}

impl fmt::Debug for Database<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Database({} entries of {} bits)", self.entries, self.bits)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Database<'_> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Database({} entries of {} bits)", self.entries, self.bits);
    }
}

/// Why [`Database::new`] refused some bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum DatabaseError {
    /// They do not start as a pattern database does.
    NotADatabase,
    /// They have this version of the format, which this release does not know.
    Version(u32),
    /// Their length or their entries' width disagrees with the format.
    Damaged,
}

impl fmt::Display for DatabaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotADatabase => f.write_str("this is not a pattern database"),
            Self::Version(found) => {
                write!(f, "the pattern database has version {found}, not {VERSION}")
            }
            Self::Damaged => f.write_str("the pattern database is cut short or damaged"),
        }
    }
}

impl core::error::Error for DatabaseError {}
