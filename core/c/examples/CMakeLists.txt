# Each program checks its own results, and is a test. cortex-m0/toolchain.cmake runs them in QEMU.
set(TINYIDA_COMMAND "" CACHE FILEPATH "The tinyida command, which the example `fifteen` needs")
set(CMAKE_C_STANDARD 99)
set(CMAKE_C_EXTENSIONS OFF)
if(NOT MSVC)
  add_compile_options(-Wall -Wextra -pedantic -Werror)
endif()

function(example name)
  add_executable(${name} ${name}.c ${ARGN} ${BOARD_SOURCES})
  target_link_libraries(${name} PRIVATE tinyida::tinyida)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

example(hanoi)
example(tiles)
example(robots)
example(errors)

if(TINYIDA_FEATURES MATCHES sums)
  example(crowd)
  target_compile_definitions(errors PRIVATE HAS_SUMS)
else()
  message(STATUS "The example `crowd` is left out: it needs sums in TINYIDA_FEATURES")
endif()

if(TINYIDA_FEATURES MATCHES learning)
  target_compile_definitions(errors PRIVATE HAS_LEARNING)
endif()

if(TINYIDA_COMMAND)
  add_custom_command(OUTPUT tables.c DEPENDS "${TINYIDA_COMMAND}"
    COMMAND "${TINYIDA_COMMAND}" tables small tables.c VERBATIM)
  example(fifteen tables.c)
else()
  message(STATUS "The example `fifteen` is left out: give -DTINYIDA_COMMAND=PATH to write its tables")
endif()
