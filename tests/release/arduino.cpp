// As much of Arduino as the sketch uses.
#include <stdio.h>

static struct {
  void begin(long) {}
  explicit operator bool() const { return true; }
  void print(unsigned number) { printf("%u", number); }
  void print(const char *text) { printf("%s", text); }
  void println(const char *text) { puts(text); }
} Serial;

#include "Robots.ino"

int main() {
  setup();
  for (int pass = 0; pass < 1000; pass++) loop();
}
