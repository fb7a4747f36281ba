//! How large a problem may be.

pub const MAX_SIDE: u16 = 4096;

/// The most robots that [`Problem::new`](super::Problem::new) takes on any map.
/// [`Map::max_robots`](super::Map::max_robots) gives it for one.
pub const MAX_ROBOTS: usize = 16;

/// The most robots that [`Problem::fleet`](super::Problem::fleet) takes. It is 10,000 with the
/// `fleets` feature.
pub const MAX_FLEET: usize = if cfg!(feature = "fleets") { 10_000 } else { MAX_ROBOTS };

/// The most steps in a plan. A problem that needs more is [out of
/// depth](crate::Status::OutOfDepth), with a lower bound above this.
// Times are 16 bits, with room to count past the last.
pub const MAX_STEPS: u32 = 65_000;
