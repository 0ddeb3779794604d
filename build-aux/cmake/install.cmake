# Installs the library, its header and package files, the programs and their data.
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/aimkit")
install(TARGETS aimkit EXPORT aimkit INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT aimkit NAMESPACE aimkit:: FILE aimkit-config.cmake DESTINATION "${package_folder}")
set(VERSION "${version}")
configure_file(build-aux/templates/aimkit-config-version.cmake.in aimkit-config-version.cmake @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/aimkit-config-version.cmake"
  DESTINATION "${package_folder}")

install(FILES src/aimkit.h TYPE INCLUDE)
install(DIRECTORY behaviours DESTINATION "${CMAKE_INSTALL_DATADIR}/aimkit")
install(FILES lua/definitions/aimkit.lua lua/definitions/sandbox.lua lua/definitions/test.lua
  DESTINATION "${CMAKE_INSTALL_DATADIR}/aimkit/definitions")

if(programs)
  if(BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    file(RELATIVE_PATH to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
    set_target_properties(${programs} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_lib}")
  endif()
  install(TARGETS ${programs})
  install(DIRECTORY traces demos/arena/scenes examples
    DESTINATION "${CMAKE_INSTALL_DATADIR}/aimkit")
endif()

# The prefix is found from the file's own place, since `cmake --install --prefix` may change it.
function(aimkit_write_pc path)
  file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH lib "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  set(PREFIX "\${pcfiledir}/${up}")
  set(PC_LIBDIR "\${prefix}/${lib}")
  set(PC_INCLUDEDIR "\${prefix}/${include}")
  set(STATIC_LUA "${lua_to_link}")
  set(LUA "")
  if(NOT BUILD_SHARED_LIBS)
    set(LUA "${lua_to_link}")
  endif()
  configure_file(build-aux/templates/aimkit.pc.in "${path}" @ONLY)
endfunction()

aimkit_write_pc("${generated}/aimkit.pc")
install(FILES "${generated}/aimkit.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
