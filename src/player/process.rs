//! A child process that answers line for line, and never outlives its use.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::search::Stop;

/// How often a wait for a reply looks for a stop request.
const STOP_CHECK: Duration = Duration::from_millis(20);

/// The longest reply in bytes. Weights for all of 15×15 fit many times over.
const LONGEST_LINE: u64 = 65_536;

/// How long a program gets to finish by itself once its input has ended.
const GRACE: Duration = Duration::from_millis(200);

/// The ids of the processes now running, for [`stop_all_programs`].
fn running() -> MutexGuard<'static, Vec<u32>> {
    static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every program at once. For a signal handler, after which no destructor runs.
pub fn stop_all_programs() {
    running().drain(..).for_each(kill_group);
}

/// Ends a program together with any processes that it started.
fn kill_group(id: u32) {
    #[cfg(unix)]
    if let Some(group) = rustix::process::Pid::from_raw(id as i32) {
        rustix::process::kill_process_group(group, rustix::process::Signal::KILL).ok();
    }
    #[cfg(not(unix))]
    let _ = id;
}

/// Why no line came back.
pub enum Silence {
    Stopped,
    TimedOut,
    /// The program closed its output. Holds its exit status, if it has one.
    Ended(Option<std::process::ExitStatus>),
}

pub struct Process {
    child: Child,
    questions: Option<Sender<String>>,
    replies: Receiver<String>,
    /// Questions with no reply yet. All but the latest were called off.
    unanswered: usize,
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = running();
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        running.push(child.id());
        let mut input = child.stdin.take().expect("the input is piped");
        let mut output = BufReader::new(child.stdout.take().expect("the output is piped"));

        // Either pipe can block for ever, so each has a thread and only a channel is waited on.
        let (questions, asked) = channel::<String>();
        thread::spawn(move || asked.iter().try_for_each(|line| input.write_all(line.as_bytes())));
        let (reply, replies) = sync_channel(1);
        thread::spawn(move || {
            let mut line = Vec::new();
            while output
                .by_ref()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|n| n > 0)
                && reply.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
            {
                line.clear();
            }
        });
        Ok(Self { child, questions: Some(questions), replies, unanswered: 0 })
    }

    /// A line that the program has printed without being asked.
    pub fn stray_line(&mut self) -> Option<String> {
        (self.unanswered == 0).then(|| self.replies.try_recv().ok())?
    }

    pub fn ask(
        &mut self,
        question: &str,
        timeout: Duration,
        stop: &Stop,
    ) -> Result<String, Silence> {
        // If the program is gone, waiting for its reply will show it.
        self.questions.iter().for_each(|questions| drop(questions.send(format!("{question}\n"))));
        self.unanswered += 1;
        loop {
            let reply = self.next_line(timeout, stop)?;
            self.unanswered -= 1;
            if self.unanswered == 0 {
                return Ok(reply);
            }
        }
    }

    fn next_line(&mut self, timeout: Duration, stop: &Stop) -> Result<String, Silence> {
        let started = Instant::now();
        while !stop.is_requested() {
            let left = timeout.checked_sub(started.elapsed()).ok_or(Silence::TimedOut)?;
            match self.replies.recv_timeout(left.min(STOP_CHECK)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(Silence::Ended(self.wait_briefly()));
                }
            }
        }
        Err(Silence::Stopped)
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let deadline = Instant::now() + GRACE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.questions = None;
        self.wait_briefly();
        kill_group(self.child.id());
        running().retain(|&id| id != self.child.id());
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
