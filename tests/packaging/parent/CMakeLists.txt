# A game with habits of its own, which fails to configure or build if aimkit disturbs them.
cmake_minimum_required(VERSION 3.16)
project(game C)

# Its own Lua, its own flags, and its own header with the name of one of aimkit's.
find_package(Lua 5.1 EXACT REQUIRED)
set(CMAKE_C_STANDARD 99)
string(APPEND CMAKE_C_FLAGS " -ffast-math -Wall -Wextra -Werror")
add_compile_options(-Wshadow -Wcast-qual -Wfloat-equal)
file(WRITE "${CMAKE_BINARY_DIR}/own/math/vec.h" "#error the game's own header\n")
include_directories("${LUA_INCLUDE_DIR}" "${CMAKE_BINARY_DIR}/own")
enable_testing()

# Every variable but aimkit's own and CMake's scratch, with its value.
function(describe_variables result)
  get_cmake_property(names VARIABLES)
  list(REMOVE_DUPLICATES names)
  list(FILTER names EXCLUDE REGEX "^(AIMKIT_|aimkit_|ARG|CMAKE_MATCH_|result$|before$)")
  foreach(name IN LISTS names)
    list(APPEND described "${name}=${${name}}")
  endforeach()
  set(${result} "${described}" PARENT_SCOPE)
endfunction()

describe_variables(before)
add_subdirectory("${AIMKIT_FOLDER}" aimkit)
describe_variables(after)
list(REMOVE_ITEM after ${before})
if(after)
  message(FATAL_ERROR "aimkit changed ${after}")
endif()

if(TARGET aimkit_command OR TARGET aimkit_arena)
  message(FATAL_ERROR "aimkit added its programs")
endif()

add_executable(game "${AIMKIT_FOLDER}/tests/packaging/hosts/with_lua.c")
target_link_libraries(game PRIVATE ${LUA_LIBRARIES} aimkit::aimkit)
install(TARGETS game)
