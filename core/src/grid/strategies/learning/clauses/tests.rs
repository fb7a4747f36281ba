//! The solver alone, on lists of clauses, against brute force.

use std::vec;
use std::vec::Vec;

use proptest::collection::vec as vec_of;
use proptest::prelude::*;

use super::*;

struct Formula {
    variables: usize,
    clauses: Vec<Vec<Literal>>,
    /// It leaves all implications for the solver to learn, and reports only conflicts.
    is_lazy: bool,
    model: Vec<bool>,
}

impl Theory for Formula {
    fn fact(&self, number: usize) -> Option<Literal> {
        self.clauses.iter().filter(|it| it.len() == 1).nth(number).map(|it| it[0])
    }

    fn propagate(
        &self,
        literal: Literal,
        trail: &mut Trail<'_>,
        _: &mut Fuel,
    ) -> Result<(), Conflict> {
        for (code, clause) in (0..).zip(&self.clauses).filter(|it| it.1.contains(&!literal)) {
            let mut left = clause.iter().filter(|&&it| !trail.holds(!it));
            match (left.next(), left.next()) {
                (None, _) => trail.imply(clause[0], Reason::theory(code))?,
                (Some(&only), None) if !self.is_lazy => trail.imply(only, Reason::theory(code))?,
                _ => {}
            }
        }
        Ok(())
    }

    fn explain(&self, _: Variable, code: u32) -> Explanation {
        self.clauses[code as usize].iter().copied().collect()
    }

    fn decide(&mut self, trail: &Trail<'_>, _: &mut Fuel) -> Poll<Option<Literal>> {
        let mut variables = (0..self.variables).map(Variable::new);
        self.model = variables.clone().map(|it| trail.holds(it.is(true))).collect();
        Poll::Ready(variables.find(|&it| trail.value(it).is_open()).map(|it| it.is(true)))
    }

    fn rewind(&mut self) {}
}

impl Formula {
    fn new(variables: usize, clauses: Vec<Vec<Literal>>, is_lazy: bool) -> Self {
        Self { variables, clauses, is_lazy, model: Vec::new() }
    }

    /// Each pigeon is in a hole, and no two are in one.
    fn pigeons(pigeons: usize, holes: usize) -> Self {
        let sits = |pigeon, hole| Variable::new(pigeon * holes + hole).is(true);
        let mut clauses = Vec::new();
        for pigeon in 0..pigeons {
            clauses.push((0..holes).map(|hole| sits(pigeon, hole)).collect());
            for other in 0..pigeon {
                clauses
                    .extend((0..holes).map(|hole| vec![!sits(pigeon, hole), !sits(other, hole)]));
            }
        }
        Self::new(pigeons * holes, clauses, false)
    }

    fn is_satisfied_by(&self, value: impl Fn(usize) -> bool) -> bool {
        let holds = |it: &Literal| value(it.variable().index()) == it.is_positive();
        self.clauses.iter().all(|clause| clause.iter().any(holds))
    }

    /// The verdict, unless it takes too long; the counts; and the most words that were in use.
    fn solve(&mut self, arena: usize, slice: Fuel) -> (Option<Verdict>, Stats, usize) {
        let least = Solver::least_words(self.variables);
        let mut memory = vec![0x9E37_79B9u32.wrapping_mul(slice as u32); least + arena];
        let (mut solver, mut stats) = (Solver::new(self.variables), Stats::default());
        while stats.generated < 1_000_000 {
            let (mut fuel, before) = (slice, stats.generated);
            let verdict = solver.step(self, &mut memory, &mut stats, &mut fuel);
            assert!(stats.generated - before <= slice as u64);
            if let Poll::Ready(verdict) = verdict {
                let is_model = || self.is_satisfied_by(|it| self.model[it]);
                assert!(verdict != Verdict::Satisfiable || is_model());
                return (Some(verdict), stats, solver.words_used() - least);
            }
        }
        (None, Stats::default(), 0)
    }
}

/// About as many clauses as make half of the formulas satisfiable.
fn formulas() -> impl Strategy<Value = (usize, Vec<Vec<Literal>>)> {
    (1..=13usize).prop_flat_map(|variables| {
        let literal = (0..2 * variables).prop_map(Literal::new);
        let clause = prop_oneof![1 => vec_of(literal.clone(), 1..3), 30 => vec_of(literal, 3..6)];
        let clause = clause.prop_map(|mut it| {
            it.sort();
            it.dedup();
            it
        });
        (Just(variables), vec_of(clause, 2 * variables..9 * variables))
    })
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn agrees_with_brute_force(
        (variables, clauses) in formulas(),
        is_lazy: bool,
        arena in 0..120usize,
        slice in 1..9,
    ) {
        let mut formula = Formula::new(variables, clauses, is_lazy);
        let exists = (0..1 << variables).any(|bits| formula.is_satisfied_by(|it| bits >> it & 1 == 1));
        let truth = Some(if exists { Verdict::Satisfiable } else { Verdict::Unsatisfiable });
        prop_assert_eq!(formula.solve(10_000, 1000).0, truth);
        let cramped = formula.solve(arena, 1000);
        prop_assert!([truth, Some(Verdict::OutOfMemory), None].contains(&cramped.0));
        prop_assert_eq!(formula.solve(arena, slice), cramped);
    }
}

#[test]
fn proves_what_takes_more_clauses_than_it_can_keep() {
    let (verdict, _, learned_words) = Formula::pigeons(7, 6).solve(1 << 20, 1000);
    assert_eq!(verdict, Some(Verdict::Unsatisfiable));
    let cramped = Formula::pigeons(7, 6).solve(learned_words / 3, 1000);
    assert_eq!(cramped.0, verdict);
    assert_eq!(Formula::pigeons(7, 6).solve(learned_words / 3, 1), cramped);
    assert_eq!(Formula::pigeons(6, 6).solve(500, 7).0, Some(Verdict::Satisfiable));
}

#[test]
fn says_when_no_clause_fits() {
    assert_eq!(Formula::pigeons(7, 6).solve(3, 1000).0, Some(Verdict::OutOfMemory));
}
