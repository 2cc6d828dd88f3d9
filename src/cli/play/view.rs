//! What the full screen shows.

use itertools::Itertools;
use ratatui::Frame;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Padding, Paragraph, Wrap};

use super::analysis::AnalysisBoard;
use super::session::{FORBIDDEN, Session};
use super::tiling::{ROW_LABEL_WIDTH, Tiling};
use super::{panel, status};
use crate::game::{Board, Cell, CellSet, Mark, Outcome, Position};
use crate::report::appraisal;

const PANEL_WIDTH: u16 = 30;
/// The lines below the board. The longest verdict needs one more at 80 columns.
const STATUS: u16 = 3;
const LONG_STATUS: u16 = 4;
const BIG_X: [&str; 3] = ["▀▄ ▄▀", "  █  ", "▄▀ ▀▄"];
const BIG_O: [&str; 3] = ["▄▀▀▀▄", "█   █", "▀▄▄▄▀"];

/// The state of the screen, as opposed to that of the game.
pub struct View {
    pub cursor: Cell,
    /// The start of a cell's name, such as the `c` of `c4`.
    pub typed: String,
    pub message: String,
    pub hinted: CellSet,
    /// The position for which a hint is being sought.
    pub hint_wanted: Option<Position>,
    /// The last key completed a cell's name.
    pub was_just_typed: bool,
    pub shows_panel: bool,
    has_colour: bool,
    /// Where the board was last drawn, unless the window was too small for it.
    tiling: Option<Tiling>,
    /// The position that was last drawn.
    drawn: Option<Position>,
}

impl View {
    pub fn new(board: Board) -> Self {
        Self {
            cursor: Cell::from_index(board.height() / 2 * board.width() + board.width() / 2),
            typed: String::new(),
            message: String::new(),
            hinted: CellSet::EMPTY,
            hint_wanted: None,
            was_just_typed: false,
            shows_panel: true,
            tiling: None,
            drawn: None,
            has_colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        }
    }

    /// Whether a key begins a cell's name, and so is no command.
    pub fn is_a_column(letter: char, session: &Session) -> bool {
        let board = session.board();
        let mut columns = (0..board.width()).map(Board::column_letter);
        board.move_noun() == "cell" && !session.is_over() && columns.contains(&letter)
    }

    /// Among moves that are no cells, any arrow goes to the next or the one before.
    pub fn move_cursor(&mut self, session: &Session, right: isize, down: isize) {
        let board = session.board();
        let (column, row) = board.coordinates(self.cursor);
        let on_the_grid =
            board.cell_at(column.wrapping_add_signed(right), row.wrapping_add_signed(down));
        let buttons = self.tiling.iter().flat_map(|tiling| &tiling.buttons).map(|&(cell, _)| cell);
        let next = match on_the_grid.filter(|_| board.grid().is_some()) {
            Some(cell) => Some(cell),
            None if right + down > 0 => buttons.filter(|&cell| cell > self.cursor).min(),
            None => buttons.filter(|&cell| cell < self.cursor).max(),
        };
        self.cursor = next.unwrap_or(self.cursor);
    }

    pub fn cell_at(&self, x: u16, y: u16) -> Option<Cell> {
        self.tiling.as_ref()?.move_at(x, y)
    }

    /// In other games few moves are legal, so after each move the cursor goes to the nearest that is.
    fn follow(&mut self, position: Position) {
        let board = position.board();
        if board.has_lines() || self.drawn.replace(position) == Some(position) {
            return;
        }
        let (column, row) = board.coordinates(self.cursor);
        let distance = |&cell: &Cell| {
            let (other_column, other_row) = board.coordinates(cell);
            column.abs_diff(other_column) + row.abs_diff(other_row)
        };
        self.cursor = position.legal().iter().min_by_key(distance).unwrap_or(self.cursor);
    }

    pub fn draw(&mut self, frame: &mut Frame<'_>, session: &Session) {
        let board = session.board();
        let position = session.position();
        self.follow(position);
        // Where a tall board leaves few lines, a verdict takes them all.
        let spare = frame.area().height.saturating_sub(Tiling::least_height(&position)).max(3);
        let has_verdict = session.verdict().is_some();
        let text = status::text(self, session);
        let wanted =
            if text.len() > 5 * usize::from(frame.area().width) / 2 { LONG_STATUS } else { STATUS };
        let edge = u16::from(!has_verdict || spare >= wanted + 2 || board.uses_digits());
        let [top, middle, status, keys] = Layout::vertical([
            Length(edge),
            Fill(1),
            Length(wanted.min(spare - 2 * edge)),
            Length(edge),
        ])
        .areas(frame.area());
        let [beside, panel] = Layout::horizontal([Fill(1), Length(PANEL_WIDTH)]).areas(middle);
        let with_panel = Tiling::fit(&position, beside).filter(|_| self.shows_panel);
        self.tiling = with_panel.clone().or(Tiling::fit(&position, middle));
        let Some(tiling) = &self.tiling else {
            let plea = Paragraph::new("The window is too small. Enlarge it, or press q to quit.");
            return frame.render_widget(plea.wrap(Wrap { trim: true }), frame.area());
        };
        frame.render_widget(Line::styled(status::heading(session), Style::new().bold()), top);
        let forbidden = session.forbidden();
        for &(cell, area) in &tiling.cells {
            self.draw_cell(frame, session, cell, forbidden.contains(cell), area);
        }
        for &(cell, area) in &tiling.buttons {
            self.draw_button(frame, session, cell, area);
        }
        if let Some((picture, area)) = &tiling.picture {
            frame.render_widget(Paragraph::new(picture.as_str()), *area);
        }
        if !board.uses_digits() {
            draw_coordinates(frame, board, tiling);
        }
        if with_panel.is_some() {
            let (title, lines) = panel::content(session);
            let block =
                Block::bordered().title(format!(" {title} ")).padding(Padding::horizontal(1));
            let text = Paragraph::new(lines.join("\n")).wrap(Wrap { trim: false });
            frame.render_widget(text.block(block), panel);
        }
        let aside = Line::styled(
            status::aside(session, status.width.saturating_sub(2).into()),
            Style::new().dim(),
        );
        let text = Paragraph::new(vec![text.into(), aside]).wrap(Wrap { trim: true });
        frame.render_widget(text.block(Block::new().padding(Padding::horizontal(1))), status);
        frame.render_widget(Line::styled(status::keys(session), Style::new().dim()), keys);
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
        let owner = Mark::BOTH.into_iter().find(|&mark| position.highlights()[mark].contains(cell));
        let is_the_winners =
            owner.is_some() && owner == position.outcome().and_then(Outcome::winner);
        let is_in_line = mark.is_some()
            && (position.cells_in_a_row().contains(cell) || is_the_winners && owner == mark);
        let analysis = session.analysis.as_ref();
        let value = analysis.and_then(AnalysisBoard::appraisal).and_then(|all| all.value(cell));
        let (signs, word, colour) = match () {
            () if is_in_line && session.board().line_wins() => {
                (["*", "*"], "won", Some(Color::Green))
            }
            () if is_in_line => (["*", "*"], "line", Some(Color::Red)),
            () if session.blamed() == Some(cell) => (["!", "!"], "mistake", Some(Color::Red)),
            () if session.shown().moves().last() == Some(&cell) => (["(", ")"], "last", None),
            () if self.hinted.contains(cell) => ([">", "<"], "hint", Some(Color::Green)),
            () if analysis.and_then(AnalysisBoard::next_in_game) == Some(cell) => {
                (["", ""], "played", Some(Color::Magenta))
            }
            () if is_forbidden => (["", ""], "forbidden", Some(Color::Red)),
            () => (["", ""], "", None),
        };
        let is_cursor = cell == session.meaning_of(self.cursor) && !session.is_over();
        let is_legal = position.legal().contains(cell);
        let ink = match owner.or(mark) {
            Some(Mark::X) => self.painted(colour.or(Some(Color::Cyan))).bold(),
            Some(Mark::O) => self.painted(colour.or(Some(Color::Yellow))).bold(),
            None if colour.is_some() || is_cursor => self.painted(colour),
            None if is_legal && !session.board().has_lines() => Style::new(),
            None => Style::new().dim(),
        };
        let has_frame = area.height >= 3;
        let has_room = has_frame || session.board().uses_digits();
        let free = match owner {
            Some(owner) => owner.letter().to_owned(),
            None if session.board().has_lines() && !session.board().has_gravity() || is_legal => {
                let dot = if session.board().has_lines() { "·" } else { "•" };
                if has_room { session.label(cell) } else { dot.to_owned() }
            }
            None => "·".to_owned(),
        };
        let free = if is_forbidden { FORBIDDEN.to_owned() } else { free };
        let symbol = mark.map_or(free, |mark| mark.to_string());
        let small = match value.filter(|_| !self.hinted.contains(cell)) {
            Some(value) if area.width >= 5 + 2 * u16::from(has_frame) => appraisal::word(value),
            Some(value) => appraisal::sign(value),
            None => format!("{}{symbol}{}", signs[0], signs[1]),
        };
        if !has_frame {
            let ink = if is_cursor { ink.reversed() } else { ink };
            return frame
                .render_widget(Line::styled(small, ink).centered(), Rect { height: 1, ..area });
        }
        let is_big = area.height >= 5;
        let text = match mark {
            Some(Mark::X) if is_big => BIG_X.join("\n"),
            Some(Mark::O) if is_big => BIG_O.join("\n"),
            _ if is_big => {
                format!("\n{symbol}\n{}", value.map(appraisal::word).unwrap_or_default())
            }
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

    fn draw_button(&self, frame: &mut Frame<'_>, session: &Session, cell: Cell, area: Rect) {
        let name = session.label(cell);
        let (text, ink) = match self.hinted.contains(cell) {
            true => (format!(">{name}<"), self.painted(Some(Color::Green))),
            false => (format!("[{name}]"), Style::new()),
        };
        let ink = if cell == self.cursor { ink.reversed() } else { ink };
        frame.render_widget(Line::from(Span::styled(text, ink)).centered(), area);
    }

    fn painted(&self, colour: Option<Color>) -> Style {
        colour.filter(|_| self.has_colour).map_or(Style::new(), |colour| Style::new().fg(colour))
    }
}

fn draw_coordinates(frame: &mut Frame<'_>, board: Board, tiling: &Tiling) {
    for &(cell, area) in &tiling.cells {
        let (column, row) = board.coordinates(cell);
        if row == 0 {
            let letter = Line::from(board.column_label(column)).centered();
            frame.render_widget(letter, Rect { y: area.y - 1, height: 1, ..area });
        }
        if column == 0 {
            let x = area.x - ROW_LABEL_WIDTH;
            let y = area.y + (area.height - 1) / 2;
            let place = Rect::new(x, y, ROW_LABEL_WIDTH, 1);
            frame.render_widget(Line::from(format!("{:>2}", board.row_label(row))), place);
        }
    }
}
