-- The stack that aimkit.h asks for is enough in the build with the largest frames.
local T = require "support.harness"
local Rig = require "packaging.rig"

T.test("recursion through C is a script error within 512 KB, with a hidden Lua at -O0", function()
  local program = T.quote(T.folder() .. "/small_stack")
  Rig.must(Rig.tree(), "make amalgamation")
  Rig.must(Rig.tree(), "cc -O0 -std=c11 -DAIM_HIDE_LUA -I%s -Ibuild/amalgamation "
    .. "build/amalgamation/aimkit.c tests/packaging/hosts/small_stack.c -lm -pthread -o %s",
    T.quote(Rig.lua_source()), program)
  Rig.must(Rig.tree(), "%s", program)
end)

T.done()
