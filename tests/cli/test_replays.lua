-- aimkit eval and tune on the recordings of a small game, recorder.c.
--
-- Each of its shooters fires 20 shots at a target that stands and 20 at one that runs. The runner
-- goes 20 units in a shot's flight, which is 4 radii: a full lead hits it, and a direct aim cannot.
local T = require "support.harness"
local C = require "cli.command"

T.need("cc")
local recorder = C.folder .. "/recorder"
T.must(("cc -std=c11 -Isrc tests/cli/recorder.c %s $(pkg-config --libs lua5.4) -lm -o %s"):format(
  T.quote(T.build .. "/libaimkit.a"), recorder))

local games = 0

--- Plays a game in a folder of its own, where grunt aims straight at its target and ace leads.
--- `options` may give other bodies for grunt's aim, at first and after a reload, and a twist.
local function record(options)
  options = options or {}
  games = games + 1
  local name = "game" .. games
  local game = { folder = C.folder .. "/" .. name }
  T.must("mkdir " .. game.folder)
  function game.write(script, body)
    local more = "B.presets = { hard = { lead = 1 } }"
    return C.script(name .. "/" .. script, body, "lead = { 0, min = 0, max = 2 }", more)
  end
  local grunt = options.name or "grunt"
  game.write(grunt, options.grunt or "shot:lead(self.lead)")
  game.write("ace", "shot:lead()")
  if options.reload then game.write("next", options.reload) end
  local twist = options.reload and "next.lua" or options.twist or ""
  local call = "cd %s && %s fight.aimrec %s ace.lua %s"
  local said = T.must(call:format(game.folder, recorder, T.quote(grunt .. ".lua"), twist))
  game.grunt_hits = tonumber(said:match("%d+"))
  game.path = game.folder .. "/fight.aimrec"
  return game
end

local function counts(result)
  local played = result.played
  return ("%d/%d, was %d/%d"):format(result.hits, result.shots, played.hits, played.shots)
end

local plain = record()
local fight = plain.path

T.test("unchanged scripts give the shots as played, by behaviour and by target", function()
  local result = C.json("eval", fight)
  T.equal(counts(result), "60/80, was 60/80")
  T.equal(result.hit_rate, 0.75)
  T.equal(result.played.hit_rate, 0.75)
  T.equal(result.identical, true)
  local parts = result.traces[1]
  T.equal(parts.by_behaviour[1].name, "grunt")
  T.equal(counts(parts.by_behaviour[1]), "20/40, was 20/40")
  T.equal(counts(parts.by_behaviour[2]), "40/40, was 40/40")
  T.equal(counts(parts.by_target[1]), "40/40, was 40/40")
  T.equal(counts(parts.by_target[2]), "20/40, was 20/40")
  local text = C.must("eval", fight)
  T.contains(text:gsub(" +", " "), "at target 2 40 20 50.0% 40 20 50.0%")
  T.contains(text, "note: every shot was aimed exactly as in the game")
  T.contains(text, "cannot show how they would have dodged")
  T.equal(C.must("eval", fight), text)
end)

T.test("an edited script runs as it is now, and a missing one as it was recorded", function()
  local game = record()
  game.write("grunt", "shot:lead()")
  os.remove(game.folder .. "/ace.lua")
  local result = C.json("eval", game.path)
  T.equal(counts(result), "80/80, was 60/80")
  T.equal(result.identical, false)
  local text = C.must("eval", game.path)
  T.contains(text, "grunt.lua differs from the recorded text")
  T.contains(text, "ace.lua was not found on disk, so it ran as recorded")
  T.equal(C.json("eval --as-recorded", game.path).identical, true)
end)

T.test("--as-recorded replays each version of a script that was reloaded", function()
  local game = record { reload = "shot:lead()" }
  T.equal(counts(C.json("eval", game.path)), "80/80, was 70/80")
  T.contains(C.must("eval", game.path), "--as-recorded replays each version")
  local result = C.json("eval --as-recorded", game.path)
  T.equal(counts(result), "70/80, was 70/80")
  T.equal(result.identical, true)
end)

T.test("another script stands in for every shooter, or for one behaviour's", function()
  T.equal(counts(C.json("eval direct", fight)), "40/80, was 60/80")
  for _, name in ipairs { "grunt", "grunt.lua", plain.folder .. "/grunt.lua" } do
    T.equal(counts(C.json("eval lead", fight, "--in-place-of=" .. name)), "40/40, was 20/40")
  end
  local both = C.json("eval direct lead", fight).behaviours
  T.equal(counts(both[1]) .. "; " .. counts(both[2]), "40/80, was 60/80; 80/80, was 60/80")
  local said = C.fails(2, "did you mean grunt?", "eval lead --in-place-of=grnt", fight)
  T.contains(said, "has: grunt ace")
end)

T.test("a path picks one of two scripts of one name, for eval and for test alike", function()
  local folder = T.folder()
  T.must(("cd %s && mkdir imp ogre && cp %s imp/aim.lua && cp %s ogre/aim.lua && "
    .. "%s fight.aimrec imp/aim.lua ogre/aim.lua"):format(folder, C.direct, C.direct, recorder))
  local path = folder .. "/fight.aimrec"
  for name, shots in pairs {
    aim = 80, ["aim.lua"] = 80, ["imp/aim"] = 40, [folder .. "/ogre/aim.lua"] = 40,
  } do
    T.equal(C.json("eval lead", path, "--in-place-of=" .. name).hits, shots)
    C.must("test", C.file("replaced.lua", ([[return { claim = function()
      assert(play { recording = %q, behaviour = "lead", in_place_of = %q }.lead.hits == %d)
    end }]]):format(path, name, shots)))
  end
end)

T.test("a refused setting gives its cause, and no C function, wherever it is played", function()
  C.fails(2, "--set: shot.target.distance is built in", "eval --set target.distance=7", fight)
  for _, keys in ipairs {
    ('recording = %q, set = { ["target.distance"] = 7 }'):format(fight),
    ("recording = %q, set = { lead = 9 }"):format(fight),
    'trace = "runner.csv", behaviour = "lead.lua", set = { ["target.distance"] = 7 }',
    'trace = "runner.csv", behaviour = "lead.lua", set = { lead = 9 }',
    'scene = { turrets = { { at = { 9, 9 }, behaviour = "lead.lua" } } }, set = { lead = 9 }',
  } do
    local test = ("return { claim = function() play { %s } end }"):format(keys)
    local out = C.run("test", C.file("set.lua", test))
    assert(out:find("is built in") or out:find("param 'lead'"), out)
    assert(not out:find("aim_"), out)
  end
end)

T.test("a replay foretells the game that is really run with that script", function()
  local body = "shot:lead(shot.now / 7)"
  local real = record { grunt = body }
  assert(real.grunt_hits > 20 and real.grunt_hits < 40)
  local result = C.json("eval --in-place-of=grunt", real.folder .. "/grunt.lua", fight)
  T.equal(result.hits, real.grunt_hits)
end)

T.test("params, presets and the game's numbers reach the scripts", function()
  T.equal(C.json("eval --set lead=1", fight).hits, 80)
  T.equal(C.json("eval --preset=hard", fight).hits, 80)
  T.equal(C.json("eval --set lead=0", C.lead, fight).hits, 40)
  local skilled = C.script("skilled", "shot:lead(shot.game.skill or 0)")
  T.equal(C.json("eval --set game.skill=1", skilled, fight).hits, 80)
  C.fails(2, "unknown param laed; did you mean lead?", "eval --set laed=1", fight)
  C.fails(2, "unknown param laed", "eval lead --set laed=1", fight)
  C.fails(2, "unknown preset hrad", "eval --preset=hrad", fight)
  C.fails(2, "--set: param 'lead' takes a number", "eval --set lead=far", fight)
end)

T.test("where the referees disagree, eval and test warn, and use only one", function()
  local path = record { twist = "shields" }.path
  local warning = "counted 0.0 % of its shots as hits, but a replay would count 75.0 %"
  T.contains(select(3, C.run("eval", path)), warning)
  T.equal(C.json("eval", path).hits, 0)
  T.equal(C.json("eval --set lead=1", path).hits, 80)
  local out, _, err = C.run("test", C.file("shields.lua", ([[return { claim = function()
    assert(play { recording = %q }.ace.hits == 0)
    assert(play { recording = %q, set = { lead = 1 } }.ace.hits == 40)
  end }]]):format(path, path)))
  T.contains(out, "1 passed")
  T.contains(err, warning)
end)

T.test("a script's file is named alone, though its path is from Windows", function()
  T.equal(C.shots(record { name = "enemies\\grunt" }.path)[1].behaviour, "grunt.lua")
end)

T.test("several recordings are summed", function()
  local other = record { twist = "levels" }
  T.equal(counts(C.json("eval lead", fight, other.path)), "160/160, was 120/160")
  T.contains(C.must("eval", fight, other.path):gsub(" +", " "), "all recordings 160 120 75.0%")
end)

T.test("what belongs to traces is refused with a recording, and the other way round", function()
  C.fails(2, "not both", "eval lead", fight, C.still)
  C.fails(2, "not both", "eval lead freedoom1-demo1", fight)
  for _, flag in ipairs { "--distance=3", "--speed=3", "--seed=0", "--interval=0.25", "--flat" } do
    C.fails(2, flag:match("[^=]+") .. " is for a trace", "eval lead", fight, flag)
  end
  C.fails(2, "needs a recording", "eval lead --in-place-of=grunt", C.still)
  C.fails(2, "name no behaviour", "eval lead --as-recorded", fight)
  C.fails(1, "did you mean lead?", "eval", fight, "laed")
  C.fails(2, "name a behaviour", "tune --param=lead --best", fight)
end)

T.test("a file that is no recording is refused by name", function()
  C.fails(1, "junk.aimrec", "eval", C.file("junk.aimrec", "not a recording at all"))
  C.fails(1, "absent.aimrec: cannot open it", "eval", C.folder .. "/absent.aimrec")
end)

--- The same recording, with a snapshot in a format that this release does not know.
local function from_another_release(path)
  local function checksum(text)
    local hash = 2166136261
    for i = 1, #text do hash = (hash ~ text:byte(i)) * 16777619 & 0xFFFFFFFF end
    return hash
  end
  local bytes = T.read(path)
  local parts, at = { bytes:sub(1, 12) }, 13
  while at <= #bytes do
    local size = string.unpack("<I4", bytes, at)
    local chunk = bytes:sub(at + 12, at + 11 + size):gsub("(aimkit\r\n).", "%1\99")
    local header = string.pack("<I4I4", size, checksum(chunk))
    parts[#parts + 1] = header .. string.pack("<I4", checksum(header)) .. chunk
    at = at + 12 + size
  end
  return C.file("other.aimrec", table.concat(parts))
end

T.test("a recording that cannot be replayed still shows its shots as played", function()
  local path = from_another_release(fight)
  local csv = C.folder .. "/played.csv"
  local _, out = C.fails(1, "cannot be replayed", "eval", path, "--shots=" .. csv)
  T.contains(out:gsub(" +", " "), "total 80 60 75.0%")
  T.equal(select(2, T.read(csv):gsub("\n", "")), 1 + 80)
  local result = C.decode((C.run("eval lead --json", path)))
  T.equal(result.played.hits, 60)
  T.equal(result.hits, nil)
  T.contains(result.failure, "cannot be replayed")
end)

T.test("a fault in a script that is being tried gives its file and line", function()
  local _, out = C.fails(1, "faulty.lua:3:", "eval", C.script("faulty", "error('no')"), fight)
  T.equal(out, "")
  C.fails(1, "broken.lua:3:", "eval", C.script("broken", "x = = 1"), fight)
  local game = record()
  game.write("grunt", "error('no')")
  C.fails(1, "grunt.lua:3:", "eval", game.path)
  T.equal(C.json("eval lead", game.path).hits, 80)
end)

T.test("an error that only the recorded text has is listed with its time", function()
  local game = record { grunt = "if shot.now >= 2 then error('old fault') end" }
  game.write("grunt", "shot:lead()")
  for _, flag in ipairs { "", "--as-recorded" } do
    assert(C.must("eval", game.path, flag):find("2%.00 s  grunt.lua:3: old fault"))
  end
  T.equal(C.json("eval", game.path).traces[1].errors[1].time, 2)
end)

T.test("--shots has each shot, with its shooter, its target and its pass", function()
  local rows = C.shots(fight)
  T.equal(#rows, 80)
  for _, row in ipairs(rows) do
    local misses = row.behaviour == "grunt.lua" and row.target == 2
    T.equal(row.shooter, row.behaviour == "grunt.lua" and 1 or 2)
    T.equal(row.hit, misses and 0 or 1)
    -- From 100 away, with speeds of 400 and 80 at right angles, in radii of 5.
    T.near(row.pass, misses and 100 * 80 / math.sqrt(400 ^ 2 + 80 ^ 2) / 5 or 0, 1e-6)
  end
  C.fails(2, "will not overwrite", "eval", fight, "--shots=" .. record().path)
end)

local function plot(...)
  C.must("eval --plot=" .. C.folder .. "/fight.svg", ...)
  return T.read(C.folder .. "/fight.svg")
end

T.test("the plot is from above for any up, with a panel for each level", function()
  local function paths(svg) return svg:match("<path class='path' d='[^']+'") end
  T.equal(assert(paths(plot(record { twist = "y-up" }.path))), paths(plot(fight)))
  T.contains(plot(record { twist = "levels" }.path), "fight.aimrec, level 2")
  local _, misses = plot("lead", fight):gsub("class='miss'", "")
  T.equal(misses, 20 + 1) -- The game missed 20 times, and the legend has one mark.
end)

T.test("names and messages from the file stay text", function()
  local game = record { name = '=a"\27[2J', grunt = "error('\\27[2J')" }
  os.remove(game.folder .. '/=a"\27[2J.lua')
  local out, _, err = C.run("eval", game.path)
  T.contains(out, '=a"\u{FFFD}[2J')
  local more = C.fails(2, "has:", "eval --in-place-of=x", game.path)
    .. C.fails(2, "has:", "eval --set x=1", game.path)
  assert(not (out .. err .. more):find("\27"))
  T.equal(C.json("eval", game.path).traces[1].by_behaviour[1].name, '=a"\27[2J')
  T.equal(C.shots(game.path)[1].behaviour, '"\'=a""\u{FFFD}[2J.lua"')
end)

T.test("tune finds the lead that hits the runner", function()
  local best = C.json("tune --param=lead --best --in-place-of=grunt", C.lead, fight)
  T.equal(counts(best), "40/40, was 20/40")
  T.near(best.value, 1, 0.26) -- A radius is a quarter of the lead.
  T.contains(C.must("tune", C.lead, fight, "--param=lead --hit-rate=50%"), "As played, 60 of 80")
  C.fails(1, "reaches a hit rate of 10%", "tune", C.lead, fight, "--param=lead --hit-rate=10%")
end)

T.test("damage is given as played and as replayed, over the recording's seconds", function()
  local result = C.json("eval lead", fight)
  local seconds = tonumber(C.must("eval", fight):match("aimrec, ([%d.]+) s"))
  for _, score in ipairs { result, result.played, result.traces[1].by_target[2].played } do
    assert(score.hits > 0)
    T.equal(score.damage, score.hits) -- The game's weapons deal 1.
    T.near(score.damage / score.damage_rate, seconds, 0.05)
  end
end)

T.test("a recording is replayed under each preset, and tuned for damage into a new one", function()
  local game = record()
  local got = C.json("eval", game.path, "--each-preset --in-place-of=grunt")
  T.equal(("%d %s %d"):format(got.hits, got.presets[1].preset, got.presets[1].hits), "20 hard 40")
  T.contains(C.must("eval", game.path, "--each-preset"), "as played")
  local script = game.folder .. "/grunt.lua"
  local _, code, err = C.run("tune", script, game.path, "--in-place-of=grunt --param=lead",
    "--most-damage --preset=best --write")
  T.equal(code .. err, "0")
  T.equal(C.json("eval", game.path, "--preset=best --in-place-of=grunt").hits, 40)
end)

T.done()
