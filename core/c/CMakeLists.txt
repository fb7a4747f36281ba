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
tinyida_setting(TINYIDA_FEATURES "big-boards,fleets" STRING "The optional parts to build, between commas")
tinyida_setting(TINYIDA_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" PATH "Where cargo builds")

find_program(TINYIDA_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TINYIDA_CARGO)
  message(FATAL_ERROR "tinyida is built with Rust's cargo, which is not on the PATH: see https://rustup.rs")
endif()
if(TINYIDA_RUST_TARGET)
  set(target_flag --target ${TINYIDA_RUST_TARGET})
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Set TINYIDA_RUST_TARGET to Rust's name for your chip, such as "
                      "thumbv6m-none-eabi for a Cortex-M0. tinyida's docs/c.md has a table.")
else()
  set(target_flag "")
endif()

set(file_name libtinyida_c.a)
if(MSVC)
  set(file_name tinyida_c.lib)
endif()
get_filename_component(archive
  "${TINYIDA_CARGO_DIR}/${TINYIDA_RUST_TARGET}/${TINYIDA_PROFILE}/${file_name}" ABSOLUTE)

# This runs in every build, since cargo knows best whether anything has changed.
add_custom_target(tinyida_cargo ALL
  COMMAND "${TINYIDA_CARGO}" build --locked ${target_flag} --profile ${TINYIDA_PROFILE}
          --no-default-features "--features=${TINYIDA_FEATURES}" --target-dir "${TINYIDA_CARGO_DIR}"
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
if(CMAKE_SYSTEM_NAME STREQUAL Generic AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  target_link_options(tinyida INTERFACE LINKER:-z,noexecstack)
endif()

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  enable_testing()
  add_subdirectory(examples)
endif()
