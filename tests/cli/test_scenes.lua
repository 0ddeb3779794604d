-- Scenes under eval, tune and test. The player stands 200 from a turret whose shots arrive at once,
-- so the damage follows from the weapon's interval.
local T = require "support.harness"
local C = require "cli.command"

local function turret(behaviour, more)
  local weapon = "{ hitscan = true, interval = 1, damage = 5 }"
  return ("{ at = { 0, 200 }, behaviour = %q, weapon = %s, %s }"):format(behaviour, weapon,
    more or "")
end

local function scene(name, player, rest)
  local text = ("return { player = { health = 100, healing = 0, %s }, %s }"):format(player, rest)
  return "--scene=" .. C.file(name .. ".lua", text)
end

local function turrets(...)
  return "turrets = { " .. table.concat({ ... }, ", ") .. " }"
end

--- Its shots deal `damage`. The text goes between its params and its methods.
local function gunner(name, more)
  return C.file(name .. ".lua", ([[
local B = {
  params = { damage = { 5, min = 0, max = 50 } },%s
}
function B:arm(weapon) weapon.damage = self.damage end
function B:aim() end
return B
]]):format(more or ""))
end

local plain = gunner("gunner", "\n  presets = { easy = { damage = 2 }, hard = { damage = 10 } },")
local yard = scene("yard", "", turrets(turret "gunner.lua"))
local beside = turret("direct.lua", "at = { 200, 0 }")
local pair = scene("pair", "", turrets(turret "gunner.lua", beside))
local BRIEF = "--seconds=20 --seeds=2"

T.test("the time to kill is the player's health over the damage a second", function()
  local got = C.json("eval", yard, BRIEF)
  T.equal(("%d %d %d %d"):format(got.hits, got.damage, got.seconds, got.seeds), "40 200 40 2")
  T.equal(got.damage_rate, 5)
  T.equal(got.time_to_kill, 20)
  local out = C.must("eval", yard, BRIEF)
  assert(out:find("gunner.lua +40 +40 +100.0%% +5 +20.0 s  20.0 s %- 20.0 s"), out)
  T.contains(out, "it stands still")
end)

T.test("the spread is that of the seeds played one at a time", function()
  local wild = C.script("wild", "shot:spread(12)")
  local all, times = C.json("eval", wild, yard, "--seed=7 --seeds=3"), {}
  for i = 1, 3 do
    times[i] = C.json("eval", wild, yard, "--seeds=1 --seed=" .. 6 + i).time_to_kill
  end
  table.sort(times)
  assert(times[1] < times[3])
  T.equal(all.time_to_kill_range[1], times[1])
  T.equal(all.time_to_kill_range[2], times[3])
end)

T.test("time spent dead, or waiting for a wave, does not thin the damage", function()
  local one = turrets(turret "gunner.lua")
  local mortal = scene("mortal", "dies = true, respawn = 30", one)
  T.near(C.json("eval", mortal, "--seeds=1 --seconds=140").time_to_kill, 20, 1)
  local fight = C.json("eval", scene("fight", "", "waves = { { pause = 20, " .. one .. " } }"))
  T.near(fight.time_to_kill, 20, 1)
  T.equal(fight.lost, 10)
  local frail = turrets(turret("gunner.lua", "toughness = 5, respawn = 1000"))
  local shot_at = scene("shot_at", "shoots = true, moves = { { seconds = 1 } }", frail)
  local got = C.json("eval", shot_at, "--seeds=1")
  T.near(got.seconds, 10, 0.3) -- 50 of the player's shots, 0.2 s apart
  T.near(got.time_to_kill, 20, 1)
end)

T.test("damage to a creep does not kill the player", function()
  local creep = "creeps = { { at = { 0, 150 }, dies = false } }, " .. turrets(turret "gunner.lua")
  local got = C.json("eval", scene("creep", "", creep), BRIEF)
  T.equal(got.damage_rate, 5)
  T.equal(got.time_to_kill, nil)
end)

T.test("with no damage the time to kill is null, or never", function()
  local call = table.concat({ "eval", yard, BRIEF, "--set damage=0" }, " ")
  T.contains(C.must(call, "--json"), '"time_to_kill":null,"time_to_kill_range":[null,null]')
  T.contains(C.must(call), "never")
end)

T.test("a beam's and a split's damage is counted", function()
  local beam = C.script("beam", "", "", "function B:attack(gun) gun:beam(1):wait(1) end")
  T.near(C.json("eval", beam, yard, BRIEF).damage, 2 * 10 * 5, 2)
  local split = C.script("split", "if not shot.tag then shot:split(0.1, 3, 'bit') end", "",
    "function B:arm(weapon) weapon.speed = 500 end")
  T.equal(C.json("eval", split, yard, BRIEF).damage, 2 * 20 * 3 * 5)
end)

T.test("several enemies add up, and --in-place-of picks one", function()
  local got = C.json("eval", pair, BRIEF, "--preset=hard")
  T.equal(got.damage_rate, 15)
  T.equal(got.by_behaviour[1].name .. got.by_behaviour[1].time_to_kill, "gunner10")
  T.equal(C.json("eval", pair, BRIEF, "--preset=hard --in-place-of=gunner").damage_rate, 10)
  T.equal(C.json("eval", plain, pair, BRIEF, "--preset=easy --in-place-of=direct").damage_rate, 4)
  local tune = table.concat({ "tune", plain, pair, BRIEF, "--param=damage --time-to-kill=5" }, " ")
  T.near(C.json(tune).value, 15, 0.05)
  T.near(C.json(tune, "--in-place-of=gunner").value, 20, 0.05)
end)

T.test("a script that the scene lacks takes the place of its only one, and says so", function()
  local _, code, err = C.run("eval", C.lead, yard, BRIEF)
  T.equal(code, 0)
  T.contains(err, "takes the place of gunner.lua")
  T.contains(C.fails(2, "--in-place-of=NAME", "eval", C.lead, pair), "has: gunner direct")
end)

T.test("--each-preset lists every preset, for a scene and for a trace", function()
  local got = C.json("eval", yard, BRIEF, "--each-preset")
  T.equal(got.time_to_kill, 20)
  T.equal(#got.presets, 2)
  T.equal(got.presets[1].preset .. got.presets[1].time_to_kill, "easy50")
  T.equal(got.presets[2].preset .. got.presets[2].time_to_kill, "hard10")
  local duels = C.json("eval", plain, C.direct, C.still, C.duel, "--each-preset").behaviours
  T.equal(duels[1].presets[2].damage, 34 * 10)
  T.equal(#duels[2].presets, 0)
  local out = C.must("eval", plain, C.still, C.duel, "--each-preset")
  assert(out:find("hard +34 +34 +100.0%% +34\n"))
end)

T.test("a trace can be tuned for damage", function()
  local call = table.concat({ "tune", plain, C.still, C.duel, "--param=damage" }, " ")
  T.near(C.json(call, "--damage-rate=68").value, 68 * 10 / 34, 0.05)
  T.equal(C.json(call, "--most-damage").value, 50)
end)

T.test("tune takes enough seeds for its value to hold on others", function()
  local wild = C.script("noisy", "shot:spread(self.degrees)", "degrees = { 5, min = 0, max = 30 }")
  local call = table.concat({ "tune", wild, yard, "--seconds=10 --param=degrees" }, " ")
  local got = C.json(call, "--time-to-kill=40")
  assert(got.seeds > 50, got.seeds)
  T.near(got.value, 2 * math.deg(math.asin(14 / 200)), 0.5) -- half of the shots hit
end)

T.test("the seeds that a note asks for are enough", function()
  local wild = C.script("loose", "shot:spread(10)")
  local seeds = C.must("eval", wild, yard, "--seconds=10"):match("about (%-%-seeds=%d+)")
  assert(seeds and not C.must("eval", wild, yard, "--seconds=10", seeds):find("may be off"))
end)

T.test("a missed time to kill has one nearest time, and a next step", function()
  local wild = C.script("wide", "shot:spread(self.degrees)", "degrees = { 9, min = 8, max = 10 }")
  local flags = "--seconds=5 --param=degrees --time-to-kill=1"
  local _, out = C.fails(1, "give it a wider range", "tune", wild, yard, flags)
  T.contains(out, "values from 8 to 10.\n")
end)

local function write(script, flags)
  C.must("tune", script, yard, "--seconds=2 --seeds=1 --param=damage --write", flags)
  return T.read(script)
end

T.test("--write changes a default or a preset, and adds what is missing", function()
  local script = gunner("written")
  local start = T.read(script)
  T.equal(write(script, "--damage-rate=25"), (start:gsub("{ 5,", "{ 25,")))
  write(script, "--damage-rate=25 --preset=normal")
  write(script, "--damage-rate=50 --preset=hard")
  T.contains(write(script, "--damage-rate=12.5 --preset=normal"), [[
  params = { damage = { 25, min = 0, max = 50 } },
  presets = {
    normal = { damage = 12.5 },
    hard = { damage = 50 },
  },
}]])
  local lacking = gunner("lacking", "\n  presets = { hard = {} }")
  T.contains(write(lacking, "--damage-rate=25 --preset=hard"), "{ hard = { damage = 25 } }")
  T.contains(write(lacking, "--damage-rate=50 --preset=top"), "25 }, top = { damage = 50 } }")
end)

T.test("--write adds a preset to a script in any usual form", function()
  local params = "params = { damage = { 5, min = 0, max = 50 } }"
  for _, head in ipairs {
    "local B = { " .. params .. " }",
    "local B = {}\r\nB." .. params .. " -- tuned\r",
    "local B = { " .. params .. " }\nB.presets = {\n  easy = {}, -- kind\n}",
  } do
    local script = C.file("form.lua", head .. "\nfunction B:aim() end\n"
      .. "function B:arm(weapon) weapon.damage = self.damage end\nreturn B\n")
    write(script, "--damage-rate=25 --preset=hard")
    T.equal(C.json("eval", script, yard, BRIEF, "--preset=hard").damage_rate, 25)
    T.equal(C.json("eval", script, yard, BRIEF).damage_rate, 5)
  end
end)

T.test("--write goes to the scene's own preset", function()
  local script = gunner("own", "\n  presets = { hard = { damage = 10 } },")
  local hard = scene("hard", "", "preset = 'hard', " .. turrets(turret "own.lua"))
  local got = C.json("tune", script, hard, BRIEF, "--param=damage --most-damage --write")
  T.equal(got.preset, "hard")
  T.contains(T.read(script), "hard = { damage = 50 }")
end)

T.test("--write leaves the script alone unless the value would hold", function()
  local before = T.read(plain)
  local function fails(code, message, ...)
    C.fails(code, message, "tune --param=damage --write", BRIEF, ...)
  end
  fails(1, "nothing was written", plain, yard, "--time-to-kill=1")
  local fixed = scene("fixed", "", turrets(turret("gunner.lua", "params = { damage = 1 }")))
  fails(2, "would hide", plain, fixed, "--time-to-kill=10")
  T.near(C.json("tune --param=damage --time-to-kill=10", plain, fixed, BRIEF).value, 10, 0.05)
  fails(2, "stock behaviour", "near_miss", yard, "--time-to-kill=10")
  T.equal(T.read(plain), before)
  local sum = gunner("sum", "\n  presets = { hard = { damage = 1 / 3 } },")
  fails(1, "type 25 in yourself", sum, yard, "--damage-rate=25 --preset=hard")
end)

T.test("a call that makes no sense for its source is refused", function()
  for call, message in pairs {
    [yard .. " --speed=3"] = "--speed is for a trace",
    [yard .. " " .. C.still] = "does not go with --scene",
    [yard .. " --plot=a.svg"] = "--plot does not go with --scene",
    [yard .. " --preset=hrad"] = "did you mean hard?",
    [yard .. " --preset=hard --each-preset"] = "does not go with --preset",
    [yard .. " --set dmage=1"] = "did you mean damage?",
    [yard .. " --in-place-of=nobody"] = "no behaviour named nobody",
    [yard .. " --seeds=0"] = "a whole number above 0",
    [yard .. " --seconds=1e9"] = "hours at most",
    [plain .. " " .. C.still .. " --seeds=3"] = "--seeds needs --scene",
  } do
    C.fails(2, message, "eval", call)
  end
  C.fails(2, "needs --scene", "tune --param=damage --time-to-kill=3", plain, C.still)
  local slip = scene("slip", "", "preset = 'hrad', " .. turrets(turret "gunner.lua"))
  C.fails(1, "did you mean hard?", "tune --param=damage --most-damage", plain, slip)
  C.fails(1, "has no turrets", "eval", scene("empty", "", ""))
  C.fails(1, "did you mean misses?", "eval --scene=mises")
  C.fails(1, "broken.lua:3:", "eval", C.script("broken", "error('no')"), yard)
end)

T.test("the file of a scene's shots names each seed", function()
  local shots = C.shots(yard, BRIEF)
  T.equal(shots[40].trace .. " " .. shots[40].behaviour, "yard.lua seed=1 gunner.lua")
end)

T.test("a test reads where its shots went, at a player who follows moves", function()
  C.must("test", C.file("moves_test.lua", [[
    return { moves = function()
      local moves = { { run = { 1, 0 }, seconds = 1 }, "dash", { seconds = 0.5 },
                      { run = { 0, -0.5 }, seconds = 0.25 } }
      local results, whole = play { seconds = 4, scene = {
        player = { speed = 100, dash = { speed = 200, time = 0.25 }, moves = moves },
        turrets = { { at = { 0, 200 }, behaviour = "direct.lua",
                      weapon = { speed = 1e5, interval = 0.1, damage = 0.5 } } },
      } }
      local function place(time)
        local laps, t = time // 2, time % 2
        local x = 100 * math.min(t, 1) + 200 * math.max(math.min(t, 1.25) - 1, 0)
        return 150 * laps + x, -12.5 * laps - 50 * math.max(t - 1.75, 0)
      end
      assert(#results.direct.shots > 30)
      for _, shot in ipairs(results.direct.shots) do
        local x, y = place(shot.time)
        local range = math.sqrt(x ^ 2 + (y - 200) ^ 2)
        assert(math.abs(shot.point.x - x) + math.abs(shot.point.y - y) < 1e-6, shot.time)
        assert(shot.origin.y == 200 and math.abs(shot.direction.x - x / range) < 1e-6)
        assert(math.abs(shot.flight_time - range / 1e5) < 1e-9)
        assert(math.abs(shot.ended - shot.time - 1 / 60) < 1e-9)
      end
      assert(results.direct.damage_rate == #results.direct.shots * 0.5 / 4)
      assert(whole.time_to_kill == 1 / whole.damage_rate)
    end }
  ]]))
end)

T.test("a faulty move is named", function()
  for moves, message in pairs {
    ["moves = { 'dsah' }"] = 'moves[1]: it must be "dash"',
    ["moves = { 'dash', { run = { 1, 0 } } }"] = "moves[2]: seconds must be given",
    ["moves = { { run = { 1 }, seconds = 1 } }"] = "run must be two numbers",
    ["moves = { 'dash' }, dash = { time = 0 }"] = "the dash's time is 0",
    ["moves = { 'dash' }, pilot = 'dodge'"] = "only one of pilot, patrol and moves",
  } do
    C.fails(1, message, "eval", scene("faulty", moves, turrets(turret "gunner.lua")))
  end
end)

T.done()
