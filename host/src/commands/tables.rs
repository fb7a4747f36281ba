//! `tinyida tables`

use tinyida::tiles::TableSet;

use crate::arguments::{Stored, WriteTables};
use crate::console::{Exit, Failure, Result, write_file};

const WORDS_A_LINE: usize = 8;

pub fn run(args: &WriteTables) -> Result<Exit> {
    let set = match args.set {
        Stored::Small => TableSet::Small,
        Stored::Medium => TableSet::Medium,
        Stored::Ample => TableSet::Ample,
        Stored::Default => TableSet::Desktop,
    };
    let (mut out, mut scratch) = (vec![0; set.buffer_words()], vec![0; set.scratch_words()]);
    let bytes = set.generate(&mut out, &mut scratch, |_, _| {}).map_err(Failure::usage)?;
    if args.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("c")) {
        write_file(&args.file, &c_source(bytemuck::cast_slice(bytes)))?;
    } else {
        write_file(&args.file, bytes)?;
    }
    Ok(Exit::Answered)
}

/// An array of words, since that has the alignment that the solver needs.
fn c_source(words: &[u32]) -> String {
    let line =
        |words: &[u32]| words.iter().map(|word| format!("{word:#010x},")).collect::<String>();
    let lines: Vec<String> = words.chunks(WORDS_A_LINE).map(line).collect();
    format!(
        "\
/* Tables for tinyida_start_tiles on a little-endian target, from `tinyida tables`. */
#include <stddef.h>
#include <stdint.h>

extern const uint32_t tinyida_tables[];
extern const size_t tinyida_tables_bytes;

const uint32_t tinyida_tables[] = {{
{}
}};
const size_t tinyida_tables_bytes = sizeof tinyida_tables;
",
        lines.join("\n")
    )
}
