//! The defmt logger. It only queues; the application sends the bytes between its replies.

use core::cell::RefCell;

use critical_section::{Mutex, RestoreState};
use defmt::Encoder;
use heapless::Deque;

struct Log {
    encoder: Encoder,
    bytes: Deque<u8, 128>,
    /// Ends the critical section of the message being written.
    restore: Option<RestoreState>,
}

static LOG: Mutex<RefCell<Log>> =
    Mutex::new(RefCell::new(Log { encoder: Encoder::new(), bytes: Deque::new(), restore: None }));

/// Does nothing if the log is in use, as after a fault inside the logger.
fn with_log<T>(action: impl FnOnce(&mut Log) -> Option<T>) -> Option<T> {
    critical_section::with(|cs| action(&mut *LOG.borrow(cs).try_borrow_mut().ok()?))
}

/// What does not fit is dropped; the decoder picks up at the next message.
fn encode(action: impl FnOnce(&mut Encoder, &mut dyn FnMut(&[u8]))) {
    with_log(|Log { encoder, bytes, .. }| {
        action(encoder, &mut |new| bytes.extend(new.iter().take(bytes.capacity() - bytes.len())));
        Some(())
    });
}

pub fn next_byte() -> Option<u8> {
    with_log(|log| log.bytes.pop_front())
}

#[defmt::global_logger]
struct Logger;

// SAFETY: a critical section spans each message, so none is interleaved with another.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        // SAFETY: `release` ends it. Only a crash can nest a message, and then the board resets.
        let restore = unsafe { critical_section::acquire() };
        with_log(|log| log.restore.replace(restore));
        encode(|encoder, write| encoder.start_frame(write));
    }

    unsafe fn flush() {}

    unsafe fn release() {
        encode(|encoder, write| encoder.end_frame(write));
        if let Some(restore) = with_log(|log| log.restore.take()) {
            // SAFETY: this is the state that `acquire` was given.
            unsafe { critical_section::release(restore) };
        }
    }

    unsafe fn write(bytes: &[u8]) {
        encode(|encoder, write| encoder.write(bytes, write));
    }
}
