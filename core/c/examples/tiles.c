/* Sliding tiles with no tables: a goal of your own, and a quick plan for a large board. */
#include "slide.h"

static void to_the_spiral(void) {
  static uint32_t buffer[TINYIDA_TILES_WORDS(31)];
  const uint8_t spiral[9] = {1, 2, 3, 8, 0, 4, 7, 6, 5};
  uint8_t tiles[9] = {5, 6, 7, 4, 0, 8, 3, 2, 1};
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK,
         tinyida_start_tiles(&solver, buffer, sizeof buffer, 3, 3, tiles, spiral, NULL, 0, 0));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  CHECK(report("3x3", solver) == 30);
  slide(solver, tiles, 3);
  CHECK(memcmp(tiles, spiral, sizeof tiles) == 0);

  /* No moves lead from the spiral to the usual goal. */
  EXPECT(TINYIDA_OK,
         tinyida_start_tiles(&solver, buffer, sizeof buffer, 3, 3, tiles, NULL, NULL, 0, 0));
  EXPECT(TINYIDA_UNSOLVABLE, finish(solver));
}

static void by_a_deadline(void) {
  static uint32_t buffer[TINYIDA_ANYTIME_TILES_WORDS(5, 5)];
  uint8_t tiles[25];
  tinyida_solver *solver;
  for (int cell = 0; cell < 25; cell++) tiles[cell] = (uint8_t)(24 - cell);
  EXPECT(TINYIDA_OK, tinyida_start_tiles(&solver, buffer, sizeof buffer, 5, 5, tiles, NULL, NULL, 0,
                                         TINYIDA_ANYTIME));
  EXPECT(TINYIDA_RUNNING, tinyida_step(solver, 100000));
  CHECK(report("5x5", solver) <= 375);
  slide(solver, tiles, 5);
  for (int cell = 0; cell < 25; cell++) CHECK(tiles[cell] == (cell + 1) % 25);
}

int main(void) {
  to_the_spiral();
  by_a_deadline();
  return 0;
}
