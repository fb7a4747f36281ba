//! What surrounds the library's searches: threads, progress and advice, and the cache of tables.

pub mod batch;
pub mod cache;
pub mod monitor;
mod shared;
