/* QEMU's micro:bit, given more RAM so that searches of 32 KiB fit */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 64K
}
