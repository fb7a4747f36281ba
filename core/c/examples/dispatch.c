/* A control loop: robots shuttle between stations while one runs late and a door is closed. */
#include <string.h>

#include "example.h"

enum { WIDTH = 8, HEIGHT = 5, ROBOTS = 6, TICKS = 200, WORK = 1000 };
enum { X, Y };

/* A byte for each row, with the leftmost cell in the lowest bit. Two rows are shelves. */
static const uint8_t map[HEIGHT] = {0xff, 0x99, 0xff, 0x99, 0xff};
static const uint16_t starts[ROBOTS][2] = {{0, 0}, {2, 0}, {4, 0}, {0, 4}, {2, 4}, {4, 4}};
static const uint16_t stations[][2] = {{7, 0}, {0, 2}, {7, 4}};
static uint32_t buffer[TINYIDA_DISPATCH_WORDS(WIDTH, HEIGHT, ROBOTS)];

static tinyida_code start(tinyida_dispatcher **floor, size_t bytes, size_t robots, uint32_t options) {
  return tinyida_start_dispatcher(floor, buffer, bytes, WIDTH, HEIGHT, map, sizeof map, *starts, robots,
                                  options, 0);
}

static bool is_same(const uint16_t *a, const uint16_t *b) { return a[X] == b[X] && a[Y] == b[Y]; }

static void run(tinyida_dispatcher *floor) {
  /* The cell that each robot was last sent to, and the one that it holds until it is there. */
  uint16_t at[ROBOTS][2], left[ROBOTS][2];
  unsigned jobs = 0;
  memcpy(at, starts, sizeof at);
  memcpy(left, starts, sizeof left);
  for (unsigned tick = 0; tick < TICKS; tick++) {
    /* Say what has changed. Robot 0 finishes a move only in every third tick. */
    for (size_t robot = 0; robot < ROBOTS; robot++) {
      if (robot != 0 || tick % 3 == 0) memcpy(left[robot], at[robot], sizeof *at);
      if (!is_same(left[robot], at[robot])) {
        EXPECT(TINYIDA_OK, tinyida_dispatch_late(floor, robot));
      } else if (tinyida_dispatch_job(floor, robot) == TINYIDA_IDLE) {
        const uint16_t *station = stations[jobs++ % COUNT(stations)];
        EXPECT(TINYIDA_OK, tinyida_dispatch_goal(floor, robot, station[X], station[Y]));
      }
    }
    if (tick == 50) EXPECT(TINYIDA_OK, tinyida_dispatch_block(floor, 5, 2));
    if (tick == 150) EXPECT(TINYIDA_OK, tinyida_dispatch_unblock(floor, 5, 2));

    /* Lend the work that can be spared, and take the moves. */
    CHECK(tinyida_dispatch_step(floor, WORK) >= TINYIDA_SAFE);
    EXPECT(TINYIDA_OK, tinyida_dispatch_commit(floor));
    for (size_t robot = 0; robot < ROBOTS; robot++) {
      uint16_t next[2];
      size_t length;
      EXPECT(TINYIDA_OK, tinyida_dispatch_path(floor, robot, next, 1, &length));
      CHECK(length == 1);
      if (is_same(next, at[robot])) continue;
      CHECK(tick < 50 || tick >= 150 || next[X] != 5 || next[Y] != 2);
      for (size_t other = 0; other < ROBOTS; other++) {
        CHECK(!is_same(next, at[other]) && !is_same(next, left[other]));
      }
      memcpy(at[robot], next, sizeof next);
    }
  }
  CHECK(jobs > 60);
  printf("dispatch: %u jobs in %d ticks of %d nodes\n", jobs, TICKS, WORK);
}

/* A bad call is refused, and a goal that cannot be reached is reported. */
static void refusals(tinyida_dispatcher *floor) {
  uint16_t cells[2];
  uint32_t work;
  size_t length = 99;
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_goal(floor, ROBOTS, 0, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_goal(floor, 0, 1, 1));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_block(floor, 65536, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_late(floor, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_job(floor, ROBOTS));
  EXPECT(TINYIDA_ERROR_ARGUMENT, tinyida_dispatch_path(floor, ROBOTS, cells, 1, &length));
  CHECK(length == 0);
  EXPECT(TINYIDA_ERROR_NULL, tinyida_dispatch_step(NULL, 1));
  EXPECT(TINYIDA_ERROR_NULL, tinyida_dispatch_commit(NULL));
  EXPECT(TINYIDA_OK, tinyida_dispatch_goal(floor, 0, 7, 0));
  EXPECT(TINYIDA_UNDER_WAY, tinyida_dispatch_job(floor, 0));
  EXPECT(TINYIDA_OK, tinyida_dispatch_block(floor, 7, 0));
  EXPECT(TINYIDA_OK, tinyida_dispatch_safe_work(floor, &work));
  CHECK(work < WORK);
  EXPECT(TINYIDA_SETTLED, tinyida_dispatch_step(floor, 100 * WORK));
  EXPECT(TINYIDA_UNREACHABLE, tinyida_dispatch_job(floor, 0));
  EXPECT(TINYIDA_OK, tinyida_dispatch_rest(floor, 0));
  EXPECT(TINYIDA_IDLE, tinyida_dispatch_job(floor, 0));

  EXPECT(TINYIDA_ERROR_SHORT_BUFFER, start(&floor, TINYIDA_DISPATCHER_BYTES + 64, ROBOTS, 0));
  EXPECT(TINYIDA_ERROR_ROBOTS, start(&floor, sizeof buffer, 0, 0));
  EXPECT(TINYIDA_ERROR_ARGUMENT, start(&floor, sizeof buffer, ROBOTS, TINYIDA_ANYTIME));
  CHECK(floor == NULL);
  for (uint16_t width = 1; width < 1000; width = (uint16_t)(3 * width + 1)) {
    for (uint16_t height = 1; height < 1000; height *= 4) {
      for (uint16_t robots = 1; robots < 10000; robots *= 5) {
        size_t words = tinyida_dispatch_words(width, height, robots);
        CHECK(words <= (size_t)TINYIDA_DISPATCH_WORDS(width, height, robots));
        CHECK(words > (size_t)TINYIDA_DISPATCH_WORDS(width, height, robots) / 2);
      }
    }
  }
}

int main(void) {
  tinyida_dispatcher *floor;
  EXPECT(TINYIDA_OK, start(&floor, sizeof buffer, ROBOTS, TINYIDA_NO_FOLLOWING));
  run(floor);
  EXPECT(TINYIDA_OK, start(&floor, sizeof buffer, ROBOTS, 0));
  refusals(floor);
  return 0;
}
