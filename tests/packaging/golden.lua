-- Builds and runs the golden fight. Its expected hash is in golden.txt: see `make golden`.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Golden = {}

local SOURCES = Rig.hosts .. "golden.c " .. Rig.hosts .. "fight.c"

--- Links the fight, or another host, in a new folder. `library` is what follows the host's sources.
function Golden.link(compiler, library, sources)
  -- Windows wants the suffix, and no one else minds, but emscripten.
  local program = T.folder() .. (compiler:find("^emcc") and "/golden.js" or "/golden.exe")
  Rig.must(Rig.tree(), "%s -Isrc %s %s -lm -o %s", compiler, sources or SOURCES, library,
    T.quote(program))
  return program
end

--- Builds the static library, and returns what a host links.
function Golden.library(compiler, flags, options)
  T.need(compiler)
  local build = T.folder()
  Rig.must(Rig.tree(), "make BUILD=%s CC=%s CFLAGS='%s' %s %s/libaimkit.a",
    build, compiler, flags, options or "", build)
  local lua = (options or ""):find("LUA_SOURCE") and "" or Rig.pkg_config("--libs", "lua5.4")
  return ("%s/libaimkit.a %s"):format(build, lua)
end

function Golden.through_make(compiler, flags, options)
  return Golden.link(compiler .. " " .. flags, Golden.library(compiler, flags, options))
end

--- With none of the project's flags, so that only the file's own pragmas hold it to the hash.
function Golden.through_amalgamation(compiler, flags, hide_lua)
  T.need(compiler)
  local lua = hide_lua and Rig.hide_lua_flags()
    or Rig.pkg_config("--cflags --libs", "lua5.4")
  Rig.must(Rig.tree(), "make amalgamation")
  return Golden.link(compiler .. " " .. flags, "build/amalgamation/aimkit.c " .. lua)
end

--- Checks the hash, and returns the path of the save that the fight wrote midway. If another
--- save is given, the second half of the fight goes on from that one.
function Golden.check(program, runner, other_save)
  local save = T.folder() .. "/save"
  local out = Rig.must(Rig.tree(), "%s %s %s %s behaviours/*.lua",
    runner or "", T.quote(program), T.quote(save), T.quote(other_save or save))
  local want = T.read(Rig.tree() .. "/tests/packaging/golden.txt"):match("%x+")
  if out:match("%x+") ~= want then
    error(("the hash is %s, not %s. If aims were meant to change, run `make golden`.")
      :format(out:match("%x+"), want), 2)
  end
  return save
end

return Golden
