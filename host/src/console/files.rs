//! Reads and writes whole files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tinyida_host::Source;

use super::failure::{Failure, Result};

/// Reads a file, or standard input for `None` or `-`.
pub fn read_file(path: Option<&Path>) -> Result<Source> {
    read_file_up_to(Source::MAX_BYTES, path)
}

pub fn read_file_up_to(most_bytes: u64, path: Option<&Path>) -> Result<Source> {
    let path = path.filter(|path| *path != Path::new("-"));
    let name = path.map_or("<stdin>".into(), |path| path.display().to_string());
    let (mut bytes, too_many) = (Vec::new(), most_bytes + 1);
    match path {
        Some(path) => File::open(path).and_then(|it| it.take(too_many).read_to_end(&mut bytes)),
        None => io::stdin().take(too_many).read_to_end(&mut bytes),
    }
    .map_err(|error| Failure::usage(format_args!("cannot read {name}: {error}")))?;
    bytes.shrink_to_fit();
    let mut source = Source::checked_up_to(most_bytes, name, &bytes)?;
    source.is_file = path.is_some_and(Path::is_file);
    Ok(source)
}

pub fn write_file(path: &Path, contents: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    std::fs::write(path, contents)
        .map_err(|error| Failure::usage(format_args!("cannot write {}: {error}", path.display())))
}
