# A game that fetches Foothold from the git repository at URL.
cmake_minimum_required(VERSION 3.21)
project(Game CXX)

include(FetchContent)
FetchContent_Declare(Foothold GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(Foothold)

add_executable(game stairs.cpp)
target_compile_features(game PRIVATE cxx_std_17)
target_link_libraries(game PRIVATE Foothold::foothold)
