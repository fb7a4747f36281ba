// Two robots trade places in a corridor with one bay. The serial monitor shows their shortest plan.
//
//   0 . 1
//   # . #
#include <tinyida.h>

enum { WIDTH = 3, HEIGHT = 2, ROBOTS = 2, MOST_STEPS = 16 };

// A bit for each cell, row by row from the lowest bit, set where it is free.
static const uint8_t floor_bits[] = {0b010111};
// Each robot's start and goal, as x and y.
static const uint16_t robots[] = {0, 0, 2, 0, 2, 0, 0, 0};

static uint32_t memory[TINYIDA_ROBOTS_WORDS(WIDTH, HEIGHT, ROBOTS, MOST_STEPS)];
static tinyida_solver *solver;
static tinyida_code outcome;

static void print_path(size_t robot) {
  uint16_t cells[MOST_STEPS + 1][2];
  size_t length = 0;
  if (tinyida_robot_path(solver, robot, *cells, MOST_STEPS + 1, &length) != TINYIDA_OK) return;
  for (size_t time = 0; time < length; time++) {
    Serial.print(cells[time][0]);
    Serial.print(",");
    Serial.print(cells[time][1]);
    Serial.print(" ");
  }
  Serial.println("");
}

void setup() {
  Serial.begin(115200);
  while (!Serial) {
    // A board with USB of its own waits here for the serial monitor.
  }
  outcome = tinyida_start_robots(&solver, memory, sizeof memory, WIDTH, HEIGHT, floor_bits,
                                 sizeof floor_bits, robots, ROBOTS, TINYIDA_NO_FOLLOWING);
  if (outcome != TINYIDA_OK) Serial.println(tinyida_message(outcome));
}

void loop() {
  // The search takes a small slice in each pass, so the rest of a sketch keeps running.
  if (outcome != TINYIDA_OK && outcome != TINYIDA_RUNNING) return;
  outcome = tinyida_step(solver, 100);
  if (outcome == TINYIDA_RUNNING) return;
  Serial.println(tinyida_message(outcome));
  for (size_t robot = 0; robot < ROBOTS; robot++) print_path(robot);
}
