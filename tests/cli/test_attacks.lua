-- The command with behaviours that have an attack or a choose.
local T = require "support.harness"
local C = require "cli.command"

local function attacker(steps, aim)
  local attack = ("function B:attack(gun) %s end"):format(steps)
  return C.script("attacker", aim or "shot:lead()", "", attack)
end

local function same_place(a, b)
  return math.abs(a.x - b.x) + math.abs(a.y - b.y) < 1e-9
end

T.test("an attack of one shot each interval scores as the plain duel does", function()
  local weaver = C.trace("weaver", 10, function(t) return 60 * t, 20 * math.sin(2 * t) end)
  local plain = C.shots(C.lead, weaver, C.duel)
  local acted = C.shots(attacker("gun:fire():wait(0.25)"), weaver, C.duel)
  T.equal(#acted, #plain)
  for n, shot in ipairs(plain) do
    for _, column in ipairs { "t", "x", "y", "vx", "vy", "hit" } do
      T.equal(acted[n][column], shot[column])
    end
  end
end)

T.test("a burst keeps its own times and one place, and the next has another", function()
  for steps, first in pairs {
    ["gun:fire():wait(0.125):fire():wait(0.875)"] = 0.25,
    ["gun:wait(0.875):fire():wait(0.125):fire()"] = 1.125,
  } do
    local shots = C.shots(attacker(steps), C.runner, C.duel)
    assert(#shots >= 18)
    for n, shot in ipairs(shots) do
      T.equal(shot.t, first + (n - 1) // 2 + (n - 1) % 2 * 0.125)
      if n > 1 then T.equal(same_place(shot, shots[n - 1]), n % 2 == 0) end
    end
  end
end)

T.test("attacks that only wait leave the shooter where one long wait would", function()
  local whole = C.shots(attacker("gun:wait(0.5):fire():wait(0.25)"), C.runner, C.duel)
  local polls = C.shots(attacker([[self.n = (self.n or 0) + 1
    if self.n % 9 == 0 then gun:fire():wait(0.25) else gun:wait(0.0625) end]]), C.runner, C.duel)
  T.equal(#polls, #whole)
  for n, shot in ipairs(whole) do
    T.equal(polls[n].t, shot.t)
    assert(same_place(polls[n], shot), n)
  end
end)

T.test("locks and wind-ups are waited out, and hit a target that holds its course", function()
  for _, case in ipairs {
    { "gun:lock(0.25):fire()", "" },
    { "gun:track(0.125):lock(0.125):fire():wait(0.5)", "" },
    { "gun:fire():wait(0.5)", "--windup=0.25" },
    { "gun:fire()", "--windup=0.25" },
  } do
    local shots = C.shots(attacker(case[1]), C.runner, C.duel, case[2])
    T.equal(shots[1].t, 0.5)
    for n, shot in ipairs(shots) do
      T.equal(shot.hit, shot.scored)
      assert(n == 1 or not same_place(shot, shots[n - 1]))
    end
  end
end)

T.test("a sparse trace does not slow an attack", function()
  local sparse = C.file("sparse.csv", "t,x,y\n0,0,0\n1,1,0\n2,2,0\n3,3,0\n4,4,0\n5,5,0\n")
  T.equal(C.json("eval", attacker("gun:fire():wait(2)"), sparse, C.duel).fired, 3)
end)

T.test("a preset reaches an attack", function()
  local script = C.script("burst", "", "rounds = 1", [[
    B.presets = { hard = { rounds = 3 } }
    function B:attack(gun) gun:fire(self.rounds):wait(1) end]])
  T.equal(C.json("eval", script, C.still, C.duel).fired, 10)
  T.equal(C.json("eval --preset=hard", script, C.still, C.duel).fired, 30)
end)

T.test("pellets and held shots are counted", function()
  local script = attacker("gun:fire(3):wait(1)", "if shot.pellet == 3 then shot:hold() end")
  local got = C.json("eval", script, C.still, C.duel)
  T.equal(got.fired, 20)
  T.equal(got.held, 10)
end)

T.test("an attack that would fire millions of shots is refused", function()
  local long = C.trace("long", 400, function() return 0, 0 end)
  local script = attacker("gun:fire(1000):wait(0.03)")
  C.fails(1, "the attack fires too much", "eval", script, long, C.duel)
end)

T.test("check brings out errors in attack, choose and the aim that they lead to", function()
  local boom = "if %s then error('boom') end"
  for _, condition in ipairs { "true", "not gun.visible", "gun.hidden_for > 3", "self.again" } do
    local more = "function B:attack(gun) " .. boom:format(condition) .. " gun:fire() end\n"
    local script = C.script("faulty", "", "", more .. "function B:reloaded() self.again = true end")
    C.fails(1, "faulty.lua:5: boom", "check", script)
  end
  for _, condition in ipairs { "target.current", "not target.visible", "target.incoming > 0" } do
    local more = ("function B:choose(target) %s return 1 end"):format(boom:format(condition))
    C.fails(1, "faulty.lua:5: boom", "check", C.script("faulty", "", "", more .. " " ..
      "function B:attack(gun) gun:fire():wait(0.2) end"))
  end
  for _, condition in ipairs { "shot.round == 2", "shot.ally_in_line", "shot.tag == 'x'" } do
    local script = attacker("gun:fire():wait(0.2):fire(1, 'x'):wait(1)", boom:format(condition))
    C.fails(1, "attacker.lua:3: boom", "check", script)
  end
end)

T.test("check says why a script never fired", function()
  for more, cause in pairs {
    ["function B:choose(target) local _ = target.distance end"] = "'choose' ruled out every target",
    ["function B:attack(gun) gun:wait(1) end"] = "'attack' listed no gun:fire()",
    ["function B:attack(gun) gun:wait(500):fire() end"] = "no volley that 'attack' listed came due",
  } do
    C.fails(1, cause, "check --strict", C.script("silent", "", "", more))
  end
  C.fails(1, "held or cancelled every", "check --strict", attacker("gun:fire()", "shot:hold()"))
end)

T.test("a number out of range is shown as it was written", function()
  C.fails(1, "expected 1 to 1024, got 0\n", "check", attacker("gun:fire(0)"))
end)

T.test("a sound attack passes strictly, and every player has the numbers that are set", function()
  local script = C.script("sound", "shot:lead()", "", [[
    function B:attack(gun) gun:track(1):lock(0.5):fire():wait(1) end
    function B:choose(target) return -target.health end]])
  T.equal(C.must("check --strict --set target.health=5", script), script .. ": ok in 6 fights\n")
end)

T.done()
