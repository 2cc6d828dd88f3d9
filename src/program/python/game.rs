//! A game in a Python file. `lister.py` lists its positions once, and nothing calls its rules after that.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::interpreter::interpreter;
use crate::error::{Error, Result, usage};
use crate::game::{Board, GameListing, PYTHON};
use crate::parallel::lock;
use crate::program::process::{LineEnd, Process};
use crate::progress;
use crate::stop::Stop;
use crate::wording::{count, one_line};

/// The working folder is left off the path, so that no file there stands in for Python's own.
const RUN_THE_ARGUMENT: &str =
    "import sys; sys.path = [folder for folder in sys.path if folder]; exec(sys.argv.pop(1))";

/// For all that the rules say of one position.
const TIMEOUT: Duration = Duration::from_secs(20);

const POSITIONS_BETWEEN_MESSAGES: usize = 1024;

/// A file that this process has listed.
struct ListedFile {
    typed: String,
    path: PathBuf,
    code: Vec<u8>,
    board: Board,
}

/// Runs the file and lists its game, unless that has been done and the file is unchanged.
pub fn load_game(typed: &str) -> Result<Board> {
    static LISTED: Mutex<Vec<ListedFile>> = Mutex::new(Vec::new());
    if typed.is_empty() {
        return Err(usage!("`{PYTHON}` needs a file, as in {PYTHON}nim.py"));
    }
    let unreadable = Error::io("read", Path::new(typed));
    let code = std::fs::read(typed).map_err(&unreadable)?;
    let path = std::path::absolute(typed).map_err(&unreadable)?;
    let mut listed = lock(&LISTED);
    let latest = listed.iter().rfind(|file| file.typed == typed);
    if let Some(file) = latest.filter(|file| file.path == path && file.code == code) {
        return Ok(file.board);
    }
    let board = list(&path)?.into_board(format!("{PYTHON}{typed}"))?;
    listed.push(ListedFile { typed: typed.to_owned(), path, code, board });
    Ok(board)
}

fn list(path: &Path) -> Result<GameListing> {
    let name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
    let program = &interpreter()?.program;
    let mut command = Command::new(program);
    command.args(["-B", "-c", RUN_THE_ARGUMENT, include_str!("lister.py")]).arg(path);
    // The order of a set may show in a picture, which must be the same each time.
    command.env("PYTHONHASHSEED", "0");
    let mut process =
        Process::start(command, LineEnd::Lf, false).map_err(Error::io("start", program))?;
    // It has no work to save, so it need not be waited for.
    process.give_up();

    let bar = progress::bar(format!("Listing {name}"), None);
    let mut listing = GameListing::new(format!("{PYTHON}{name}"));
    for lines in 0usize.. {
        if listing.is_complete() {
            break;
        } else if lines.is_multiple_of(POSITIONS_BETWEEN_MESSAGES) {
            bar.set_message(format!("{} positions", count(listing.positions_found())));
        }
        let asked = Instant::now();
        let line = process.next_line(asked, TIMEOUT, Stop::never());
        let line = line.map_err(|_| listing.flaw(&silence(asked.elapsed()), ""))?;
        listing.take(&line)?;
    }
    Ok(listing)
}

/// Why no line came in this time.
fn silence(waited: Duration) -> String {
    match waited >= TIMEOUT {
        true => {
            format!("the rules gave no answer in {} s; look for an endless loop", waited.as_secs())
        }
        false => "Python ended, or the rules said more than 64 kB about one position".to_owned(),
    }
}
