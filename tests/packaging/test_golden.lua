-- The same inputs give the same bits, whatever compiled the library.
local T = require "support.harness"
local Golden = require "packaging.golden"

for _, compiler in ipairs { "gcc", "clang" } do
  for _, level in ipairs { "-O0", "-O3" } do
    T.test(("%s %s gives the golden hash"):format(compiler, level), function()
      Golden.check(Golden.through_make(compiler, level))
    end)
  end
end

-- The lowest level at which each would fuse a multiply and an add. cross.lua has -O3.
for _, build in ipairs { { "gcc", "-O2 -march=native" }, { "clang", "-O0 -march=native" } } do
  T.test(table.concat(build, " ") .. " gives it from the amalgamation", function()
    Golden.check(Golden.through_amalgamation(table.unpack(build)))
  end)
end

T.done()
