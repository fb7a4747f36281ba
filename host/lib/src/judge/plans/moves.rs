//! A tile plan as a line of letters.

use tinyida::tiles::{Board, Move};

use crate::puzzle::{Costs, move_of, replay};

fn any_case_move(letter: char) -> Option<Move> {
    move_of(letter.to_ascii_uppercase())
}

/// Whether a line is moves, perhaps with a typo, rather than a word such as `debug` or `done`.
pub fn looks_like_moves(line: &str) -> bool {
    const SAMPLE: usize = 100;
    let sample = || line.chars().filter(|it| it.is_alphanumeric()).take(SAMPLE);
    let moves = sample().filter_map(any_case_move).count();
    line.chars().next().and_then(any_case_move).is_some() && 3 * moves >= 2 * sample().count()
}

/// Replays the letters. The alphabet starts with the four that are usual.
pub fn replay(board: &Board, letters: &str, alphabet: &str) -> Result<Costs, String> {
    let moves = (1..).zip(letters.chars()).map(|(number, letter): (usize, char)| {
        any_case_move(letter)
            .filter(|_| alphabet.contains(letter))
            .ok_or_else(|| format!("move {number}: {letter:?} is not one of `{}`", &alphabet[..4]))
    });
    replay::tiles(board, moves)
}
