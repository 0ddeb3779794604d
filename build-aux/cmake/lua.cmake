# Chooses a Lua 5.4, and hides it.
include("${CMAKE_CURRENT_LIST_DIR}/find_lua.cmake")

# Unpacks the archive once for each hash, and gives the folder. build-aux/scripts/fetch-lua reads
# the URL and the hash from here.
function(aimkit_fetch_lua result)
  # A build folder from release 0.2.0 has that release's Lua in its cache, and would keep it.
  if("$CACHE{AIMKIT_LUA_URL}" MATCHES "www.lua.org/ftp/lua-5[.]4[.]4[.]")
    unset(AIMKIT_LUA_URL CACHE)
    unset(AIMKIT_LUA_SHA256 CACHE)
  endif()
  aimkit_setting(AIMKIT_LUA_URL "https://www.lua.org/ftp/lua-5.4.9.tar.gz"
    STRING "Where AIMKIT_FETCH_LUA gets Lua's archive: a URL or a file")
  aimkit_setting(AIMKIT_LUA_SHA256 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
    STRING "The SHA-256 that the archive must have")
  string(TOLOWER "${AIMKIT_LUA_SHA256}" wanted)
  string(SUBSTRING "${wanted}" 0 12 short)
  set(folder "${PROJECT_BINARY_DIR}/lua-${short}")
  if(NOT EXISTS "${folder}/unpacked")
    set(url "${AIMKIT_LUA_URL}")
    if(NOT url)
      message(FATAL_ERROR "AIMKIT_LUA_URL is empty. Give a URL or a file, or unset it with -U.")
    elseif(NOT url MATCHES "://")
      get_filename_component(url "${url}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
      string(REPLACE "%" "%25" url "${url}")
      string(REPLACE "#" "%23" url "${url}")
      string(REGEX REPLACE "^/?(.+)$" "file:///\\1" url "${url}")
    endif()
    file(DOWNLOAD "${url}" "${folder}/archive" STATUS status INACTIVITY_TIMEOUT 60)
    if(NOT status MATCHES "^0;")
      list(GET status 1 why)
      message(FATAL_ERROR "AIMKIT_FETCH_LUA cannot fetch ${AIMKIT_LUA_URL}: ${why}. "
        "Set AIMKIT_LUA_URL to another copy of that archive: on Debian, `make lua-source` in "
        "${PROJECT_SOURCE_DIR} gets one with apt. Or leave AIMKIT_FETCH_LUA off, to use an "
        "installed Lua 5.4.")
    endif()
    file(SHA256 "${folder}/archive" hash)
    if(NOT hash STREQUAL wanted)
      message(FATAL_ERROR "AIMKIT_FETCH_LUA: ${AIMKIT_LUA_URL} has the SHA-256 ${hash}, and "
        "AIMKIT_LUA_SHA256 is ${wanted}. For another release of Lua, set both.")
    endif()
    execute_process(COMMAND "${CMAKE_COMMAND}" -E tar xf archive
      WORKING_DIRECTORY "${folder}" RESULT_VARIABLE failed)
    if(failed)
      message(FATAL_ERROR "AIMKIT_FETCH_LUA cannot unpack ${AIMKIT_LUA_URL}")
    endif()
    file(RENAME "${folder}/archive" "${folder}/unpacked")
  endif()
  aimkit_literal(literal "${folder}")
  file(GLOB top "${literal}/lua*")
  set(${result} "${top}" PARENT_SCOPE)
endfunction()

function(aimkit_find_lua_source result folder)
  get_filename_component(folder "${folder}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
  if(EXISTS "${folder}/src/lapi.c")
    string(APPEND folder "/src")
  elseif(NOT EXISTS "${folder}/lapi.c")
    message(FATAL_ERROR "AIMKIT_LUA_SOURCE: there is no lapi.c in ${folder} or its src folder")
  endif()
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

# Stops with what src/script/lua_version.h says of these headers. Any other fault is left to the
# build, whose flags may differ.
function(aimkit_check_lua folder)
  set(probe "${PROJECT_BINARY_DIR}/generated/lua_version.c")
  configure_file("${PROJECT_SOURCE_DIR}/src/script/lua_version.h" "${probe}" COPYONLY)
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  try_compile(aimkit_compiles "${PROJECT_BINARY_DIR}/generated" "${probe}"
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${folder}" OUTPUT_VARIABLE said)
  unset(aimkit_compiles CACHE)
  if(said MATCHES "\"(aimkit needs [^\"]*)\"")
    message(FATAL_ERROR "${CMAKE_MATCH_1}: ${folder}")
  endif()
endfunction()

# The static Lua beside the chosen one, if there is one and this build can hide it. One that was
# built elsewhere calls on files.
function(aimkit_find_lua_to_seal result)
  string(REGEX REPLACE "\\.so$" ".a" archive "${AIMKIT_LUA_LIBRARY}")
  aimkit_is_other_lua(wrong "${archive}")
  if(NOT AIMKIT_SHARE_LUA AND NOT AIMKIT_NO_FILES AND NOT BUILD_SHARED_LIBS AND CMAKE_OBJCOPY
      AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF"
      AND archive MATCHES "\\.a$" AND EXISTS "${archive}" AND NOT wrong)
    set(${result} "${archive}" PARENT_SCOPE)
  endif()
endfunction()

# Sets lua_include, lua_for_programs, and one of lua_source, lua_to_seal and lua_to_link.
macro(aimkit_choose_lua)
  foreach(name lua_source lua_to_seal lua_to_link lua_for_programs)
    set(${name} "")
  endforeach()
  if(AIMKIT_SHARE_LUA AND (AIMKIT_LUA_SOURCE OR AIMKIT_FETCH_LUA))
    message(FATAL_ERROR "AIMKIT_SHARE_LUA shares a Lua, and AIMKIT_LUA_SOURCE or AIMKIT_FETCH_LUA "
      "hides one: give one")
  endif()

  if(AIMKIT_LUA_SOURCE)
    aimkit_find_lua_source(lua_source "${AIMKIT_LUA_SOURCE}")
  elseif(AIMKIT_FETCH_LUA)
    aimkit_fetch_lua(lua_source)
    aimkit_find_lua_source(lua_source "${lua_source}")
  endif()

  if(lua_source)
    set(lua_include "${lua_source}")
  else()
    aimkit_find_system_lua()
    set(lua_include "${AIMKIT_LUA_INCLUDE_DIR}")
    set(lua_for_programs "${AIMKIT_LUA_LIBRARY}")
    aimkit_find_lua_to_seal(lua_to_seal)
    if(NOT lua_to_seal)
      set(lua_to_link "${AIMKIT_LUA_LIBRARY}")
      message(STATUS "aimkit has no Lua hidden inside, and links ${AIMKIT_LUA_LIBRARY}")
    endif()
  endif()
  aimkit_check_lua("${lua_include}")
endmacro()

# A static library of one object, in which all but aim_* is local: the host's Lua and ours never
# meet in the linker. The compiler's own thunks stay global, as the linker merges them by name.
function(aimkit_add_sealed_library name code lua)
  target_sources(${code} PRIVATE "${PROJECT_SOURCE_DIR}/build-aux/templates/no_streams.c")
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
    COMMAND_EXPAND_LISTS VERBATIM)
endfunction()
