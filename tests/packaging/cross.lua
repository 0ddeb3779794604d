-- The golden hash and saved games on other platforms, and in builds too slow for `make test`.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Golden = require "packaging.golden"
local Wine = require "packaging.wine"

local ARM, MINGW = "aarch64-linux-gnu-gcc", Wine.compiler

local native_save = Rig.once(function()
  return Golden.check(Golden.through_make("cc", "-O0"))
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

for _, compiler in ipairs { "gcc", "clang" } do
  T.test(compiler .. " -O3 -march=native does so through make and the amalgamation", function()
    check_against_native(Golden.through_make(compiler, "-O3 -march=native"))
    check_against_native(Golden.through_amalgamation(compiler, "-O3 -march=native"))
  end)
end

Wine.wait()
T.done()
