# Installs the library, its header and package files, the behaviours and the editor definitions.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/aimkit")
install(TARGETS aimkit EXPORT aimkit INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(EXPORT aimkit NAMESPACE aimkit:: FILE aimkit-config.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(aimkit-config-version.cmake
  VERSION ${version} COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/aimkit-config-version.cmake"
  DESTINATION "${package_folder}")

install(FILES src/aimkit.h TYPE INCLUDE)
install(DIRECTORY behaviours DESTINATION "${CMAKE_INSTALL_DATADIR}/aimkit")
install(FILES lua/definitions/aimkit.lua lua/definitions/sandbox.lua
  DESTINATION "${CMAKE_INSTALL_DATADIR}/aimkit/definitions")

# The prefix is found from the file's own place, since `cmake --install --prefix` may change it.
function(aimkit_write_pc path)
  file(RELATIVE_PATH up "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
  file(RELATIVE_PATH lib "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  file(RELATIVE_PATH include "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  set(PREFIX "\${pcfiledir}/${up}")
  set(PC_LIBDIR "\${prefix}/${lib}")
  set(PC_INCLUDEDIR "\${prefix}/${include}")
  set(VERSION "${version}")
  set(STATIC_LUA "${lua_to_link}")
  set(LUA "")
  if(NOT BUILD_SHARED_LIBS)
    set(LUA "${lua_to_link}")
  endif()
  configure_file(build-aux/templates/aimkit.pc.in "${path}" @ONLY)
endfunction()

aimkit_write_pc("${generated}/aimkit.pc")
install(FILES "${generated}/aimkit.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
