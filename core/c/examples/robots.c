/* Robots on a grid: two that trade places in a corridor, and a fleet that crosses a floor. */
#include <string.h>

#include "example.h"

enum { SIDE = 16, FLEET = 32, MOST_STEPS = 40 };
/* The four numbers of a robot. */
enum { START_X, START_Y, GOAL_X, GOAL_Y, NUMBERS };

/* Every robot must go from its start to its goal a cell at a time, and never share a cell. */
static void check_paths(const tinyida_solver *solver, const uint16_t *robots, size_t count) {
  static uint16_t paths[FLEET][2 * (MOST_STEPS + 1)];
  for (size_t robot = 0; robot < count; robot++) {
    uint16_t *path = paths[robot];
    size_t length;
    EXPECT(TINYIDA_OK, tinyida_robot_path(solver, robot, path, MOST_STEPS + 1, &length));
    CHECK(memcmp(path, &robots[NUMBERS * robot + START_X], 2 * sizeof *path) == 0);
    CHECK(memcmp(&path[2 * (length - 1)], &robots[NUMBERS * robot + GOAL_X], 2 * sizeof *path) ==
          0);
    for (size_t at = 2; at < 2 * length; at += 2) {
      CHECK(abs(path[at] - path[at - 2]) + abs(path[at + 1] - path[at - 1]) <= 1);
      for (size_t other = 0; other < robot; other++) {
        CHECK(memcmp(&path[at], &paths[other][at], 2 * sizeof *path) != 0);
      }
    }
  }
}

static uint32_t trade_places(const char *name, uint32_t options) {
  static uint32_t buffer[TINYIDA_ROBOTS_WORDS(3, 2, 2, 8)];
  /* . . .   The free cells are 0, 1, 2 and 4.
     # . #  */
  static const uint8_t map[] = {0x17};
  static const uint16_t robots[] = {0, 0, 2, 0, 2, 0, 0, 0};
  tinyida_solver *solver;
  EXPECT(TINYIDA_OK, tinyida_start_robots(&solver, buffer, sizeof buffer, 3, 2, map, sizeof map,
                                          robots, 2, options));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  check_paths(solver, robots, 2);
  return report(name, solver);
}

static void cross_the_floor(void) {
  static uint32_t buffer[TINYIDA_ROBOTS_WORDS(SIDE, SIDE, FLEET, MOST_STEPS)];
  static uint8_t map[SIDE * SIDE / 8];
  static uint16_t robots[FLEET * NUMBERS];
  tinyida_solver *solver;
  memset(map, 0xff, sizeof map);
  /* They stand in the first and last rows, and each goes to the opposite cell. */
  for (uint16_t robot = 0; robot < FLEET; robot++) {
    uint16_t *numbers = &robots[NUMBERS * robot];
    numbers[START_X] = robot % SIDE;
    numbers[START_Y] = robot < SIDE ? 0 : SIDE - 1;
    numbers[GOAL_X] = (uint16_t)(SIDE - 1 - numbers[START_X]);
    numbers[GOAL_Y] = (uint16_t)(SIDE - 1 - numbers[START_Y]);
  }
  EXPECT(TINYIDA_OK, tinyida_start_robots(&solver, buffer, sizeof buffer, SIDE, SIDE, map,
                                          sizeof map, robots, FLEET, 0));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  check_paths(solver, robots, FLEET);
  CHECK(report("fleet", solver) == 2 * (SIDE - 1));
}

int main(void) {
  CHECK(trade_places("following", 0) == 4);
  CHECK(trade_places("no following", TINYIDA_NO_FOLLOWING) == 6);
  cross_the_floor();
  return 0;
}
