-- aimkit test: what `play` gives, and how a test or its file fails.
local T = require "support.harness"
local C = require "cli.command"

-- Runs a file of one test, whose body starts on line 2.
local function run(body)
  return C.run("test", C.file("t.lua", "return { claim = function()\n" .. body .. "\nend }"))
end

local function passes(body)
  local out, code, err = run(body)
  T.equal(out .. err, "ok   claim\n1 passed, 0 failed\n")
  T.equal(code, 0)
end

local function failed(part, out, code)
  T.contains(out, part)
  T.equal(out:match("[^\n]*\n$"), "0 passed, 1 failed\n")
  T.equal(code, 1)
end

C.file("yard.lua", [[return { turrets = {
  { at = { 300, 0 }, behaviour = "mine.lua", weapon = { speed = 500, interval = 1 } } } }]])
C.script("mine", [[if shot.index == 3 then return shot:hold("third") end
  shot:lead():rotate(self.off)]], "off = { 0, min = 0, max = 90 }",
  "B.presets = { wide = { off = 30 } }")
C.script("faulty", "if shot.index == 2 then error('boom') end")
C.script("shaky", "shot:lead():spread(10)")

T.test("the stock behaviours keep their claims", function()
  local out, code = C.run("test examples/*.lua")
  assert(code == 0 and out:match("\n%d%d+ passed, 0 failed\n$"), out)
end)

T.test("print shows the fields of a shot, and of the results", function()
  local out = run [[local mine = play { scene = "yard.lua", seconds = 5 }.mine
    print(mine.shots[1], mine.held[1], mine)]]
  local parts = { "hit = true, index = ", "origin = { x = ", 'reason = "third"', "held = 1 shot" }
  for _, part in ipairs(parts) do
    T.contains(out, part)
  end
end)

T.test("tests run in the file's order, and a failure stops no other", function()
  local out, code = C.run("test", C.file("a.lua", [[return {
    z = function() end,
    y = function() assert(1 > 2) end,
    x = function() error({}) end, note = "no test",
  }]]), C.file("b.lua", "\xEF\xBB\xBFreturn {\r\n w = function() end }"))
  assert(out:match("^ok   z\nFAIL y\n.-a.lua:3: assertion failed!\nFAIL x\n.-a.lua:4: "), out)
  T.contains(out, "ok   w\n2 passed, 2 failed\n")
  T.equal(code, 1)
end)

T.test("a scene's shots have the times and gaps that geometry gives", function()
  passes [[
    local mine = play { scene = "yard.lua", seconds = 4.6, preset = "wide" }.mine
    assert(#mine.shots == 4 and mine.misses == 4 and mine.hits == 0 and mine.hit_rate == 0)
    for i, index in ipairs { 1, 2, 4, 5 } do
      local shot = mine.shots[i]
      assert(math.abs(shot.time - (index - 0.5)) < 1e-9 and shot.round == 1 and shot.tag == "")
      assert(shot.shooter == 1 and shot.target == 1 and shot.status == "ok" and shot.scored)
      assert(math.abs(shot.gap - (300 * math.sin(math.pi / 6) / 14 - 1)) < 1e-6)
    end
    assert(#mine.held >= 1 and mine.held[1].reason == "third" and mine.held[1].index == 3)
    assert(play { scene = "yard", seconds = 2, preset = "wide", set = { off = 0 } }.mine.hits == 2)
  ]]
end)

T.test("the same call gives the same shots, and each seed its own", function()
  C.file("random.lua", [[return { turrets = { { at = { math.random(100, 400), 0 },
    behaviour = "near_miss", params = { gap = 1 + math.random() } } } }]])
  passes [[
    for _, call in ipairs {
      { scene = "random.lua", seconds = 1 },
      { scene = "yard.lua", behaviour = "shaky.lua", seconds = 1 },
      { trace = "still.csv", behaviour = "shaky.lua", distance = 100, speed = 200, radius = 1 },
    } do
      local function first_gaps(seed, seeds)
        call.seed, call.seeds = seed, seeds
        local gaps = {}
        for _, shot in ipairs(select(2, next((play(call)))).shots) do
          gaps[shot.seed] = gaps[shot.seed] or shot.gap
        end
        return gaps
      end
      local all = first_gaps(0, 3)
      assert(all[2] == first_gaps(2, 1)[2] and all[0] ~= all[1] and all[1] ~= all[2])
    end
  ]]
end)

T.test("a trace scores as under eval, with the same options", function()
  local rows, hits, scored = C.shots("rookie freedoom1-demo1 --distance=384 --flight-time=0.4",
    "--radius=27 --gravity=0,0,-90 --flat --seed=7 --set=shake=3"), 0, 0
  for _, row in ipairs(rows) do hits, scored = hits + row.hit, scored + row.scored end
  passes(([[
    local rookie = play { behaviour = "rookie", trace = "freedoom1-demo1", distance = 384,
      flight_time = 0.4, radius = 27, gravity = { 0, 0, -90 }, flat = true, seed = 7,
      set = { shake = 3 } }.rookie
    assert(#rookie.shots == %d and rookie.hits == %d and rookie.hit_rate == %d / %d)
    local mine = play { behaviour = "mine", trace = "still", distance = 9 }.mine
    assert(mine.held[1].reason == "third" and mine.shots[2].index == 2)
  ]]):format(#rows, hits, hits, scored))
end)

T.test("a fight says how often it was won", function()
  passes [[
    local scene = { player = { shoots = true, pilot = "circle" },
      waves = { { turrets = { { at = { 0, 250 }, behaviour = "near_miss" } } } } }
    local _, fights = play { scene = scene, seeds = 3 }
    assert(fights.won == 3 and fights.lost == 0)
    _, fights = play { scene = { waves = scene.waves }, behaviour = "lead" }
    assert(fights.won == 0 and fights.lost == 1)
  ]]
end)

T.test("a recording plays with the scripts as they are now", function()
  C.script("taped", "shot:lead()")
  C.file("game.c", [[
    #include "aimkit.h"
    int main(void) {
      aim_world_def def = aim_default_world_def();
      aim_world *world = aim_world_create(&def);
      aim_world_record(world, "fight.aimrec");
      aim_target_def body = aim_default_target_def();
      aim_target target = aim_target_create(world, &body);
      aim_shooter_def gun = aim_default_shooter_def();
      gun.behaviour = aim_behaviour_load(world, "taped.lua");
      gun.weapon.speed = 200;
      aim_shooter shooter = aim_shooter_create(world, &gun);
      for (int tick = 0; tick < 320; tick++) {
        aim_world_tick(world, tick / 32.);
        aim_target_observe(world, target, (aim_vec3){100, 0, 0});
        if (tick % 64 == 32) aim_shooter_fire(world, shooter, target, (aim_pose){0});
      }
      aim_world_destroy(world);
    }]])
  T.must(("cc -Isrc %s/game.c %s/libaimkit.a $(pkg-config --libs lua5.4) -lm -o %s/game")
    :format(C.folder, T.quote(T.build), C.folder))
  T.must("cd " .. C.folder .. " && ./game")
  passes [[
    local results, whole = play { recording = "fight.aimrec" }
    assert(whole.identical and results.taped.hits == 5 and results.taped.shots[2].time == 3)
    local mine = play { recording = "fight.aimrec", behaviour = "mine.lua", preset = "wide" }.mine
    assert(mine.hits == 0 and mine.held[1].reason == "third")
    assert(math.abs(mine.shots[1].gap - (100 * math.sin(math.pi / 6) - 1)) < 1e-6)
  ]]
  C.script("taped", "shot:rotate(30)")
  passes [[
    local results, whole = play { recording = "fight.aimrec" }
    assert(not whole.identical and results.taped.misses == 5)
  ]]
  C.script("taped", "error('boom')")
  failed("taped.lua:3: boom", run("play { recording = 'fight.aimrec' }"))
end)

T.test("a script's fault fails the test, with both files' lines", function()
  for _, call in ipairs { "scene = 'yard.lua'", "trace = 'still.csv', distance = 9" } do
    local out, code = run("play { behaviour = 'faulty.lua', " .. call .. " }")
    failed("faulty.lua:3: boom", out, code)
    T.contains(out, "t.lua:2: ")
  end
end)

T.test("a mistake in a test names its cause and its line", function()
  C.file("typo.lua", "return {\n turrets = oops() }")
  for body, cause in pairs {
    ["play { scene = 'yard', secnds = 1 }"] = "play has no key secnds; did you mean seconds?",
    ["play 'yard.lua'"] = "play takes a table",
    ["play { 'yard.lua' }"] = "play takes only key = value",
    ["play {}"] = "play needs a scene, a recording, or a behaviour and a trace",
    ["play { trace = 'still' }"] = "play: a trace needs a behaviour",
    ["play { scene = 'yard', trace = 'still' }"] = "play: trace does not go with a scene",
    ["play { scene = 'yard', speed = 3 }"] = "play: speed does not go with a scene",
    ["play { trace = 'still', step = 0.1 }"] = "play: step needs integrator",
    ["play { trace = 'still', flat = true, flies = true }"] =
      "play: flat and flies do not go together",
    ["play { scene = 'yard', seeds = 0 }"] = "play: seeds must be a whole number above 0",
    ["play { scene = 'yard', seconds = 0/0 }"] = "play: seconds must be a number above 0",
    ["play { scene = 'yard', seconds = 1e9 }"] = "a test may play for 24 hours",
    ["play { scene = 'yard', preset = 'hrad' }"] = "no behaviour in play has the preset hrad",
    ["play { scene = 'yard', set = { of = 1 } }"] = "no behaviour in play has the param of",
    ["play { scene = 'absent.lua' }"] = "play: there is no scene",
    ["play { recording = 'absent.aimrec' }"] = "play: there is no recording",
    ["play { scene = { turrets = { {} } } }"] = "turrets[1]: at must be two numbers",
    ["play { scene = 'typo' }"] = C.folder .. "/typo.lua:2: attempt to call",
    ["while true do end"] = "the test runs for more than 200 million instructions",
    ["while true do pcall(function() while true do end end) end"] = "the test runs for more",
    ["local = 1"] = "<name> expected",
  } do
    failed("t.lua:2: " .. cause, run(body))
  end
end)

T.test("a test that returns false fails", function()
  failed("t.lua:1: the test returned false; use assert", run "return 1 > 2")
  passes "return true"
end)

T.test("a slip in a scene's preset or params, or in a result's name, is named", function()
  local turrets = "turrets = { { at = { 99, 0 }, behaviour = 'mine', params = { %s } } } }"
  C.file("preset.lua", "return { preset = 'wdie', " .. turrets:format(""))
  C.file("param.lua", "return { " .. turrets:format("of = 1"))
  for body, cause in pairs {
    ["play { scene = 'preset.lua' }"] = "has the preset wdie; did you mean wide?",
    ["play { scene = 'param.lua' }"] = "param.lua: turret 1 (mine.lua): ",
    ["return play { scene = 'yard' }.mien"] = "the results have no mien; did you mean mine?",
    ["return play { scene = 'yard' }.mine.hitrate"] = "did you mean hit_rate?",
    ["return play { scene = 'yard' }.mine.shots[1].rond"] = "did you mean round?",
  } do
    failed(cause, run(body))
  end
  passes [[local mine = play { scene = "yard" }.mine
    assert(mine.shots[1].reason == nil and mine.held[1].gap == nil)]]
end)

T.test("a test file with curly quotes is told so", function()
  failed("no curly quote", C.run("test", C.file("e.lua", "return { [\u{201C}a\u{201D}] = 1 }")))
end)

T.test("a file with no tests fails, and a call with no file is wrong", function()
  for _, source in ipairs { "local a = 1\n", "return 3", "return {}" } do
    failed("e.lua:1: a test file must return a table", C.run("test", C.file("e.lua", source)))
  end
  failed("absent.lua: cannot open it", C.run("test absent.lua"))
  C.fails(2, "name a test file", "test")
  C.fails(2, "--seed is not a flag of test", "test t.lua --seed=1")
  T.contains(C.must("test --help"), "play{ scene")
end)

T.done()
