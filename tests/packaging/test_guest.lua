-- aimkit inside someone else's program: its header, its symbols, another Lua, and threads.
local T = require "support.harness"
local Rig = require "packaging.rig"

local SHARED = "libaimkit.so." .. Rig.version
local FIRED = "status 0, north at 300\n"
local REFUSED = "aim_world_create: aimkit needs Lua 5.4, but the linker gave it another Lua; "
local LUAS = { { "luajit", "LuaJIT" }, { "lua5.1", "Lua 5.1" }, { "lua5.3", "Lua 5.3" } }
local LUA_54 = { "lua5.4", "Lua 5.4" }

--- Makes both libraries with these options, and copies them to a new folder. The builds share
--- one folder, which also shows that a change of option is noticed.
local function libraries(options)
  local folder = T.folder()
  local out = Rig.must(Rig.tree(), "make -s %s build/libaimkit.a build/%s", options, SHARED)
  Rig.must(folder, "cp -P %s/build/libaimkit.* .", T.quote(Rig.tree()))
  return { static = folder .. "/libaimkit.a", said = out,
    shared = ("%s/%s -Wl,-rpath,%s"):format(folder, SHARED, folder) }
end

local plain = Rig.once(function() return libraries("") end)
local sharing = Rig.once(function() return libraries("SHARE_LUA=yes") end)
local from_source = Rig.once(function()
  return libraries("LUA_SOURCE=" .. T.quote(Rig.lua_source()))
end)

local function host(compiler, source, rest)
  local program = T.folder() .. "/host"
  Rig.must(Rig.tree(), "%s -Isrc %s %s -lm -o %s", compiler, source, rest, program)
  return program
end

local function run_with_lua(lua, link)
  local source = Rig.hosts .. "with_lua.c " .. Rig.pkg_config("--cflags", lua[1])
  return T.must(host("cc -Wl,--no-as-needed", source, link .. " -ldl"))
end

--- The host's Lua, shared and static, before and after the library.
local function link_orders(lua, library)
  local orders = {}
  for _, own in ipairs { Rig.pkg_config("--libs", lua[1]), Rig.archive_of(lua[1]) } do
    orders[#orders + 1] = own .. " " .. library
    orders[#orders + 1] = library .. " " .. own
  end
  return ipairs(orders)
end

local function check_beside(lua, library)
  for _, link in link_orders(lua, library) do
    T.equal(run_with_lua(lua, link), ("%sthe host has %s\n"):format(FIRED, lua[2]))
  end
end

for _, compiler in ipairs { "gcc -std=c99", "clang -std=c99", "g++ -std=c++17 -x c++",
  "clang++ -std=c++17 -x c++" } do
  T.test("the header is clean, and links, under " .. compiler, function()
    T.need(compiler:match("%S+"))
    local strict = " -Wall -Wextra -Wshadow -Wconversion -Wundef -pedantic-errors -Werror"
    local program = host(compiler .. strict, Rig.hosts .. "either_language.c",
      ("-x none %s %s"):format(plain().static, Rig.pkg_config("--libs", "lua5.4")))
    T.equal(T.must(program), "1.000\n") -- a 3-4-5 triangle
  end)
end

T.test("the static library links with -lm alone, or with Lua 5.4 as well", function()
  Rig.archive_of("lua5.4")
  for _, lua in ipairs { "", Rig.pkg_config("--libs", "lua5.4") } do
    Rig.check_embed(".", host("cc", "demos/embed/main.c", plain().static .. " " .. lua))
  end
end)

--- Links the smallest host and this library as a shared object, and runs that.
local function check_as_plug_in(library)
  local folder = T.folder()
  T.write(folder .. "/engine.c", "int play(int, char **); int main(int n, char **words) "
    .. "{ return play(n, words); }")
  Rig.must(Rig.tree(), "cc -shared -fPIC -Wl,-z,defs,-z,text -Dmain=play -Isrc demos/embed/main.c "
    .. "%s -lm -o %s/game.so", library, folder)
  Rig.must(folder, 'cc engine.c "$PWD/game.so" -o engine')
  Rig.check_embed(folder, "./engine")
end

T.test("the static library goes into a game that is a plug-in", function()
  Rig.archive_of("lua5.4")
  check_as_plug_in(plain().static)
end)

for _, lua in ipairs { LUA_54, table.unpack(LUAS) } do
  T.test(("the static library works beside %s in every link order"):format(lua[2]), function()
    Rig.archive_of("lua5.4")
    check_beside(lua, plain().static)
  end)
end

T.test("a host on Lua 5.4 can share its copy", function()
  T.contains(T.must("nm -u " .. sharing().static), "lua_newstate")
  local link = sharing().static .. " " .. Rig.pkg_config("--libs", "lua5.4")
  T.equal(run_with_lua(LUA_54, link), FIRED .. "the host has Lua 5.4\n")
end)

for _, lua in ipairs(LUAS) do
  T.test(("given %s in place of its own Lua, a world is refused"):format(lua[2]), function()
    local link = ("%s %s %s"):format(sharing().static, Rig.pkg_config("--libs", lua[1]),
      Rig.pkg_config("--libs", "lua5.4"))
    local out = run_with_lua(lua, link)
    T.equal(out:sub(1, #REFUSED), REFUSED)
    T.contains(out, "\nthe host has " .. lua[2])
  end)

  T.test(("the plain shared library works beside %s, or refuses"):format(lua[2]), function()
    for _, link in link_orders(lua, plain().shared) do
      local out = run_with_lua(lua, link)
      assert(out:sub(1, #FIRED) == FIRED or out:sub(1, #REFUSED) == REFUSED, out)
      T.contains(out, "\nthe host has " .. lua[2])
    end
  end)
end

for _, lack in ipairs { "objcopy", "a static Lua" } do
  T.test(("without %s, the build says to link Lua, and that works"):format(lack), function()
    local lua, folder = Rig.pkg_config("--libs", "lua5.4"), T.folder()
    if lack ~= "objcopy" then
      local name = lua:match("%-l(%S+)")
      Rig.must(folder, "ln -s $(cc -print-file-name=lib%s.so) liblua-only.so", name)
      lua = ("-L%s -llua-only"):format(folder)
    end
    local built = libraries(lack == "objcopy" and "OBJCOPY=false" or "LUA_LIBS=" .. T.quote(lua))
    T.contains(built.said, "link it with " .. lua)
    Rig.check_exports(built.static)
    Rig.check_embed(".", host("cc", "demos/embed/main.c", built.static .. " " .. lua))
  end)
end

for _, lua in ipairs(LUAS) do
  T.test(("with LUA_SOURCE, both libraries work beside %s"):format(lua[2]), function()
    check_beside(lua, from_source().static)
    check_beside(lua, from_source().shared)
  end)
end

for _, build in ipairs { { "by default", plain }, { "with SHARE_LUA", sharing },
  { "with LUA_SOURCE", from_source } } do
  T.test(build[1] .. ", both libraries export just the header's functions", function()
    Rig.check_exports(build[2]().static)
    Rig.check_exports(build[2]().shared:match("%S+"))
  end)
end

T.test("a wrong option is refused by name", function()
  T.contains(Rig.refusal(Rig.tree(), "make LUA_SOURCE=docs"), "no lapi.c in docs")
  T.contains(Rig.refusal(Rig.tree(), "make SHARE_LUA=maybe"), "SHARE_LUA is yes or no")
end)

T.test("the amalgamation has no warnings, and refuses fast maths", function()
  local compile = "%s -std=c11 -fsyntax-only build/amalgamation/aimkit.c %s"
  local lua = Rig.pkg_config("--cflags", "lua5.4")
  Rig.must(Rig.tree(), "make amalgamation")
  T.contains(Rig.refusal(Rig.tree(), compile, "cc -ffast-math", lua), "-fno-fast-math")
  for _, compiler in ipairs { "gcc", "clang" } do
    T.need(compiler)
    Rig.must(Rig.tree(), compile, compiler .. " -Wall -Wextra -Wpedantic "
      .. "-Wshadow -Wcast-qual -Werror", lua)
  end
end)

T.test("a CMake parent keeps its Lua 5.1, its settings, its tests and its install", function()
  T.need("cmake")
  Rig.pkg_config("--exists", "lua5.1")
  Rig.archive_of("lua5.4")
  local build = T.folder()
  Rig.must(build, "cmake %s/tests/packaging/parent -DAIMKIT_FOLDER=%s && cmake --build . && "
    .. "cmake --install . --prefix installed", Rig.tree(), Rig.tree())
  T.equal(Rig.must(build, "./game"), FIRED .. "the host has Lua 5.1\n")
  T.equal(Rig.must(build, "find installed -type f"), "installed/bin/game\n")
  T.contains(Rig.must(build, "ctest -N"), "Total Tests: 0")
  Rig.check_exports(build .. "/aimkit/libaimkit.a")
  check_as_plug_in(build .. "/aimkit/libaimkit.a")
end)

T.test("CMake's shared library hides Lua's source from a LuaJIT host", function()
  T.need("cmake")
  local build = T.folder()
  Rig.must(build, "cmake %s -DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON "
    .. "-DAIMKIT_LUA_SOURCE=%s && cmake --build . --target aimkit",
    Rig.tree(), T.quote(Rig.lua_source()))
  Rig.check_exports(build .. "/libaimkit.so")
  check_beside(LUAS[1], ("%s/libaimkit.so -Wl,-rpath,%s"):format(build, build))
end)

-- Given its source, Lua is watched too. Older runtimes fail under wide address randomisation.
T.test("two worlds on two threads pass ThreadSanitizer, and play as they do alone", function()
  Rig.need("gcc", "setarch")
  local lua = pcall(Rig.lua_source) and Rig.hide_lua_flags()
    or Rig.pkg_config("--cflags --libs", "lua5.4")
  Rig.must(Rig.tree(), "make amalgamation")
  local program = host("gcc -fsanitize=thread -pthread",
    ("%sthreads.c %sfight.c build/amalgamation/aimkit.c"):format(Rig.hosts, Rig.hosts), lua)
  local fixed = select(2, T.run("setarch -R true")) == 0 and "setarch -R" or ""
  T.equal(Rig.must(Rig.tree(), "%s %s behaviours/*.lua", fixed, program),
    "same\nsame\nseeds matter\n")
end)

T.done()
