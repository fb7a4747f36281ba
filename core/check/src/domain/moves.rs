//! Lists one state's moves, and checks how the domain makes, takes back and refuses them.

use tinyida::{Cursor, Domain, Limit, Next};

use crate::Fault;

/// A node that has not said `Done` after this many calls is taken never to.
const MAX_CALLS: usize = 1_000_000;

/// Each successor, and its move's cost.
type Moves<D> = Vec<(<D as Domain>::State, u32)>;

/// The moves under no limit. Each limit at which one of them just fits, or just fails, is tried too.
pub fn checked<D>(domain: &D, state: &D::State) -> Result<Moves<D>, Fault<D::State>>
where
    D: Domain<State: Clone + Eq>,
{
    let all = within(domain, state, &mut Limit::new(u32::MAX))?;
    let priority = |(next, cost): &(D::State, u32)| cost.saturating_add(domain.estimate(next));
    let mut slacks: Vec<u32> =
        all.iter().map(priority).flat_map(|it| [it.saturating_sub(1), it]).collect();
    slacks.sort_unstable();
    slacks.dedup();
    for slack in slacks {
        let mut limit = Limit::new(slack);
        let made = within(domain, state, &mut limit)?;
        // A move that is left out must be over the limit, and no nearer than the nearest refusal.
        let reported = limit.least_refused().unwrap_or(u32::MAX);
        if let Some((next, _)) = all.iter().find(|it| !made.contains(it) && priority(it) < reported)
        {
            let (state, successor) = (state.clone(), next.clone());
            return Err(Fault::MoveHidden { state, successor, room: slack });
        }
    }
    Ok(all)
}

/// The moves that the domain makes under a limit. It must leave the state as it found it.
fn within<D>(domain: &D, state: &D::State, limit: &mut Limit) -> Result<Moves<D>, Fault<D::State>>
where
    D: Domain<State: Clone + Eq>,
{
    let (mut working, mut cursor, mut moves) = (state.clone(), D::Cursor::START, Vec::new());
    for _ in 0..MAX_CALLS {
        let next = domain.advance(&mut working, &mut cursor, limit);
        if let Next::Moved { cost } = next {
            moves.push((working.clone(), cost));
            domain.undo(&mut working, domain.key(state), &cursor);
        }
        if working != *state {
            return Err(Fault::NotRestored { state: state.clone(), left: working });
        }
        if next == Next::Done {
            return Ok(moves);
        }
    }
    Err(Fault::EndlessMoves { state: state.clone() })
}
