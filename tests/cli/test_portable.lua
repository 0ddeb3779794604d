-- A duel gives the same digits with every C library.
local T = require "support.harness"

T.test("the duel and the trace reader call no maths that C libraries round differently", function()
  T.need("nm")
  local objects = T.quote(T.build) .. "/obj/src/playtest"
  local names = T.must(("cd %s && nm -u duel.o duel_setup.o score.o trace.o text.o")
    :format(objects))
  T.contains(names, "aim_shooter_fire")
  for name in ("sin cos sincos tan asin acos atan atan2 exp log pow hypot cbrt"):gmatch("%S+") do
    assert(not names:find("[ _]" .. name .. "\n"), name)
  end
end)

T.done()
