//! The tile tables: three sets in the program, and the others in the user's cache.
//!
//! A cache file is the tables as generated, which start with their format version, then their
//! CRC-32. Each is built when a board first needs it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};
use memmap2::MmapMut;
use tinyida::include_tables;
use tinyida::tiles::{Board, Extension, TableSet, Tables};

use crate::failure::{Failure, Result};
use crate::output::tell;

/// More than any valid file, so that a stray one is not read into memory.
const MAX_FILE_BYTES: u64 = 224 << 20;
/// The checksum follows the read closely enough to find its bytes in the processor's cache.
const READ_CHUNK: usize = 256 << 10;

/// Tables that fill more than this take long enough to build that it must be said.
const SLOW_BUILD_BYTES: usize = 16 << 20;

/// The best tables for a board within a choice of set. This may have to build them first.
pub fn for_board(choice: Option<TableSet>, board: &Board) -> Result<Tables<'static>> {
    let Some(set) = choice.filter(|_| board.is_solvable() && !board.is_solved()) else {
        return Ok(Tables::NONE);
    };
    let bytes = match (set, Cached::wanted(set, board)) {
        (_, Some(cached)) => cached.bytes()?,
        (TableSet::Empty, None) => return Ok(Tables::NONE),
        (TableSet::Small, None) => include_tables!(concat!(env!("OUT_DIR"), "/Small.bin")),
        (TableSet::Medium, None) => include_tables!(concat!(env!("OUT_DIR"), "/Medium.bin")),
        // For every shape but 4x4, the large set holds the same tables as this one.
        (_, None) => include_tables!(concat!(env!("OUT_DIR"), "/Desktop.bin")),
    };
    Tables::new(bytes).map_err(Failure::usage)
}

/// Whether `--tables large` gives this board better tables than the default does.
pub fn large_is_stronger(board: &Board) -> bool {
    Cached::wanted(TableSet::Large, board) != Cached::wanted(TableSet::Desktop, board)
}

/// Tables that the program does not carry.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Cached {
    Set(TableSet),
    Extension(Extension),
}

impl Cached {
    fn wanted(set: TableSet, board: &Board) -> Option<Self> {
        let is_15_puzzle = (board.width(), board.height()) == (4, 4);
        let is_wanted = match set {
            TableSet::Large => is_15_puzzle,
            TableSet::Ample => board.tiles().len() <= 16,
            _ => false,
        };
        set.extension(board).map(Self::Extension).or(is_wanted.then_some(Self::Set(set)))
    }

    fn file_name(self) -> String {
        match self {
            Self::Set(set) => format!("{set:?}-v1.tables").to_lowercase(),
            Self::Extension(extension) => format!("{extension}-v1.tables"),
        }
    }

    /// Tables are opened once, for all threads, and stay until the program ends.
    fn bytes(self) -> Result<&'static [u8]> {
        static OPEN: Mutex<Vec<(Cached, &[u8])>> = Mutex::new(Vec::new());
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, bytes)) = open.iter().find(|(which, _)| *which == self) {
            return Ok(bytes);
        }
        let path = dirs::cache_dir().map(|cache| cache.join("tinyida").join(self.file_name()));
        let (memory, length) = load_or_build(self, path.as_deref())
            .map_err(|error| Failure::usage(format_args!("cannot build the tables: {error}")))?;
        let bytes = &Box::leak(Box::new(memory))[..length];
        open.push((self, bytes));
        Ok(bytes)
    }
}

/// The tables and their length. Trouble with the cache costs time, never the answer.
fn load_or_build(which: Cached, path: Option<&Path>) -> io::Result<(MmapMut, usize)> {
    let Some(path) = path else {
        tell("warning: there is no cache folder, so the tables are built for this run only");
        return build(which);
    };
    match load(path) {
        Ok(tables) => return Ok(tables),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => tell(format_args!("warning: building {} again: {error}", path.display())),
    }
    let (memory, length) = build(which)?;
    if let Err(error) = save(path, &memory[..length]) {
        tell(format_args!("warning: cannot save {}: {error}", path.display()));
    }
    Ok((memory, length))
}

fn allocate(bytes: usize) -> io::Result<MmapMut> {
    let memory = MmapMut::map_anon(bytes)?;
    // Look-ups are random, so small pages would miss the TLB nearly every time. It is only advice.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// Copied rather than mapped, so that nothing can change the bytes after they are checked.
fn load(path: &Path) -> io::Result<(MmapMut, usize)> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if !(5..=MAX_FILE_BYTES).contains(&length) {
        return Err(io::Error::other("it has the wrong length"));
    }
    let length = length as usize - 4;
    let (mut memory, mut crc, mut stored) = (allocate(length)?, crc32fast::Hasher::new(), [0; 4]);
    for chunk in memory.chunks_mut(READ_CHUNK) {
        file.read_exact(chunk)?;
        crc.update(chunk);
    }
    file.read_exact(&mut stored)?;
    Tables::new(&memory).map_err(io::Error::other)?;
    if crc.finalize() != u32::from_le_bytes(stored) {
        return Err(io::Error::other("it is damaged"));
    }
    Ok((memory, length))
}

fn build(which: Cached) -> io::Result<(MmapMut, usize)> {
    let style = ProgressStyle::with_template("building the tables, once {wide_bar} {percent}%");
    let bar = ProgressBar::no_length().with_style(style.map_err(io::Error::other)?);
    let [out_bytes, scratch_bytes] = match which {
        Cached::Set(set) => [set.buffer_words(), set.scratch_words()],
        Cached::Extension(extension) => [extension.buffer_words(), extension.scratch_words()],
    }
    .map(|words| 4 * words);
    if bar.is_hidden() && out_bytes > SLOW_BUILD_BYTES {
        tell("note: building the tables for this kind of board, once; no limit counts this time");
    }
    let (mut out, mut scratch) = (allocate(out_bytes)?, allocate(scratch_bytes)?);
    let [words, scratch] = [&mut out, &mut scratch].map(|it| bytemuck::cast_slice_mut(it));
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let generated = match which {
        Cached::Set(set) => set.generate(words, scratch, progress),
        Cached::Extension(extension) => extension.generate(words, scratch, progress),
    };
    let length = generated.map_err(io::Error::other)?.len();
    bar.finish_and_clear();
    Ok((out, length))
}

/// The file appears whole or not at all, so two processes may build at once.
fn save(path: &Path, tables: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(tables)?;
    file.write_all(&crc32fast::hash(tables).to_le_bytes())?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use tinyida::tiles::Goal;

    use super::*;

    const FILE_NAME: &str = "small-v1.tables";

    fn in_order(width: u8, height: u8, goal: Goal) -> Board {
        Board::new(width, height, &Vec::from_iter(0..width * height), goal).unwrap()
    }

    #[test]
    fn a_board_asks_only_for_the_tables_that_serve_it() {
        let file = |set, width, height, goal| {
            Cached::wanted(set, &in_order(width, height, goal)).map(Cached::file_name)
        };
        let large = |width, height, goal| file(TableSet::Large, width, height, goal);
        for (width, height) in [(2, 2), (3, 3), (4, 3), (5, 3), (2, 8), (6, 6)] {
            assert_eq!(large(width, height, Goal::BlankLast), None);
        }
        assert_eq!(large(4, 4, Goal::BlankLast).unwrap(), "large-v1.tables");
        assert_eq!(large(4, 4, Goal::Spiral).unwrap(), "4x4-home5-by6-v1.tables");
        assert_eq!(large(5, 5, Goal::BlankFirst).unwrap(), "5x5-home0-by6-v1.tables");
        assert_eq!(file(TableSet::Desktop, 4, 4, Goal::BlankLast), None);
        assert_eq!(file(TableSet::Medium, 5, 5, Goal::Spiral), None);
        assert!(large_is_stronger(&in_order(4, 5, Goal::Spiral)));
        assert!(!large_is_stronger(&in_order(4, 4, Goal::Spiral)));
    }

    fn bytes(path: &Path) -> Vec<u8> {
        let (memory, length) = load_or_build(Cached::Set(TableSet::Small), Some(path)).unwrap();
        memory[..length].to_vec()
    }

    #[test]
    fn a_damaged_or_truncated_file_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cache").join(FILE_NAME);
        let right = bytes(&path);
        let file = fs::read(&path).unwrap();
        let flipped = |at: usize| {
            let mut copy = file.clone();
            copy[at] ^= 4;
            copy
        };
        let longer = [&file[..], &[0; 4]].concat();
        let cut = |length: usize| file[..length].to_vec();
        for damaged in [cut(0), cut(7), cut(file.len() / 2), longer, flipped(4), flipped(99_999)] {
            fs::write(&path, damaged).unwrap();
            assert!(load(&path).is_err());
            assert!(bytes(&path) == right);
            assert!(fs::read(&path).unwrap() == file);
        }
    }

    #[test]
    fn a_cache_that_cannot_be_written_still_gives_tables() {
        let file = tempfile::NamedTempFile::new().unwrap();
        assert!(Tables::new(&bytes(&file.path().join(FILE_NAME))).is_ok());
    }

    #[test]
    fn builders_at_once_leave_one_whole_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        let built = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(|| bytes(&path))).map(|it| it.join().unwrap())
        });
        let (memory, length) = load(&path).unwrap();
        assert!(built.iter().all(|it| *it == memory[..length]));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
