-- Follows docs/install.md from the source archive and from a clone, and checks what it leaves.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Manual = require "packaging.manual"

local example = Manual.example
local START = "Start with CMake"
local CMAKE_START, SUBDIRECTORY = example(START, 1), example(START, 2)
local COPY_GAME, CMAKE_BUILD = example(START, 3), example(START, 4)
local INSTALL, LINK_SHARED, UNINSTALL = example("make install", 1), example("make install", 2),
  example("make install", 3)
local FETCH, FIND = example("More with CMake", 1), example("More with CMake", 2)
local OFFLINE = example(START, 5)
local NO_FILES = example("Without files", 1)
local ONE_FILE, ROCK = example("One C file", 1), example("LuaRocks", 1)
local PACK_ROCK = example("LuaRocks", 2)
local HIDE_BY_MAKE, HIDE_IN_FILE = example("Beside another Lua", 1),
  example("Beside another Lua", 2)

local function follow(game, script)
  T.write(game .. "/example.sh", script)
  return Rig.must(game, 'HOME="$PWD/home" sh -e example.sh')
end

local function check_fires(game, script)
  T.contains(follow(game, script), "10 of 10 shots hit")
end

local function check_cmake(game, lines)
  T.need("cmake")
  T.write(game .. "/CMakeLists.txt", CMAKE_START .. lines)
  check_fires(game, 'rm -rf build\nexport CMAKE_PREFIX_PATH="$HOME/.local"\n' .. CMAKE_BUILD)
end

--- The line that has Lua fetched from the copy that the tests keep.
local function lua_from_apt()
  return ("set(AIMKIT_LUA_URL [[%s]])\n"):format(Rig.lua_archive())
end

local function new_game(unpack)
  local game = T.folder()
  Rig.must(game, "ln -s %s aimkit && %srm aimkit", T.quote(Rig.tree()), COPY_GAME)
  unpack(game)
  return game
end

local from_archive = Rig.once(function()
  return new_game(function(game)
    Rig.must(game, "cp %s . && tar -xf aimkit-*.tar.gz && mv aimkit-%s aimkit",
      T.quote(Rig.tarball()), Rig.version)
  end)
end)

-- Git for Windows clones with autocrlf.
local from_clone = Rig.once(function()
  return new_game(function(game)
    Rig.must(game, "git clone -q -c core.autocrlf=true file://%s aimkit", T.quote(Rig.repository()))
  end)
end)

local function fetch_by_git()
  local commit = Rig.must(Rig.repository(), "git rev-parse HEAD"):match("%x+")
  local place = ("GIT_REPOSITORY file://%s GIT_TAG %s"):format(Rig.repository(), commit)
  local lines, swaps = FETCH:gsub("URL [^)]*", function() return place end)
  T.equal(swaps, 1)
  return lines
end

-- The clone is built as if SDL were missing.
for _, origin in ipairs {
  { "the archive", from_archive, "", function() return FETCH end },
  { "a clone", from_clone, "export MAKEFLAGS=ARENA_HAS_SDL=\n", fetch_by_git },
} do
  local name, game, settings, fetch = table.unpack(origin)

  T.test(("from %s, make install serves static, shared and CMake hosts"):format(name), function()
    check_fires(game(), settings .. INSTALL)
    assert(not Rig.must(game(), "readelf -d game"):find("libaimkit"), "it is not static")
    check_fires(game(), LINK_SHARED)
    T.contains(Rig.must(game(), "readelf -d game"),
      ("[libaimkit.so.%s]"):format(Rig.version:match("%d+%.%d+")))
    check_cmake(game(), FIND)
  end)

  T.test(("from %s, add_subdirectory fetches Lua and hides it"):format(name), function()
    T.need("cmake")
    T.write(game() .. "/CMakeLists.txt", CMAKE_START .. SUBDIRECTORY)
    Rig.must(game(), "rm -rf build && mkdir -p aimkit/build/sources")
    Rig.must(game(), "cp %s aimkit/build/sources", T.quote(Rig.lua_archive()))
    check_fires(game(), OFFLINE .. CMAKE_BUILD)
    Rig.check_exports(game() .. "/build/aimkit/libaimkit.a")
    assert(not T.read(game() .. "/build/CMakeCache.txt"):find("AIMKIT_LUA_LIBRARY"), "it looked")
  end)

  T.test(("from %s, FetchContent serves a host that has no aimkit folder"):format(name), function()
    local bare = new_game(function(folder) Rig.must(folder, "cp %s .", T.quote(Rig.tarball())) end)
    check_cmake(bare, lua_from_apt() .. fetch())
  end)

  T.test(("from %s, the amalgamation serves a host"):format(name), function()
    check_fires(game(), ONE_FILE)
  end)

  T.test(("from %s, the rock installs a module that links no Lua"):format(name), function()
    T.need("luarocks")
    -- The target runs at 300 across a range of 400, and the shot flies at 500.
    T.contains(follow(game(), "export CFLAGS='-O0 -fPIC'\n" .. ROCK), "launch at (400, 300)")
    local module = game() .. "/home/rocks/lib/lua/5.4/aimkit.so"
    T.equal(Rig.exports(module), "luaopen_aimkit")
    assert(not T.must("readelf -d " .. T.quote(module)):find("liblua"), "it links a Lua")
  end)
end

T.test("the rockspec has the header's version", function()
  local rock = {}
  assert(loadfile(("aimkit-%s-1.rockspec"):format(Rig.version), "t", rock))()
  T.equal(rock.version, Rig.version .. "-1")
  T.equal(rock.source.url, Rig.tarball():match("[^/]+$"))
end)

T.test("luarocks packs a source rock, which installs with no checkout", function()
  T.need("luarocks")
  follow(from_clone(), PACK_ROCK)
  local folder = T.folder()
  Rig.must(folder, "mv %s/*.src.rock . && rm %s/aimkit/build/aimkit-*.tar.gz && CFLAGS='-O0 -fPIC' "
    .. "luarocks --lua-version=5.4 install --tree=rocks *.src.rock", from_clone(), from_clone())
  T.equal(Rig.exports(folder .. "/rocks/lib/lua/5.4/aimkit.so"), "luaopen_aimkit")
end)

T.test("without SDL, all but the arena is installed", function()
  T.equal(Rig.must(from_clone(), "ls home/.local/bin"), "aimkit\n")
end)

T.test("a host that was linked against an earlier shared library keeps it", function()
  local prefix = T.folder()
  T.write(prefix .. "/old.c", "int aim_old(void) { return 7; }")
  T.write(prefix .. "/host.c", "int aim_old(void); int main(void) { return aim_old() != 7; }")
  Rig.must(prefix, "mkdir lib && cc -shared -fPIC old.c -Wl,-soname,libaimkit.so.0.1 "
    .. "-o lib/libaimkit.so.0.1.0 && ln -s libaimkit.so.0.1.0 lib/libaimkit.so.0.1 && "
    .. "ln -s libaimkit.so.0.1 lib/libaimkit.so && cc host.c -Llib -laimkit -Wl,-rpath,$PWD/lib")
  for _, target in ipairs { "install", "uninstall" } do
    Rig.must(from_archive(), "make -C aimkit %s PREFIX=%s && %s/a.out", target, prefix, prefix)
  end
end)

T.test("uninstall removes all that was installed, and keeps a designer's own file", function()
  local own = "home/.local/share/aimkit/behaviours/mine.lua"
  T.write(from_archive() .. "/" .. own, "")
  follow(from_archive(), UNINSTALL)
  T.equal(Rig.must(from_archive(), "find home/.local ! -type d"), own .. "\n")
end)

-- Installed for one place, and used in another.
local staged = Rig.once(function()
  local stage = T.folder() .. "/with space"
  Rig.must(from_archive(),
    "make -C aimkit install DESTDIR=%s PREFIX=/opt/aim LIBDIR=/opt/aim/lib/x", T.quote(stage))
  return stage .. "/opt/aim"
end)

T.test("DESTDIR gets the libraries and data, and leaves no mark in them", function()
  Rig.check_exports(staged() .. "/lib/x/libaimkit.a")
  Rig.check_exports(staged() .. "/lib/x/libaimkit.so")
  T.contains(T.read(staged() .. "/lib/x/pkgconfig/aimkit.pc"),
    "\nprefix=/opt/aim\nlibdir=${prefix}/lib/x\n")
  for name, source in pairs { behaviours = "behaviours", scenes = "demos/arena/scenes",
    traces = "traces", ["definitions/aimkit.lua"] = "lua/definitions/aimkit.lua" } do
    Rig.must(staged(), "diff -r share/aimkit/%s %s/%s", name, T.quote(Rig.tree()), source)
  end
end)

T.test("the installed command finds its behaviours and traces from any folder", function()
  local out = Rig.must(T.folder(), "PATH=%s/bin:$PATH aimkit eval boss freedoom1-demo1 --json "
    .. "--distance=384 --speed=700 --radius=27", T.quote(staged()))
  assert(tonumber(out:match('"shots": *(%d+)')) > 0, out)
end)

T.test("the installed arena finds its scenes from any folder", function()
  Rig.pkg_config("--exists", "sdl2 SDL2_ttf fontconfig")
  local folder = T.folder()
  Rig.must(folder, "SDL_VIDEODRIVER=dummy %s/bin/arena --scene=squad --frames=2 "
    .. "--screenshot=shot.bmp", T.quote(staged()))
  T.equal(T.read(folder .. "/shot.bmp"):sub(1, 2), "BM")
end)

local FIND_FIRST = FIND:gsub("aimkit [%d.]+", "aimkit 0.1")

T.test("find_package works in a moved tree, for the first release too, but no later one", function()
  local place = ('set(aimkit_DIR "%s/lib/x/cmake/aimkit")\n'):format(staged())
  check_cmake(from_archive(), place .. FIND_FIRST)
  for _, wanted in ipairs { "0.0", "0.99", "1", "0.1...<0.2" } do
    T.write(from_archive() .. "/CMakeLists.txt", CMAKE_START .. place
      .. ("find_package(aimkit %s REQUIRED NO_DEFAULT_PATH)"):format(wanted))
    T.contains(Rig.refusal(from_archive(), "cmake -S . -B build"), "version: " .. Rig.version)
  end
end)

T.test("cmake --install serves find_package and pkg-config", function()
  T.need("cmake")
  local game = from_archive()
  follow(game, "cmake -S aimkit -B own -DCMAKE_BUILD_TYPE=Debug "
    .. "-DAIMKIT_BUILD_COMMAND=OFF -DAIMKIT_BUILD_ARENA=OFF\ncmake --build own\n"
    .. 'cmake --install own --prefix "$HOME/.local"')
  Rig.check_exports(game .. "/own/libaimkit.a")
  check_cmake(game, FIND)
  check_cmake(game, FIND_FIRST)
  check_fires(game, LINK_SHARED)
end)

T.test("Lua's source can be hidden in the library and in the amalgamation", function()
  local game = from_clone()
  Rig.must(game, "mkdir lua && ln -s %s lua/src", T.quote(Rig.lua_source()))
  check_fires(game, HIDE_BY_MAKE)
  Rig.check_exports(game .. "/aimkit/build/libaimkit.a")
  check_fires(game, HIDE_IN_FILE)
  Rig.check_exports(game .. "/aimkit.o")
  T.contains(Rig.must(game, "nm -u aimkit.o"), "fopen")
  follow(game, NO_FILES)
  assert(not Rig.must(game, "nm -u aimkit.o"):find("open"), "it opens files")
end)

T.test("every example in the manual has a test", function()
  T.equal(Manual.unused(), nil)
end)

T.done()
