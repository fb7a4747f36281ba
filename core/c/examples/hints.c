/* A player who takes every hint, with little time for each, crosses a map that is strewn with walls. */
#include "example.h"

enum { SIDE = 128, GOAL = SIDE * SIDE - 1, BUDGET = 100, MOST_MOVES = 4 * SIDE };

/* One cell in four is a wall, but for those near the two corners. */
static bool is_free(uint32_t x, uint32_t y) {
  uint32_t hash = (y * SIDE + x) * 0x9e3779b1u;
  hash = (hash ^ hash >> 15) * 0x85ebca6bu;
  return x < SIDE && y < SIDE && (x + y < 6 || x + y > 2 * SIDE - 8 || hash >> 30 != 0);
}

/* A move is the cell that it leads to. */
static void successors(void *context, const uint32_t *cell, uint32_t previous, tinyida_moves *moves) {
  uint32_t x = *cell % SIDE, y = *cell / SIDE;
  uint32_t around[4][2] = {{x + 1, y}, {x, y + 1}, {x - 1, y}, {x, y - 1}};
  (void)context, (void)previous;
  for (int way = 0; way < 4; way++) {
    uint32_t next = around[way][1] * SIDE + around[way][0];
    if (is_free(around[way][0], around[way][1])) tinyida_add_move(moves, next, &next, 1);
  }
}

static uint32_t estimate(void *context, const uint32_t *cell) {
  (void)context;
  return 2 * (SIDE - 1) - *cell % SIDE - *cell / SIDE;
}

static bool is_goal(void *context, const uint32_t *cell) { return estimate(context, cell) == 0; }

int main(void) {
  static uint32_t buffer[TINYIDA_ANYTIME_PUZZLE_WORDS(8192)];
  uint32_t cell = 0, grade, counts[3] = {0};
  bool went_depth_first;
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK, tinyida_start_puzzle(&solver, buffer, sizeof buffer, tinyida_anytime_state_1_word(),
                                          &cell, successors, is_goal, estimate, NULL, NULL, 0));
  for (int moves = 0; cell != GOAL; moves++) {
    CHECK(moves < MOST_MOVES && tinyida_step(solver, BUDGET) > 0);
    EXPECT(TINYIDA_OK, tinyida_graded_hint(solver, &cell, &grade));
    EXPECT(TINYIDA_OK, tinyida_follow(solver, &cell));
    /* After one hint from a whole plan, none is a guess. */
    CHECK(grade != TINYIDA_HINT_GUESS || counts[TINYIDA_HINT_BEGINS_PLAN] == 0);
    counts[grade]++;
  }
  CHECK(counts[TINYIDA_HINT_GUESS] > 0 && counts[TINYIDA_HINT_PROVEN] > 0);
  EXPECT(TINYIDA_SOLVED, finish(solver));
  CHECK(report("hints", solver) == 0);
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_graded_hint(solver, &cell, &grade));

  /* A search that wants a proof first outgrows a small buffer, and says so at once. */
  cell = 0;
  EXPECT(TINYIDA_OK, tinyida_start_puzzle(&solver, buffer, 1024, tinyida_state_1_word(), &cell,
                                          successors, is_goal, estimate, NULL, NULL, 0));
  EXPECT(TINYIDA_OK, tinyida_went_depth_first(solver, &went_depth_first));
  CHECK(!went_depth_first);
  EXPECT(TINYIDA_RUNNING, tinyida_step(solver, 3000));
  EXPECT(TINYIDA_OK, tinyida_went_depth_first(solver, &went_depth_first));
  CHECK(went_depth_first);
  return 0;
}
