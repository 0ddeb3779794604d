# Finds the headers and the library of one installed Lua 5.4. FindLua is not used: its cache
# entries belong to the host's own Lua.

# Whether a folder's lua.h is of Lua 5.4.
function(aimkit_has_54_headers result folder)
  file(STRINGS "${folder}/lua.h" lines REGEX "define[ \t]+LUA_VERSION_NUM[ \t]+504")
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

# Whether a library says that it is another Lua. A target or an import library says nothing.
function(aimkit_is_other_lua result library)
  set(marks "")
  if(EXISTS "${library}" AND NOT IS_DIRECTORY "${library}")
    file(STRINGS "${library}" marks REGEX "\\$Lua(Version)?: Lua [0-9]")
  endif()
  if(marks AND NOT marks MATCHES ": Lua 5\\.4")
    set(${result} TRUE PARENT_SCOPE)
  else()
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# The library that was installed with these headers, or else "".
function(aimkit_find_library_beside result headers)
  string(REGEX REPLACE "/include(/[^/]+)?/?$" "" prefix "${headers}")
  set(${result} "" PARENT_SCOPE)
  foreach(name lua5.4 lua-5.4 lua54 lua)
    find_library(aimkit_found NAMES ${name} PATHS "${prefix}"
      PATH_SUFFIXES "lib/${CMAKE_LIBRARY_ARCHITECTURE}" lib64 lib lib/lua5.4
      NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    set(library "${aimkit_found}")
    unset(aimkit_found CACHE)
    aimkit_is_other_lua(wrong "${library}")
    if(library AND NOT wrong)
      set(${result} "${library}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
endfunction()

# Tries each lua.h on the search path in turn, nearest to a given library first.
function(aimkit_search_for_lua)
  string(REGEX REPLACE "(/lib(64)?(/[^/]+)?)?/[^/]+$" "" near "${AIMKIT_LUA_LIBRARY}")
  set(headers "")
  while(NOT headers)
    find_path(aimkit_found NAMES lua.h HINTS "${near}/include" "${near}"
      PATH_SUFFIXES lua5.4 lua-5.4 lua54 lua)
    set(folder "${aimkit_found}")
    unset(aimkit_found CACHE)
    if(NOT folder OR folder IN_LIST CMAKE_IGNORE_PATH)
      return()
    endif()
    list(APPEND CMAKE_IGNORE_PATH "${folder}")
    aimkit_has_54_headers(right "${folder}")
    aimkit_find_library_beside(library "${folder}")
    if(right AND (library OR AIMKIT_LUA_LIBRARY))
      set(headers "${folder}")
    endif()
  endwhile()
  set_property(CACHE AIMKIT_LUA_INCLUDE_DIR PROPERTY VALUE "${headers}")
endfunction()

function(aimkit_find_system_lua)
  aimkit_setting(AIMKIT_LUA_INCLUDE_DIR "" PATH "The folder of Lua 5.4's lua.h")
  aimkit_setting(AIMKIT_LUA_LIBRARY "" STRING "Lua 5.4's library, or the name of its target")
  if(NOT AIMKIT_LUA_INCLUDE_DIR)
    aimkit_search_for_lua()
  endif()
  if(AIMKIT_LUA_INCLUDE_DIR AND NOT AIMKIT_LUA_LIBRARY)
    aimkit_find_library_beside(library "${AIMKIT_LUA_INCLUDE_DIR}")
    set_property(CACHE AIMKIT_LUA_LIBRARY PROPERTY VALUE "${library}")
  endif()
  if(NOT EXISTS "${AIMKIT_LUA_INCLUDE_DIR}/lua.h" OR NOT AIMKIT_LUA_LIBRARY)
    message(FATAL_ERROR "aimkit needs Lua 5.4. Set AIMKIT_FETCH_LUA to ON, or install Lua's "
      "development package, or set AIMKIT_LUA_SOURCE to a folder of its source, or set "
      "AIMKIT_LUA_INCLUDE_DIR (now \"${AIMKIT_LUA_INCLUDE_DIR}\") and AIMKIT_LUA_LIBRARY (now "
      "\"${AIMKIT_LUA_LIBRARY}\").")
  endif()
  aimkit_is_other_lua(wrong "${AIMKIT_LUA_LIBRARY}")
  if(wrong)
    message(FATAL_ERROR "aimkit needs Lua 5.4, and ${AIMKIT_LUA_LIBRARY} is another version")
  endif()
endfunction()
