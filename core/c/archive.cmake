# Builds an archive that exports tinyida's own names and no others. CMakeLists.txt runs this script,
# and it also runs by itself, with no C compiler:
#
#   cmake -DARCHIVE=libtinyida_c.a -DRUST_TARGET=thumbv6m-none-eabi -P archive.cmake
#
# Cargo's archive will not do. It also holds Rust's copies of C's maths, of the compiler's helpers
# and, for a chip, of memcpy and its like, which a linker would take in place of the program's own.
cmake_minimum_required(VERSION 3.16)

if(NOT ARCHIVE)
  message(FATAL_ERROR "Name the archive to write: -DARCHIVE=FILE, before -P")
endif()
macro(default name value)
  if(NOT DEFINED ${name})
    set(${name} "${value}")
  endif()
endmacro()
default(RUST_TARGET "")
default(PROFILE small)
default(FEATURES "big-boards,fleets")
default(CARGO cargo)
default(CARGO_DIR "${CMAKE_CURRENT_LIST_DIR}/target")
default(AR ar)
get_filename_component(ARCHIVE "${ARCHIVE}" ABSOLUTE)
get_filename_component(CARGO_DIR "${CARGO_DIR}" ABSOLUTE)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}" RESULT_VARIABLE result)
  if(NOT result EQUAL 0)
    message(FATAL_ERROR "${ARGV0} failed: ${result}")
  endif()
endfunction()

# Link-time optimisation leaves all of tinyida in one object. Cargo does not write it again when it
# returns to settings that it has built before, so each choice of them has a file of its own.
set(built "${CARGO_DIR}/${RUST_TARGET}/${PROFILE}")
string(MD5 settings "${FEATURES} $ENV{RUSTFLAGS}")
set(object "${built}/tinyida-${settings}.o")
if(RUST_TARGET)
  set(target_flag --target ${RUST_TARGET})
endif()
run("${CARGO}" rustc --locked ${target_flag} --profile ${PROFILE} --target-dir "${CARGO_DIR}"
    --no-default-features "--features=${FEATURES}" -- "--emit=obj=${object}")

# An operating system's C library has the little that the object calls. A chip may have no such
# library, so there the object gets private copies, by the linker and objcopy that come with Rust.
set(work "${ARCHIVE}.parts")
file(MAKE_DIRECTORY "${work}")
if(RUST_TARGET MATCHES "-none")
  get_filename_component(beside_cargo "${CARGO}" DIRECTORY)
  find_program(RUSTC rustc HINTS "${beside_cargo}")
  execute_process(COMMAND "${RUSTC}" --print target-libdir WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
                  OUTPUT_VARIABLE rust_lib OUTPUT_STRIP_TRAILING_WHITESPACE)
  find_program(LLD NAMES rust-lld ld.lld HINTS "${rust_lib}/../bin")
  find_program(OBJCOPY NAMES rust-objcopy llvm-objcopy HINTS "${rust_lib}/../bin")
  if(NOT LLD OR NOT OBJCOPY)
    message(FATAL_ERROR "This Rust has no rust-lld or no rust-objcopy: use rustup's, or install lld and llvm")
  endif()
  # Rust's objcopy needs the LLVM library that lies beside the compiler.
  get_filename_component(sysroot "${rust_lib}/../../../.." ABSOLUTE)
  if(CMAKE_HOST_WIN32)
    set(ENV{PATH} "${sysroot}/bin;$ENV{PATH}")
  else()
    foreach(variable LD_LIBRARY_PATH DYLD_LIBRARY_PATH)
      string(JOIN ":" folders "${sysroot}/lib" $ENV{${variable}})
      set(ENV{${variable}} "${folders}")
    endforeach()
  endif()
  run("${LLD}" -flavor gnu --relocatable "${object}" "${built}/libtinyida_c.a" -o "${work}/whole.o")
  set(object "${work}/whole.o")
  run("${OBJCOPY}" --wildcard --keep-global-symbol=tinyida_* --remove-section=.llvmbc
      --remove-section=.llvmcmd --strip-debug "${object}")
endif()

# An archive that has not changed keeps its date, so that programs are not linked again.
set(member "${work}/tinyida_c.o")
configure_file("${object}" "${member}" COPYONLY)
if("${member}" IS_NEWER_THAN "${ARCHIVE}")
  file(REMOVE "${ARCHIVE}")
  get_filename_component(archiver "${AR}" NAME_WE)
  if(archiver MATCHES "^(llvm-)?(lib|LIB)(-[0-9]+)?$")
    run("${AR}" /nologo "/out:${ARCHIVE}" "${member}")
  else()
    run("${AR}" crs "${ARCHIVE}" "${member}")
  endif()
endif()
