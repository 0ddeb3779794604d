-- aimkit eval: the ring duel, against geometry.
local T = require "support.harness"
local C = require "cli.command"

local golden_angle = math.pi * (3 - math.sqrt(5))

T.test("shot k leaves the ring at k intervals and k golden angles", function()
  local shots = C.shots(C.direct, C.runner, C.duel)
  T.equal(#shots, 40)
  for k, shot in ipairs(shots) do
    local cos, sin = math.cos(k * golden_angle), math.sin(k * golden_angle)
    T.equal(shot.t, k / 4)
    T.near(shot.x, 80 * shot.t + 100 * cos, 1e-9)
    T.near(shot.y, 100 * sin, 1e-9)
    T.near(shot.vx, -200 * cos, 1e-9)
    T.near(shot.vy, -200 * sin, 1e-9)
    T.equal(shot.scored, shot.t + 1.5 <= 10 and 1 or 0)
  end
end)

T.test("each pass, the hits and the median are those of the relative motion", function()
  local passes, hits = {}, 0
  for k, shot in ipairs(C.shots(C.direct, C.runner, C.duel)) do
    if shot.scored == 1 then
      local x, y, vx, vy = shot.x - 80 * shot.t, shot.y, shot.vx - 80, shot.vy
      passes[k] = math.abs(x * vy - y * vx) / math.sqrt(vx * vx + vy * vy) / 5
      T.near(shot.pass, passes[k], 1e-9)
      T.equal(shot.hit, passes[k] <= 1 and 1 or 0)
      hits = hits + shot.hit
    end
  end
  table.sort(passes)
  local got = C.json("eval", C.direct, C.runner, C.duel)
  T.equal(got.shots, 34)
  T.equal(got.hits, hits)
  T.equal(got.hit_rate, hits / 34)
  T.near(got.median_pass, (passes[17] + passes[18]) / 2, 1e-9)
  for _, p in ipairs(got.hit_rate_interval) do
    -- Each end of Wilson's interval is 1.96 of that end's standard errors from the measured rate.
    T.near(math.abs(p - hits / 34) / math.sqrt(p * (1 - p) / 34), 1.96, 1e-4)
  end
end)

T.test("several shots that fall due on one row are all fired", function()
  local sparse = C.file("sparse.csv", "t,x,y\n5,0,0\n6,0,0\n9,0,0\n")
  local shots = C.shots(C.direct, sparse, C.duel)
  T.equal(#shots, 16)
  T.equal(shots[4].t, 6)
  T.equal(shots[5].t, 9)
  T.near(shots[3].y, 100 * math.sin(3 * golden_angle), 1e-9)
end)

T.test("tight circles are missed by turn=0 and hit by turn=1", function()
  local circle = C.trace("circle", 10, function(t)
    return 20 * math.cos(4 * t), 20 * math.sin(4 * t)
  end)
  T.equal(C.json("eval", C.lead, circle, C.duel).hit_rate, 1)
  assert(C.json("eval", C.lead, circle, C.duel, "--set turn=0").hit_rate < 0.2)
end)

T.test("a teleport voids the shots in flight, but only if a speed defines one", function()
  local jumper = C.trace("jumper", 10, function(t) return t <= 5 and 0 or 1000, 0 end)
  local function scored(flags) return C.json("eval", C.direct, jumper, C.duel, flags).shots end
  T.equal(scored(""), 34)
  T.equal(scored("--teleport-speed=31999"), 34 - 6) -- Six shots leave from 3.75 s to 5 s.
  T.equal(scored("--teleport-speed=32001"), 34)
  T.equal(scored("--max-speed=10000"), 34 - 6)
  T.equal(scored("--max-speed=11000"), 34)
end)

T.test("with --round the shooter sees rounded positions and is scored on true ones", function()
  for _, shot in ipairs(C.shots(C.direct, C.still, C.duel, "--round=20")) do
    T.near(shot.x * shot.vy - shot.y * shot.vx, 0, 1e-6) -- through the origin, not (7, -3)
    if shot.scored == 1 then T.near(shot.pass, math.abs(7 * shot.vy + 3 * shot.vx) / 1000, 1e-9) end
  end
end)

T.test("a script is told each outcome, scored or not, and none before it happens", function()
  local teller = C.script("teller", "print('fire', shot.now); shot:rotate(shot.total % 2 * 30)", "",
    "function B:ended(outcome) print('ended', outcome.hit) end")
  local out, _, err = C.run("eval --json", teller, C.still, C.duel)
  local got = C.decode(out)
  T.equal(got.hits, 17)
  -- A shot ends within 0.5 s, so the 38 that are fired by 9.5 s are told.
  T.equal(select(2, err:gsub("ended%strue", "")), 19)
  T.equal(select(2, err:gsub("ended%sfalse", "")), 19)
  -- The first shot, at 0.25 s, is nearest at 0.68 s, but is not due until 0.75 s.
  T.equal(select(2, err:match("^(.-)ended"):gsub("fire", "")), 2)
end)

T.test("a script is told the gap that it asked for, whatever the shot's radius", function()
  local teller = C.script("gaps", "shot:miss(1)", "", "function B:ended(o) print(o.gap) end")
  local flags = "--distance=400 --speed=800 --radius=16 --shot-radius=32"
  local out, _, err = C.run("eval --json", teller, C.still, flags)
  local told = 0
  for gap in err:gmatch("[^\n]+") do
    T.near(tonumber(gap), 1, 1e-6)
    told = told + 1
  end
  T.equal(told, 37) -- A miss has passed after 0.62 s, so those up to 9.25 s are told.
  T.near(C.decode(out).median_pass, 2 * (16 + 32) / 16, 1e-6) -- in the target's radii alone
end)

T.test("a warning is shown once on stderr, over all traces and trials", function()
  local script = C.script("nil_lead", "shot:lead(B.skill)", "n = { 1, min = 0, max = 2 }")
  for _, call in ipairs { "eval", "tune --param=n --best" } do
    local flags = C.duel .. " --json --set game.level=1"
    local out, code, err = C.run(call, script, C.still, C.runner, flags)
    T.equal(code, 0)
    T.equal(C.decode(out).hits, 68)
    T.equal(select(2, err:gsub("nil_lead.lua:3: warning: ", "")), 1)
    T.equal(select(2, err:gsub("warning: [^\n]*level", "")), 1)
  end
end)

T.test("held shots are counted apart, and a status gets a note", function()
  local shy = C.script("shy", "if shot.total > 10 then shot:hold() end")
  local got = C.json("eval", shy, C.still, C.duel)
  T.equal(got.shots, 10)
  T.equal(got.held, 30)
  T.contains(C.must("eval", shy, C.still, C.duel), "shy.lua held 30 of 40 shots")

  local slow = "--distance=100 --speed=40 --radius=5"
  local outrun = C.json("eval", C.lead, C.runner, slow).statuses.outrun
  -- A shot at half the runner's speed meets it only from within 30 degrees of dead ahead. The
  -- runner's radius adds 3 degrees.
  local catchable = 0
  for k = 1, 40 do
    if math.cos(k * golden_angle) > math.cos(math.rad(30) + math.asin(0.05)) then
      catchable = catchable + 1
    end
  end
  T.equal(outrun, 40 - catchable)
  T.contains(C.must("eval", C.lead, C.runner, slow), outrun .. " of 40 shots, the target outruns")
end)

T.test("a duel with nothing to score says why", function()
  local flags = "--distance=100 --speed=1 --radius=5"
  T.contains(C.must("eval", C.lead, C.still, flags), "has no score")
  T.contains(C.must("eval", C.lead, C.still, flags, "--interval=11"), "never fired")
  local got = C.json("eval", C.lead, C.still, flags)
  T.equal(got.hit_rate, 0)
  T.equal(got.median_pass, nil)
end)

T.test("behaviours are compared on every trace, each with the params that it has", function()
  local got = C.json("eval", C.direct, C.lead, C.still, C.runner, C.duel, "--set turn=0")
  T.equal(got.behaviours[1].traces[1].hits, 34)
  T.equal(got.behaviours[1].hits, 34 + got.behaviours[1].traces[2].hits)
  T.equal(got.behaviours[2].hits, 68)
  local shown = C.must("eval", C.direct, C.lead, C.still, C.runner, C.duel):gsub(" +", " ")
  T.contains(shown, "lead.lua all traces 68 68 100.0% 94.7 - 100.0% 0.0 radii")
end)

T.test("--set reaches the game's, the target's and the shooter's numbers", function()
  local teller = C.script("sums", "print(shot.game.a * 100 + shot.target.a * 10 + shot.shooter.a)")
  local _, _, err = C.run("eval", teller, C.still, C.duel,
    "--set game.a=1 --set target.a=2 --set shooter.a=3")
  T.equal(tonumber(err:match("[^\n]+")), 123)
end)

T.test("a seed repeats its draws, and another does not", function()
  local wild = C.script("wild", "shot:spread(10)")
  local function aim(seed) return C.shots(wild, C.still, C.duel, "--seed=" .. seed)[1].vx end
  T.equal(aim(7), aim(7))
  assert(aim(7) ~= aim(8))
end)

T.test("a lead hits a steady runner with every kind of weapon", function()
  for weapon, life in pairs {
    ["--hitscan"] = 0,
    ["--hitscan --windup=0.3"] = 0,
    ["--speed=200 --windup=0.3 --muzzle=10"] = 1.5,
    ["--speed=200 --lifetime=1"] = 1,
    ["--flight-time=0.7 --gravity=100"] = 2.1,
    ["--apex=8 --gravity=100"] = 2.4,
    ["--ground-speed=200 --gravity=0,0,-100 --integrator=explicit --step=0.05"] = 1.5,
    ["--speed=400 --gravity=800 --arc=high"] = 3 * math.sin(math.rad(75)),
    ["--thrust=800"] = 1.5,
    ["--speed=200 --drag=0.2"] = -3 * math.log(0.9) / 0.2,
    ["--speed=400 --friction=100"] = 3 * (4 - math.sqrt(14)),
    ["--speed=200 --muzzle-left=-36 --muzzle-up=48"] = 1.5,
    ["--flight-time=0.5 --drag=2 --wind=50,-20,0"] = 1.5,
    ["--thrust=800 --top-speed=200"] = 3 * 0.625,
  } do
    local got = C.json("eval", C.lead, C.runner, "--distance=100 --radius=5", weapon)
    T.near(got.duel.life, life, 1e-6)
    assert(got.shots > 20 and got.hits == got.shots, weapon)
    T.near(got.median_pass, 0, 0.01)
  end
end)

T.test("each pellet is a shot, and splash widens a hit", function()
  local fan = C.script("fan", "shot:rotate((shot.pellet - 2) * 10)") -- Two pass 17.4 wide.
  local got = C.json("eval", fan, C.still, C.duel, "--pellets=3 --shot-radius=12")
  T.equal(got.shots, 3 * 34)
  T.equal(got.hits, 34)
  T.equal(C.json("eval", fan, C.still, C.duel, "--pellets=3 --shot-radius=13").hits, 3 * 34)
end)

T.test("a climbing target is led unless it is flat", function()
  local climber = C.file("climber.csv", (T.read(C.runner):gsub("t,x,y", "t,z,y,x")
    :gsub(",0\n", ",0,0\n")))
  T.equal(C.json("eval", C.lead, climber, C.duel, "--flat").hits, 0)
  T.equal(C.json("eval", C.lead, climber, C.duel).hits, 34)
  T.equal(C.json("eval", C.lead, climber, C.duel, "--flies").hits, 34)
end)

T.test("the status cannot_bear reaches the notes, JSON and CSV", function()
  local call = table.concat({ C.lead, C.still, C.duel, "--muzzle-left=150" }, " ")
  local got = C.json("eval", call)
  T.equal(got.statuses.cannot_bear, got.fired)
  T.equal(C.shots(call)[1].status, "cannot_bear")
  assert(C.must("eval", call):find("cannot line up", 1, true))
end)

T.test("flags that would do nothing are warned of, and opposite ones refused", function()
  C.fails(0, "wind does nothing", "eval", C.lead, C.still, C.duel, "--wind=1,0,0")
  C.fails(0, "height is under", "eval", C.lead, C.still, C.duel, "--height=9")
  C.fails(2, "--flat and --flies", "eval", C.lead, C.still, C.duel, "--flat --flies")
end)

T.test("omitted flags are inferred, and printed so that they give the same duel", function()
  local flags = C.must("eval", C.direct, C.runner):match("inferred: ([^\n]+)")
  T.equal(flags, "--distance=72 --speed=120 --radius=4.5 --teleport-speed=320")
  local inferred = C.json("eval", C.direct, C.runner)
  local given = C.json("eval", C.direct, C.runner, flags)
  T.equal(inferred.median_pass, given.median_pass)
  T.equal(#inferred.duel.inferred, 4)
  T.equal(#given.duel.inferred, 0)
  T.equal(C.json("eval", C.direct, C.runner, "--radius=10").duel.distance, 160)
  C.fails(2, "never moves", "eval", C.direct, C.still)
  T.equal(C.json("eval", C.direct, C.still, "--distance=60").hit_rate, 1)
end)

T.test("a duel that would take hours is refused", function()
  local micro = C.file("micro.csv", "t,x,y\n0,0,0\n60000000,1,0\n")
  C.fails(1, "check that t is in seconds", "eval", C.direct, micro, C.duel)
end)

T.test("a script's error is shown once, with its line, in place of a score", function()
  for _, case in ipairs {
    { "syntax.lua:3:", C.script("syntax", "local = 1") },
    { "late.lua:3:", C.script("late", "if shot.total > 3 then error('boom') end") },
    { "ended.lua:5:", C.script("ended", "", "", "function B:ended() error('boom') end") },
  } do
    local err, out = C.fails(1, case[1], "eval --json", case[2], C.still, C.runner, C.duel)
    T.equal(err:find(case[2], 1, true), 1)
    assert(select(2, err:gsub("boom", "")) <= 1, err)
    T.equal(out, "")
  end
end)

T.done()
