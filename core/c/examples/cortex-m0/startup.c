/* The least that takes a Cortex-M0 from reset to main. */
#include <stdlib.h>
#include <string.h>

extern char data_source[], data_start[], data_end[], bss_start[], bss_end[];
void initialise_monitor_handles(void);
int main(void);

void reset(void) {
  memcpy(data_start, data_source, (size_t)(data_end - data_start));
  memset(bss_start, 0, (size_t)(bss_end - bss_start));
  initialise_monitor_handles();
  exit(main());
}

static void fault(void) { _Exit(EXIT_FAILURE); }

/* Reset, the non-maskable interrupt and the hard fault. The linker script puts the stack first. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {reset, fault,
                                                                                   fault};
