-- What the packaging tests share: a copy of the project, its archive, and Lua's source.
local T = require "support.harness"
local Rig = {}

Rig.version = T.read("src/aimkit.h"):match('#define AIM_VERSION "(.-)"')
Rig.hosts = "tests/packaging/hosts/"

-- The make that runs the tests must not pass its settings on to the builds under test.
local CLEAN = "unset MAKEFLAGS MFLAGS MAKELEVEL BUILD CC CPPFLAGS LDFLAGS PREFIX LIBDIR DESTDIR "
  .. "LUA_SOURCE SHARE_LUA LUA_PATH LUA_CPATH AIMKIT_DATA; export CFLAGS=-O0 LC_ALL=C; "

--- Formats a command, to be run in `folder` with a clean environment.
function Rig.command(folder, command, ...)
  return ("%scd %s && %s"):format(CLEAN, T.quote(folder), command:format(...))
end

function Rig.must(folder, command, ...)
  return T.must(Rig.command(folder, command, ...))
end

--- Runs a command that must fail, and returns its error output.
function Rig.refusal(folder, command, ...)
  local _, code, err = T.run(Rig.command(folder, command, ...))
  assert(code ~= 0, "it succeeded: " .. command)
  return err
end

--- Wraps a costly step, so that the tests of one file share its result, failure or skip.
function Rig.once(step)
  local result
  return function()
    result = result or table.pack(pcall(step))
    if not result[1] then error(result[2], 0) end
    return result[2]
  end
end

function Rig.need(...)
  for _, program in ipairs { ... } do T.need(program) end
end

--- What pkg-config says of a package. Skips the test if it is not installed.
function Rig.pkg_config(options, package)
  local out, code = T.run(("pkg-config %s %s"):format(options, package))
  if code ~= 0 then T.skip("pkg-config finds no " .. package) end
  return (out:gsub("%s+$", ""))
end

--- The path of a package's static library. Skips the test if it has none.
function Rig.archive_of(package)
  local name = Rig.pkg_config("--libs-only-l", package):match("%-l(%S+)")
  local path = ("%s/lib%s.a"):format(Rig.pkg_config("--variable=libdir", package), name)
  if not T.exists(path) then T.skip("there is no " .. path) end
  return path
end

--- A copy of the working tree, with nothing built.
Rig.tree = Rig.once(function()
  local folder = T.folder()
  T.must(("tar --exclude=./.git --exclude=./build --exclude=%s -cf - . | tar -xf - -C %s")
    :format(T.quote("./" .. T.build), T.quote(folder)))
  return folder
end)

--- The same copy, as the one commit of a repository of its own.
Rig.repository = Rig.once(function()
  T.need("git")
  Rig.must(Rig.tree(), "unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE; git init -q && git add . && "
    .. "git -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false commit -qm copy")
  return Rig.tree()
end)

Rig.tarball = Rig.once(function()
  Rig.must(Rig.repository(), "make dist")
  return ("%s/build/aimkit-%s.tar.gz"):format(Rig.repository(), Rig.version)
end)

--- The archive of the Lua that AIMKIT_FETCH_LUA takes, kept in the build folder.
Rig.lua_archive = Rig.once(function()
  local out, code, err = T.run(Rig.command(".", "make -s lua-source BUILD=%s", T.quote(T.build)))
  if code ~= 0 then T.skip("Lua's source cannot be fetched: " .. err:match("[^\n]*")) end
  return out:match("([^\n]+)\n$")
end)

function Rig.pinned_lua()
  return (Rig.lua_archive():gsub("%.tar%.gz$", ""))
end

--- The folder of Lua's source: LUA_SOURCE, or else the pinned one.
Rig.lua_source = Rig.once(function()
  local folder = os.getenv("LUA_SOURCE")
  if not folder or folder == "" then folder = Rig.pinned_lua() end
  local link = T.folder() .. "/lua" -- The project's own path may have a space, which make splits.
  Rig.must(folder, '{ test -f lapi.c || cd src; } && ln -s "$PWD" %s', link)
  return link
end)

--- The flags that put Lua inside the amalgamation.
function Rig.hide_lua_flags()
  return "-DAIM_HIDE_LUA -I" .. T.quote(Rig.lua_source())
end

local function sorted(text, pattern)
  local found = {}
  for name in text:gmatch(pattern) do found[#found + 1] = name end
  table.sort(found)
  return table.concat(found, " ")
end

--- The names that a library or an object defines for the linker, in order.
function Rig.exports(path)
  local table_of = path:match("%.so[.%d]*$") and "-D" or "-g"
  return sorted(T.must(("nm %s --defined-only %s"):format(table_of, T.quote(path))), " %a (%S+)\n")
end

--- Checks that it exports the header's functions, all of them and no more.
function Rig.check_exports(path)
  local header = T.read(Rig.tree() .. "/src/aimkit.h")
  T.equal(Rig.exports(path), sorted(header, "\nAIM_API [^(]-(aim_[%w_]+)%("))
end

--- A script that indexes an outer table with a comparison. Lua before 5.4.8 miscompiles it.
Rig.SIDES = "local SIDE = { [true] = 1, [false] = -1 } "
  .. "local function side(distance) return SIDE[distance > 10] end "
  .. "assert(side(20) == 1 and side(5) == -1) return { aim = function() end }"

--- Runs a build of demos/embed/main.c, whose shooter cannot miss its circling target.
function Rig.check_embed(folder, program)
  local out = Rig.must(folder, "%s %s/behaviours/lead.lua", program, T.quote(Rig.tree()))
  T.contains(out, "10 of 10 shots hit")
end

return Rig
