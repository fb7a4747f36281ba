# Builds the examples for a Cortex-M0 with arm-none-eabi-gcc, and lets CTest run them in QEMU.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m0 -mthumb -Os --specs=nano.specs")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# Newlib's rdimon prints and exits through the emulator.
set(CMAKE_EXE_LINKER_FLAGS_INIT "--specs=rdimon.specs -nostartfiles -T \"${CMAKE_CURRENT_LIST_DIR}/link.ld\"")

set(TINYIDA_RUST_TARGET thumbv6m-none-eabi)

set(BOARD_SOURCES "${CMAKE_CURRENT_LIST_DIR}/startup.c")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-system-arm -machine microbit -global nrf51-soc.sram-size=65536
    -global nrf51-soc.flash-size=524288 -display none -semihosting-config enable=on,target=native -kernel)
