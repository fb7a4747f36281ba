//! Writes to standard output and standard error, and says what a failure to do so means.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use comfy_table::{CellAlignment, Table};
use serde::Serialize;
use tinyida_host::{Note, NoteKind};

use super::failure::{Exit, Failure, Result, with_flags};

/// Text that `print_soon` has not written yet, and when it last wrote.
static HELD: Mutex<(String, Option<Instant>)> = Mutex::new((String::new(), None));
static IS_CLOSED: AtomicBool = AtomicBool::new(false);
/// Nobody notices a delay this short.
const MOST_DELAY: Duration = Duration::from_millis(20);

/// Writes to standard output.
pub fn print(text: &str) -> Result<()> {
    flush()?;
    write(text)
}

/// Like `print`, but it gathers texts that come in quick succession, since a million easy problems
/// take less time than a million writes. Whoever goes on to something slow must `flush`.
pub fn print_soon(text: &str) -> Result<()> {
    let mut held = HELD.lock().unwrap_or_else(PoisonError::into_inner);
    held.0 += text;
    let is_due = held.1.is_none_or(|last| last.elapsed() >= MOST_DELAY);
    drop(held);
    if is_due { flush() } else { Ok(()) }
}

/// Text that cannot be written stays held, so a later flush fails too.
pub fn flush() -> Result<()> {
    let (text, last) = &mut *HELD.lock().unwrap_or_else(PoisonError::into_inner);
    if !text.is_empty() {
        write(text)?;
        (*text, *last) = (String::new(), Some(Instant::now()));
    }
    Ok(())
}

fn write(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    written(out.write_all(text.as_bytes()).and_then(|()| out.flush()))
}

/// What a write to standard output means for the run. A reader that has seen enough is no error,
/// and it changes no verdict: the command goes on, and ends with the exit code that it would have.
pub fn written(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            IS_CLOSED.store(true, Ordering::Relaxed);
            Ok(())
        }
        other => {
            other.map_err(|error| Failure::usage(format_args!("cannot write the output: {error}")))
        }
    }
}

/// Whether the reader has gone, so that work that cannot change the exit code may be spared.
pub fn is_output_closed() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Writes a line to standard error. If that is closed there is nobody left to tell.
pub fn tell(line: impl Display) {
    let _ = flush();
    let _ = anstream::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn report(failure: Failure) -> Exit {
    tell(failure.text);
    failure.exit
}

/// Does the work, and tells its notes whether or not it fails.
pub fn telling_notes<T>(work: impl FnOnce(&mut Vec<Note>) -> tinyida_host::Result<T>) -> Result<T> {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    for note in notes {
        let kind = if note.kind == NoteKind::Warning { "warning" } else { "note" };
        tell(format_args!("{kind}: {}", with_flags(&note.message)));
    }
    Ok(result?)
}

pub fn json_line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("records hold only numbers, text and lists") + "\n"
}

/// The table with its columns set to the right, after so many that hold names.
pub fn aligned(mut table: Table, names: usize) -> String {
    table
        .column_iter_mut()
        .skip(names)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    table.trim_fmt() + "\n"
}
