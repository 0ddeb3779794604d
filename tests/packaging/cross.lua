-- The golden hash and saved games on other platforms, and in builds too slow for `make test`.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Golden = require "packaging.golden"
local Wine = require "packaging.wine"

local ARM, MINGW = "aarch64-linux-gnu-gcc", Wine.compiler
local X86 = "i686-linux-gnu-gcc"

local native = Rig.once(function() return Golden.library("cc", "-O0") end)

local native_save = Rig.once(function()
  return Golden.check(Golden.link("cc", native()))
end)

local function check_against_native(program, runner)
  local save = Golden.check(program, runner, native_save())
  assert(T.read(save) == T.read(native_save()), "the two saves differ")
end

local function qemu()
  T.need("qemu-aarch64")
  return "qemu-aarch64 -L /usr/aarch64-linux-gnu"
end

for _, platform in ipairs { { "aarch64", ARM, qemu }, { "Windows", MINGW, Wine.command } } do
  local name, compiler, runner = table.unpack(platform)

  T.test(name .. " gives the golden hash and the same save, and restores ours", function()
    local run, options = runner(), "LUA_SOURCE=" .. T.quote(Rig.lua_source())
    check_against_native(Golden.through_make(compiler, "-O2", options), run)
  end)

  T.test(name .. " does so from the amalgamation at -O3", function()
    local run = runner()
    check_against_native(Golden.through_amalgamation(compiler, "-O3", true), run)
  end)
end

T.test("aarch64 does so from the amalgamation under clang", function()
  T.need(ARM)
  local run, flags = qemu(), "--target=aarch64-linux-gnu -O2"
  check_against_native(Golden.through_amalgamation("clang", flags, true), run)
end)

T.test("Windows does so with a DLL from CMake, which exports only aim_ names", function()
  Rig.need("cmake", MINGW)
  local run, build = Wine.command(), T.folder()
  Rig.must(build, "cmake %s -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=%s "
    .. "-DCMAKE_BUILD_TYPE=Debug -DBUILD_SHARED_LIBS=ON -DAIMKIT_LUA_SOURCE=%s && "
    .. "cmake --build . --target aimkit",
    T.quote(Rig.tree()), MINGW, T.quote(Rig.lua_source()))
  local listing = Rig.must(build, "x86_64-w64-mingw32-objdump -p libaimkit.dll")
  local names = listing:match("%[Ordinal/Name Pointer%] Table\n(.-\n)\n")
  T.contains(names, "aim_world_create")
  T.equal(names:gsub("%s*%[[ %d]+%] aim_[%w_]+\n", ""), "")
  local program = Golden.link(MINGW, build .. "/libaimkit.dll.a")
  Rig.must(build, "cp libaimkit.dll $(dirname %s)", T.quote(program))
  check_against_native(program, run)
end)

-- ---- 32-bit machines, and the newest Lua ----

-- The fight's own sums are its inputs, so they must not use the x87 either.
local X86_HOST = X86 .. " -static -msse2 -mfpmath=sse"

local function hiding(compiler, options)
  return Rig.once(function()
    T.need(compiler)
    return Golden.library(compiler, "-O2",
      ("LUA_SOURCE=%s %s"):format(T.quote(Rig.lua_source()), options or ""))
  end)
end

local function least_budgets(linker, library, runner, scripts)
  local program = Golden.link(linker, library, Rig.hosts .. "least_budget.c")
  return T.must(("%s %s %s"):format(runner, T.quote(program), scripts))
end

-- The lengths lie on both sides of a short string's limit, and of each size of a string's buffer.
local LOOPS = ""
for _, made in ipairs { "('x'):rep(40)", "('x'):rep(41)", "('x'):rep(44)", "('x'):rep(49)",
  "('x'):rep(104)", "('x'):rep(600)", "('x'):rep(2000)", "aimkit.vec(1, 2, 3)", "{}",
  "aimkit.tracker()" } do
  LOOPS = LOOPS .. " " .. T.quote(("local aimkit = require 'aimkit' "
    .. "for _ = 1, 500 do local _ = %s end return { aim = function() end }"):format(made))
end

for _, platform in ipairs {
  { "32-bit x86", hiding(X86), X86_HOST, "qemu-i386" },
  { "WebAssembly", hiding("emcc", "AR=emar"), "emcc -sNODERAWFS -sALLOW_MEMORY_GROWTH "
    .. "-sSTACK_SIZE=1MB", "node" },
} do
  local name, library, linker, runner = table.unpack(platform)

  T.test(name .. " gives the golden hash and the same save, and restores ours", function()
    T.need(runner)
    check_against_native(Golden.link(linker, library()), runner)
  end)

  T.test(name .. " breaks a budget at the same count of each kind of object", function()
    T.need(runner)
    local want = least_budgets("cc", native(), "", LOOPS)
    assert(not ("\n" .. want):find("\n0\n"), want)
    T.equal(least_budgets(linker, library(), runner, LOOPS), want)
  end)
end

T.test("for 32-bit x86, CMake takes SSE2 too, and the one C file refuses the x87", function()
  Rig.need("cmake", X86, "qemu-i386")
  local build = T.folder()
  Rig.must(build, "cmake %s -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=%s "
    .. "-DCMAKE_BUILD_TYPE=Debug -DAIMKIT_LUA_SOURCE=%s && cmake --build .",
    T.quote(Rig.tree()), X86, T.quote(Rig.lua_source()))
  check_against_native(Golden.link(X86_HOST, build .. "/libaimkit.a"), "qemu-i386")
  T.contains(Rig.refusal(Rig.tree(), "make amalgamation && %s -E %s build/amalgamation/aimkit.c",
    X86, Rig.hide_lua_flags()), "-msse2 -mfpmath=sse")
end)

T.test("the pinned Lua gives the golden hash, and indexes a table by a comparison", function()
  local lua = T.folder() .. "/lua" -- The project's own path may have a space, which make splits.
  T.must(("ln -s %s %s"):format(T.quote(Rig.pinned_lua()), lua))
  local library = Golden.library("cc", "-O1", "LUA_SOURCE=" .. lua)
  check_against_native(Golden.link("cc", library))
  assert(tonumber(least_budgets("cc", library, "", T.quote(Rig.SIDES))) > 0, "it does not load")
end)

-- ---- This machine ----

for _, compiler in ipairs { "gcc", "clang" } do
  T.test(compiler .. " -O3 -march=native does so through make and the amalgamation", function()
    check_against_native(Golden.through_make(compiler, "-O3 -march=native"))
    check_against_native(Golden.through_amalgamation(compiler, "-O3 -march=native"))
  end)
end

Wine.wait()
T.done()
