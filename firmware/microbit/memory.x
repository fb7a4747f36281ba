/* nRF51822-QFAA, with no SoftDevice */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}

ASSERT(_stack_start - _stack_end >= 5K, "the statics leave too little RAM for the stack");
