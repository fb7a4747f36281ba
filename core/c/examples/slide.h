/* Plays a solver's plan on a square board of tiles. */
#ifndef SLIDE_H
#define SLIDE_H

#include <string.h>

#include "example.h"

static inline void slide(const tinyida_solver *solver, uint8_t *tiles, int side) {
  static uint32_t plan[400];
  size_t length;
  int blank = (int)((uint8_t *)memchr(tiles, 0, (size_t)(side * side)) - tiles);
  EXPECT(TINYIDA_OK, tinyida_plan(solver, plan, COUNT(plan), &length));
  for (size_t i = 0; i < length; i++) {
    int x = blank % side + (plan[i] == 'R') - (plan[i] == 'L');
    int y = blank / side + (plan[i] == 'D') - (plan[i] == 'U');
    CHECK(0 <= x && x < side && 0 <= y && y < side);
    tiles[blank] = tiles[y * side + x];
    blank = y * side + x;
    tiles[blank] = 0;
  }
}

#endif
