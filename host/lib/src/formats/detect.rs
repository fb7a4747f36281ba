//! Chooses among the formats that claim a text.

use super::{Claim, Format, Settings};
use crate::report::setting::FORMAT;
use crate::report::{Error, Message, Note, Result};
use crate::source::Source;

/// Formats recognise a text by this many bytes from its start, so junk is refused quickly.
const HEAD_BYTES: usize = 256 << 10;
/// A format that reads this many puzzles without a fault is taken to read them all.
const ENOUGH_PUZZLES: usize = 1000;

/// The format that claims the text. Of several, it is the first that reads it without a fault, or
/// failing that the first, which then reports its fault.
pub fn format(source: &Source, settings: &Settings, notes: &mut Vec<Note>) -> Result<Format> {
    let head = source.head(HEAD_BYTES);
    let (mut claimants, mut doubts) = (Vec::new(), Vec::new());
    for &format in Format::ALL {
        match (format.spec().claims)(&head, settings)? {
            Claim::No => {}
            Claim::NoWithNote(note) => doubts.push(note),
            Claim::Yes => claimants.push((format, None)),
            Claim::YesWithNote(note) => claimants.push((format, Some(note))),
        }
    }
    let is_contested = claimants.len() > 1;
    let faultless =
        claimants.iter().find(|(format, _)| is_contested && reads(*format, source, settings));
    let (format, note) = faultless.or(claimants.first()).ok_or_else(|| unknown(source))?;
    notes.extend(note.clone().into_iter().chain(doubts));
    Ok(*format)
}

fn reads(format: Format, source: &Source, settings: &Settings) -> bool {
    let puzzles = (format.spec().read)(source, settings, &mut Vec::new());
    puzzles.is_ok_and(|puzzles| puzzles.take(ENOUGH_PUZZLES).all(|puzzle| puzzle.is_ok()))
}

fn unknown(source: &Source) -> Error {
    let first_line = source.filled_lines().next().unwrap_or(source.end());
    let mut help = format!("if it is meant as one of these, {FORMAT} NAME shows what is wrong:");
    for spec in Format::ALL.iter().map(|format| format.spec()) {
        help += &format!("\n  {:10} {}", spec.name, (spec.about)());
    }
    source.fault(first_line, "this text is in no known format").with_help(Message::new(help))
}
