//! `-h` shows what most people need, and `--help` all the rest.

use clap::Command;

/// What `noughts` alone prints. It fits a terminal of 80×24.
pub const OVERVIEW: &str = "\
{about}

{usage-heading} {usage}

{subcommands}

Start with `noughts train`, and then `noughts play`.
`noughts train -h` lists its flags, and `noughts --version` gives the version.";

/// The flags that `-h` shows, in whichever command has them.
const USUAL_FLAGS: [&str; 12] = [
    "board", "learner", "games", "minutes", "opponent", "out", "resume", "level", "as", "position",
    "game", "json",
];

const SOME_PLAYERS: &str = "\
A player is easy, medium, hard, random, perfect, mlp or the folder of a run.
--help lists the other players and flags.";

const PLAYERS: &str = "\
Players:
  random, corners, forks, expert   hand-written rule players
  easy, medium, hard               players for any board, which can be beaten
  rules:win,block,centre           your own list of rules
  perfect                          any move that keeps the game's value
  mlp, qtable, zero                the built-in trained models
  PATH                             a run folder, a model file, a policy CSV or a rule card (.toml)
  greedy:FILE.csv                  the best free cells of a table of values
  MODEL@N                          a zero model that searches N simulations a move
  MODEL@0.5s                       the same for half a second a move
  mcts:N                           tree search with N random playouts a move
  mcts-sharp:N                     the same, but it also spots every win in one move
  python:PATH                      a Python file or notebook; in audit and compare, a folder of them
  cmd:PROGRAM ARGS                 your own program
  gomocup:PROGRAM ARGS@0.5s        a gomoku engine, with a time or a number of nodes a move
  LABEL=PLAYER                     any of these under a name of your own";

/// Divides a command's help between the two.
pub fn divided(command: Command) -> Command {
    let command = command.mut_args(|flag| match flag.get_long() {
        Some(name) if !USUAL_FLAGS.contains(&name) => flag.hide_short_help(true),
        _ => flag,
    });
    match command.get_name() {
        "review" | "experiment" | "export" => command,
        _ => command.after_help(SOME_PLAYERS).after_long_help(PLAYERS),
    }
}
