# A firmware team's project, which has only the release folder and a C toolchain.
cmake_minimum_required(VERSION 3.16)
project(ready C CXX)
enable_testing()
find_package(tinyida 0.1.2 REQUIRED)

foreach(name hanoi robots crowd dispatch)
  add_executable(${name} ../../core/c/examples/${name}.c ${BOARD_SOURCES})
  target_link_libraries(${name} PRIVATE tinyida::tinyida)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# The sketch sees only the Arduino library, as Arduino's own build would give it.
set(library "${tinyida_DIR}/../../../../arduino/tinyida")
add_executable(sketch arduino.cpp ${BOARD_SOURCES})
target_include_directories(sketch PRIVATE "${library}/src" "${library}/examples/Robots")
target_compile_options(sketch PRIVATE -Wall -Wextra -Werror $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
target_link_directories(sketch PRIVATE "${library}/src/cortex-m0plus")
target_link_libraries(sketch PRIVATE -ltinyida -Wl,--gc-sections)
add_test(NAME sketch COMMAND sketch)
set_tests_properties(sketch PROPERTIES PASS_REGULAR_EXPRESSION "solved\n0,0 [0-9, ]*2,0 \n2,0 [0-9, ]*0,0 \n")
