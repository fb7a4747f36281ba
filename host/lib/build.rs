//! Generates the tables that the library carries.

use std::error::Error;
use std::path::PathBuf;

use tinyida::tiles::TableSet;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if !cfg!(feature = "carried-tables") {
        return Ok(());
    }
    let folder = PathBuf::from(std::env::var("OUT_DIR")?);
    for set in [TableSet::Small, TableSet::Medium, TableSet::Desktop] {
        let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
        let tables = set.generate(&mut out, &mut scratch, |_, _| {})?;
        std::fs::write(folder.join(format!("{set:?}.bin")), tables)?;
    }
    Ok(())
}
