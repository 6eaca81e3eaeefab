//! Boards and values for a terminal. Written to [`anstream::stdout`], the colours are dropped for a
//! pipe and under `NO_COLOR`, and nothing is lost without them.

use anstyle::{AnsiColor, Style};

use crate::game::{Outcome, Point, PointSet, Rules, Side, State, Value};
use crate::play::Layout;

const FAINT: Style = Style::new().dimmed();
pub(super) const BOLD: Style = Style::new().bold();

/// The columns and rows of text from one file or rank to the next.
const CELL: (usize, usize) = (4, 2);

/// The board with its ranks and files, and beside it the hands and any quiet plies and bans. Men on
/// `marked` get brackets.
pub(super) fn board(rules: Rules, state: &State, marked: PointSet) -> String {
    let (board, past) = (rules.board, rules.past_in_words(state.position()));
    let last = usize::from(Layout::files(board) - 1);
    let place = |point: Point| {
        let (column, row) = Layout::place(board, point);
        (usize::from(column) * CELL.0 + 1, usize::from(row) * CELL.1)
    };
    let mut grid = vec![vec![(' ', Style::new()); last * CELL.0 + 3]; last * CELL.1 + 1];
    for [a, b] in Layout::edges(board).map(|ends| ends.map(place)) {
        draw_edge(&mut grid, a.min(b), a.max(b));
    }
    let position = state.position();
    let looks = [
        (Side::White, 'W', AnsiColor::Black.on(AnsiColor::BrightYellow)),
        (Side::Black, 'B', AnsiColor::BrightWhite.on(AnsiColor::Blue).bold()),
    ];
    for point in board.points().iter() {
        let (x, y) = place(point);
        let man = looks.iter().find(|man| position.men(man.0).contains(point));
        let (mark, style) = man.map_or(('.', Style::new()), |man| (man.1, man.2));
        let [left, right] = if marked.contains(point) { ['(', ')'] } else { [' ', ' '] };
        grid[y][x - 1..=x + 1].copy_from_slice(&[(left, style), (mark, style), (right, style)]);
    }

    let mut text = String::new();
    for (y, row) in grid.iter().enumerate() {
        let rank = if y % CELL.1 == 0 { (last + 1 - y / CELL.1).to_string() } else { " ".into() };
        let mut line = format!("{rank} ");
        for run in row.chunk_by(|a, b| a.1 == b.1) {
            let (style, marks) = (run[0].1, run.iter().map(|cell| cell.0).collect::<String>());
            line += &format!("{style}{marks}{style:#}");
        }
        if let Some(&(side, ..)) = looks.get(y) {
            let (men, hand) = (position.men(side).len(), position.hand(side));
            line += &format!("    {side}: {men} on the board, {hand} in hand");
        } else if let Some(phrase) = y.checked_sub(looks.len() + 1).and_then(|it| past.get(it)) {
            line += &format!("    {phrase}");
        }
        text += line.trim_end();
        text.push('\n');
    }
    text.extend(('a'..).take(last + 1).map(|file| format!("{file:>0$}", CELL.0)));
    text
}

fn draw_edge(grid: &mut [Vec<(char, Style)>], (x, y): (usize, usize), (x2, y2): (usize, usize)) {
    if y == y2 {
        grid[y][x..x2].fill(('-', FAINT));
    } else if x == x2 {
        grid[y..y2].iter_mut().for_each(|row| row[x] = ('|', FAINT));
    } else {
        grid[y.midpoint(y2)][x.midpoint(x2)] = (if y < y2 { '\\' } else { '/' }, FAINT);
    }
}

/// A move, its value in the colour of its result, and what it does, in columns.
pub(super) fn move_row(name: &str, value: Value, notes: &[String]) -> String {
    let style = match value.outcome() {
        Outcome::Win => AnsiColor::Green.on_default(),
        Outcome::Draw => Style::new(),
        Outcome::Loss => AnsiColor::Red.on_default(),
    };
    let words = value.to_string();
    let padding = 13_usize.saturating_sub(words.len()).max(1);
    let row = format!("{name:<12}{style}{words}{style:#}{:padding$}{}", "", notes.join(", "));
    row.trim_end().to_owned()
}

/// Whose turn it is, as the start of a sentence.
pub(super) fn to_act(state: &State) -> String {
    match state.owed() {
        0 => format!("{} to move", state.side()),
        1 => format!("{} to remove a man", state.side()),
        owed => format!("{} to remove {owed} men", state.side()),
    }
}
