/* A dense crowd gets a first plan at once, and then plans with smaller sums of costs. */
#include <string.h>

#include "example.h"

enum { SIDE = 7, CROWD = 28, MOST_STEPS = 64, SLICE = 100, SLICES = 1000 };
/* The four numbers of a robot. */
enum { START_X, START_Y, GOAL_X, GOAL_Y, NUMBERS };

static uint32_t buffer[TINYIDA_FIRST_PLAN_WORDS(SIDE, SIDE, CROWD, MOST_STEPS)];
static uint8_t map[(SIDE * SIDE + 7) / 8];
static uint16_t robots[CROWD * NUMBERS];

/* A robot's cost is the step of its last move. */
static uint32_t sum_of_costs(const tinyida_solver *solver) {
  static uint16_t path[MOST_STEPS + 1][2];
  uint32_t sum = 0, steps;
  EXPECT(TINYIDA_OK, tinyida_robot_steps(solver, &steps));
  for (size_t robot = 0; robot < CROWD; robot++) {
    uint32_t last = steps;
    size_t length;
    EXPECT(TINYIDA_OK, tinyida_robot_path(solver, robot, *path, COUNT(path), &length));
    CHECK(length == steps + 1);
    CHECK(memcmp(path[steps], &robots[NUMBERS * robot + GOAL_X], sizeof *path) == 0);
    while (last > 0 && memcmp(path[last], path[last - 1], sizeof *path) == 0) last--;
    sum += last;
  }
  return sum;
}

/* Gives the sum that this seed has reached when the time is up. */
static uint32_t plan(const char *name, uint32_t seed) {
  tinyida_solver *solver;
  uint32_t first = 0, sum;
  EXPECT(TINYIDA_OK,
         tinyida_start_robots(&solver, buffer, sizeof buffer, SIDE, SIDE, map, sizeof map, robots,
                              CROWD, TINYIDA_ANYTIME | TINYIDA_SUM_OF_COSTS));
  EXPECT(TINYIDA_OK, tinyida_set_seed(solver, seed));
  for (int slice = 0; slice < SLICES && tinyida_step(solver, SLICE) == TINYIDA_RUNNING; slice++) {
    /* The best plan so far can be read between any two slices. */
    if (first == 0 && tinyida_cost(solver, &sum) == TINYIDA_OK) first = sum;
  }
  sum = report(name, solver);
  CHECK(sum == sum_of_costs(solver) && sum < first);
  return sum;
}

int main(void) {
  memset(map, 0xff, sizeof map);
  map[sizeof map - 1] = (1 << SIDE * SIDE % 8) - 1;
  /* They fill the first four rows, and each goes to the opposite cell. */
  for (uint16_t robot = 0; robot < CROWD; robot++) {
    uint16_t *numbers = &robots[NUMBERS * robot];
    numbers[START_X] = robot % SIDE;
    numbers[START_Y] = robot / SIDE;
    numbers[GOAL_X] = (uint16_t)(SIDE - 1 - numbers[START_X]);
    numbers[GOAL_Y] = (uint16_t)(SIDE - 1 - numbers[START_Y]);
  }
  uint32_t sum = plan("seed 1", 1);
  CHECK(plan("seed 1 again", 1) == sum);
  CHECK(plan("seed 2", 2) != sum || plan("seed 3", 3) != sum);
  return 0;
}
