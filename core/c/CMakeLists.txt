# Builds tinyida with cargo, as the target tinyida::tinyida. docs/c.md is the guide.
cmake_minimum_required(VERSION 3.16)
project(tinyida LANGUAGES C)

set(default_profile release)
if(CMAKE_CROSSCOMPILING)
  set(default_profile small)
endif()

# Before CMake 3.21, making a cache entry would drop a variable that the parent project has set.
macro(tinyida_setting name default type help)
  if(NOT DEFINED ${name})
    set(${name} "${default}" CACHE ${type} "${help}")
  endif()
endmacro()
tinyida_setting(TINYIDA_RUST_TARGET "" STRING "Rust's name for the target; empty for this machine")
tinyida_setting(TINYIDA_PROFILE ${default_profile} STRING "release for speed, or small for code size")
tinyida_setting(TINYIDA_FEATURES "big-boards,fleets" STRING
  "The optional parts to build, between commas: big-boards, fleets, learning, sums and dispatch")
tinyida_setting(TINYIDA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" PATH "Where cargo builds")

find_program(TINYIDA_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TINYIDA_CARGO)
  message(FATAL_ERROR "tinyida is built with Rust's cargo, which is not on the PATH: see https://rustup.rs")
endif()
if(CMAKE_CROSSCOMPILING AND NOT TINYIDA_RUST_TARGET)
  message(FATAL_ERROR "Set TINYIDA_RUST_TARGET to Rust's name for your chip, such as "
                      "thumbv6m-none-eabi for a Cortex-M0. tinyida's docs/c.md has a table.")
endif()

set(archive
  "${CMAKE_CURRENT_BINARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}tinyida_c${CMAKE_STATIC_LIBRARY_SUFFIX}")

# This runs in every build, since cargo knows best whether anything has changed.
add_custom_target(tinyida_cargo ALL
  COMMAND "${CMAKE_COMMAND}" "-DARCHIVE=${archive}" "-DAR=${CMAKE_AR}" "-DCARGO=${TINYIDA_CARGO}"
          "-DCARGO_DIR=${TINYIDA_CARGO_DIR}" "-DRUST_TARGET=${TINYIDA_RUST_TARGET}"
          "-DPROFILE=${TINYIDA_PROFILE}" "-DFEATURES=${TINYIDA_FEATURES}" -P archive.cmake
  BYPRODUCTS "${archive}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

add_library(tinyida STATIC IMPORTED GLOBAL)
add_library(tinyida::tinyida ALIAS tinyida)
add_dependencies(tinyida tinyida_cargo)
set_target_properties(tinyida PROPERTIES IMPORTED_LOCATION "${archive}")
target_include_directories(tinyida INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
# The archive holds every solver, and the linker must drop those that a program does not start.
if(APPLE)
  target_link_options(tinyida INTERFACE LINKER:-dead_strip)
elseif(NOT MSVC)
  target_link_options(tinyida INTERFACE LINKER:--gc-sections)
endif()

# Rust's objects say that they need no executable stack. Newlib's say nothing, and GNU ld would warn.
if(TINYIDA_RUST_TARGET MATCHES "-none" AND CMAKE_C_COMPILER_ID MATCHES "^(GNU|Clang)$")
  target_link_options(tinyida INTERFACE LINKER:-z,noexecstack)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_subdirectory(examples)
endif()
