//! Pictures of boards and positions, as SVG that prints on one sheet.

mod layout;

use std::fmt::{self, Display, Formatter};

pub use layout::Layout;

use crate::game::{Board, Point, Position, Rules, Side, State};

/// The distance between two files, in the picture's own units.
const PITCH: u32 = 100;
/// The room around the outer ring, for the men that stand on it and the names of files and ranks.
const MARGIN: u32 = 80;
/// The height of the caption of a position, and what each further line adds.
const CAPTION: u32 = 40;
const LINE: u32 = 26;
/// The printed width, which fits both A4 and Letter inside a printer's margins.
const WIDTH_MM: u32 = 180;
const INK: &str = "#1d1a16";

/// A board, empty or with a position on it. Its [`Display`] is an SVG document.
pub struct Diagram {
    board: Board,
    shown: Option<Shown>,
}

struct Shown {
    position: Position,
    title: String,
    /// Its lines.
    caption: Vec<String>,
}

impl Diagram {
    /// The men of `state`, with a caption that gives the hands, who is to act, and any quiet plies
    /// and bans; or for `None` the board alone, to play on.
    pub fn new(rules: Rules, state: Option<State>) -> Diagram {
        let shown = state.map(|state| {
            let past = rules.past_in_words(state.position()).into_iter().map(|it| it + ".");
            let caption = [caption(rules, &state)].into_iter().chain(past).collect();
            Shown { position: *state.position(), title: rules.state_text(&state), caption }
        });
        Diagram { board: rules.board, shown }
    }

    /// The men of `state` with no text below the board.
    pub fn without_caption(rules: Rules, state: State) -> Diagram {
        let (position, title) = (*state.position(), rules.state_text(&state));
        Diagram { board: rules.board, shown: Some(Shown { position, title, caption: Vec::new() }) }
    }

    fn centre(&self, point: Point) -> (u32, u32) {
        let (column, row) = Layout::place(self.board, point);
        (offset(column), offset(row))
    }

    fn write_board(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, r#"<path stroke="{INK}" stroke-width="5" stroke-linecap="round" d=""#)?;
        for ends in Layout::edges(self.board) {
            let [(x1, y1), (x2, y2)] = ends.map(|point| self.centre(point));
            write!(f, "M{x1} {y1}L{x2} {y2}")?;
        }
        writeln!(f, r#""/>"#)?;
        for (x, y) in self.board.points().iter().map(|point| self.centre(point)) {
            writeln!(f, r#"<circle cx="{x}" cy="{y}" r="11" fill="{INK}"/>"#)?;
        }
        let files = Layout::files(self.board);
        let (left, bottom) = (MARGIN - 58, offset(files - 1) + 64);
        for index in 0..files {
            let (along, file, rank) = (offset(index), char::from(b'a' + index), files - index);
            writeln!(f, r##"<text x="{along}" y="{bottom}" fill="#666">{file}</text>"##)?;
            writeln!(f, r##"<text x="{left}" y="{}" fill="#666">{rank}</text>"##, along + 7)?;
        }
        Ok(())
    }

    fn write_men(&self, f: &mut Formatter<'_>, position: &Position) -> fmt::Result {
        for (side, fill, groove) in [(Side::White, "#fff", "#bbb"), (Side::Black, INK, "#777")] {
            writeln!(f, r#"<g id="{side}" fill="{fill}" stroke="{INK}" stroke-width="4">"#)?;
            for (x, y) in position.men(side).iter().map(|point| self.centre(point)) {
                let circle = format!(r#"<circle cx="{x}" cy="{y}""#);
                writeln!(
                    f,
                    r#"{circle} r="34"/>{circle} r="21" stroke="{groove}" stroke-width="2"/>"#
                )?;
            }
            writeln!(f, "</g>")?;
        }
        Ok(())
    }
}

impl Display for Diagram {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let width = offset(Layout::files(self.board) - 1) + MARGIN;
        let (height, title) = match &self.shown {
            Some(Shown { title, caption, .. }) => {
                let further_lines = (caption.len() as u32).checked_sub(1);
                (width + further_lines.map_or(0, |lines| CAPTION + LINE * lines), title.clone())
            }
            None => (width, format!("A mill board of {} points", self.board.points().len())),
        };
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}""#)?;
        write!(f, r#" width="{WIDTH_MM}mm" height="{}mm""#, (WIDTH_MM * height).div_ceil(width))?;
        writeln!(
            f,
            r#" role="img" font-family="sans-serif" font-size="19" text-anchor="middle">"#
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        self.write_board(f)?;
        if let Some(Shown { position, caption, .. }) = &self.shown {
            self.write_men(f, position)?;
            for (line, y) in caption.iter().zip((width + CAPTION - 18..).step_by(LINE as usize)) {
                writeln!(f, r#"<text x="{}" y="{y}">{line}</text>"#, width / 2)?;
            }
        }
        writeln!(f, "</svg>")
    }
}

fn caption(rules: Rules, state: &State) -> String {
    if let Some(value) = state.finished(rules) {
        return format!("The game is over: {}.", value.in_words(rules, state));
    }
    let task = if state.owed() > 0 { "remove a man" } else { "move" };
    let hands = match [Side::White, Side::Black].map(|side| state.position().hand(side)) {
        [0, 0] => String::new(),
        [white, black] => format!(" In hand: White {white}, Black {black}."),
    };
    format!("{} to {task}.{hands}", state.side())
}

/// How far a column is from the left edge, or a row from the top.
fn offset(index: u8) -> u32 {
    MARGIN + PITCH * u32::from(index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Game, Turn};

    #[test]
    fn empty_boards_show_every_point_and_edge() {
        let counts = Board::ALL.map(|board| {
            let svg = Diagram::new(Rules::standard(board), None).to_string();
            let path = svg.lines().find(|line| line.starts_with("<path")).unwrap();
            (svg.matches("<circle").count(), path.matches('L').count())
        });
        assert_eq!(counts, [(16, 20), (24, 32), (24, 40)]);
    }

    #[test]
    fn men_stand_on_their_points_in_their_colour() {
        let place = |name| Turn::new(None, Board::Standard.parse_point(name).unwrap());
        let position = Game::NINE.start().play(place("a7")).play(place("g1")).play(place("d7"));
        let svg = Diagram::new(Game::NINE.rules(), Some(position.into())).to_string();
        let (white, black) = svg.split_once(r#"id="Black""#).unwrap();
        assert!(white.contains(r#"cx="80" cy="80" r="34""#));
        assert!(black.contains(r#"cx="680" cy="680" r="34""#));
        assert_eq!([white, black].map(|part| part.matches(r#"r="34""#).count()), [2, 1]);
        assert!(svg.contains("Black to move. In hand: White 7, Black 8."));
    }
}
