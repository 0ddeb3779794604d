# Finds Lua 5.4 and hides it. FindLua is not used: its cache entries belong to the host's own Lua.

function(aimkit_is_lua_54 result folder)
  set(lines "")
  if(EXISTS "${folder}/lua.h")
    file(STRINGS "${folder}/lua.h" lines REGEX "define[ \t]+LUA_VERSION_NUM[ \t]+504")
  endif()
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

function(aimkit_find_system_lua)
  find_path(AIMKIT_LUA_INCLUDE_DIR NAMES lua.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 lua
    DOC "The folder of Lua 5.4's lua.h")
  find_library(AIMKIT_LUA_LIBRARY NAMES lua5.4 lua-5.4 lua54 lua
    DOC "Lua 5.4's library, or the name of its target")
  aimkit_is_lua_54(right "${AIMKIT_LUA_INCLUDE_DIR}")
  if(NOT right OR NOT AIMKIT_LUA_LIBRARY)
    message(FATAL_ERROR "aimkit needs Lua 5.4. Install its development package, or set "
      "AIMKIT_LUA_SOURCE to a folder of its source, or set AIMKIT_LUA_INCLUDE_DIR (now "
      "${AIMKIT_LUA_INCLUDE_DIR}) and AIMKIT_LUA_LIBRARY (now ${AIMKIT_LUA_LIBRARY}).")
  endif()
endfunction()

# Sets lua_include, and at most one of lua_to_seal and lua_to_link.
function(aimkit_choose_lua)
  set(lua_to_seal "" PARENT_SCOPE)
  set(lua_to_link "" PARENT_SCOPE)
  if(AIMKIT_LUA_SOURCE AND AIMKIT_SHARE_LUA)
    message(FATAL_ERROR "AIMKIT_LUA_SOURCE hides a Lua and AIMKIT_SHARE_LUA shares one: give one")
  endif()

  if(AIMKIT_LUA_SOURCE)
    get_filename_component(folder "${AIMKIT_LUA_SOURCE}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
    if(EXISTS "${folder}/src/lapi.c")
      string(APPEND folder "/src")
    elseif(NOT EXISTS "${folder}/lapi.c")
      message(FATAL_ERROR "AIMKIT_LUA_SOURCE: there is no lapi.c in ${folder} or its src folder")
    endif()
    set(lua_include "${folder}" PARENT_SCOPE)
    return()
  endif()

  aimkit_find_system_lua()
  set(lua_include "${AIMKIT_LUA_INCLUDE_DIR}" PARENT_SCOPE)
  string(REGEX REPLACE "\\.so$" ".a" archive "${AIMKIT_LUA_LIBRARY}")
  if(NOT AIMKIT_SHARE_LUA AND NOT BUILD_SHARED_LIBS AND CMAKE_OBJCOPY
      AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND archive MATCHES "\\.a$" AND EXISTS "${archive}")
    set(lua_to_seal "${archive}" PARENT_SCOPE)
  else()
    set(lua_to_link "${AIMKIT_LUA_LIBRARY}" PARENT_SCOPE)
    message(STATUS "aimkit has no Lua hidden inside, and links ${AIMKIT_LUA_LIBRARY}")
  endif()
endfunction()

# A static library of one object, in which all but aim_* is local: the host's Lua and ours never
# meet in the linker. The compiler's own thunks stay global, as the linker merges them by name.
function(aimkit_add_sealed_library name code lua)
  # objcopy cannot hide a symbol that exists only as link-time bytecode.
  target_compile_options(${code} PRIVATE -fno-lto)
  separate_arguments(machine UNIX_COMMAND "${CMAKE_C_FLAGS}")
  list(FILTER machine INCLUDE REGEX "^(-m32|-m64|--target=.*)$")
  if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILER_ID MATCHES "Clang")
    list(APPEND machine "--target=${CMAKE_C_COMPILER_TARGET}")
  endif()

  # A step of the library's own, so that it serves each configuration of a multi-config build.
  add_library(${name} STATIC "$<TARGET_OBJECTS:${code}>")
  set(sealed "$<TARGET_FILE:${name}>.o")
  add_custom_command(TARGET ${name} POST_BUILD
    COMMAND "${CMAKE_C_COMPILER}" ${machine} -r -nostdlib "$<TARGET_OBJECTS:${code}>" "${lua}"
      -o "${sealed}"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=aim_*"
      "--keep-global-symbol=__x86*" "${sealed}"
    COMMAND "${CMAKE_COMMAND}" -E remove "$<TARGET_FILE:${name}>"
    COMMAND "${CMAKE_AR}" rcs "$<TARGET_FILE:${name}>" "${sealed}"
    COMMAND "${CMAKE_COMMAND}" -E remove "${sealed}"
    VERBATIM)
endfunction()
