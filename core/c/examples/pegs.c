/* A pattern database as an estimate: two pegs in a row of eight holes step into the first two. */
#include "example.h"

enum { HOLES = 8, ENTRIES = HOLES * (HOLES - 1) / 2 };

/* The table that the documentation of Rust's `tinyida::patterns` builds, as `xxd -i` writes it. */
static const uint8_t table[] = {
    0x54, 0x49, 0x50, 0x44, 0x01, 0x00, 0x00, 0x00, 0x1c, 0x00, 0x00, 0x00,
    0x04, 0x00, 0x00, 0x00, 0x10, 0x22, 0x43, 0x43, 0x65, 0x54, 0x76, 0x58,
    0x76, 0x98, 0x6a, 0x87, 0xa9, 0xcb, 0x00, 0x00,
};

/* A state has a bit for each peg. */
static void successors(void *context, const uint32_t *pegs, uint32_t previous, tinyida_moves *moves) {
  (void)context, (void)previous;
  for (uint32_t hole = 0; hole + 1 < HOLES; hole++) {
    uint32_t next = *pegs ^ 3u << hole;
    if ((*pegs >> hole ^ *pegs >> (hole + 1)) & 1) tinyida_add_move(moves, hole, &next, 1);
  }
}

static bool is_goal(void *context, const uint32_t *pegs) {
  (void)context;
  return *pegs == 3;
}

static uint32_t estimate(void *context, const uint32_t *pegs) {
  (void)context;
  return tinyida_pattern_distance(table, sizeof table, tinyida_rank_combination(*pegs));
}

int main(void) {
  static uint32_t buffer[TINYIDA_PUZZLE_WORDS(1024)];
  const uint8_t places[2] = {3, 2};
  uint32_t pegs = 0xc0;
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK, tinyida_check_pattern_database(table, sizeof table, ENTRIES));
  EXPECT(TINYIDA_OK, tinyida_start_puzzle(&solver, buffer, sizeof buffer, tinyida_state_1_word(),
                                          &pegs, successors, is_goal, estimate, NULL, NULL, 0));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  CHECK(report("pegs", solver) == 12 && estimate(NULL, &pegs) == 12);

  /* Pieces that differ are ranked by their places. */
  CHECK(tinyida_rank_permutation(places, COUNT(places), 4) == 11);
  CHECK(tinyida_rank_combination(UINT64_C(3) << 62) == 64 * 63 / 2 - 1);

  /* A mistake gets an error from the check, and only weakens the estimate. */
  EXPECT(TINYIDA_ERROR_TABLES, tinyida_check_pattern_database(table, sizeof table - 4, ENTRIES));
  EXPECT(TINYIDA_ERROR_TABLES, tinyida_check_pattern_database(table, sizeof table, ENTRIES + 1));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_check_pattern_database(NULL, sizeof table, ENTRIES));
  CHECK(tinyida_pattern_distance(NULL, sizeof table, 5) == 0);
  CHECK(tinyida_pattern_distance(table, sizeof table, tinyida_rank_permutation(NULL, 2, 4)) == 0);
  return 0;
}
