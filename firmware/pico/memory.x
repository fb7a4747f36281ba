/* RP2040 with the Pico's 2 MiB of flash. Its six banks of RAM follow one another. */
MEMORY
{
  BOOT2 : ORIGIN = 0x10000000, LENGTH = 256
  FLASH : ORIGIN = 0x10000100, LENGTH = 2048K - 256
  RAM : ORIGIN = 0x20000000, LENGTH = 264K
}

/* The boot ROM runs the first 256 bytes of flash, if their checksum is right. */
SECTIONS
{
  .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;

ASSERT(_stack_start - _stack_end >= 10K, "the statics leave too little RAM for the stack");
