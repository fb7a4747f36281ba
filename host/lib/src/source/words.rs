//! The words and numbers of a text, whatever people put between them.

/// Whether people put this around numbers.
#[inline]
pub fn is_separator(byte: u8) -> bool {
    // Each format asks this of every byte of a map's head, so it is looked up.
    static TABLE: [bool; 256] = {
        let (mut table, mut index) = ([false; 256], 0);
        while index < table.len() {
            let byte = index as u8;
            table[index] = byte.is_ascii_whitespace()
                || matches!(byte, b',' | b'"' | b'\'')
                || is_row_mark(byte);
            index += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

/// The separators that can also part the rows of a board.
pub const fn is_row_mark(byte: u8) -> bool {
    matches!(byte, b';' | b'|' | b'/' | b'[' | b']' | b'(' | b')' | b'{' | b'}')
}

/// The words of some text, between any separators.
pub fn words(mut text: &str) -> impl Iterator<Item = &str> + Clone + Send {
    std::iter::from_fn(move || {
        text = &text[text.bytes().position(|it| !is_separator(it))?..];
        let word;
        (word, text) = text.split_at(text.bytes().position(is_separator).unwrap_or(text.len()));
        Some(word)
    })
}

/// A whole number; one that is too large for any limit saturates.
pub fn number(word: &str) -> Option<usize> {
    let (digits, rest) =
        word.as_bytes().split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    // Spreadsheets and data frames write 7 as 7.0.
    let is_whole = match rest {
        [] => true,
        [b'.', fraction @ ..] => fraction.iter().all(|&it| it == b'0'),
        _ => false,
    };
    let append =
        |value: usize, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
    (is_whole && !digits.is_empty()).then(|| digits.iter().fold(0, append))
}

/// A word, short enough for a message.
pub fn quoted(word: &str) -> String {
    let short: String = word.chars().take(24).collect();
    format!("`{}{}`", short.escape_debug(), if short.len() < word.len() { "..." } else { "" })
}
