-- Builds the Lua module: run `luarocks --lua-version=5.4 make` in this folder.
rockspec_format = "3.0"
package = "aimkit"
version = "0.3.0-1"

-- `make dist` writes this archive. Beside it goes a copy of this file, for `luarocks pack`.
source = { url = "aimkit-0.3.0.tar.gz" }

description = {
  summary = "Intercepts, prediction and target tracking for a game's enemies",
  license = "MIT",
}

dependencies = { "lua >= 5.4, < 5.5" }

-- Through make, which has the list of sources and the flags that keep results exact.
build = {
  type = "make",
  build_target = "module",
  install_target = "install-module",
  variables = {
    BUILD = "build/rock",
    CFLAGS = "$(CFLAGS)",
    LUA_CFLAGS = "-I$(LUA_INCDIR)",
    MODULE_LDFLAGS = "$(LIBFLAG)",
    LIBDIR = "$(LIBDIR)",
  },
  copy_directories = {},
}
