//! Framing: a zero, then COBS of version, sequence number, message and CRC, then a zero.

use serde::{Deserialize, Serialize};

/// The protocol's version. It is the first byte of a frame, and the CRC its last, in every version.
pub const VERSION: u8 = 1;

/// The serial port's speed. It runs with 8 data bits, no parity and one stop bit.
pub const BAUD: u32 = 115_200;

const HEADER: usize = 5;
const CRC_BYTES: usize = 4;
/// With its table, a board checks all of its own code at boot several times as fast.
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The common CRC-32.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}

/// The most bytes in the frame of a message of this length.
pub const fn frame_bytes(message: usize) -> usize {
    cobs::max_encoding_length(HEADER + message + CRC_BYTES) + 2
}

/// Frames a message in `out`. `None` if it or `scratch` is shorter than the frame.
pub fn encode<'a>(
    sequence: u32,
    message: &impl Serialize,
    scratch: &mut [u8],
    out: &'a mut [u8],
) -> Option<&'a [u8]> {
    let end = postcard::to_slice(&(VERSION, sequence.to_le_bytes(), message), scratch).ok()?.len();
    let crc = checksum(&scratch[..end]).to_le_bytes();
    scratch.get_mut(end..end + CRC_BYTES)?.copy_from_slice(&crc);
    // The leading zero ends whatever noise came before.
    let length = cobs::try_encode(&scratch[..end + CRC_BYTES], out.get_mut(1..)?).ok()?;
    let frame = out.get_mut(..length + 2)?;
    (frame[0], frame[length + 1]) = (0, 0);
    Some(frame)
}

/// Why the bytes between two zeros are no use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FrameError {
    /// They are noise, or a frame that was harmed on its way.
    Damaged,
    /// They do not fit the buffer.
    TooLong,
    /// They are a whole frame in this other version of the protocol.
    Version(u8),
}

/// A frame that arrived whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Packet<'a> {
    sequence: u32,
    body: &'a [u8],
}

impl<'a> Packet<'a> {
    /// The sender's sequence number.
    pub fn sequence(&self) -> u32 {
        self.sequence
    }

    /// The message, or `None` if it is not one that this release knows.
    pub fn message<T: Deserialize<'a>>(&self) -> Option<T> {
        postcard::from_bytes(self.body).ok()
    }

    /// A copy of the packet in `buffer`, if it fits.
    pub fn copy_to<'b>(&self, buffer: &'b mut [u8]) -> Option<Packet<'b>> {
        let body = buffer.get_mut(..self.body.len())?;
        body.copy_from_slice(self.body);
        Some(Packet { sequence: self.sequence, body })
    }
}

/// Finds frames in a stream of bytes.
pub struct Deframer<'b> {
    buffer: &'b mut [u8],
    /// May pass the buffer's end, which marks a frame as too long.
    length: usize,
    /// The decoded bytes of the frame that has just ended.
    decoded: usize,
}

impl<'b> Deframer<'b> {
    /// The buffer's length is the longest frame.
    pub fn new(buffer: &'b mut [u8]) -> Self {
        Self { buffer, length: 0, decoded: 0 }
    }

    /// Takes one byte, and gives a result if that ends a frame.
    pub fn push(&mut self, byte: u8) -> Option<Result<Packet<'_>, FrameError>> {
        self.decoded = 0;
        if byte != 0 {
            if let Some(slot) = self.buffer.get_mut(self.length) {
                *slot = byte;
            }
            self.length = self.length.saturating_add(1);
            return None;
        }
        match self.buffer.get_mut(..core::mem::take(&mut self.length)) {
            Some([]) => None,
            Some(frame) => {
                self.decoded = cobs::decode_in_place(frame).unwrap_or(0);
                Some(open(&self.buffer[..self.decoded]))
            }
            None => Some(Err(FrameError::TooLong)),
        }
    }

    /// The packet that the last byte ended, again.
    pub fn last(&self) -> Option<Packet<'_>> {
        open(&self.buffer[..self.decoded]).ok()
    }
}

fn open(frame: &[u8]) -> Result<Packet<'_>, FrameError> {
    let (content, crc) = frame.split_last_chunk().ok_or(FrameError::Damaged)?;
    if checksum(content) != u32::from_le_bytes(*crc) {
        return Err(FrameError::Damaged);
    }
    match *content {
        [VERSION, a, b, c, d, ref body @ ..] => {
            Ok(Packet { sequence: u32::from_le_bytes([a, b, c, d]), body })
        }
        [version, ..] if version != VERSION => Err(FrameError::Version(version)),
        _ => Err(FrameError::Damaged),
    }
}
