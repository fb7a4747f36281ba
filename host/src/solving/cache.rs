//! The tile tables that the program does not carry, in the user's cache.
//!
//! A cache file is the tables as generated, which start with their format version, then their
//! CRC-32. Each is built when a board first needs it.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};
use memmap2::MmapMut;
use tempfile::NamedTempFile;
use tinyida::tiles::Tables;
use tinyida_host::solve::tables::Table;
use tinyida_host::{Error, ErrorKind};

use crate::console::{ctrl_c, tell};

/// More than any valid file, so that a stray one is not read into memory.
const MAX_FILE_BYTES: u64 = 224 << 20;
/// The checksum follows the read closely enough to find its bytes in the processor's cache, and a
/// write looks up often enough to see Ctrl-C.
const CHUNK: usize = 256 << 10;

/// Tables that fill more than this take long enough to build that it must be said.
const SLOW_BUILD_BYTES: usize = 16 << 20;

/// The library's store of tables.
pub fn open(table: Table) -> tinyida_host::Result<&'static [u8]> {
    let path = dirs::cache_dir().map(|it| it.join("tinyida").join(format!("{table}-v1.tables")));
    let (memory, length) = load_or_build(table, path.as_deref()).map_err(|error| {
        Error::new(ErrorKind::Resources, format_args!("cannot build the tables: {error}"))
    })?;
    Ok(&Box::leak(Box::new(memory))[..length])
}

/// The tables and their length. Trouble with the cache costs time, never the answer.
fn load_or_build(table: Table, path: Option<&Path>) -> io::Result<(MmapMut, usize)> {
    let Some(path) = path else {
        tell("warning: there is no cache folder, so the tables are built for this run only");
        return build(table);
    };
    match load(table, path) {
        Ok(tables) => return Ok(tables),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => tell(format_args!("warning: building {} again: {error}", path.display())),
    }
    let (memory, length) = build(table)?;
    if let Err(error) = ctrl_c::put_off_during(|| save(path, &memory[..length])) {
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
fn load(table: Table, path: &Path) -> io::Result<(MmapMut, usize)> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    if !(5..=MAX_FILE_BYTES).contains(&length) {
        return Err(io::Error::other("it has the wrong length"));
    }
    let length = length as usize - 4;
    let (mut memory, mut crc, mut stored) = (allocate(length)?, crc32fast::Hasher::new(), [0; 4]);
    for chunk in memory.chunks_mut(CHUNK) {
        file.read_exact(chunk)?;
        crc.update(chunk);
    }
    file.read_exact(&mut stored)?;
    Tables::new(&memory).map_err(io::Error::other)?;
    if crc.finalize() != u32::from_le_bytes(stored) {
        return Err(io::Error::other("it is damaged"));
    }
    if !table.is_held_by(&memory) {
        return Err(io::Error::other("it holds other tables than its name says"));
    }
    Ok((memory, length))
}

fn build(table: Table) -> io::Result<(MmapMut, usize)> {
    let style = ProgressStyle::with_template("building the tables, once {wide_bar} {percent}%");
    let bar = ProgressBar::no_length().with_style(style.map_err(io::Error::other)?);
    let [out_bytes, scratch_bytes] = table.words_to_generate().map(|words| 4 * words);
    if bar.is_hidden() && out_bytes > SLOW_BUILD_BYTES {
        tell("note: building the tables for this kind of board, once; no limit counts this time");
    }
    let (mut out, mut scratch) = (allocate(out_bytes)?, allocate(scratch_bytes)?);
    let [words, scratch] = [&mut out, &mut scratch].map(|it| bytemuck::cast_slice_mut(it));
    let progress = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    let length = ctrl_c::fatal_during(|| table.generate(words, scratch, progress))
        .map_err(io::Error::other)?
        .len();
    bar.finish_and_clear();
    Ok((out, length))
}

/// The file appears whole or not at all, so two processes may build at once.
fn save(path: &Path, tables: &[u8]) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut file = NamedTempFile::with_prefix_in(part_prefix(path), folder)?;
    for chunk in tables.chunks(CHUNK) {
        if ctrl_c::is_pressed() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        file.write_all(chunk)?;
    }
    file.write_all(&crc32fast::hash(tables).to_le_bytes())?;
    match file.persist(path) {
        Ok(_) => remove_parts(path, folder),
        // Another process has finished first, and has removed this part.
        Err(error) if error.error.kind() == io::ErrorKind::NotFound && path.exists() => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

/// How the name of a file starts until it is whole.
fn part_prefix(path: &Path) -> String {
    format!("{}.part", path.file_name().unwrap_or_default().display())
}

/// A process that is killed as it writes leaves its part behind.
fn remove_parts(path: &Path, folder: &Path) {
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&part_prefix(path)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use tinyida::tiles::TableSet;

    use super::*;

    const FILE_NAME: &str = "small-v1.tables";

    fn bytes(path: &Path) -> Vec<u8> {
        let (memory, length) = load_or_build(TableSet::Small.into(), Some(path)).unwrap();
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
            assert!(load(TableSet::Small.into(), &path).is_err());
            assert!(bytes(&path) == right);
            assert!(fs::read(&path).unwrap() == file);
        }
    }

    #[test]
    fn a_cache_that_cannot_be_written_still_gives_tables() {
        let file = NamedTempFile::new().unwrap();
        assert!(Tables::new(&bytes(&file.path().join(FILE_NAME))).is_ok());
    }

    #[test]
    fn builders_at_once_leave_one_whole_file_and_no_part_of_a_killed_one_s() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        fs::write(folder.path().join(part_prefix(&path) + "Ab12Cd"), "tid").unwrap();
        let built = std::thread::scope(|scope| {
            [(); 3].map(|()| scope.spawn(|| bytes(&path))).map(|it| it.join().unwrap())
        });
        let (memory, length) = load(TableSet::Small.into(), &path).unwrap();
        assert!(built.iter().all(|it| *it == memory[..length]));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
