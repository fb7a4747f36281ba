/* The 15-puzzle, with the tables that `tinyida tables small tables.c` writes. */
#include "slide.h"

extern const uint32_t tinyida_tables[];
extern const size_t tinyida_tables_bytes;

int main(void) {
  static uint32_t buffer[TINYIDA_TILES_WORDS(45)];
  uint8_t tiles[16] = {6, 1, 8, 7, 0, 12, 2, 13, 4, 11, 3, 15, 5, 14, 9, 10};
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK, tinyida_start_tiles(&solver, buffer, sizeof buffer, 4, 4, tiles, NULL,
                                         tinyida_tables, tinyida_tables_bytes, 0));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  CHECK(report("4x4", solver) == 45);
  slide(solver, tiles, 4);
  for (int cell = 0; cell < 16; cell++) CHECK(tiles[cell] == (cell + 1) % 16);
  return 0;
}
