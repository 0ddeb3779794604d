-- The library and the command compile and link for macOS, with zig as the compiler. Nothing is run.
local T = require "support.harness"
local Rig = require "packaging.rig"

-- zig has macOS's headers and its C library's names, but no iconv. This lists what Apple's exports.
local ICONV = [[
--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos, x86_64-macos ]
install-name: /usr/lib/libiconv.2.dylib
exports:
  - targets: [ arm64-macos, x86_64-macos ]
    symbols: [ _iconv, _iconv_close, _iconv_open ]
...
]]

local MACH_O = "\xcf\xfa\xed\xfe"

for _, processor in ipairs { "aarch64", "x86_64" } do
  T.test(("make links the library and the command for macOS on %s"):format(processor), function()
    T.need("zig")
    local build, cjson = T.folder(), T.build .. "/sources/cjson/source"
    if not T.exists(cjson) then T.skip("make test-cross fetches cJSON's source") end
    local compiler = ("zig cc -target %s-macos"):format(processor)
    T.write(build .. "/libiconv.tbd", ICONV)
    Rig.must(".", "cp %s/cJSON.[ch] %s && cd %s && %s -w -c cJSON.c -o cJSON.o",
      T.quote(cjson), build, build, compiler)
    local set = ("BUILD=@ CC='%s' AR='zig ar' LDFLAGS=-L@ CJSON_CFLAGS=-I@ CJSON_LIBS=@/cJSON.o")
      :format(compiler):gsub("@", build)
    Rig.must(Rig.tree(), "make %s CFLAGS='-O0 -Werror' LUA_SOURCE=%s %s/aimkit %s/embed", set,
      T.quote(Rig.lua_source()), build, build)
    for _, program in ipairs { "aimkit", "embed" } do
      T.equal(T.read(build .. "/" .. program):sub(1, 4), MACH_O)
    end
  end)
end

T.done()
