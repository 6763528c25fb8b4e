# From the SDK's folder: cmake -S examples -B build -DCMAKE_PREFIX_PATH="$PWD" && cmake --build build
cmake_minimum_required(VERSION 3.21)
project(Stairs C)

set(LIBRARY shared CACHE STRING "shared or static")
option(WITH_CPP "Build the C++ example too" ON)

find_package(Foothold 0.2 REQUIRED)

add_executable(stairs_c stairs.c)
target_link_libraries(stairs_c PRIVATE Foothold::${LIBRARY})

if(WITH_CPP)
    enable_language(CXX)
    add_executable(stairs_cpp stairs.cpp)
    target_compile_features(stairs_cpp PRIVATE cxx_std_17)
    target_link_libraries(stairs_cpp PRIVATE Foothold::${LIBRARY})
endif()

# Windows looks for a DLL beside the program.
if(WIN32 AND LIBRARY STREQUAL "shared")
    add_custom_command(TARGET stairs_c POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:Foothold::shared> $<TARGET_FILE_DIR:stairs_c>)
endif()
