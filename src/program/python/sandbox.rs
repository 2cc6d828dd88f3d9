//! One process of the adapter, in a folder of its own.

use std::process::Command;
use std::time::Duration;
use std::{env, fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::confinement::confined;
use super::interpreter::interpreter;
use super::messages::{FileTask, Greeting, MoveRequest, Response};
use crate::error::{Error, Result};
use crate::player::ScriptRun;
use crate::program::fault::Fault;
use crate::program::process::{LineEnd, Process};
use crate::program::scratch::Scratch;
use crate::stop::Stop;
use crate::wording::excerpt;

const PACKAGE: &str = "noughts_adapter";

macro_rules! modules {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("adapter/", $name)))),*] };
}
const MODULES: &[(&str, &str)] = &modules![
    "__init__.py",
    "answers.py",
    "asking.py",
    "choosing.py",
    "clues.py",
    "console.py",
    "dice.py",
    "folder.py",
    "forms.py",
    "limits.py",
    "line.py",
    "loading.py",
    "notebook.py",
    "probing.py",
    "reading.py",
    "refusal.py",
    "serving.py",
    "source.py",
    "suggesting.py",
    "trials.py",
    "unrun.py",
    "windows.py"
];

/// All of the teacher's environment that one of a class is given. Python cannot start without these.
const PASSED_ON: [&str; 5] = ["PATH", "LD_LIBRARY_PATH", "PYTHONHOME", "SYSTEMROOT", "WINDIR"];
const FOLDER_VARIABLES: [&str; 5] = ["HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"];

/// The adapter keeps to its limits in processor time. Only if it cannot even do that, after so many
/// times its longest limit by the clock, is it ended.
const LAST_RESORT: f64 = 20.0;

pub struct Sandbox {
    process: Process,
    patience: Duration,
    /// After the process, which must end before its folder can go.
    _scratch: Scratch,
}

/// A task, with what differs between the processes that are given it.
#[derive(Serialize)]
struct Assignment<'a> {
    #[serde(flatten)]
    task: &'a FileTask,
    seed: u8,
    packages: &'a [std::path::PathBuf],
}

impl Sandbox {
    /// Starts a process on the task. Its [`greeting`](Self::greeting) says what came of that.
    pub fn start(task: &FileTask, run: ScriptRun) -> Result<Self> {
        let python = interpreter()?;
        let seed = run as u8;
        let assignment = Assignment { task, seed, packages: &python.packages };
        let assignment = serde_json::to_string(&assignment)
            .map_err(|_| Error::file(&task.path, "its name is not Unicode; rename it"))?;
        let scratch = with_adapter().map_err(Error::io("write in", &env::temp_dir()))?;

        let mut command = Command::new(&python.program);
        command.args(["-B", "-c", &format!("from {PACKAGE}.serving import main; main()")]);
        command.current_dir(scratch.path());
        if task.root.is_some() {
            command.env_clear();
            command.envs(PASSED_ON.iter().filter_map(|name| Some((name, env::var_os(name)?))));
            command.envs(FOLDER_VARIABLES.map(|name| (name, scratch.path())));
        }
        command.env_remove("PYTHONSAFEPATH").env("PYTHONUTF8", "1");
        // The order of a set of texts is a die too.
        command.env("PYTHONHASHSEED", seed.to_string());
        // A library's idle threads would use up the processor time of a move.
        command.env("OMP_NUM_THREADS", "1").env("OPENBLAS_NUM_THREADS", "1");
        let start = || Process::start(command, LineEnd::Lf, false);
        let process = match &task.root {
            Some(own) => confined(python, own, scratch.path(), start),
            None => start(),
        };
        let process = process.map_err(Error::io("start", &python.program))?;
        process.tell(&assignment);
        let patience = Duration::from_secs_f64(LAST_RESORT * task.loading_seconds);
        Ok(Self { process, patience, _scratch: scratch })
    }

    /// A process for a task that has been carried out before.
    pub fn ready(task: &FileTask, run: ScriptRun, stop: &Stop) -> Result<Self, Fault> {
        let mut sandbox =
            Self::start(task, run).map_err(|error| Fault::crash(error.to_string()))?;
        match sandbox.greeting(stop)? {
            Greeting::Ready(_) => Ok(sandbox),
            Greeting::Refused { problem, .. } | Greeting::WrongSetting(problem) => {
                Err(Fault::crash(format!("did not load again: {problem}")))
            }
            Greeting::Stuck => Err(Fault::crash("hung while it loaded again")),
        }
    }

    pub fn greeting(&mut self, stop: &Stop) -> Result<Greeting, Fault> {
        self.receive(stop)
    }

    pub fn ask(&mut self, request: &MoveRequest, stop: &Stop) -> Result<Response, Fault> {
        self.process.tell(&crate::wording::to_json(request));
        self.receive(stop)
    }

    fn receive<T: DeserializeOwned>(&mut self, stop: &Stop) -> Result<T, Fault> {
        let line = self.process.next_line(std::time::Instant::now(), self.patience, stop);
        let message = line.and_then(|line| {
            let stray = |_| Fault::crash(format!("printed `{}` past the adapter", excerpt(&line)));
            serde_json::from_str(&line).map_err(stray)
        });
        message.inspect_err(|_| self.process.give_up())
    }
}

fn with_adapter() -> io::Result<Scratch> {
    let scratch = Scratch::new()?;
    let package = scratch.path().join(PACKAGE);
    fs::create_dir(&package)?;
    for (name, code) in MODULES {
        fs::write(package.join(name), code)?;
    }
    Ok(scratch)
}
