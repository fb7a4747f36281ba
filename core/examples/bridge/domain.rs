//! People must cross a bridge at night with one torch. At most two go at once, at the slower pace.

use tinyida::{Domain, Limit, Next};

pub const MINUTES: [u32; 7] = [1, 2, 5, 10, 12, 17, 25];
const PEOPLE: u32 = MINUTES.len() as u32;
/// A state has a bit for each person still to cross, and this one while the torch is with them.
const TORCH: u32 = 1 << PEOPLE;
pub const START: u32 = 2 * TORCH - 1;

pub struct Bridge;

/// The two who were tried last; one who goes alone is named twice.
fn party(tried: u32) -> [usize; 2] {
    [(tried - 1) / PEOPLE, (tried - 1) % PEOPLE].map(|person| person as usize)
}

impl Domain for Bridge {
    type State = u32;
    type Key = u32;
    type Cursor = u32;
    type Move = [usize; 2];
    // Plans differ by a minute here and there, which would take many small iterations.
    const GALLOP: bool = true;

    fn key(&self, state: &u32) -> u32 {
        *state
    }

    fn is_goal(&self, state: &u32) -> bool {
        *state == 0
    }

    /// At best those who are left go in pairs, the slowest together.
    fn estimate(&self, state: &u32) -> u32 {
        let left = (0..MINUTES.len()).rev().filter(|person| state >> person & 1 != 0);
        left.step_by(2).map(|person| MINUTES[person]).sum()
    }

    fn advance(&self, state: &mut u32, tried: &mut u32, _: &mut Limit) -> Next {
        *tried += 1;
        if *tried > PEOPLE * PEOPLE {
            return Next::Done;
        }
        let [quicker, slower] = party(*tried);
        let (walkers, by_the_torch) =
            (1 << quicker | 1 << slower, if *state & TORCH != 0 { *state } else { !*state });
        if quicker > slower || walkers & by_the_torch != walkers {
            return Next::Skip;
        }
        *state ^= walkers | TORCH;
        Next::Moved { cost: MINUTES[slower] }
    }

    fn undo(&self, state: &mut u32, before: u32, _: &u32) {
        *state = before;
    }

    fn describe(&self, _: u32, tried: &u32) -> [usize; 2] {
        party(*tried)
    }
}
