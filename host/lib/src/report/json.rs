//! Serde's complaints about JSON, for users who know no Rust.

/// A complaint may quote any amount of the text, with any characters.
const MOST_CHARACTERS: usize = 200;
const TYPES: [(&str, &str); 7] = [
    ("u8", "a whole number from 0 to 255"),
    ("u16", "a whole number from 0 to 65535"),
    ("u32", "a whole number from 0 to 4294967295"),
    ("u64", "a whole number of 0 or more"),
    ("usize", "a whole number of 0 or more"),
    ("i64", "a whole number"),
    ("f64", "a number"),
];

/// The place is left out, since it is within one value that a program has written.
pub fn in_plain_words(error: &serde_json::Error) -> String {
    let (whole, place) =
        (error.to_string(), format!(" at line {} column {}", error.line(), error.column()));
    let words = whole.strip_suffix(&place).unwrap_or(&whole);
    let plain =
        TYPES.iter().find_map(|(rust, plain)| Some(words.strip_suffix(rust)?.to_owned() + plain));
    let words = plain.as_deref().unwrap_or(words);
    words
        .chars()
        .map(|it| if it.is_control() { '?' } else { it })
        .take(MOST_CHARACTERS)
        .chain(words.chars().nth(MOST_CHARACTERS).map(|_| '…'))
        .collect()
}
