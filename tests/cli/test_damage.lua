-- Damage in each form of a duel's results.
local T = require "support.harness"
local C = require "cli.command"

T.test("the JSON has the damage of the scored shots, and that over the traces' seconds", function()
  -- Of the 40 shots at a trace of 10 s, the last six outlive it.
  local other = C.trace("other", 10, function() return 0, 0 end)
  local result = C.json("eval", C.direct, C.still, other, C.duel, "--damage=15")
  T.equal(result.damage, 2 * 34 * 15)
  T.equal(result.damage_rate, 34 * 15 / 10)
  T.equal(result.traces[2].damage, 34 * 15)
  T.equal(result.traces[2].damage_rate, 34 * 15 / 10)
  local tuned = C.json("tune", C.lead, C.still, C.duel, "--damage=15 --param=lead --best")
  T.equal(tuned.damage_rate, 34 * 15 / 10)
end)

T.test("the file of shots tells a touch from a burst", function()
  local touch = C.shots(C.direct, C.still, C.duel, "--damage=15")[1]
  T.equal(("%s %s %s"):format(touch.damage, touch.direct, touch.stopped_by), "15 1 body")
  -- The runner is 40 from the aim point when the shot gets there, so 35 from its surface.
  local burst = C.shots(C.direct, C.runner, C.duel, "--damage=100 --blast=140 --bursts-at-aim")[2]
  T.near(burst.damage, 100 * (1 - 35 / 140), 1e-6)
  T.equal(("%s %s [%s]"):format(burst.hit, burst.direct, burst.stopped_by), "1 0 []")
end)

T.test("a file of shots without the columns of damage is still replaced", function()
  local header = "t,x,y,vx,vy,z,vz,trace,behaviour,pellet,scored,hit,pass,status\n"
  local path = C.file("older.csv", header)
  C.must("eval", C.direct, C.still, C.duel, "--shots=" .. path)
end)

T.test("the table shows damage only if it is not the hits", function()
  assert(not C.must("eval", C.direct, C.still, C.duel):find("damage"))
  local out = C.must("eval", C.direct, C.still, C.duel, "--damage=15")
  assert(out:find("damage a shot\n.* 15\n$"), out)
end)

T.test("a test reads the damage of its shots and of its results", function()
  C.must("test", C.file("damage_test.lua", [[
    return { damage = function()
      local function duel(trace)
        return play { behaviour = "direct", trace = trace, distance = 100, speed = 200,
                      radius = 5, damage = 15 }.direct
      end
      local still, miss = duel("still.csv"), duel("runner.csv").shots[2]
      assert(still.damage == 34 * 15)
      local hit = still.shots[1]
      assert(hit.damage == 15 and hit.direct and hit.stopped_by == "body")
      assert(miss.damage == 0 and miss.direct == false and miss.stopped_by == nil)
    end }
  ]]))
end)

T.done()
