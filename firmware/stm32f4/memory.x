/* STM32F407VG. The 64 KiB of core-coupled RAM are left free. */
MEMORY
{
  FLASH : ORIGIN = 0x08000000, LENGTH = 1024K
  RAM : ORIGIN = 0x20000000, LENGTH = 128K
}

ASSERT(_stack_start - _stack_end >= 9K, "the statics leave too little RAM for the stack");
