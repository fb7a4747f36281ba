//! Turns bytes into plain text.

use encoding_rs::CoderResult;

/// DOS editors end a file with this.
const END_OF_FILE: char = '\x1a';
/// A comment in an old encoding has a few bytes that are not UTF-8. Past this many, the decoder
/// would spend seconds on something that is no text at all.
const MOST_BAD_BYTES: usize = 1 << 20;

/// Undoes what editors and web pages do to plain text, so that no format has to. It also says
/// whether it came to the end.
pub fn decode(bytes: &[u8]) -> (String, bool) {
    let mut text = String::with_capacity(bytes.len());
    let has_line_feeds = bytes.contains(&b'\n');
    // A piece at a time, since bytes that are not text grow threefold as they are decoded.
    let mut decoder = encoding_rs::UTF_8.new_decoder();
    let (mut piece, mut rest, mut bad_bytes) = (String::with_capacity(1 << 16), bytes, 0);
    while bad_bytes <= MOST_BAD_BYTES {
        let (state, read, has_bad_bytes) = decoder.decode_to_string(rest, &mut piece, true);
        if has_bad_bytes {
            bad_bytes += piece.matches(char::REPLACEMENT_CHARACTER).count();
        }
        text.extend(piece.drain(..).filter_map(|it| plain(it, has_line_feeds)));
        rest = &rest[read..];
        if state == CoderResult::InputEmpty {
            break;
        }
    }
    text.truncate(text.trim_end_matches(END_OF_FILE).len());
    text.shrink_to_fit();
    (text, bad_bytes <= MOST_BAD_BYTES)
}

/// What a character stands for in plain text, if anything.
fn plain(character: char, has_line_feeds: bool) -> Option<char> {
    match character {
        '\r' if has_line_feeds => None,
        '\r' => Some('\n'),
        '\u{feff}' | '\u{200b}' => None,
        // One byte for each bad one keeps the text as small as its file.
        char::REPLACEMENT_CHARACTER => Some('?'),
        '\t' | '\n' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    }
}
