# Builds the library as aimkit::aimkit, the command and the arena. The tests are built by make.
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

# As option(), for text. Before CMake 3.21, a bare set(CACHE) would drop a parent's variable.
function(aimkit_setting name default type help)
  if(NOT ${name})
    set(${name} "${default}" CACHE ${type} "${help}")
  endif()
endfunction()

option(AIMKIT_FETCH_LUA "Fetch Lua 5.4's source, to hide inside the library" OFF)
aimkit_setting(AIMKIT_LUA_SOURCE "" PATH "A folder of Lua 5.4's source, to hide inside the library")
option(AIMKIT_SHARE_LUA "Link the host's Lua 5.4, and hide none" OFF)
option(AIMKIT_NO_FILES "Make no file or locale call, for a console" OFF)
option(AIMKIT_INSTALL "Add aimkit's install rules" ${top_level})

include(build-aux/cmake/flags.cmake)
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

aimkit_set_flags(${code})
target_include_directories(${code} BEFORE PRIVATE "${generated}" "${generated}/include")
set_target_properties(${code} PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
if(lua_source)
  target_compile_definitions(${code} PRIVATE AIM_HIDE_LUA)
endif()
if(AIMKIT_NO_FILES)
  target_compile_definitions(${code} PRIVATE AIMKIT_NO_FILES)
endif()
if(WIN32 AND BUILD_SHARED_LIBS)
  target_compile_definitions(${code} PRIVATE "AIM_API=__declspec(dllexport)")
endif()

target_include_directories(aimkit INTERFACE "$<BUILD_INTERFACE:${generated}/include>")
target_link_libraries(aimkit PRIVATE ${lua_to_link})
if(UNIX)
  target_link_libraries(aimkit PRIVATE m)
endif()

# Defs are passed by value and grow, so each minor release has its own ABI.
string(REGEX MATCH "^[0-9]+\\.[0-9]+" abi "${version}")
set_target_properties(aimkit PROPERTIES VERSION ${version} SOVERSION ${abi})

include(build-aux/cmake/programs.cmake)

if(AIMKIT_INSTALL)
  include(build-aux/cmake/install.cmake)
endif()
