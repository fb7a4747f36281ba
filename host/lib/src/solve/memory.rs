//! Asks for memory in ways that fail gently, as under `ulimit -v`. An ordinary allocation that
//! fails would abort the process.

use std::hint::black_box;

use crate::report::setting::RAM;
use crate::report::{Error, ErrorKind, Result};

/// What must be left beside a solver's working memory. A replay on the largest map takes half of
/// it, and the rest is for reading, plans and output.
pub const HEADROOM: usize = 64 << 20;
/// No default is cut down to less than this.
const LEAST_DEFAULT_WORDS: usize = 1 << 18;

/// Address space that is held but never touched, and so costs next to nothing.
pub fn reserve(bytes: usize) -> Option<Vec<u8>> {
    let mut block = Vec::new();
    block.try_reserve_exact(bytes).ok().map(|()| black_box(block))
}

/// A solver's working memory. Fresh zeros cost nothing until they are touched.
///
/// Less memory costs only time, so if the size is merely a default, it is halved until it fits.
pub fn working(mut words: usize, is_default: bool) -> Result<Vec<u32>> {
    loop {
        let memory = reserve(HEADROOM).and_then(|_held| bytemuck::try_zeroed_vec(words).ok());
        match memory {
            Some(memory) => return Ok(memory),
            None if is_default && words > LEAST_DEFAULT_WORDS => words /= 2,
            None => {
                return Err(Error::new(
                    ErrorKind::Resources,
                    format!("this machine cannot lend that much memory; ask for less with {RAM}"),
                ));
            }
        }
    }
}
