//! Tells a plan in a form that is not read from a stray line, such as `debug` or `done`.

use crate::source::words;

/// So many characters show what a text is.
const SAMPLE: usize = 1000;
const WAYS: [&str; 8] = ["up", "down", "left", "right", "north", "south", "east", "west"];

/// Whether the text has several numbers, as cells and tiles are, or is nothing but directions.
pub fn resembles_a_plan(text: &str) -> bool {
    let sample: String = text.chars().take(SAMPLE).flat_map(char::to_lowercase).collect();
    let numbers = sample.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
    let is_way = |word: &str| WAYS.iter().any(|way| *way == word || way[..1] == *word);
    let mut names = sample.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    let has_only_ways = names.next().is_some_and(is_way) && names.all(is_way);
    let is_labelled = words(&sample)
        .next()
        .is_some_and(|word| ["agent", "robot"].iter().any(|it| word.starts_with(it)));
    numbers.count() > 2 || has_only_ways || is_labelled
}
