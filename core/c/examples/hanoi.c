/* A puzzle of your own: the Towers of Hanoi, which may end on either of the other two pegs. */
#include "example.h"

enum { DISCS = 7, PEGS = 3, ALL_DISCS = (1 << DISCS) - 1 };

/* A state has a word for each peg, with a bit for each disc on it. The smallest is the lowest. */
static uint32_t top_disc(uint32_t peg) { return peg & (0u - peg); }

/* A move is PEGS * from + to. This makes it, if it is legal. */
static bool play(uint32_t *pegs, uint32_t move) {
  uint32_t from = move / PEGS, to = move % PEGS, disc = top_disc(pegs[from]);
  if (from == to || disc == 0 || (pegs[to] != 0 && top_disc(pegs[to]) < disc)) return false;
  pegs[from] ^= disc;
  pegs[to] ^= disc;
  return true;
}

static void successors(void *context, const uint32_t *pegs, uint32_t previous,
                       tinyida_moves *moves) {
  (void)context;
  for (uint32_t move = 0; move < PEGS * PEGS; move++) {
    uint32_t next[PEGS] = {pegs[0], pegs[1], pegs[2]};
    /* To move one disc twice running is a detour. */
    if (previous != TINYIDA_NO_MOVE && move / PEGS == previous % PEGS) continue;
    if (play(next, move)) tinyida_add_move(moves, move, next, 1);
  }
}

static bool is_goal(void *context, const uint32_t *pegs) {
  (void)context;
  return pegs[1] == ALL_DISCS || pegs[2] == ALL_DISCS;
}

/* Each disc on the first peg must still move. */
static uint32_t estimate(void *context, const uint32_t *pegs) {
  uint32_t discs = 0;
  (void)context;
  for (uint32_t left = pegs[0]; left != 0; left ^= top_disc(left)) discs++;
  return discs;
}

/* The other two pegs are alike. */
static void canonical(void *context, uint32_t *pegs) {
  uint32_t second = pegs[1], third = pegs[2];
  (void)context;
  pegs[1] = second < third ? second : third;
  pegs[2] = second < third ? third : second;
}

int main(void) {
  static uint32_t buffer[TINYIDA_PUZZLE_WORDS(8192)];
  uint32_t pegs[PEGS] = {ALL_DISCS, 0, 0}, plan[ALL_DISCS], first;
  size_t length;
  bool proven;
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK, tinyida_start_puzzle(&solver, buffer, sizeof buffer, tinyida_state_3_words(),
                                          pegs, successors, is_goal, estimate, canonical, NULL, 0));

  /* There is a hint long before there is a proof. */
  EXPECT(TINYIDA_RUNNING, tinyida_step(solver, 100));
  EXPECT(TINYIDA_OK, tinyida_hint(solver, &first, &proven));
  CHECK(!proven && first / PEGS == 0);

  EXPECT(TINYIDA_SOLVED, finish(solver));
  CHECK(report("hanoi", solver) == ALL_DISCS);
  EXPECT(TINYIDA_OK, tinyida_hint(solver, &first, &proven));
  EXPECT(TINYIDA_OK, tinyida_plan(solver, plan, COUNT(plan), &length));
  CHECK(proven && first == plan[0]);
  for (size_t i = 0; i < length; i++) CHECK(play(pegs, plan[i]));
  CHECK(is_goal(NULL, pegs));
  return 0;
}
