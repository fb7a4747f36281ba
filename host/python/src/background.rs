//! Long work on a thread of its own, so that Python can run meanwhile and Ctrl-C ends the wait.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// Nobody notices that Ctrl-C takes this long.
const PAUSE: Duration = Duration::from_millis(20);

/// Whether the caller has stopped waiting.
#[derive(Clone, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    pub fn flow(&self) -> ControlFlow<()> {
        if self.0.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}

/// Waits without the GIL. After a signal the work ends by itself, once any tables are built.
pub fn interruptibly<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce(Stop) -> T + Send + 'static,
) -> PyResult<T> {
    let (stop, (sender, receiver)) = (Stop::default(), mpsc::channel());
    let theirs = stop.clone();
    std::thread::Builder::new().spawn(move || _ = sender.send(work(theirs)))?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(PAUSE) {
                Ok(result) => return Ok(result),
                Err(RecvTimeoutError::Timeout) => {
                    let signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
                    signals.inspect_err(|_| stop.0.store(true, Ordering::Relaxed))?;
                }
                Err(_) => {
                    return Err(PyRuntimeError::new_err("a bug in tinyida has ended the search"));
                }
            }
        }
    })
}
