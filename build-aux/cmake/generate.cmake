# Makes the library one C file, as build-aux/scripts/amalgamate and embed-lua do, but with no shell.

# A folder as the start of a glob's pattern, in which a name such as "game [wip]" would be a wildcard.
function(aimkit_literal result folder)
  string(REGEX REPLACE "([][*?])" "[\\1]" literal "${folder}")
  set(${result} "${literal}" PARENT_SCOPE)
endfunction()

# The files that match these patterns from the project's root. `how` is GLOB or GLOB_RECURSE.
function(aimkit_glob result how)
  aimkit_literal(root "${PROJECT_SOURCE_DIR}")
  list(TRANSFORM ARGN PREPEND "${root}/")
  file(${how} files CONFIGURE_DEPENDS ${ARGN})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# The files of one part of build-aux/sources.txt, or with "*.h", the headers beside them.
function(aimkit_sources result part)
  file(STRINGS "${PROJECT_SOURCE_DIR}/build-aux/sources.txt" patterns REGEX "^${part} ")
  list(TRANSFORM patterns REPLACE "^${part} " "")
  if(ARGN)
    list(TRANSFORM patterns REPLACE "[^/]+$" "${ARGN}")
  endif()
  aimkit_glob(files GLOB ${patterns})
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Leaves an unchanged file's timestamp alone, so that configuring again rebuilds nothing.
function(aimkit_write path text)
  file(WRITE "${path}.new" "${text}")
  configure_file("${path}.new" "${path}" COPYONLY)
endfunction()

function(aimkit_embed_lua path)
  aimkit_sources(files embedded)
  set(text "")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    file(READ "${file}" hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
    string(REPLACE "0x0a," "0x0a,\n" bytes "${bytes}")
    string(APPEND text "static const unsigned char embedded_${name}[] = {\n${bytes}};\n")
  endforeach()
  aimkit_write("${path}" "${text}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()

# A definition takes its linkage from the prototype, so only headers need the word static.
function(aimkit_copy_headers folder)
  set(src "${PROJECT_SOURCE_DIR}/src")
  aimkit_sources(headers library "*.h")
  foreach(path IN LISTS headers)
    file(RELATIVE_PATH header "${src}" "${path}")
    file(READ "${src}/${header}" text)
    string(REGEX REPLACE "\n((AK_PRINTF\\([0-9]\\) )?[a-z][A-Za-z0-9_ *]*[ *]ak_[a-z0-9_]+\\()"
      "\nstatic \\1" text "${text}")
    string(REPLACE "\nstatic static " "\nstatic " text "${text}")
    aimkit_write("${folder}/${header}" "${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${src}/${header}")
  endforeach()
endfunction()

function(aimkit_generate folder)
  aimkit_copy_headers("${folder}")
  aimkit_embed_lua("${folder}/embedded_lua.h")

  aimkit_sources(sources library)
  list(FILTER sources EXCLUDE REGEX "/base/platform\\.c$")
  list(TRANSFORM sources REPLACE "^(.+)$" "#include \"\\1\"")
  list(JOIN sources "\n" SOURCES)
  configure_file("${PROJECT_SOURCE_DIR}/build-aux/templates/aimkit.c.in" "${folder}/aimkit.c" @ONLY)

  # Alone in its folder, so that a host sees none of our other headers.
  configure_file("${PROJECT_SOURCE_DIR}/src/aimkit.h" "${folder}/include/aimkit.h" COPYONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    "${PROJECT_SOURCE_DIR}/build-aux/sources.txt")
endfunction()
