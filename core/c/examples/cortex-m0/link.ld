/* QEMU's micro:bit, given more RAM, and flash for an example that links every solver. */
MEMORY
{
  FLASH (rx) : ORIGIN = 0x00000000, LENGTH = 512K
  RAM (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS
{
  .vectors : { LONG(ORIGIN(RAM) + LENGTH(RAM)) KEEP(*(.vectors)) } > FLASH
  /* The library needs no section of its own. This one lets `arm-none-eabi-size -A` weigh it. */
  .tinyida : { *libtinyida_c.a:*(.text .text.* .rodata .rodata.*) } > FLASH
  .text : { *(.text .text.* .rodata .rodata.*) } > FLASH
  .data : ALIGN(4) { data_start = .; *(.data .data.*) data_end = .; } > RAM AT > FLASH
  data_source = LOADADDR(.data);
  .bss : ALIGN(8) { bss_start = .; *(.bss .bss.* COMMON) bss_end = .; } > RAM
  /* The heap of newlib's printf starts here. */
  end = ALIGN(8);
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}
