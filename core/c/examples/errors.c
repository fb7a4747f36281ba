/* Every mistake that the library can see gets its code, and nothing is written out of bounds. */
#include <string.h>

#include "example.h"

enum { GUARD = 0x5a, WATCHED = 64, FAR = 20 };

static uint32_t buffer[2048];
static tinyida_solver *solver;
static const uint32_t zero[16];
static const uint8_t board[9] = {1, 3, 0, 4, 2, 5, 7, 8, 6};
static const uint8_t map[1] = {0x17};
static const uint16_t pair[8] = {0, 0, 2, 0, 2, 0, 0, 0};

/* A puzzle that counts to FAR in the last word of its state, and can be told to misbehave. */
static struct counter {
  size_t last_word;
  enum { BEHAVES, ADDS_NULL, ADDS_NO_MOVE, CALLS_ITS_SOLVER, CANCELS } manner;
  bool is_anytime;
} counter;

static void count_on(void *context, const uint32_t *state, uint32_t previous,
                     tinyida_moves *moves) {
  const struct counter *self = context;
  uint32_t next[16] = {0};
  CHECK(previous == (state[self->last_word] == 0 ? TINYIDA_NO_MOVE : state[self->last_word]) ||
        (self->is_anytime && previous == TINYIDA_NO_MOVE));
  next[self->last_word] = state[self->last_word] + 1;
  if (self->manner == ADDS_NULL) EXPECT(TINYIDA_ERROR_NULL, tinyida_add_move(moves, 0, NULL, 1));
  if (self->manner == ADDS_NO_MOVE) tinyida_add_move(moves, TINYIDA_NO_MOVE, next, 1);
  if (self->manner == CALLS_ITS_SOLVER) EXPECT(TINYIDA_ERROR_BUSY, tinyida_step(solver, 1));
  if (self->manner == CANCELS) EXPECT(TINYIDA_OK, tinyida_cancel(solver));
  EXPECT(TINYIDA_OK, tinyida_add_move(moves, next[self->last_word], next, 1));
}

static bool is_far(void *context, const uint32_t *state) {
  return state[((const struct counter *)context)->last_word] == FAR;
}

static tinyida_code start_counter(void *memory, size_t bytes, uint32_t options) {
  return tinyida_start_puzzle(&solver, memory, bytes, tinyida_state_1_word(), zero, count_on,
                              is_far, NULL, NULL, &counter, options);
}

static tinyida_code start_anytime_counter(void *memory, size_t bytes, uint32_t options) {
  return tinyida_start_puzzle(&solver, memory, bytes, tinyida_anytime_state_1_word(), zero, count_on,
                              is_far, NULL, NULL, &counter, options);
}

static tinyida_code start_board(void *memory, size_t bytes, uint32_t options) {
  return tinyida_start_tiles(&solver, memory, bytes, 3, 3, board, NULL, NULL, 0, options);
}

static tinyida_code start_pair(void *memory, size_t bytes, uint32_t options) {
  return tinyida_start_robots(&solver, memory, bytes, 3, 2, map, 1, pair, 2, options);
}

/* A sanitizer does not see into the library, so bytes on both sides of the buffer are watched. */
static void any_buffer(tinyida_code (*start)(void *, size_t, uint32_t), size_t own_bytes,
                       uint32_t optimum) {
  uint8_t *const all = (uint8_t *)buffer;
  bool has_solved = false;
  for (size_t bytes = 0; bytes < own_bytes + 2000; bytes += bytes < own_bytes - 256 ? 251 : 13) {
    /* The buffer's start takes every alignment that is allowed. */
    size_t before = WATCHED + TINYIDA_ALIGNMENT * (bytes % 4);
    uint32_t cost;
    memset(buffer, GUARD, before + bytes + WATCHED);
    EXPECT(bytes < own_bytes ? TINYIDA_ERROR_SHORT_BUFFER : TINYIDA_OK,
           start(all + before, bytes, 0));
    tinyida_code status = finish(solver);
    if (bytes < own_bytes) {
      EXPECT(TINYIDA_ERROR_NULL, status);
    } else if (status == TINYIDA_SOLVED) {
      EXPECT(TINYIDA_OK, tinyida_cost(solver, &cost));
      CHECK(cost == optimum);
      has_solved = true;
    } else {
      CHECK(status == TINYIDA_OUT_OF_DEPTH || status == TINYIDA_OUT_OF_MEMORY);
    }
    for (size_t at = 0; at < WATCHED; at++)
      CHECK(all[before - 1 - at] == GUARD && all[before + bytes + at] == GUARD);
  }
  CHECK(has_solved);
  EXPECT(TINYIDA_ERROR_NULL, start(NULL, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_MISALIGNED, start(all + 2, sizeof buffer - 2, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start(buffer, (size_t)-1, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start(buffer, sizeof buffer, TINYIDA_WEIGHT(99)));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start(buffer, sizeof buffer, 150));
  EXPECT(TINYIDA_OK, start(buffer, sizeof buffer, TINYIDA_WEIGHT(150)));
  EXPECT(TINYIDA_SOLVED, finish(solver));

  EXPECT(TINYIDA_OK, start(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_RUNNING, tinyida_step(solver, 0));
  EXPECT(TINYIDA_OK, tinyida_cancel(solver));
  EXPECT(TINYIDA_CANCELLED, finish(solver));
}

static tinyida_code start_puzzle(const tinyida_state_type *type, const uint32_t *start,
                                 tinyida_successors_fn successors, tinyida_is_goal_fn is_goal) {
  return tinyida_start_puzzle(&solver, buffer, sizeof buffer, type, start, successors, is_goal,
                              NULL, NULL, &counter, 0);
}

static void bad_puzzles(void) {
  const tinyida_state_type *types[] = {tinyida_state_16_words(), tinyida_state_8_words(),
                                       tinyida_state_4_words(),  tinyida_state_3_words(),
                                       tinyida_state_2_words(),  tinyida_state_1_word()};
  const size_t words[] = {16, 8, 4, 3, 2, 1};
  uint32_t value;
  for (size_t i = 0; i < COUNT(types); i++) {
    counter.last_word = words[i] - 1;
    EXPECT(TINYIDA_OK, start_puzzle(types[i], zero, count_on, is_far));
    EXPECT(TINYIDA_SOLVED, finish(solver));
  }
  EXPECT(TINYIDA_ERROR_NULL, start_puzzle(NULL, zero, count_on, is_far));
  EXPECT(TINYIDA_ERROR_NULL, start_puzzle(types[0], NULL, count_on, is_far));
  EXPECT(TINYIDA_ERROR_NULL, start_puzzle(types[0], zero, NULL, is_far));
  EXPECT(TINYIDA_ERROR_NULL, start_puzzle(types[0], zero, count_on, NULL));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start_counter(buffer, sizeof buffer, TINYIDA_ANYTIME));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_add_move(NULL, 0, zero, 1));

  counter.manner = ADDS_NULL;
  EXPECT(TINYIDA_OK, start_counter(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_NULL, finish(solver));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_lower_bound(solver, &value));
  counter.manner = ADDS_NO_MOVE;
  EXPECT(TINYIDA_OK, start_counter(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, finish(solver));
  counter.manner = CALLS_ITS_SOLVER;
  EXPECT(TINYIDA_OK, start_counter(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  counter.manner = CANCELS;
  EXPECT(TINYIDA_OK, start_counter(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_RUNNING, tinyida_step(solver, 40));
  EXPECT(TINYIDA_CANCELLED, finish(solver));
  counter.manner = BEHAVES;
}

static tinyida_code start_tiles(uint32_t side, const uint8_t *tiles, const uint8_t *goal,
                                const void *tables, size_t bytes) {
  return tinyida_start_tiles(&solver, buffer, sizeof buffer, side, side, tiles, goal, tables, bytes,
                             0);
}

static void bad_boards(void) {
  const uint8_t repeated[9] = {1, 1, 0, 4, 2, 5, 7, 8, 6}, large[9] = {1, 9, 0, 4, 2, 5, 7, 8, 6};
  const uint32_t sides[] = {0, 1, 11, 259, 65539, UINT32_MAX};
  for (size_t i = 0; i < COUNT(sides); i++)
    EXPECT(TINYIDA_ERROR_BOARD, start_tiles(sides[i], board, NULL, NULL, 0));
  EXPECT(TINYIDA_ERROR_NULL, start_tiles(3, NULL, NULL, NULL, 0));
  EXPECT(TINYIDA_ERROR_BOARD, start_tiles(3, repeated, NULL, NULL, 0));
  EXPECT(TINYIDA_ERROR_BOARD, start_tiles(3, board, large, NULL, 0));
  EXPECT(TINYIDA_ERROR_NULL, start_tiles(3, board, NULL, NULL, 64));
  EXPECT(TINYIDA_ERROR_TABLES, start_tiles(3, board, NULL, zero, 0));
  EXPECT(TINYIDA_ERROR_TABLES, start_tiles(3, board, NULL, zero, sizeof zero));
  EXPECT(TINYIDA_ERROR_MISALIGNED,
         start_tiles(3, board, NULL, (const uint8_t *)zero + 1, sizeof zero - 1));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start_board(buffer, sizeof buffer, TINYIDA_NO_FOLLOWING));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start_board(buffer, sizeof buffer, TINYIDA_SUM_OF_COSTS));
  EXPECT(TINYIDA_ERROR_NULL,
         tinyida_start_tiles(NULL, buffer, sizeof buffer, 3, 3, board, NULL, NULL, 0, 0));
}

static tinyida_code start_robots(uint32_t width, const uint8_t *cells, size_t bytes,
                                 const uint16_t *robots, size_t count) {
  return tinyida_start_robots(&solver, buffer, sizeof buffer, width, 2, cells, bytes, robots, count,
                              0);
}

static void bad_robots(void) {
  const uint16_t on_a_wall[4] = {0, 1, 0, 0}, off_the_map[4] = {0, 0, 9, 0},
                 twins[8] = {0, 0, 1, 0, 0, 0, 2, 0};
  EXPECT(TINYIDA_ERROR_NULL, start_robots(3, NULL, 1, pair, 2));
  EXPECT(TINYIDA_ERROR_NULL, start_robots(3, map, 1, NULL, 2));
  EXPECT(TINYIDA_ERROR_MAP, start_robots(0, map, 1, pair, 2));
  EXPECT(TINYIDA_ERROR_MAP, start_robots(5, map, 1, pair, 2));
  EXPECT(TINYIDA_ERROR_MAP, start_robots(65539, map, 1, pair, 2));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, pair, 0));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, pair, (size_t)-1));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, on_a_wall, 1));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, off_the_map, 1));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, twins, 2));
  EXPECT(TINYIDA_ERROR_ROBOTS, start_robots(3, map, 1, pair, 10001));
#ifndef HAS_SUMS
  EXPECT(TINYIDA_ERROR_ARGUMENT, start_pair(buffer, sizeof buffer, TINYIDA_SUM_OF_COSTS));
#endif
}

static void bad_questions(void) {
  uint32_t moves[4] = {0}, value;
  uint16_t cells[4] = {0, 0, GUARD, GUARD};
  uint64_t count;
  size_t length;
  bool proven;
  EXPECT(TINYIDA_OK, start_board(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_cost(solver, &value));
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_hint(solver, &value, &proven));
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_plan(solver, moves, 4, &length));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  EXPECT(TINYIDA_OK, tinyida_hint(solver, &value, &proven));
  CHECK(value == 'L' && proven);
  EXPECT(TINYIDA_ERROR_SHORT_BUFFER, tinyida_plan(solver, NULL, 0, &length));
  EXPECT(TINYIDA_ERROR_SHORT_BUFFER, tinyida_plan(solver, moves, 3, &length));
  CHECK(length == 4 && moves[2] == 'R' && moves[3] == 0);
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_robot_path(solver, 0, cells, 2, &length));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_robot_steps(solver, &value));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_set_seed(solver, 1));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_set_seed(NULL, 1));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_statistic(solver, 99, &count));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_plan(solver, NULL, 4, &length));
  length = 99;
  EXPECT(TINYIDA_ERROR_NULL, tinyida_plan(NULL, moves, 4, &length));
  CHECK(length == 0);
  EXPECT(TINYIDA_ERROR_NULL, tinyida_plan(solver, moves, 4, NULL));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_hint(solver, &value, NULL));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_cost(solver, NULL));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_cost(NULL, &value));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_cancel(NULL));

  EXPECT(TINYIDA_OK, start_pair(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_robot_path(solver, 0, cells, 2, &length));
  EXPECT(TINYIDA_ERROR_NO_PLAN, tinyida_robot_steps(solver, &value));
  EXPECT(TINYIDA_SOLVED, finish(solver));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_robot_steps(solver, NULL));
  EXPECT(TINYIDA_OK, tinyida_robot_steps(solver, &value));
  CHECK(value == 4);
  EXPECT(TINYIDA_ERROR_SHORT_BUFFER, tinyida_robot_path(solver, 1, cells, 1, &length));
  CHECK(length == 5 && cells[0] == 2 && cells[2] == GUARD);
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_robot_path(solver, 2, cells, 2, &length));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_plan(solver, moves, 4, &length));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_hint(solver, &value, &proven));

  for (tinyida_code code = TINYIDA_ERROR_BUSY; code <= TINYIDA_CANCELLED; code++) {
    CHECK(strcmp(tinyida_message(code), tinyida_message(1000)) != 0);
  }
}

static void bad_followers(void) {
  const tinyida_state_type *types[] = {
      tinyida_anytime_state_16_words(), tinyida_anytime_state_8_words(),
      tinyida_anytime_state_4_words(),  tinyida_anytime_state_3_words(),
      tinyida_anytime_state_2_words(),  tinyida_anytime_state_1_word()};
  const size_t words[] = {16, 8, 4, 3, 2, 1};
  uint32_t value;
  bool went;
  counter.is_anytime = true;
  for (size_t i = 0; i < COUNT(types); i++) {
    uint32_t next[16] = {0};
    counter.last_word = words[i] - 1;
    next[counter.last_word] = 1;
    EXPECT(TINYIDA_OK, start_puzzle(types[i], zero, count_on, is_far));
    EXPECT(TINYIDA_SOLVED, finish(solver));
    EXPECT(TINYIDA_OK, tinyida_follow(solver, next));
    EXPECT(TINYIDA_OK, tinyida_cost(solver, &value));
    CHECK(value == FAR - 1);
  }
  EXPECT(TINYIDA_ERROR_NULL, tinyida_follow(solver, NULL));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_follow(NULL, zero));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_graded_hint(solver, &value, NULL));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_went_depth_first(solver, NULL));
  any_buffer(start_anytime_counter, TINYIDA_ANYTIME_PUZZLE_SOLVER_BYTES, FAR);
  counter.is_anytime = false;

  EXPECT(TINYIDA_OK, start_counter(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_follow(solver, zero));
  EXPECT(TINYIDA_OK, start_board(buffer, sizeof buffer, 0));
  EXPECT(TINYIDA_ERROR_WRONG_KIND, tinyida_went_depth_first(solver, &went));
}

static void the_macros_for_robots_are_large_enough(void) {
  for (uint16_t width = 1; width < 500; width += width / 2 + 1) {
    for (uint16_t height = 1; height < 500; height += height / 2 + 1) {
      for (uint16_t robots = 1; robots <= 10000; robots += robots / 4 + 1) {
        for (uint16_t steps = 0; steps < 2000; steps = (uint16_t)(5 * steps + 1)) {
#ifdef HAS_FLEETS
          size_t words = (size_t)TINYIDA_ROBOTS_WORDS(width, height, robots, steps);
          CHECK(words >= tinyida_robots_words(width, height, robots, steps));
          words = (size_t)TINYIDA_FIRST_PLAN_WORDS(width, height, robots, steps);
          CHECK(words >= tinyida_first_plan_words(width, height, robots, steps));
#else
          /* A lone robot counts as two. At least three fit on each of these maps. */
          size_t words = (size_t)TINYIDA_ROBOTS_WORDS(width, height, robots + (robots == 1), steps);
          CHECK(robots > 3 || words >= tinyida_robots_words(width, height, robots, steps));
#endif
        }
      }
    }
  }
}

int main(void) {
  any_buffer(start_counter, TINYIDA_PUZZLE_SOLVER_BYTES, FAR);
  bad_followers();
  any_buffer(start_board, TINYIDA_TILES_SOLVER_BYTES, 4);
  any_buffer(start_pair, TINYIDA_ROBOTS_SOLVER_BYTES, 4);
  bad_puzzles();
  bad_boards();
  bad_robots();
  bad_questions();
  the_macros_for_robots_are_large_enough();
#ifdef HAS_LEARNING
  CHECK(tinyida_learning_words(6, 6, 8, 16) > tinyida_robots_words(6, 6, 8, 16));
  CHECK(tinyida_learning_words(4097, 4096, 10000, 60000) == SIZE_MAX);
#endif
  return 0;
}
