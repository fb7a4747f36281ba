//! A firmware ELF file.

use std::path::{Path, PathBuf};

use defmt_decoder::Table;
use object::{Object, ObjectSection};

use crate::console::{Failure, Result};

/// Far more than any image with its debug information.
const MAX_BYTES: u64 = 256 << 20;

pub struct Image {
    pub path: PathBuf,
    /// Decodes the log. An image need not have one.
    pub logs: Option<Table>,
    pub code_address: u64,
    pub code_checksum: u32,
}

impl Image {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(path).map_err(|cause| {
            Failure::device(
                format_args!("{} is not a tinyida image: {cause}", path.display()),
                "give --elf the file that `cargo build --release` makes in the board's folder",
            )
        })
    }

    fn parse(path: &Path) -> std::result::Result<Self, Box<dyn std::error::Error>> {
        let metadata = path.metadata()?;
        if !metadata.is_file() || metadata.len() > MAX_BYTES {
            return Err("it is not a file of the right size".into());
        }
        let bytes = std::fs::read(path)?;
        let elf = object::File::parse(&*bytes)?;
        let code = elf.section_by_name(".text").ok_or("it has no code")?;
        Ok(Self {
            path: path.into(),
            logs: Table::parse(&bytes)?,
            code_address: code.address(),
            code_checksum: tinyida_wire::checksum(code.data()?),
        })
    }
}
