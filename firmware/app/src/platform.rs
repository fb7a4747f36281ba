//! What the application needs from the machine under it.

use tinyida_wire::{Drill, MAX_REPLY, Reply, encode, frame_bytes};

/// Units of search between two looks at the port.
pub const SLICE: u32 = 256;
/// The most bytes of a log or plan in one reply.
pub(crate) const CHUNK: usize = 64;

/// A serial port, a clock and a few facts about the running image.
pub trait Platform {
    /// The next byte that has arrived, without waiting.
    fn receive(&mut self) -> Option<u8>;

    /// Sends the bytes.
    fn transmit(&mut self, bytes: &[u8]);

    /// There is nothing to do. If `may_sleep`, it may wait until a byte arrives.
    fn idle(&mut self, may_sleep: bool);

    /// The next byte of the defmt stream that is waiting to be sent.
    fn next_log_byte(&mut self) -> Option<u8>;

    /// A free-running counter that wraps at 2^32.
    fn ticks(&mut self) -> u32;

    /// The rate of [`ticks`](Self::ticks).
    fn ticks_per_second(&self) -> u32;

    /// The most stack used since boot, and the stack's size, in bytes.
    fn stack(&self) -> (u32, u32);

    /// The image's `.text` section.
    fn code(&self) -> &[u8];

    /// Crashes on purpose.
    fn crash(&mut self, drill: Drill);
}

/// The application's RAM.
pub struct Buffers<'a> {
    /// The solver's working memory.
    pub memory: &'a mut [u32],
    /// Twice [`BoardSpec::request_bytes`](tinyida_wire::BoardSpec::request_bytes): the frame that
    /// is arriving, and the problem being solved.
    pub requests: &'a mut [u8],
}

/// Frames a reply and passes it to `transmit`.
#[inline(never)]
pub fn send(sequence: u32, reply: &Reply<'_>, transmit: &mut dyn FnMut(&[u8])) {
    let [scratch, out] = &mut [[0; frame_bytes(MAX_REPLY)]; 2];
    if let Some(frame) = encode(sequence, reply, scratch, out) {
        transmit(frame);
    }
}

/// Sends the log bytes that `next` gives, until there are no more.
#[inline(never)]
pub fn send_logs<C>(context: &mut C, next: fn(&mut C) -> Option<u8>, transmit: fn(&mut C, &[u8])) {
    loop {
        let mut chunk = [0; CHUNK];
        let filled = chunk.iter_mut().map_while(|slot| next(context).map(|it| *slot = it)).count();
        if filled == 0 {
            return;
        }
        send(0, &Reply::Log(&chunk[..filled]), &mut |frame| transmit(context, frame));
    }
}
