//! Lines of input as they arrive.
//!
//! A line is cut soon after [`LONGEST_LINE`] bytes, so that no input can fill the memory. Whoever
//! reads a longer line must refuse it.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use crate::text::{Decoder, LONGEST_LINE};

pub(super) struct Lines<R> {
    input: BufReader<R>,
    /// It is `None` after the end of the input.
    decoder: Option<Decoder>,
    whole: VecDeque<String>,
    unfinished: String,
    /// Whether the last character was a carriage return, to which a line feed adds nothing.
    after_return: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Lines<R> {
        Lines {
            input: BufReader::with_capacity(1 << 18, input),
            decoder: Some(Decoder::new()),
            whole: VecDeque::new(),
            unfinished: String::new(),
            after_return: false,
        }
    }

    /// The next line, or `None` at the end of the input.
    pub fn line(&mut self) -> io::Result<Option<String>> {
        self.wait()?;
        Ok(self.whole.pop_front())
    }

    /// The same lines as [`Lines::waiting`], which are left to be read.
    pub fn peek(&mut self) -> io::Result<impl Iterator<Item = &str>> {
        self.wait()?;
        Ok(self.whole.iter().map(String::as_str))
    }

    /// All the lines that have arrived, at least one, or `None` at the end of the input.
    pub fn waiting(&mut self) -> io::Result<Option<Vec<String>>> {
        self.wait()?;
        Ok((!self.whole.is_empty()).then(|| mem::take(&mut self.whole).into()))
    }

    /// As many lines as are worth working on together, for a caller that nobody is waiting for.
    pub fn plenty(&mut self) -> io::Result<Option<Vec<String>>> {
        const BYTES: usize = 32 << 20;
        let (mut lines, mut bytes) = (Vec::new(), 0);
        while bytes < BYTES
            && let Some(line) = self.line()?
        {
            bytes += size_of::<String>() + line.len();
            lines.push(line);
        }
        Ok(Some(lines).filter(|lines| !lines.is_empty()))
    }

    fn wait(&mut self) -> io::Result<()> {
        while let (true, Some(decoder)) = (self.whole.is_empty(), &mut self.decoder) {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let (used, at_end) = (bytes.len(), bytes.is_empty());
            let text = decoder.text(bytes, at_end);
            self.input.consume(used);
            text.split_inclusive(['\n', '\r']).for_each(|piece| self.push(piece));
            if at_end {
                if !self.unfinished.is_empty() {
                    self.end_line();
                }
                self.decoder = None;
            }
        }
        Ok(())
    }

    /// Takes text that has no line break but at its end.
    fn push(&mut self, piece: &str) {
        if mem::replace(&mut self.after_return, piece.ends_with('\r')) && piece == "\n" {
            return;
        }
        let text = piece.trim_end_matches(['\n', '\r']);
        let room = (LONGEST_LINE + 1).saturating_sub(self.unfinished.len());
        self.unfinished.push_str(&text[..text.ceil_char_boundary(room)]);
        if text.len() < piece.len() {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        self.whole.push_back(mem::take(&mut self.unfinished));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Input that arrives a byte at a time.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    #[test]
    fn lines_are_the_same_if_they_arrive_a_byte_at_a_time() {
        let text = "g7×f4\u{a0}d6\r\n\nJürgen";
        let marked = format!("\u{feff}{text}");
        for bytes in [
            text.into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            let mut input = Lines::new(Trickle(&bytes));
            let lines: Vec<_> = std::iter::from_fn(|| input.line().unwrap()).collect();
            assert_eq!(lines, ["g7×f4\u{a0}d6", "", "Jürgen"], "{bytes:?}");
        }
    }

    #[test]
    fn a_line_that_was_cut_is_still_too_long() {
        let text = "–".repeat(LONGEST_LINE);
        let length = Lines::new(text.as_bytes()).line().unwrap().unwrap().len();
        assert!((LONGEST_LINE + 1..LONGEST_LINE + 4).contains(&length));
    }
}
