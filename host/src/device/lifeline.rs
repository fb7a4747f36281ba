//! Child processes that cannot outlive this one, however it ends.

use std::io;
use std::process::{Child, Command, Stdio};

/// Kills a child's whole process group when it is dropped, or when this process dies.
///
/// It is a shell that waits on a pipe from us. No handler of our own could run after `kill -9`.
pub struct Lifeline(Child);

/// Starts the command in a process group of its own.
pub fn spawn(command: &mut Command) -> io::Result<(Child, Lifeline)> {
    let mut watcher = Command::new("/bin/sh");
    watcher.args(["-c", "read group && { read _; kill -s KILL -- -$group; }"]);
    watcher.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    #[cfg(unix)]
    for process in [&mut *command, &mut watcher] {
        std::os::unix::process::CommandExt::process_group(process, 0);
    }
    let mut lifeline = Lifeline(watcher.spawn()?);
    let child = command.spawn()?;
    if let Some(pipe) = &mut lifeline.0.stdin {
        io::Write::write_all(pipe, format!("{}\n", child.id()).as_bytes())?;
    }
    Ok((child, lifeline))
}

impl Drop for Lifeline {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.0.wait();
    }
}
