//! Text as people type and paste it, and as it may safely be shown again.

use std::borrow::Cow;
use std::str::FromStr;

use super::{ParseError, malformed};

/// Why text with a zero in it is refused.
pub(crate) const ZERO_BYTE: &str = "the text has a zero byte, so it is damaged, or in UTF-16 \
    without a byte-order mark; save it as UTF-8";

/// `text` with the dashes, crosses and spaces of word processors replaced by ASCII.
pub(crate) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        match c {
            '\u{2010}'..='\u{2015}' | '−' | '→' | '⇒' | '➔' | '⟶' => plain.push('-'),
            '×' | '✕' | '✖' => plain.push('x'),
            '“' | '”' | '„' => plain.push('"'),
            '‘' | '’' => plain.push('\''),
            '、' => plain.push(','),
            '。' => plain.push('.'),
            '…' => plain.push_str("..."),
            '½' => plain.push_str("1/2"),
            '\u{ff01}'..='\u{ff5e}' => plain.push(char::from((c as u32 - 0xfee0) as u8)),
            _ => plain.push(if c.is_whitespace() { ' ' } else { c }),
        }
    }
    plain.into()
}

/// `text` on one line, with nothing in it that a terminal would obey.
#[cfg(feature = "play")]
pub(crate) fn printable(text: &str) -> String {
    let shown = text.chars().filter(|&c| !is_invisible(c)).map(|c| match c {
        _ if c.is_whitespace() => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    });
    shown.collect()
}

/// `json` with the same meaning, and an escape for each character that a terminal would obey. JSON
/// itself asks for that only below U+0020.
#[cfg(feature = "play")]
pub(crate) fn harmless_json(json: String) -> String {
    let is_obeyed = |c: char| c.is_control() || is_invisible(c) || "\u{2028}\u{2029}".contains(c);
    if !json.contains(is_obeyed) {
        return json;
    }
    let escaped = |c| if is_obeyed(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escaped).collect()
}

/// `cell` such that no spreadsheet takes it for a formula, and no terminal obeys it.
#[cfg(feature = "play")]
pub(crate) fn harmless_cell(cell: &str) -> String {
    let is_number = cell.trim().replace(',', ".").parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let shown = cell.chars().map(|c| match c {
        '\n' | '\t' => c,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    });
    (is_formula && !is_number).then_some('\'').into_iter().chain(shown).collect()
}

/// Byte-order marks, soft hyphens, zero-width spaces and marks of writing direction.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// As much of `text` as an error message should repeat.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// Reads the field that holds `what`.
pub(super) fn number<T: FromStr>(field: &str, what: &str) -> Result<T, ParseError> {
    match field.parse() {
        Ok(number) => Ok(number),
        Err(_) => malformed!("{:?} is not a possible number for {what}", excerpt(field)),
    }
}
