//! The count of delays, which keeps a plan within a sum of costs. A robot's *delay* is how much
//! later it arrives than it would alone.
//!
//! The count is a totalizer (Bailleux and Boufkhad 2003): a binary tree whose leaves are the robots.
//! A node has a variable for each amount, which says that the delays below it add up to so much or
//! more. The root is node 1, and the children of node `n` are `2n` and `2n + 1`.
//!
//! Every plan within the sum satisfies the clauses, with each variable true to its meaning. And
//! they force each node up to the true total below it, so no dearer plan does.

use super::clauses::{Conflict, Explanation, Literal, Reason, Trail, Variable};
use super::windows::{Ends, Window};
use crate::engine::Fuel;

const CLAUSES_A_UNIT: usize = 16;

/// One of the clauses, which are never stored.
#[derive(Clone, Copy)]
enum Clause {
    /// A node's children have these amounts, so it has their sum.
    Sum { node: usize, left: usize, right: usize },
    /// A robot is off its goal at the last time before this delay, so it has this delay.
    Away { node: usize, amount: usize },
    /// A robot has a larger delay, so it has this one too.
    Larger { node: usize, amount: usize },
}

#[derive(Clone, Copy)]
pub struct Delays<'m> {
    /// The most that they may add up to.
    pub most: usize,
    /// The count's variables are this one and all after it.
    pub first: Variable,
    /// The code of its first clause.
    pub first_code: u32,
    pub ends: &'m [Ends],
    pub windows: &'m [Window],
}

impl Delays<'_> {
    pub const fn variables(robots: usize, most: usize) -> usize {
        (2 * robots).saturating_mul(most)
    }

    /// The codes that its clauses take.
    pub const fn codes(robots: usize, most: usize) -> usize {
        (2 * robots).saturating_mul(most + 1).saturating_mul(most + 1)
    }

    /// Says that a node has an amount; `None` for no amount, and for one beyond the most.
    fn has(&self, node: usize, amount: usize) -> Option<Literal> {
        let variable = || Variable::new(self.first.index() + node * self.most + amount - 1);
        (1..=self.most).contains(&amount).then(|| variable().is(true))
    }

    fn literals(&self, clause: Clause) -> [Option<Literal>; 3] {
        let lacks = |node, amount| self.has(node, amount).map(|it| !it);
        match clause {
            Clause::Sum { node, left, right } => {
                [lacks(2 * node, left), lacks(2 * node + 1, right), self.has(node, left + right)]
            }
            Clause::Away { node, amount } => {
                let goal = &self.windows[self.ends[node - self.ends.len()].goal];
                let is_home = Variable(goal.first.0 + amount as u32 - 1).is(true);
                [Some(is_home), self.has(node, amount), None]
            }
            Clause::Larger { node, amount } => {
                [lacks(node, amount + 1), self.has(node, amount), None]
            }
        }
    }

    /// A code is three digits: the node and two amounts. A leaf uses the first amount for its kind.
    fn code(&self, clause: Clause) -> u32 {
        let (node, high, low) = match clause {
            Clause::Sum { node, left, right } => (node, left, right),
            Clause::Away { node, amount } => (node, 0, amount),
            Clause::Larger { node, amount } => (node, 1, amount),
        };
        self.first_code + ((node * (self.most + 1) + high) * (self.most + 1) + low) as u32
    }

    pub fn explain(&self, code: u32) -> Explanation {
        let (number, base) = ((code - self.first_code) as usize, self.most + 1);
        let clause = match (number / base / base, number / base % base, number % base) {
            (node, left, right) if node < self.ends.len() => Clause::Sum { node, left, right },
            (node, 0, amount) => Clause::Away { node, amount },
            (node, _, amount) => Clause::Larger { node, amount },
        };
        self.literals(clause).into_iter().flatten().collect()
    }

    /// Implies a clause's last literal if the others are false.
    #[inline]
    fn enforce(&self, clause: Clause, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let literals = self.literals(clause).into_iter().flatten();
        let mut left = literals.clone().filter(|&it| !trail.holds(!it));
        match (left.next().or(literals.last()), left.next()) {
            (Some(last), None) => trail.imply(last, Reason::theory(self.code(clause))),
            _ => Ok(()),
        }
    }

    /// A robot is off its goal, so many steps after it could have come.
    pub fn away(&self, robot: usize, late: usize, trail: &mut Trail<'_>) -> Result<(), Conflict> {
        let (node, amount) = (self.ends.len() + robot, late + 1);
        if amount > self.most { Ok(()) } else { self.enforce(Clause::Away { node, amount }, trail) }
    }

    /// Draws the consequences of one of its own literals.
    pub fn propagate(
        &self,
        literal: Literal,
        trail: &mut Trail<'_>,
        fuel: &mut Fuel,
    ) -> Result<(), Conflict> {
        let number = literal.variable().index() - self.first.index();
        let (node, amount) = (number / self.most, number % self.most + 1);
        let is_leaf = node >= self.ends.len();
        *fuel -= (self.most / CLAUSES_A_UNIT) as Fuel;
        if literal.is_positive() {
            if is_leaf && amount > 1 {
                self.enforce(Clause::Larger { node, amount: amount - 1 }, trail)?;
            }
            let siblings = if node > 1 { 0..self.most + 2 - amount } else { 0..0 };
            siblings.into_iter().try_for_each(|other| {
                let (left, right) = if node % 2 == 0 { (amount, other) } else { (other, amount) };
                self.enforce(Clause::Sum { node: node / 2, left, right }, trail)
            })
        } else if is_leaf {
            if amount < self.most {
                self.enforce(Clause::Larger { node, amount }, trail)?;
            }
            self.enforce(Clause::Away { node, amount }, trail)
        } else {
            (0..=amount).try_for_each(|left| {
                self.enforce(Clause::Sum { node, left, right: amount - left }, trail)
            })
        }
    }
}
