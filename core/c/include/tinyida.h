/*
 * tinyida: provably shortest solutions in fixed memory. docs/c.md is the guide.
 *
 * Start a solver in a buffer of your own with a tinyida_start_* function, call tinyida_step until
 * it stops giving TINYIDA_RUNNING, and read the plan. There is nothing to free, and to start again
 * in the same buffer is to restart. The library never allocates, and has no global state.
 *
 * Every function checks its pointers for null and for alignment, and its numbers for range. It
 * relies on you for the rest:
 *
 * - A pointer has as many items as the call says, and no output overlaps a solver's buffer.
 * - While a solver is in use, its buffer stays where it is and nothing else writes to it. Nor does
 *   anything change the tables, map or robots that it borrows.
 * - One thread or interrupt uses a solver at a time, but any may call tinyida_cancel.
 * - A callback returns: it does not throw or longjmp.
 *
 * Licensed under MIT or Apache-2.0, at your option.
 */

#ifndef TINYIDA_H
#define TINYIDA_H

/* cbindgen generates this file from core/c/src and cbindgen.toml. Do not edit it. */

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** An option: accept a plan that costs up to this percentage of the optimum, from 100 to 65535. */
#define TINYIDA_WEIGHT(percent) ((uint32_t)(percent) << 16)

/*
 * These size a buffer, as in `static uint32_t buffer[TINYIDA_TILES_WORDS(31)]`. They are the same on
 * every target. TINYIDA_ROBOTS_WORDS will not grow in a later release, but the others may. A smaller
 * buffer may do, and a larger one can save time.
 */

/** For your own puzzle, with this many bytes to search in. */
#define TINYIDA_PUZZLE_WORDS(bytes) ((TINYIDA_PUZZLE_SOLVER_BYTES + (bytes)) / 4)

/** The same for its anytime search. */
#define TINYIDA_ANYTIME_PUZZLE_WORDS(bytes) ((TINYIDA_ANYTIME_PUZZLE_SOLVER_BYTES + (bytes)) / 4)

/** For tile plans of up to this many moves: 31 does for 3x3, and 80 for 4x4. */
#define TINYIDA_TILES_WORDS(moves) (TINYIDA_TILES_SOLVER_BYTES / 4 + 9 * ((moves) + 1))

/** For tiles with TINYIDA_ANYTIME. More gives shorter plans. */
#define TINYIDA_ANYTIME_TILES_WORDS(width, height) \
  (TINYIDA_TILES_SOLVER_BYTES / 4 + 4608 + 45 * (width) * (height))

#define TINYIDA_MIN_(a, b) ((a) < (b) ? (a) : (b))
#define TINYIDA_MAX_(a, b) ((a) > (b) ? (a) : (b))
/* The words in one plane of the map's bits. */
#define TINYIDA_PLANE_WORDS_(width, height) (((width) + 1) * ((height) + 2) / 32 + 4)
/* Routing takes two planes for each step, or for a long plan fewer, and a word for each step. */
#define TINYIDA_ROUTING_WORDS_(plane, robots, steps) \
  TINYIDA_MIN_((2 * (steps) + 11) * (plane),         \
               ((steps) / 16 + ((robots) < 2 ? 21 : 261)) * (plane) + (steps))

/**
 * For robots on a map of this size, and plans of up to this many steps. Routing them takes planes
 * of the map's bits. If all the robots' cells pack into 64 bits, there is also room to search
 * them jointly. Without the feature `fleets` a lone robot is searched that way too, so count it as two.
 */
#define TINYIDA_ROBOTS_WORDS(width, height, robots, steps)                                \
  (TINYIDA_ROBOTS_SOLVER_BYTES / 4 + (robots) * ((steps) / 2 + 8) +                       \
   TINYIDA_ROUTING_WORDS_(TINYIDA_PLANE_WORDS_(width, height), robots, steps) +           \
   ((robots) > 1 && (robots) <= 16 &&                                                     \
            ((uint64_t)(width) * (height) - 1) >> (64 / ((robots) + ((robots) < 2))) == 0 \
        ? (width) * (height) * ((robots) + 18) / 2 + ((steps) + 1) * ((robots) + 32)      \
        : 0))

/**
 * For robots with TINYIDA_ANYTIME, so that even a dense crowd gets a first plan at once, if that
 * has up to this many steps: allow four times the longest trip, or eight with TINYIDA_NO_FOLLOWING.
 * It is never less than TINYIDA_ROBOTS_WORDS.
 */
#define TINYIDA_FIRST_PLAN_WORDS(width, height, robots, steps)                      \
  TINYIDA_MAX_(TINYIDA_ROBOTS_WORDS(width, height, robots, steps),                  \
               TINYIDA_ROBOTS_SOLVER_BYTES / 4 + 16 + 8 * (robots) +                \
                   ((robots) + 51) * TINYIDA_PLANE_WORDS_(width, height) +          \
                   TINYIDA_MAX_((robots) * TINYIDA_PLANE_WORDS_(width, height) / 2, \
                                2 * (robots) * ((steps) + 1) / 7))

/** For a dispatcher of so many robots. It works a little better in up to half as much again. */
#define TINYIDA_DISPATCH_WORDS(width, height, robots)                   \
  (TINYIDA_DISPATCHER_BYTES / 4 + 530 + (width) * (height) + 56 * (robots) + \
   ((robots) + 70) * TINYIDA_PLANE_WORDS_(width, height))

/**
 * The bytes at the start of a buffer that the anytime solver of your own puzzle keeps for itself.
 */
#define TINYIDA_ANYTIME_PUZZLE_SOLVER_BYTES 1024

/**
 * The bytes at the start of a buffer that a dispatcher keeps for itself.
 */
#define TINYIDA_DISPATCHER_BYTES 768

/**
 * The alignment, in bytes, of a solver's buffer and of tile tables. An array of `uint32_t` has it.
 */
#define TINYIDA_ALIGNMENT 4

/**
 * An option for tiles and robots: find some plan first, and then better ones. The best so far can
 * be read at any time.
 */
#define TINYIDA_ANYTIME 1

/**
 * An option for robots: none may enter a cell in the step in which another leaves it.
 */
#define TINYIDA_NO_FOLLOWING 2

/**
 * An option for robots, with the feature `sums`: minimize the sum of the steps of each robot's last
 * move, and not the steps of the plan. Every cost and bound is then such a sum.
 */
#define TINYIDA_SUM_OF_COSTS 4

/**
 * The bytes at the start of a buffer that the solver of your own puzzle keeps for itself.
 */
#define TINYIDA_PUZZLE_SOLVER_BYTES 512

/**
 * The previous move at the start, where there is none.
 */
#define TINYIDA_NO_MOVE 4294967295

/**
 * The estimate of a state from which no plan exists.
 */
#define TINYIDA_DEAD_END 4294967295

/**
 * The bytes at the start of a buffer that the solver of robots keeps for itself.
 */
#define TINYIDA_ROBOTS_SOLVER_BYTES 2048

/**
 * A hint's grade: the best guess so far.
 */
#define TINYIDA_HINT_GUESS 0

/**
 * A hint's grade: it begins a whole plan, so it cannot lose the game.
 */
#define TINYIDA_HINT_BEGINS_PLAN 1

/**
 * A hint's grade: it begins a cheapest plan.
 */
#define TINYIDA_HINT_PROVEN 2

/**
 * A statistic: the successors that were looked at.
 */
#define TINYIDA_GENERATED 0

/**
 * A statistic: the nodes whose moves were tried.
 */
#define TINYIDA_EXPANDED 1

/**
 * A statistic: the iterations of IDA* that have ended.
 */
#define TINYIDA_ITERATIONS 2

/**
 * A statistic: the look-ups that found their state in the search's table.
 */
#define TINYIDA_TABLE_HITS 3

/**
 * A statistic: the states that the search forgot to make room for others.
 */
#define TINYIDA_TABLE_EVICTIONS 4

/**
 * A statistic: the most bytes that the search has used, beyond the solver's own.
 */
#define TINYIDA_MEMORY_BYTES 5

/**
 * The bytes at the start of a buffer that the solver of tiles keeps for itself.
 */
#define TINYIDA_TILES_SOLVER_BYTES 3072

/**
 * Moves robots that keep getting jobs, one tick at a time. It lives in the buffer that it was
 * started in. All the functions for it need the feature `dispatch`.
 */
typedef struct tinyida_dispatcher tinyida_dispatcher;

/**
 * A search. It lives in the buffer that it was started in.
 */
typedef struct tinyida_solver tinyida_solver;

/**
 * Takes a state's moves. It lasts only for the callback that it is passed to.
 */
typedef struct tinyida_moves tinyida_moves;

/**
 * How many words of 32 bits a state has. Each type has code of its own, and a program links only
 * that of the types that it names. Keep every unused bit of a state zero.
 */
typedef struct tinyida_state_type tinyida_state_type;

/**
 * Zero is success, a positive code says where a search stands, and a negative one is an error.
 * Later releases may add codes.
 */
typedef int32_t tinyida_code;

/**
 * Calls `tinyida_add_move` once for each legal move from `state`, in the same order every time.
 *
 * `previous` is the move that led to `state`, or `TINYIDA_NO_MOVE`. You may ignore it, or leave
 * out a move if it and `previous` together are a detour: they lead back to where they began, or
 * one move leads to the same state for no more, or any moves do for strictly less. Keeping only
 * one order of two moves that commute is not safe.
 */
typedef void (*tinyida_successors_fn)(void *context,
                                      const uint32_t *state,
                                      uint32_t previous,
                                      struct tinyida_moves *moves);

/**
 * Whether the puzzle is solved.
 */
typedef bool (*tinyida_is_goal_fn)(void *context, const uint32_t *state);

/**
 * At most the cost of the cheapest plan from `state`, or `TINYIDA_DEAD_END`.
 */
typedef uint32_t (*tinyida_estimate_fn)(void *context, const uint32_t *state);

/**
 * Overwrites `state` with one value for all the states that are symmetric to it, such as the
 * lesser of it and its mirror image. Plans still come out in the start's own orientation.
 */
typedef void (*tinyida_canonical_fn)(void *context, uint32_t *state);

/**
 * The call did what was asked.
 */
#define TINYIDA_OK 0

/**
 * Call `tinyida_step` again. Every other status is final, unless `tinyida_follow` moves the start.
 */
#define TINYIDA_RUNNING 1

/**
 * A plan is ready. It is proven cheapest if its cost equals the lower bound, as it always does
 * with no options.
 */
#define TINYIDA_SOLVED 2

/**
 * It is proven that no plan exists.
 */
#define TINYIDA_UNSOLVABLE 3

/**
 * A limit on the length or the cost of a path ended the search. A plan may exist. The
 * documentation of Rust's `tinyida::Status` says how this differs from `TINYIDA_OUT_OF_MEMORY`.
 */
#define TINYIDA_OUT_OF_DEPTH 4

/**
 * The buffer cannot hold what the search needs. A plan may exist.
 */
#define TINYIDA_OUT_OF_MEMORY 5

/**
 * `tinyida_cancel` stopped the search.
 */
#define TINYIDA_CANCELLED 6

/**
 * A dispatcher has a safe move. A robot whose way to a new goal is not known yet rests in it.
 */
#define TINYIDA_SAFE 20

/**
 * A dispatcher knows every robot's way, and more work may improve the move.
 */
#define TINYIDA_GUIDED 21

/**
 * A dispatcher has stopped work on this tick, because more is unlikely to help.
 */
#define TINYIDA_SETTLED 22

/**
 * A dispatcher's robot has no goal, or has been sent onto it.
 */
#define TINYIDA_IDLE 30

/**
 * A dispatcher's robot is on its way to its goal.
 */
#define TINYIDA_UNDER_WAY 31

/**
 * A dispatcher's robot has a goal that is blocked or cut off, and rests until that changes.
 */
#define TINYIDA_UNREACHABLE 32

/**
 * A pointer that is needed is null.
 */
#define TINYIDA_ERROR_NULL -1

/**
 * A pointer is not aligned for its type. Buffers and tables need `TINYIDA_ALIGNMENT`.
 */
#define TINYIDA_ERROR_MISALIGNED -2

/**
 * A buffer is too short for the solver itself or for a dispatcher, or an array for the plan.
 */
#define TINYIDA_ERROR_SHORT_BUFFER -3

/**
 * A number is out of range, or an option is unknown or not for this kind of solver.
 */
#define TINYIDA_ERROR_ARGUMENT -4

/**
 * A board's size is not allowed, or it or its goal does not hold each tile once.
 */
#define TINYIDA_ERROR_BOARD -5

/**
 * The tile tables or a pattern database are not whole, or are of a later release.
 */
#define TINYIDA_ERROR_TABLES -6

/**
 * A map's size is not allowed, or its bytes do not hold one bit for each cell.
 */
#define TINYIDA_ERROR_MAP -7

/**
 * There are no robots or too many, or a start or goal is not a free cell of its own.
 */
#define TINYIDA_ERROR_ROBOTS -8

/**
 * There is no plan or hint to give.
 */
#define TINYIDA_ERROR_NO_PLAN -9

/**
 * The function is for another kind of solver.
 */
#define TINYIDA_ERROR_WRONG_KIND -10

/**
 * A callback has called a function on the solver that called it.
 */
#define TINYIDA_ERROR_BUSY -11

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * States of one word, for a search that finds some plan first and then better ones, and that keeps
 * its work through `tinyida_follow`. The best plan so far can be read at any time.
 *
 * `TINYIDA_ANYTIME_PUZZLE_WORDS` sizes its buffer. The moves of a state must have different numbers.
 */
const struct tinyida_state_type *tinyida_anytime_state_1_word(void);

/**
 * The same for states of 2 words.
 */
const struct tinyida_state_type *tinyida_anytime_state_2_words(void);

/**
 * The same for states of 3 words.
 */
const struct tinyida_state_type *tinyida_anytime_state_3_words(void);

/**
 * The same for states of 4 words.
 */
const struct tinyida_state_type *tinyida_anytime_state_4_words(void);

/**
 * The same for states of 8 words.
 */
const struct tinyida_state_type *tinyida_anytime_state_8_words(void);

/**
 * The same for states of 16 words.
 */
const struct tinyida_state_type *tinyida_anytime_state_16_words(void);

/**
 * Tells the anytime solver of your own puzzle that the player is now in `state`, by a hint or not.
 * Plans, costs, bounds and hints are from there, and a search that had ended may be running again.
 *
 * The plan and the search are kept if that was the plan's next move, or if one move leads back.
 * From any other state the search starts afresh. This takes three calls of your `successors`.
 */
tinyida_code tinyida_follow(struct tinyida_solver *solver, const uint32_t *state);

/**
 * A few words of English for any code. The text is constant, and never null.
 */
const char *tinyida_message(tinyida_code code);

/**
 * The words of a buffer for a dispatcher of so many robots, on any map of this size.
 * `TINYIDA_DISPATCH_WORDS` gives the same or a little more.
 */
size_t tinyida_dispatch_words(uint16_t width, uint16_t height, uint16_t robots);

/**
 * Starts a dispatcher with 1 to 10,000 idle robots. In each tick, say what has changed, lend
 * `tinyida_dispatch_step` what work you can spare, and call `tinyida_dispatch_commit`.
 *
 * `buffer` has `bytes` bytes of any contents; `TINYIDA_DISPATCH_WORDS` sizes it. The map is as for
 * `tinyida_start_robots`, and is borrowed. `starts` has an x and a y for each robot, and is copied.
 * `options` may have `TINYIDA_NO_FOLLOWING`, which real robots need. One `seed`, size of buffer and
 * series of calls give the same moves on every target.
 *
 * It sets `*dispatcher` to the new dispatcher, or to null if there is an error.
 */
tinyida_code tinyida_start_dispatcher(struct tinyida_dispatcher **dispatcher,
                                      void *buffer,
                                      size_t bytes,
                                      uint32_t width,
                                      uint32_t height,
                                      const uint8_t *map,
                                      size_t map_bytes,
                                      const uint16_t *starts,
                                      size_t robot_count,
                                      uint32_t options,
                                      uint32_t seed);

/**
 * Gives a robot a goal. Robots may share one, and reach it in turn. In any call on a dispatcher,
 * an unknown robot, a wall or a cell off the map is `TINYIDA_ERROR_ARGUMENT`, and changes nothing.
 */
tinyida_code tinyida_dispatch_goal(struct tinyida_dispatcher *dispatcher,
                                   size_t robot,
                                   uint32_t x,
                                   uint32_t y);

/**
 * Takes a robot's goal away. It then stays where it is, and gives way to others.
 */
tinyida_code tinyida_dispatch_rest(struct tinyida_dispatcher *dispatcher, size_t robot);

/**
 * Says that a robot has not finished its last move, so that it holds both of its cells in this tick.
 * Say it again in each tick until it has. It needs `TINYIDA_NO_FOLLOWING`.
 */
tinyida_code tinyida_dispatch_late(struct tinyida_dispatcher *dispatcher,
                                   size_t robot);

/**
 * No robot enters this cell until it is opened. One that is on it may leave.
 */
tinyida_code tinyida_dispatch_block(struct tinyida_dispatcher *dispatcher, uint32_t x, uint32_t y);

/**
 * Opens a cell again.
 */
tinyida_code tinyida_dispatch_unblock(struct tinyida_dispatcher *dispatcher,
                                      uint32_t x,
                                      uint32_t y);

/**
 * Works on this tick's moves for about so many units. It gives `TINYIDA_RUNNING` until a move is
 * ready, and then in turn `TINYIDA_SAFE`, `TINYIDA_GUIDED` and `TINYIDA_SETTLED`.
 */
tinyida_code tinyida_dispatch_step(struct tinyida_dispatcher *dispatcher, uint32_t budget);

/**
 * Gives the most units of work that a tick needs for a safe move.
 */
tinyida_code tinyida_dispatch_safe_work(const struct tinyida_dispatcher *dispatcher,
                                        uint32_t *units);

/**
 * Ends the tick, and moves each robot to its next cell. It first does any work that is lacking for
 * a safe move.
 */
tinyida_code tinyida_dispatch_commit(struct tinyida_dispatcher *dispatcher);

/**
 * Copies the cell to which a robot was last sent, and then those that are planned for it, as an x
 * and a y each. Only the first is certain. `cells` has room for `2 * capacity` numbers, and `length`
 * gets the number of cells that were copied.
 */
tinyida_code tinyida_dispatch_path(const struct tinyida_dispatcher *dispatcher,
                                   size_t robot,
                                   uint16_t *cells,
                                   size_t capacity,
                                   size_t *length);

/**
 * Says what a robot is doing: `TINYIDA_IDLE`, `TINYIDA_UNDER_WAY` or `TINYIDA_UNREACHABLE`.
 */
tinyida_code tinyida_dispatch_job(const struct tinyida_dispatcher *dispatcher, size_t robot);

/**
 * Checks that `bytes` bytes are a whole pattern database with `entries` entries. They need no
 * alignment. Call it once, since a look-up in a bad table only gives zero.
 */
tinyida_code tinyida_check_pattern_database(const void *table, size_t bytes, uint32_t entries);

/**
 * The distance that a pattern database holds at `index`, or `TINYIDA_DEAD_END`. Either can serve as
 * an estimate. An index that is out of range, or a bad table, gives a safe zero.
 */
uint32_t tinyida_pattern_distance(const void *table, size_t bytes, uint32_t index);

/**
 * The lexicographic rank of `count` distinct numbers below `n`, such as the places of some pieces.
 *
 * It is below n! / (n - count)!. If that does not fit, or the numbers are not as described, the
 * result means nothing. A null pointer or a count above 256 gives `UINT32_MAX`, which is no index.
 */
uint32_t tinyida_rank_permutation(const uint8_t *places, size_t count, uint32_t n);

/**
 * The rank of a set of places, a bit each, among the sets of its size in numerical order.
 *
 * For k of the first n places it is below "n choose k". If that does not fit, the result means nothing.
 */
uint32_t tinyida_rank_combination(uint64_t places);

/**
 * Adds a move that leads to the state `next`, which is copied. `step` is your own number for the
 * move, and saves memory if it is below 65536. It must not be `TINYIDA_NO_MOVE`. `cost` may be zero.
 *
 * This may call your `estimate` and `canonical` before it returns, so those must not share scratch
 * memory with `successors`.
 *
 * If a move is refused, every later call on the solver gives the same error, so the callback need
 * not check the result.
 */
tinyida_code tinyida_add_move(struct tinyida_moves *moves,
                              uint32_t step,
                              const uint32_t *next,
                              uint32_t cost);

/**
 * States of one word.
 */
const struct tinyida_state_type *tinyida_state_1_word(void);

/**
 * States of 2 words.
 */
const struct tinyida_state_type *tinyida_state_2_words(void);

/**
 * States of 3 words.
 */
const struct tinyida_state_type *tinyida_state_3_words(void);

/**
 * States of 4 words.
 */
const struct tinyida_state_type *tinyida_state_4_words(void);

/**
 * States of 8 words.
 */
const struct tinyida_state_type *tinyida_state_8_words(void);

/**
 * States of 16 words.
 */
const struct tinyida_state_type *tinyida_state_16_words(void);

/**
 * Starts a search of your own puzzle from `start`, in constant time. It runs no callback yet.
 *
 * `buffer` has `bytes` bytes of any contents; `TINYIDA_PUZZLE_WORDS` sizes it. `state_type` is
 * `tinyida_state_1_word()`, `tinyida_anytime_state_1_word()` or one of their like. `estimate` and
 * `canonical` may be null. `context` is passed to every callback, and may be null. `options` is zero
 * or a `TINYIDA_WEIGHT`.
 *
 * It sets `*solver` to the new solver, or to null if there is an error.
 */
tinyida_code tinyida_start_puzzle(struct tinyida_solver **solver,
                                  void *buffer,
                                  size_t bytes,
                                  const struct tinyida_state_type *state_type,
                                  const uint32_t *start,
                                  tinyida_successors_fn successors,
                                  tinyida_is_goal_fn is_goal,
                                  tinyida_estimate_fn estimate,
                                  tinyida_canonical_fn canonical,
                                  void *context,
                                  uint32_t options);

/**
 * Says whether the frontier of your own puzzle has outgrown the buffer, so that the search has gone
 * on depth-first. That is quick where plans are short and the estimate is good. Elsewhere it may not
 * end in any useful time, and this is the moment to give up or to start again in a larger buffer.
 */
tinyida_code tinyida_went_depth_first(const struct tinyida_solver *solver,
                                      bool *went);

/**
 * The words of a buffer for so many robots, and plans of up to `steps` steps, for sizes that are
 * known only at run time. `TINYIDA_ROBOTS_WORDS` gives the same or a little more.
 */
size_t tinyida_robots_words(uint16_t width, uint16_t height, uint16_t robots, uint16_t steps);

/**
 * The words of a buffer in which even a dense crowd gets a first plan at once, if that plan has up
 * to `steps` steps. Allow four times the longest trip, or eight with `TINYIDA_NO_FOLLOWING`. It is
 * never less than `tinyida_robots_words`, and `TINYIDA_FIRST_PLAN_WORDS` gives the same or a little
 * more. It needs the feature `fleets`.
 */
size_t tinyida_first_plan_words(uint16_t width, uint16_t height, uint16_t robots, uint16_t steps);

/**
 * The words of a buffer in which clause learning always has room for so many robots, and plans of up
 * to `steps` steps. Far fewer are often enough, and with too few the solver uses its other searches.
 * It is `SIZE_MAX` if no buffer is so large. It needs the feature `learning`.
 */
size_t tinyida_learning_words(uint16_t width,
                              uint16_t height,
                              uint16_t robots,
                              uint16_t steps);

/**
 * Starts a search for the fewest steps that take 1 to 10,000 robots to their goals. In one step
 * each moves to a side neighbour or waits. No two share a cell, and no two swap.
 *
 * `buffer` has `bytes` bytes of any contents; `TINYIDA_ROBOTS_WORDS` sizes it. The map has sides of
 * 1 to 4096, and a bit for each cell, set where it is free: cell `i = y * width + x` is bit `i % 8`
 * of `map[i / 8]`, and `map_bytes` is `(width * height + 7) / 8`. `robots` has four numbers for
 * each of `robot_count` robots: its start's x and y, and its goal's x and y. Both are borrowed.
 * `options` may have `TINYIDA_NO_FOLLOWING`, `TINYIDA_ANYTIME`, `TINYIDA_SUM_OF_COSTS` and a
 * `TINYIDA_WEIGHT`.
 *
 * It sets `*solver` to the new solver, or to null if there is an error.
 */
tinyida_code tinyida_start_robots(struct tinyida_solver **solver,
                                  void *buffer,
                                  size_t bytes,
                                  uint32_t width,
                                  uint32_t height,
                                  const uint8_t *map,
                                  size_t map_bytes,
                                  const uint16_t *robots,
                                  size_t robot_count,
                                  uint32_t options);

/**
 * Seeds the random choices of a solver of robots. Call it before the first `tinyida_step`. The seed
 * is 0 at first, and one seed gives one plan on every target.
 */
tinyida_code tinyida_set_seed(struct tinyida_solver *solver, uint32_t seed);

/**
 * Gives the steps of the robots' plan, or `TINYIDA_ERROR_NO_PLAN`. Without `TINYIDA_SUM_OF_COSTS`,
 * that is its cost.
 */
tinyida_code tinyida_robot_steps(const struct tinyida_solver *solver, uint32_t *steps);

/**
 * Copies where one robot is at each step of the plan, as an x and a y, and gives the `length` in
 * cells. That is one more than the plan's steps. `cells` has room for `2 * capacity` numbers.
 *
 * If the path has more than `capacity` cells, only so many are copied, and the result is
 * `TINYIDA_ERROR_SHORT_BUFFER`. `cells` may be null if `capacity` is zero.
 */
tinyida_code tinyida_robot_path(const struct tinyida_solver *solver,
                                size_t robot,
                                uint16_t *cells,
                                size_t capacity,
                                size_t *length);

/**
 * Does about `budget` units of work, and gives the status. A unit is about one node, and the
 * result does not depend on how the work is sliced. A budget of zero only gives the status.
 */
tinyida_code tinyida_step(struct tinyida_solver *solver, uint32_t budget);

/**
 * Makes every later `tinyida_step` of an unfinished search give `TINYIDA_CANCELLED`. An interrupt,
 * a callback or another thread may call it. Hints, bounds and any plan can still be read.
 *
 * A loop that simply stops calling `tinyida_step` has no need of this.
 */
tinyida_code tinyida_cancel(struct tinyida_solver *solver);

/**
 * Gives a cost that no plan is below. It is proven at any moment.
 */
tinyida_code tinyida_lower_bound(const struct tinyida_solver *solver, uint32_t *bound);

/**
 * Gives the cost of the plan, or `TINYIDA_ERROR_NO_PLAN`. For tiles it is the number of moves, and
 * for robots the number of steps, or with `TINYIDA_SUM_OF_COSTS` that sum.
 */
tinyida_code tinyida_cost(const struct tinyida_solver *solver, uint32_t *cost);

/**
 * Copies the plan for your own puzzle or for tiles, and gives its `length` in moves. A move of
 * tiles is where the blank goes: 'U', 'L', 'R' or 'D'.
 *
 * If the plan has more than `capacity` moves, only so many are copied, and the result is
 * `TINYIDA_ERROR_SHORT_BUFFER`. `moves` may be null if `capacity` is zero.
 */
tinyida_code tinyida_plan(const struct tinyida_solver *solver,
                          uint32_t *moves,
                          size_t capacity,
                          size_t *length);

/**
 * Gives a first move, and whether it is `proven` to begin a cheapest plan.
 *
 * Your own puzzle has one at any moment, which may take a round of callbacks. Tiles have one when
 * they have a plan. A start that is solved, or known to be unsolvable, has `TINYIDA_ERROR_NO_PLAN`.
 */
tinyida_code tinyida_hint(const struct tinyida_solver *solver, uint32_t *first_move, bool *proven);

/**
 * Like `tinyida_hint`, but it gives a `grade` such as `TINYIDA_HINT_GUESS`.
 */
tinyida_code tinyida_graded_hint(const struct tinyida_solver *solver,
                                 uint32_t *first_move,
                                 uint32_t *grade);

/**
 * Gives one statistic, such as `TINYIDA_GENERATED`. Each is the same on every target.
 */
tinyida_code tinyida_statistic(const struct tinyida_solver *solver,
                               uint32_t which,
                               uint64_t *value);

/**
 * Starts a search of a sliding-tile board with sides of 2 to 10.
 *
 * `buffer` has `bytes` bytes of any contents; `TINYIDA_TILES_WORDS` sizes it. `tiles` and `goal`
 * go row by row, with 0 for the blank, and are copied. A null `goal` is 1, 2, 3 and so on with the
 * blank last. `tables` are what `tinyida tables` wrote, and are borrowed. With null and zero bytes
 * there are none, which does for 3x3. `options` may have `TINYIDA_ANYTIME` and a `TINYIDA_WEIGHT`.
 *
 * It sets `*solver` to the new solver, or to null if there is an error.
 */
tinyida_code tinyida_start_tiles(struct tinyida_solver **solver,
                                 void *buffer,
                                 size_t bytes,
                                 uint32_t width,
                                 uint32_t height,
                                 const uint8_t *tiles,
                                 const uint8_t *goal,
                                 const void *tables,
                                 size_t table_bytes,
                                 uint32_t options);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TINYIDA_H */
