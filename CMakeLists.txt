# Builds the library as aimkit::aimkit. The command, the arena and the tests are built by make.
cmake_minimum_required(VERSION 3.16...3.25)

file(STRINGS src/aimkit.h version_line REGEX "^#define AIM_VERSION ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(top_level ON)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel")
else()
  set(top_level OFF)
endif()

# No VERSION here: a parent project without one would take it as its own.
project(aimkit LANGUAGES C)

set(AIMKIT_LUA_SOURCE "" CACHE PATH "A folder of Lua 5.4's source, to hide inside the library")
option(AIMKIT_SHARE_LUA "Link the host's Lua 5.4, and hide none" OFF)
option(AIMKIT_INSTALL "Add aimkit's install rules" ${top_level})

include(build-aux/cmake/generate.cmake)
include(build-aux/cmake/lua.cmake)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
aimkit_generate("${generated}")
aimkit_choose_lua()

if(lua_to_seal)
  add_library(aimkit_code OBJECT "${generated}/aimkit.c")
  aimkit_add_sealed_library(aimkit aimkit_code "${lua_to_seal}")
  set(code aimkit_code)
else()
  add_library(aimkit "${generated}/aimkit.c")
  set(code aimkit)
endif()
add_library(aimkit::aimkit ALIAS aimkit)

# Ahead of the parent's folders, which may hold another Lua or a math/vec.h of their own.
target_include_directories(${code} BEFORE PRIVATE
  "${generated}" "${generated}/include" "${lua_include}" "${CMAKE_CURRENT_SOURCE_DIR}/src")
set_target_properties(${code} PROPERTIES
  C_STANDARD 11 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
if(AIMKIT_LUA_SOURCE)
  target_compile_definitions(${code} PRIVATE AIM_HIDE_LUA)
endif()
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(${code} PRIVATE "AIM_API=__declspec(dllexport)")
endif()

# These follow the parent's flags, and so overrule its fast maths for this one file.
if(MSVC)
  target_compile_options(${code} PRIVATE /fp:precise)
else()
  target_compile_options(${code} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
endif()

target_include_directories(aimkit INTERFACE "$<BUILD_INTERFACE:${generated}/include>")
target_link_libraries(aimkit PRIVATE ${lua_to_link})
if(UNIX)
  target_link_libraries(aimkit PRIVATE m)
endif()

# Defs are passed by value and grow, so each minor release has its own ABI.
string(REGEX MATCH "^[0-9]+\\.[0-9]+" abi "${version}")
set_target_properties(aimkit PROPERTIES VERSION ${version} SOVERSION ${abi})

if(AIMKIT_INSTALL)
  include(build-aux/cmake/install.cmake)
endif()
