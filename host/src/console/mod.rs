//! Standard input, output and error, files, Ctrl-C and the exit code.

pub mod ctrl_c;
mod failure;
mod files;
mod output;

pub use self::failure::{Exit, Failure, Result, with_flags};
pub use self::files::{read_file, read_file_up_to, write_file};
pub use self::output::{
    aligned, flush, is_output_closed, json_line, print, print_soon, report, tell, telling_notes,
    written,
};
