//! Lower bounds on the steps that are left. Each holds by itself, so the largest does.

use super::{Joint, Last, Member, State};
use crate::grid::strategies::joint::graph::{UNREACHED, Vertex};

impl<K, const N: usize, const WORDS: usize> Joint<'_, K, N, WORDS> {
    pub(super) fn estimate_afresh(&self, state: &State<N>) -> u32 {
        let mut estimate = self.crowd_estimate(&state.at);
        for member in self.members() {
            estimate = estimate.max(self.distance(member, state.at[member]));
            estimate = estimate.max(self.pair_estimate(&state.at, member));
        }
        for member in self.members() {
            if state.last[member] == Last::Waited && state.at[member] != self.goals[member] {
                estimate = self.fetch_estimate(&state.at, member, estimate);
            }
        }
        estimate
    }

    /// A bound for all the moves that begin with these actions of the members up to this one.
    ///
    /// Such a move may run on, so this uses only bounds that fall by at most one with each step.
    pub(super) fn family_estimate(&self, at: &[Vertex; N], member: Member) -> u32 {
        let pairs = if self.pairs.shape.is_exact() { self.pair_estimate(at, member) } else { 0 };
        pairs.max(self.distance(member, at[member]))
    }

    /// Without following, each move needs an empty vertex of its own. So if those are few, they limit
    /// the moves in a step, as the blank does among sliding tiles.
    fn crowd_estimate(&self, at: &[Vertex; N]) -> u32 {
        let empty = self.links.len() - self.count();
        if self.following || empty >= self.count() {
            return 0;
        }
        let moves: u32 = self.members().map(|member| self.distance(member, at[member])).sum();
        moves.div_ceil(empty.max(1) as u32)
    }

    /// The steps that a member would need with just one of the members before it. More robots can
    /// only slow the two down.
    fn pair_estimate(&self, at: &[Vertex; N], member: Member) -> u32 {
        let mut estimate = 0;
        if !self.pairs.bytes.is_empty() {
            let place = |member: Member| self.corridors.place(at[member]);
            for earlier in (0..member.index()).map(Member::new) {
                let steps = self.pairs.steps([earlier, member], [place(earlier), place(member)]);
                estimate = estimate.max(steps);
            }
        }
        estimate
    }

    /// By rule 1, a robot that has waited must be *fetched*: it moves again only once another has
    /// come next to it, and without following, has left again. Both must still get home after that.
    /// This gives the larger of that bound and `known`.
    fn fetch_estimate(&self, at: &[Vertex; N], member: Member, known: u32) -> u32 {
        // How far from the waiting robot the other is when that one moves off.
        let gap = if self.following { 1 } else { 2 };
        let (here, home) = (at[member], self.distance(member, at[member]));
        let mut least = u32::from(UNREACHED);
        for other in self.others(member) {
            // Two vertices are at least as far apart as their distances to any goal differ.
            let mut apart = gap;
            for goal in self.members() {
                apart =
                    apart.max(self.distance(goal, here).abs_diff(self.distance(goal, at[other])));
            }
            let other_home = self.distance(other, here).saturating_sub(gap);
            least = least.min(apart - gap + home.max(other_home));
            if least <= known {
                return known;
            }
        }
        least.max(known)
    }
}
