# The target tinyida::tinyida, from the ready archive that TINYIDA_RUST_TARGET names.
get_filename_component(tinyida_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
set(tinyida_archive "${tinyida_prefix}/lib/${TINYIDA_RUST_TARGET}/libtinyida_c.a")

if(NOT EXISTS "${tinyida_archive}")
  file(GLOB tinyida_chips RELATIVE "${tinyida_prefix}/lib" "${tinyida_prefix}/lib/*-none-*")
  list(JOIN tinyida_chips ", " tinyida_chips)
  set(tinyida_FOUND FALSE)
  set(tinyida_NOT_FOUND_MESSAGE "Set TINYIDA_RUST_TARGET to your chip's name, which is one of ${tinyida_chips}")
elseif(NOT TARGET tinyida::tinyida)
  add_library(tinyida::tinyida STATIC IMPORTED)
  # The linker must drop the solvers that a program does not start. Rust's objects say that they need
  # no executable stack, and GNU ld would warn of Newlib's, which say nothing.
  set_target_properties(tinyida::tinyida PROPERTIES
    IMPORTED_LOCATION "${tinyida_archive}"
    INTERFACE_INCLUDE_DIRECTORIES "${tinyida_prefix}/include"
    INTERFACE_LINK_OPTIONS "LINKER:--gc-sections;LINKER:-z,noexecstack")
endif()
