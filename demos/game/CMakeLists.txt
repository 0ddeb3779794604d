# Builds this game, in the checkout or copied out of it:
#
#   cmake -S . -B build -DAIMKIT_SOURCE=path/to/aimkit && cmake --build build && build/game
#
# It also finds aimkit if that is in a folder `aimkit` here, or is installed.
cmake_minimum_required(VERSION 3.16...3.25)
project(game C)

find_path(AIMKIT_SOURCE src/aimkit.h PATHS aimkit ../.. NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
if(AIMKIT_SOURCE)
  add_subdirectory(${AIMKIT_SOURCE} aimkit)
else()
  find_package(aimkit 0.3 QUIET)
endif()
if(NOT TARGET aimkit::aimkit)
  message(FATAL_ERROR "Say where aimkit is, with -DAIMKIT_SOURCE=path/to/aimkit, or install it.")
endif()
find_package(SDL2 REQUIRED)

add_executable(game main.c)
target_compile_definitions(game PRIVATE "ENEMIES=\"${PROJECT_SOURCE_DIR}/enemies/\"")
target_link_libraries(game PRIVATE aimkit::aimkit SDL2::SDL2test SDL2::SDL2)
