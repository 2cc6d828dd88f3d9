//! A child process that answers line for line, and never outlives its use.

use std::io::{self, BufReader, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::fault::Fault;
use crate::disk::text::{Piece, read_line};
use crate::parallel::lock;
use crate::progress;
use crate::stop::Stop;

/// The longest reply in bytes. Weights for all of 20×20 fit many times over.
const LONGEST_LINE: u64 = 65_536;

/// How long a program may take to begin reading its input.
pub const START_UP: Duration = Duration::from_secs(30);

/// How long a healthy program gets to save its work once its input has ended.
const GRACE: Duration = Duration::from_secs(5);

/// How long to wait for something that is already on its way.
const MOMENT: Duration = Duration::from_millis(250);

/// How often a wait looks for a stop request.
const STOP_CHECK: Duration = Duration::from_millis(20);

/// A program together with any processes that it has started.
type ProcessTree = Arc<Mutex<Box<dyn ChildWrapper>>>;

/// Those now running, for [`stop_all_programs`].
static RUNNING: Mutex<Vec<ProcessTree>> = Mutex::new(Vec::new());

/// Ends every program at once. For a signal handler, after which no destructor runs.
///
/// The list stays locked, so that no thread starts another, or takes the end for a program's own
/// crash and writes that in a report.
pub fn stop_all_programs() {
    let running = lock(&RUNNING);
    for tree in running.iter() {
        lock(tree).start_kill().ok();
    }
    std::mem::forget(running);
    super::scratch::remove_all_for_good();
}

/// In a group of its own a program does not hear Ctrl-C, so we can save a run first.
fn spawn_in_a_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    {
        use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        command.wrap(CreationFlags(CREATE_NEW_PROCESS_GROUP)).wrap(JobObject).wrap(KillOnDrop);
    }
    command.spawn()
}

/// A line from a program, or why none came.
pub type Reply = Result<String, Fault>;

#[derive(Clone, Copy, PartialEq)]
pub enum LineEnd {
    Lf,
    /// We send both, and take either alone. So some lines that come are blank.
    CrLf,
}

/// A program's output, in which a CR may end a line.
struct Output<R>(R, LineEnd);

impl<R: Read> Read for Output<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(bytes)?;
        let ends =
            bytes[..length].iter_mut().filter(|byte| **byte == b'\r' && self.1 == LineEnd::CrLf);
        ends.for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}

pub struct Process {
    tree: ProcessTree,
    line_end: LineEnd,
    questions: Option<Sender<String>>,
    replies: Receiver<Piece>,
    remarks: JoinHandle<()>,
    /// When it began to read its input.
    started: Arc<OnceLock<Instant>>,
    /// Questions with no reply yet. All but the latest were called off.
    unanswered: usize,
    /// What to tell it before its input ends.
    farewell: Option<&'static str>,
    has_failed: bool,
    is_restarted: bool,
}

impl Process {
    /// A program that `is_restarted` has shown its errors already, and is not waited for again.
    pub fn start(mut command: Command, line_end: LineEnd, is_restarted: bool) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut running = lock(&RUNNING);
        let mut child = spawn_in_a_group(command)?;
        let input = child.stdin().take().expect("the input is piped");
        let mut output =
            lines(Output(child.stdout().take().expect("the output is piped"), line_end));
        let errors = lines(child.stderr().take().expect("the errors are piped"));
        let tree = Arc::new(Mutex::new(child));
        running.push(Arc::clone(&tree));

        // Any pipe can block for ever, so each has a thread and only a channel is waited on.
        let (questions, asked) = channel();
        let started = Arc::new(OnceLock::new());
        let start = Arc::clone(&started);
        thread::spawn(move || pass_on(&asked, input, &start));
        let (reply, replies) = sync_channel(1);
        thread::spawn(move || output.try_for_each(|line| reply.send(line)));
        // Passed on as our own messages are, so that they tear no bar and no screen.
        let remarks = thread::spawn(move || {
            errors.filter(|_| !is_restarted).for_each(|(Ok(line) | Err(line))| progress::note(line))
        });
        Ok(Self {
            tree,
            line_end,
            questions: Some(questions),
            replies,
            remarks,
            started,
            unanswered: 0,
            farewell: None,
            has_failed: false,
            is_restarted,
        })
    }

    /// A line that the program has printed without being asked.
    pub fn stray_line(&mut self) -> Option<String> {
        (self.unanswered == 0).then(|| self.replies.try_recv().ok()?.ok())?
    }

    pub fn ask(&mut self, question: &str, timeout: Duration, stop: &Stop) -> Reply {
        self.tell(question);
        self.unanswered += 1;
        loop {
            let reply = self.next_line(Instant::now(), timeout, stop)?;
            self.unanswered -= 1;
            if self.unanswered == 0 {
                return Ok(reply);
            }
        }
    }

    /// Sends a line. If the program is gone, waiting for its reply will show it.
    pub fn tell(&self, line: &str) {
        let end = if self.line_end == LineEnd::CrLf { "\r\n" } else { "\n" };
        let text = line.split('\n').flat_map(|line| [line, end]).collect();
        if let Some(questions) = &self.questions {
            questions.send(text).ok();
        }
    }

    pub fn part_with(&mut self, farewell: &'static str) {
        self.farewell = Some(farewell);
    }

    /// A program that has failed gets no time to finish.
    pub fn give_up(&mut self) {
        self.has_failed = true;
    }

    /// Waits until `timeout` after it was `asked`, or after it began to read if that was later.
    pub fn next_line(&mut self, asked: Instant, timeout: Duration, stop: &Stop) -> Reply {
        while !stop.is_requested() {
            let (since, limit, fault): (_, _, fn(Duration) -> Fault) = match self.started.get() {
                Some(&started) => (started.max(asked), timeout, Fault::timed_out),
                None => (asked, START_UP.max(timeout), Fault::never_started),
            };
            let left = limit.saturating_sub(since.elapsed());
            match self.replies.recv_timeout(left.min(STOP_CHECK)) {
                // A program that chatters without end must run out of time too.
                Ok(_) if since.elapsed() > limit.saturating_add(MOMENT) => {
                    return Err(fault(limit));
                }
                Ok(line) => {
                    self.started.get_or_init(|| asked);
                    return line.map_err(|start| Fault::too_long(&start));
                }
                Err(RecvTimeoutError::Timeout) => {
                    // A process that it started may keep the output open after it has gone.
                    let status = self.status();
                    if status.is_some_and(|status| !status.success() || asked.elapsed() >= timeout)
                    {
                        return Err(self.ending(stop));
                    } else if left.is_zero() {
                        return Err(fault(limit));
                    }
                }
                Err(RecvTimeoutError::Disconnected) => return Err(self.ending(stop)),
            }
        }
        Err(Fault::stopped())
    }

    /// How it ended, if it has.
    fn status(&self) -> Option<ExitStatus> {
        lock(&self.tree).try_wait().ok().flatten()
    }

    /// A batch system signals all of a job's processes, and ours may be the last to hear of it.
    fn ending(&mut self, stop: &Stop) -> Fault {
        wait_until(MOMENT, || {
            stop.is_requested() || (self.is_restarted && self.status().is_some())
        });
        let status = self.status();
        if stop.is_requested() { Fault::stopped() } else { Fault::ended(status) }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.farewell.iter().for_each(|farewell| self.tell(farewell));
        self.questions = None;
        let grace = match self.unanswered {
            _ if self.has_failed => Duration::ZERO,
            0 => GRACE,
            _ => MOMENT,
        };
        wait_until(grace, || self.status().is_some());
        lock(&self.tree).kill().ok();
        lock(&RUNNING).retain(|tree| !Arc::ptr_eq(tree, &self.tree));
        wait_until(MOMENT, || self.remarks.is_finished());
    }
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_done() && started.elapsed() < limit {
        thread::sleep(Duration::from_millis(2));
    }
}

fn lines(pipe: impl Read) -> impl Iterator<Item = Piece> {
    let mut pipe = BufReader::new(pipe);
    let lines = std::iter::from_fn(move || read_line(&mut pipe, LONGEST_LINE).ok()?);
    lines.map(|line| line.map(|line| line.trim_end().to_owned()))
}

/// Writes each question to the program, and notes when it has taken the first.
fn pass_on(
    questions: &Receiver<String>,
    mut input: ChildStdin,
    started: &OnceLock<Instant>,
) -> io::Result<()> {
    for question in questions {
        input.write_all(question.as_bytes())?;
        wait_until(START_UP, || {
            started.get().is_some() || (is_drained(&input) && started.set(Instant::now()).is_ok())
        });
    }
    Ok(())
}

/// Whether the program has read all that it was sent. Only Linux can tell; elsewhere a program
/// has started once it replies.
fn is_drained(input: &ChildStdin) -> bool {
    #[cfg(target_os = "linux")]
    return rustix::io::ioctl_fionread(input) == Ok(0);
    #[cfg(not(target_os = "linux"))]
    return {
        let _ = input;
        false
    };
}
