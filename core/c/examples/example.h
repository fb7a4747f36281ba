/* What the examples share: they check their own results, and print their counts. */
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>

#include "tinyida.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define CHECK(holds) check(holds, #holds, __LINE__)
#define EXPECT(code, call) expect(code, call, __LINE__)

static inline void check(bool holds, const char *text, int line) {
  if (!holds) {
    printf("line %d: %s is false\n", line, text);
    exit(EXIT_FAILURE);
  }
}

static inline void expect(tinyida_code wanted, tinyida_code got, int line) {
  if (got != wanted) {
    printf("line %d: \"%s\", not \"%s\"\n", line, tinyida_message(got), tinyida_message(wanted));
    exit(EXIT_FAILURE);
  }
}

/* Searches to the end, a slice at a time. */
static inline tinyida_code finish(tinyida_solver *solver) {
  tinyida_code status;
  while ((status = tinyida_step(solver, 100)) == TINYIDA_RUNNING) {
    /* Firmware would feed its watchdog, or draw a frame. */
  }
  return status;
}

/* Prints figures that are the same on every target, and gives the cost of the plan. */
static inline uint32_t report(const char *name, const tinyida_solver *solver) {
  uint32_t cost, bound;
  uint64_t nodes;
  EXPECT(TINYIDA_OK, tinyida_cost(solver, &cost));
  EXPECT(TINYIDA_OK, tinyida_lower_bound(solver, &bound));
  EXPECT(TINYIDA_OK, tinyida_statistic(solver, TINYIDA_GENERATED, &nodes));
  CHECK(bound <= cost);
  printf("%s: cost %lu, at least %lu, %lu nodes\n", name, (unsigned long)cost, (unsigned long)bound,
         (unsigned long)nodes);
  return cost;
}

#endif
