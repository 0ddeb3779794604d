-- Builds with no Lua installed, with the wrong one, with no files, and with the programs in CMake.
local T = require "support.harness"
local Rig = require "packaging.rig"

local function configure(options)
  T.need("cmake")
  return ("cmake %s -DCMAKE_BUILD_TYPE=None %s"):format(T.quote(Rig.tree()), options)
end

local LIBRARY_ALONE = " -DAIMKIT_BUILD_COMMAND=OFF -DAIMKIT_BUILD_ARENA=OFF"

--- CMake wraps its messages.
local function cmake_refusal(options)
  return (Rig.refusal(T.folder(), "%s", configure(options)):gsub("%s+", " "))
end

local function cached(build, name)
  return T.read(build .. "/CMakeCache.txt"):match("\n" .. name .. ":%u+=([^\n]*)")
end

--- Lua's source, with one edit to one header.
local function edited_lua(header, from, to)
  local folder = T.folder()
  T.must(("cp %s/*.[ch] %s"):format(T.quote(Rig.lua_source()), folder))
  local text, count = T.read(folder .. "/" .. header):gsub(from, to)
  assert(count > 0, from)
  T.write(folder .. "/" .. header, text)
  return folder
end

local function lua_55()
  return edited_lua("lua.h", "(#define LUA_VERSION_NUM)[^\n]*", "%1 505")
end

--- A prefix with these headers, if any, and a static library that says it is this release.
local function prefix_with(headers, library, release)
  local prefix = T.folder()
  Rig.must(prefix, "mkdir include lib")
  if headers then Rig.must(prefix, "cp %s/*.h include", T.quote(headers)) end
  if library then
    T.write(prefix .. "/ident.c",
      ('const char lua_ident[] = "$LuaVersion: Lua %s $";'):format(release))
    Rig.must(prefix, "cc -c ident.c && ar rc lib/%s ident.o", library)
  end
  return prefix
end

for _, case in ipairs {
  { "Lua 5.5", lua_55 },
  { "Lua 5.4.0", function()
    return edited_lua("luaconf.h", "$", "#define LUAI_MAXCSTACK 2000\n")
  end },
  { "LUA_32BITS", function()
    return edited_lua("luaconf.h", "(#define LUA_32BITS%s+)0", "%11")
  end },
} do
  local name, source = table.unpack(case)

  T.test(name .. " is refused by name, before anything is compiled", function()
    local folder, build = source(), T.folder()
    T.contains(cmake_refusal("-DAIMKIT_LUA_SOURCE=" .. folder), name)
    T.contains(Rig.refusal(Rig.tree(), "make BUILD=%s LUA_SOURCE=%s", build, folder), name)
    T.contains(Rig.refusal(Rig.tree(), "make BUILD=%s LUA_CFLAGS=-I%s", build, folder), name)
    T.equal(Rig.must(build, "find . -name '*.o'"), "")
    Rig.must(Rig.tree(), "make amalgamation")
    local err = Rig.refusal(Rig.tree(),
      "cc -E -DAIM_HIDE_LUA -I%s build/amalgamation/aimkit.c", folder)
    T.contains(err:match("error: [^\n]*"), name)
  end)
end

T.test("CMake passes over Lua 5.5, and over half a Lua, for one whole 5.4", function()
  local whole = prefix_with(Rig.lua_source(), "liblua.a", "5.4.4")
  local build, ahead = T.folder(), {
    prefix_with(lua_55(), "liblua.a", "5.5.0"),
    prefix_with(Rig.lua_source()),
    prefix_with(nil, "liblua5.4.a", "5.4.6"),
    prefix_with(Rig.lua_source(), "liblua.a", "5.3.6"),
  }
  Rig.must(build, "%s", configure(("'-DCMAKE_PREFIX_PATH=%s;%s'"):format(
    table.concat(ahead, ";"), whole) .. LIBRARY_ALONE))
  T.equal(cached(build, "AIMKIT_LUA_INCLUDE_DIR"), whole .. "/include")
  T.equal(cached(build, "AIMKIT_LUA_LIBRARY"), whole .. "/lib/liblua.a")
end)

T.test("CMake refuses a given library that is another Lua", function()
  local library = prefix_with(nil, "liblua.a", "5.5.0") .. "/lib/liblua.a"
  T.contains(cmake_refusal("-DAIMKIT_LUA_LIBRARY=" .. library), library .. " is another version")
end)

T.test("make hides only the static Lua that is beside the one that pkg-config names", function()
  local named = prefix_with(Rig.lua_source())
  Rig.must(named, "touch lib/liblua.so")
  T.write(named .. "/lua5.4.pc", ("libdir=%s/lib\nName: Lua\nDescription: Lua\nVersion: 5.4.4\n"
    .. "Cflags: -I%s/include\nLibs: -llua\n"):format(named, named))
  local stray = prefix_with(nil, "liblua.a", "5.4.6")
  local function plan()
    return Rig.must(Rig.tree(),
      "PKG_CONFIG_PATH=%s LIBRARY_PATH=%s/lib make -n BUILD=%s %s/libaimkit.a",
      named, stray, named, named)
  end
  assert(not plan():find("liblua.a", 1, true), "it hides a stray Lua")
  T.contains(plan(), "has no Lua hidden inside: link it with -llua")
  Rig.must(named, "cp %s/lib/liblua.a lib", stray)
  T.contains(plan(), named .. "/lib/liblua.a")
  Rig.must(named, "cp %s/lib/liblua.a lib", prefix_with(nil, "liblua.a", "5.5.0"))
  assert(not plan():find("liblua.a", 1, true), "it hides Lua 5.5")
end)

T.test("a fetched archive with another hash, or none, is refused by name", function()
  local archive = T.write(T.folder() .. "/lua.tar.gz", "not Lua")
  local fetch = "-DAIMKIT_FETCH_LUA=ON -DAIMKIT_LUA_URL="
  T.contains(cmake_refusal(fetch .. "file://" .. archive), "has the SHA-256")
  T.contains(cmake_refusal(fetch .. archive .. ".gone"), "cannot fetch " .. archive .. ".gone")
end)

T.test("make lua-source refuses a saved archive with another hash", function()
  local build = T.folder()
  Rig.must(build, "mkdir sources && echo 'not Lua' > sources/%s", Rig.lua_archive():match("[^/]+$"))
  T.contains(Rig.refusal(".", "make lua-source BUILD=%s", build), "does not have the SHA-256")
end)

T.test("a build folder that has cached Lua 5.4.4 moves on to the pinned Lua", function()
  T.need("cmake")
  local game = T.folder()
  -- The parent's own variable keeps the test from going to lua.org.
  T.write(game .. "/CMakeLists.txt", ("cmake_minimum_required(VERSION 3.16)\nproject(game C)\n"
    .. "set(AIMKIT_LUA_URL [[%s]])\nadd_subdirectory([[%s]] aimkit)\n")
    :format(Rig.lua_archive(), Rig.tree()))
  Rig.must(game, "cmake -S . -B build -DAIMKIT_FETCH_LUA=ON -DAIMKIT_LUA_SHA256=164c7849 "
    .. "-DAIMKIT_LUA_URL=https://www.lua.org/ftp/lua-5.4.4.tar.gz")
end)

local MEMORY_AND_TEXT = "mem%l+ str[n]?cmp strn?cpy strn?len strr?chr strc?spn strpbrk strstr "
  .. "strtod v?snprintf qsort malloc realloc free abort _?setjmp _?longjmp errno_location "
  .. "stack_chk_fail cpu_model _GLOBAL_OFFSET_TABLE_ time clock "
local MATHS = "a?sinh? a?cosh? a?tan[h2]? exp log%d* pow sqrt floor ceil trunc fmod frexp "
  .. "ldexp fabs fmin fmax copysign"

--- The imports that are neither memory, text nor maths, nor match the one further pattern.
local function other_imports(library, further)
  local others = {}
  for name in T.must("nm -u " .. T.quote(library)):gmatch(" U (%S+)") do
    local plain, known = name:gsub("^__", ""):gsub("_chk$", ""), false
    for pattern in (MEMORY_AND_TEXT .. MATHS .. " " .. (further or "")):gmatch("%S+") do
      known = known or plain:find("^" .. pattern .. "$")
    end
    if not known then others[#others + 1] = name end
  end
  return table.concat(others, " ")
end

local for_a_console = Rig.once(function()
  local build = T.folder()
  Rig.must(build, "%s -DAIMKIT_LUA_URL=%s && cmake --build .",
    configure("-DAIMKIT_NO_FILES=ON -DAIMKIT_FETCH_LUA=ON"),
    T.quote("file://" .. Rig.lua_archive()))
  return build .. "/libaimkit.a"
end)

T.test("with no files, the library and its fetched Lua import no file or locale call", function()
  T.contains(other_imports(T.build .. "/libaimkit.a", "lua.*"), "uselocale")
  T.equal(other_imports(for_a_console()), "")
  Rig.check_exports(for_a_console())
end)

T.test("with no files, an installed Lua is left outside, since it calls on them", function()
  local build = T.folder()
  Rig.must(build, "%s && cmake --build .", configure("-DAIMKIT_NO_FILES=ON"))
  T.equal(other_imports(build .. "/libaimkit.a", "lua.*"), "")
end)

local function check_console(environment, half)
  local program = T.folder() .. "/host"
  Rig.must(Rig.tree(), "cc -Isrc %sno_files.c %s -lm -o %s", Rig.hosts, for_a_console(), program)
  local out = Rig.must(".", "%s %s", environment, program)
  T.contains(out, "the host prints " .. half)
  T.contains(out, "lead.lua:1: this build of aimkit reads no files: give the world a read_file")
  T.contains(out, "this build of aimkit writes no files: give the world a write_recording")
  T.contains(out, "1.5\t2.25\tnil\t0.5\t35\n")
  T.contains(out, " 1.50 0.25 a,b\tAZ\taz\ttrue\n")
end

T.test("with no files, scripts come from the host, and a missing callback is named", function()
  check_console("", "0.5")
end)

T.test("with no locale calls, a host's decimal comma still does not reach a script", function()
  if not T.exists(T.build .. "/locale") then T.skip("make test-all builds the locale") end
  check_console("LC_ALL=de_DE.UTF-8 LOCPATH=" .. T.quote(T.build .. "/locale"), "0,5")
end)

T.test("CMake builds and installs programs that find their data, in a folder like [wip]", function()
  T.need("cmake")
  local folder = T.folder() .. "/my game [wip]"
  local build = folder .. "/build"
  Rig.must(".", "cp -R %s %s", T.quote(Rig.tree()), T.quote(folder))
  Rig.must(folder, "rm -rf build && cmake -S . -B build -DCMAKE_BUILD_TYPE=None "
    .. "-DAIMKIT_FETCH_LUA=ON -DAIMKIT_LUA_URL=%s", T.quote(Rig.lua_archive()))
  Rig.must(build, "cmake --build . && cmake --install . --prefix there")
  local eval = " eval boss freedoom1-demo1 --distance=384 --speed=700 --radius=27"
  local want = T.must(T.quote(T.build .. "/aimkit") .. eval)
  for _, bin in ipairs { T.quote(build), T.quote(build .. "/there/bin") } do
    T.equal(Rig.must("/", "%s/aimkit%s", bin, eval), want)
    if T.exists(T.build .. "/arena") then
      T.contains(Rig.must("/", "SDL_VIDEODRIVER=dummy %s/arena --frames=2", bin), "shots hit")
    end
  end
  for _, name in ipairs { "examples/aims.lua", "definitions/test.lua" } do
    assert(T.exists(build .. "/there/share/aimkit/" .. name), name)
  end
end)

T.test("a parent with no build type gets an optimised library, unless it sets a level", function()
  T.need("cmake")
  for _, case in ipairs { { "", "", "-O2" }, { "", "-DCMAKE_BUILD_TYPE=Debug", nil },
    { "", "-DCMAKE_C_FLAGS=-O1", "-O1" }, { "add_compile_options(-Og)", "", "-Og" } } do
    local game = T.folder()
    T.write(game .. "/CMakeLists.txt", ("cmake_minimum_required(VERSION 3.16)\nproject(game C)\n"
      .. "%s\nadd_subdirectory([[%s]] aimkit)\n"):format(case[1], Rig.tree()))
    Rig.must(game, "CFLAGS= cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON %s", case[2])
    local command = T.read(game .. "/build/compile_commands.json"):match('"command": "([^\n]*)')
    T.equal(command:match(".* (%-O%w)"), case[3])
  end
end)

T.test("MSVC is asked for C11 by name, as CMake 3.16 would not ask", function()
  T.need("cmake")
  local game = T.folder()
  T.write(game .. "/CMakeLists.txt", ("cmake_minimum_required(VERSION 3.16)\nproject(game C)\n"
    .. "set(MSVC ON)\nadd_subdirectory([[%s]] aimkit)\n"):format(Rig.tree()))
  Rig.must(game, "cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
  T.contains(T.read(game .. "/build/compile_commands.json"), " /std:c11 ")
end)

T.test("CMake leaves the arena out with no SDL, unless it was asked for", function()
  local hidden = "-DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON"
  T.contains(Rig.must(T.folder(), "%s", configure(hidden)), "The arena is left out")
  T.contains(cmake_refusal(hidden .. " -DAIMKIT_BUILD_ARENA=ON"), "pkg-config to find sdl2")
end)

T.test("CMake leaves the command out with no cJSON, unless it was asked for", function()
  local hidden = "-DAIMKIT_CJSON_LIBRARY=OFF"
  T.contains(Rig.must(T.folder(), "%s", configure(hidden)), "The command is left out")
  T.contains(cmake_refusal(hidden .. " -DAIMKIT_BUILD_COMMAND=ON"), "needs cJSON")
end)

T.done()
