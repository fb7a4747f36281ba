//! What Ctrl-C does. It ends the process at once, unless it has been caught here.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};

use super::output::flush;

/// `None` within if the system refused it.
static HANDLER: OnceLock<Option<Handler>> = OnceLock::new();

struct Handler {
    /// Whether the next Ctrl-C ends the process. Each one sets it, so a second always does.
    is_fatal: Arc<AtomicBool>,
    is_pressed: Arc<AtomicBool>,
}

fn install() -> Option<Handler> {
    let [is_fatal, is_pressed] = [true, false].map(|value| Arc::new(AtomicBool::new(value)));
    flag::register_conditional_default(SIGINT, Arc::clone(&is_fatal)).ok()?;
    flag::register(SIGINT, Arc::clone(&is_fatal)).ok()?;
    flag::register(SIGINT, Arc::clone(&is_pressed)).ok()?;
    Some(Handler { is_fatal, is_pressed })
}

/// Has the next Ctrl-C only show in `is_pressed`, and says whether that is possible.
pub fn catch() -> bool {
    let handler = HANDLER.get_or_init(install).as_ref();
    handler.inspect(|it| it.is_fatal.store(false, Ordering::Relaxed)).is_some()
}

pub fn is_pressed() -> bool {
    HANDLER.get().and_then(Option::as_ref).is_some_and(|it| it.is_pressed.load(Ordering::Relaxed))
}

/// Does long work that cannot look up. A Ctrl-C before or during it ends the process at once.
pub fn fatal_during<T>(work: impl FnOnce() -> T) -> T {
    let _ = flush();
    during(HANDLER.get().and_then(Option::as_ref), true, work)
}

/// Does work that must tidy up after itself. A Ctrl-C ends the process only when it has returned.
pub fn put_off_during<T>(work: impl FnOnce() -> T) -> T {
    during(HANDLER.get_or_init(install).as_ref(), false, work)
}

fn during<T>(handler: Option<&Handler>, is_fatal: bool, work: impl FnOnce() -> T) -> T {
    let Some(handler) = handler else { return work() };
    let was_fatal = handler.is_fatal.swap(is_fatal, Ordering::Relaxed);
    end_if_pressed();
    let result = work();
    handler.is_fatal.store(was_fatal, Ordering::Relaxed);
    end_if_pressed();
    result
}

fn end_if_pressed() {
    if is_pressed() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}
