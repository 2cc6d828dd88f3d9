//! What the full screen shows.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use super::panel;
use super::session::{FORBIDDEN, Session};
use crate::game::{Board, Cell, CellSet, Mark};
use crate::play::Cause;

const PANEL_WIDTH: u16 = 30;
const ROW_LABEL_WIDTH: u16 = 3;
/// The longest verdict takes so many lines of 80 columns.
const VERDICT_HEIGHT: u16 = 4;
const BIG_X: [&str; 3] = ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"];
const BIG_O: [&str; 3] = ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"];

/// The state of the screen, as opposed to that of the game.
pub struct View {
    pub cursor: Cell,
    /// The start of a cell's name, such as the `c` of `c4`.
    pub typed: String,
    pub message: String,
    pub hinted: CellSet,
    pub wants_hint: bool,
    /// The last key completed a cell's name.
    pub was_just_typed: bool,
    pub shows_panel: bool,
    has_colour: bool,
    /// Where the board was last drawn, unless the window was too small for it.
    tiling: Option<Tiling>,
}

/// Where the cells lie on the screen.
#[derive(Clone, Copy)]
struct Tiling {
    board: Board,
    /// The top left cell.
    first: Rect,
}

impl Tiling {
    /// The largest cells with which the board fits. Cells of three rows or more have a frame.
    fn fit(board: Board, area: Rect) -> Option<Self> {
        let (left, top) = if board.uses_digits() { (0, 0) } else { (ROW_LABEL_WIDTH, 1) };
        [(13, 5), (7, 3), (5, 3), (5, 2), (3, 1)].into_iter().find_map(|(width, height)| {
            let spare_width = area.width.checked_sub(left + width * board.width() as u16)?;
            let spare_height = area.height.checked_sub(top + height * board.height() as u16)?;
            let x = area.x + left + spare_width / 2;
            let y = area.y + top + spare_height / 2;
            Some(Self { board, first: Rect { x, y, width, height } })
        })
    }

    fn area(self, cell: Cell) -> Rect {
        let (column, row) = self.board.coordinates(cell);
        let Rect { x, y, width, height } = self.first;
        Rect::new(x + width * column as u16, y + height * row as u16, width, height)
    }
}

impl View {
    pub fn new(board: Board) -> Self {
        Self {
            cursor: Cell::from_index(board.height() / 2 * board.width() + board.width() / 2),
            typed: String::new(),
            message: String::new(),
            hinted: CellSet::EMPTY,
            wants_hint: false,
            was_just_typed: false,
            shows_panel: true,
            tiling: None,
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// Whether a key begins a cell's name, and so is no command.
    pub fn is_a_column(letter: char, session: &Session) -> bool {
        let board = session.board();
        let mut columns = (0..board.width()).map(Board::column_letter);
        !board.has_gravity() && !session.is_over() && columns.contains(&letter)
    }

    pub fn move_cursor(&mut self, board: Board, right: isize, down: isize) {
        let (column, row) = board.coordinates(self.cursor);
        let next = board.cell_at(column.wrapping_add_signed(right), row.wrapping_add_signed(down));
        self.cursor = next.unwrap_or(self.cursor);
    }

    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        let tiling = self.tiling?;
        tiling.board.cells().iter().find(|&cell| tiling.area(cell).contains((x, y).into()))
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, session: &Session) {
        let board = session.board();
        // Where a tall board leaves few lines, a verdict takes them all.
        let spare = frame.area().height.saturating_sub(board.height() as u16 + 1).max(3);
        let wanted = if session.is_over() { VERDICT_HEIGHT } else { 2 };
        let edge = u16::from(!session.is_over() || spare >= wanted + 2 || board.uses_digits());
        let [top, middle, status, keys] = Layout::vertical([
            Length(edge),
            Fill(1),
            Length(wanted.min(spare - 2 * edge)),
            Length(edge),
        ])
        .areas(frame.area());
        let [beside, panel] = Layout::horizontal([Fill(1), Length(PANEL_WIDTH)]).areas(middle);
        let with_panel = Tiling::fit(board, beside).filter(|_| self.shows_panel);
        self.tiling = with_panel.or(Tiling::fit(board, middle));
        let Some(tiling) = self.tiling else {
            let plea = Paragraph::new("The window is too small. Enlarge it, or press q to quit.");
            return frame.render_widget(plea.wrap(Wrap { trim: true }), frame.area());
        };
        let seat = session.seat;
        let rule = board.rule_in_short();
        let score = session.score();
        let heading = format!(" You are {seat} · {rule} · Score: {score}");
        frame.render_widget(Line::styled(heading, Style::new().bold()), top);
        let forbidden = session.forbidden();
        for cell in board.cells().iter() {
            self.draw_cell(frame, session, cell, forbidden.contains(cell), tiling.area(cell));
        }
        if !board.uses_digits() {
            draw_coordinates(frame, tiling);
        }
        if with_panel.is_some() {
            let block =
                Block::bordered().title(" Opponent's thinking ").padding(Padding::horizontal(1));
            let text = Paragraph::new(panel::lines(session).join("\n")).wrap(Wrap { trim: false });
            frame.render_widget(text.block(block), panel);
        }
        let moves = session.moves().filter(|_| !board.uses_digits()).unwrap_or_default();
        let moves =
            Line::styled(latest(&moves, status.width.saturating_sub(2).into()), Style::new().dim());
        let text =
            Paragraph::new(vec![self.status(session).into(), moves]).wrap(Wrap { trim: true });
        frame.render_widget(text.block(Block::new().padding(Padding::horizontal(1))), status);
        let cells = if board.uses_digits() || board.has_gravity() { "digit" } else { "c4" };
        let key = |letter: char, other: &str| {
            if Self::is_a_column(letter, session) { other.to_owned() } else { letter.into() }
        };
        let again = if session.is_over() { "r rematch" } else { "! resign" };
        let hint = key('h', "?");
        let panel = key('t', "Tab");
        let quit = key('q', "Esc");
        let help = format!(
            " {cells}/arrows/click: move  u undo  {hint} hint  w save  {again}  {panel} panel  {quit} quit"
        );
        frame.render_widget(Line::styled(help, Style::new().dim()), keys);
    }

    fn status(&self, session: &Session) -> String {
        if !self.message.is_empty() {
            self.message.clone()
        } else if let Some(verdict) = session.verdict() {
            verdict + " Press r for a rematch."
        } else if session.is_opponents_turn() {
            format!("{} is thinking…", session.opponent_name())
        } else {
            let last =
                session.game.moves().last().filter(|_| session.thinking.is_some()).map(|&cell| {
                    format!("{} played {}. ", session.opponent_name(), session.label(cell))
                });
            let note = if session.forbidden().is_empty() {
                String::new()
            } else {
                format!(" ({FORBIDDEN} is forbidden)")
            };
            format!("{}Your move{note}: {}", last.unwrap_or_default(), self.typed)
        }
    }

    /// Every highlight has its own signs, so that none depends on colour.
    fn draw_cell(
        &self,
        frame: &mut Frame<'_>,
        session: &Session,
        cell: Cell,
        is_forbidden: bool,
        area: Rect,
    ) {
        let position = &session.position();
        let mark = position.mark_at(cell);
        let is_in_line = mark.is_some() && position.cells_in_a_row().contains(cell);
        let (signs, word, colour) = match () {
            () if is_in_line && session.board().line_wins() => {
                (["*", "*"], "won", Some(Color::Green))
            }
            () if is_in_line => (["*", "*"], "line", Some(Color::Red)),
            () if session.cause.as_ref().and_then(Cause::cell) == Some(cell) => {
                (["!", "!"], "lost", Some(Color::Red))
            }
            () if session.game.moves().last() == Some(&cell) => (["(", ")"], "last", None),
            () if self.hinted.contains(cell) => (["?", "?"], "hint", Some(Color::Green)),
            () if is_forbidden => (["", ""], "forbidden", Some(Color::Red)),
            () => (["", ""], "", None),
        };
        let is_cursor = cell == session.meaning_of(self.cursor) && !session.is_over();
        let ink = match mark {
            Some(Mark::X) => self.painted(colour.or(Some(Color::Cyan))).bold(),
            Some(Mark::O) => self.painted(colour.or(Some(Color::Yellow))).bold(),
            None if colour.is_some() || is_cursor => self.painted(colour),
            None => Style::new().dim(),
        };
        let has_frame = area.height >= 3;
        let has_room = has_frame || session.board().uses_digits();
        let is_out_of_reach = session.board().has_gravity() && !position.legal().contains(cell);
        let free = if has_room && !is_out_of_reach { session.label(cell) } else { "·".to_owned() };
        let free = if is_forbidden { FORBIDDEN.to_owned() } else { free };
        let symbol = mark.map_or(free, |mark| mark.to_string());
        let small = format!("{}{symbol}{}", signs[0], signs[1]);
        if !has_frame {
            let ink = if is_cursor { ink.reversed() } else { ink };
            return frame
                .render_widget(Line::styled(small, ink).centered(), Rect { height: 1, ..area });
        }
        let is_big = area.height >= 5;
        let text = match mark {
            Some(Mark::X) if is_big => BIG_X.join("\n"),
            Some(Mark::O) if is_big => BIG_O.join("\n"),
            _ if is_big => format!("\n{symbol}"),
            _ => small,
        };
        let border = if is_cursor || is_in_line { BorderType::Thick } else { BorderType::Rounded };
        let stands_out = is_cursor || colour.is_some();
        let edge = if stands_out { self.painted(colour).bold() } else { Style::new().dim() };
        let block = Block::bordered().border_type(border).border_style(edge);
        let block = if is_big { block.title_bottom(Line::from(word).centered()) } else { block };
        let content = Paragraph::new(Text::styled(text, ink)).centered();
        frame.render_widget(content.block(block), area);
    }

    fn painted(&self, colour: Option<Color>) -> Style {
        colour.filter(|_| self.has_colour).map_or(Style::new(), |colour| Style::new().fg(colour))
    }
}

/// A list of moves, without the earliest if it would be wider.
fn latest(moves: &str, width: usize) -> String {
    match moves.len().checked_sub(width.saturating_sub(10)).filter(|_| moves.len() > width) {
        Some(start) => format!("Moves: … {}", moves[start..].split_once(' ').unwrap_or_default().1),
        None => moves.to_owned(),
    }
}

fn draw_coordinates(frame: &mut Frame<'_>, tiling: Tiling) {
    for cell in tiling.board.cells().iter() {
        let (column, row) = tiling.board.coordinates(cell);
        let area = tiling.area(cell);
        if row == 0 {
            let letter = Line::from(tiling.board.column_label(column)).centered();
            frame.render_widget(letter, Rect { y: area.y - 1, height: 1, ..area });
        }
        if column == 0 {
            let x = area.x - ROW_LABEL_WIDTH;
            let y = area.y + (area.height - 1) / 2;
            let place = Rect::new(x, y, ROW_LABEL_WIDTH, 1);
            frame.render_widget(Line::from(format!("{:>2}", tiling.board.row_label(row))), place);
        }
    }
}
