//! Lists one state's moves, and checks how the domain makes, takes back and refuses them.

use tinyida::{Cursor, Domain, Limit, Next};

use crate::Fault;

const MAX_CALLS: usize = 1_000_000;

/// Each successor, and its move's cost.
type Moves<D> = Vec<(<D as Domain>::State, u32)>;

pub fn checked<D>(domain: &D, state: &D::State) -> Result<Moves<D>, Fault<D::State>>
where
    D: Domain<State: Clone + Eq>,
{
    let all = within(domain, state, &mut Limit::new(u32::MAX))?;
    let need = |(next, cost): &(D::State, u32)| cost.saturating_add(domain.estimate(next));
    let mut rooms: Vec<u32> =
        all.iter().map(need).flat_map(|it| [it.saturating_sub(1), it]).collect();
    rooms.sort_unstable();
    rooms.dedup();
    for room in rooms {
        let mut limit = Limit::new(room);
        let made = within(domain, state, &mut limit)?;
        // A move that is left out must be over the limit, and no nearer than the nearest refusal.
        let reported = limit.least_refused().unwrap_or(u32::MAX);
        if let Some((next, _)) = all.iter().find(|it| !made.contains(it) && need(it) < reported) {
            return Err(Fault::MoveHidden { state: state.clone(), successor: next.clone(), room });
        }
    }
    Ok(all)
}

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
