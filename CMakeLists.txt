# For FetchContent and add_subdirectory: builds the library with cargo, as the target Foothold::foothold.
# It is static unless BUILD_SHARED_LIBS is on. The SDK needs no Rust: see docs/c.md.
cmake_minimum_required(VERSION 3.21)
project(Foothold C)

set(FOOTHOLD_CARGO_PROFILE release CACHE STRING "Cargo's profile, whatever CMake's build type is")
set(FOOTHOLD_RUST_TARGET "" CACHE STRING "Rust's name for the target, if that is not this machine")

find_program(FOOTHOLD_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
if(NOT FOOTHOLD_CARGO)
    message(FATAL_ERROR "Building Foothold needs Rust, and cargo was not found. Install Rust, or use the prebuilt SDK.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT FOOTHOLD_RUST_TARGET)
    message(FATAL_ERROR "Set FOOTHOLD_RUST_TARGET to Rust's name for the target, such as aarch64-linux-android.")
endif()
include(cmake/system-libraries.cmake)

set(target_folder "${CMAKE_CURRENT_BINARY_DIR}/cargo")
if(DEFINED ENV{CARGO_TARGET_DIR})
    file(TO_CMAKE_PATH "$ENV{CARGO_TARGET_DIR}" target_folder)
endif()
string(REGEX REPLACE "^dev$" debug profile_folder "${FOOTHOLD_CARGO_PROFILE}")
cmake_path(APPEND built "${target_folder}" "${FOOTHOLD_RUST_TARGET}" "${profile_folder}")

if(BUILD_SHARED_LIBS)
    set(kind SHARED)
    set(options --crate-type cdylib)
else()
    set(kind STATIC)
    set(options --crate-type staticlib)
endif()
if(FOOTHOLD_RUST_TARGET)
    list(APPEND options --target "${FOOTHOLD_RUST_TARGET}")
endif()
set(library "${built}/${CMAKE_${kind}_LIBRARY_PREFIX}foothold${CMAKE_${kind}_LIBRARY_SUFFIX}")

add_library(foothold ${kind} IMPORTED GLOBAL)
set(import_library "")
if(NOT BUILD_SHARED_LIBS)
    target_link_libraries(foothold INTERFACE ${foothold_system_libraries})
elseif(WIN32)
    set(library "${built}/foothold.dll")
    set(import_library "${built}/${CMAKE_IMPORT_LIBRARY_PREFIX}foothold.dll.lib")
    if(MINGW)
        set(import_library "${built}/libfoothold.dll.a")
    endif()
    set_target_properties(foothold PROPERTIES IMPORTED_IMPLIB "${import_library}")
elseif(APPLE)
    list(APPEND options -- -Clink-arg=-Wl,-install_name,@rpath/libfoothold.dylib)
else()
    list(APPEND options -- -Clink-arg=-Wl,-soname,libfoothold.so)
endif()
set_target_properties(foothold PROPERTIES
    IMPORTED_LOCATION "${library}" INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")

# It always runs, and cargo decides whether there is anything to do.
add_custom_target(foothold_cargo
    COMMAND "${FOOTHOLD_CARGO}" rustc --locked --package foothold --lib --profile "${FOOTHOLD_CARGO_PROFILE}"
        --target-dir "${target_folder}" ${options}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${library}" ${import_library}
    USES_TERMINAL VERBATIM)
add_dependencies(foothold foothold_cargo)
add_library(Foothold::foothold ALIAS foothold)
