-- aimkit check: each kind of fight and each param's limits bring out the errors that hide there.
local T = require "support.harness"
local C = require "cli.command"

local function failing_if(condition, params)
  return C.script("faulty", ("if %s then error('boom') end"):format(condition), params)
end

T.test("a sound script passes five fights for each setting of its params", function()
  T.equal(C.must("check", C.direct), C.direct .. ": ok in 5 fights\n")
  -- The four settings are the defaults, lead = 0, lead = 2 and turn = 0.
  T.contains(C.must("check", C.lead), "ok in 20 fights")
end)

T.test("an error names its line and the target that brought it out", function()
  for condition, target in pairs {
    ["shot.target.speed == 0"] = "a still target",
    ["shot.target.speed > 0"] = "a running target",
    ["math.abs(shot.target.turn_rate) > 1"] = "a circling target",
    ["not shot:lead().reachable"] = "an unreachable target",
    ["shot.distance < shot.target.radius"] = "a point-blank target",
  } do
    local err = C.fails(1, "when firing at " .. target, "check", failing_if(condition))
    T.equal(err:match("[^\n]+"), C.folder .. "/faulty.lua:3: boom")
  end
end)

T.test("previews, volleys, lost sight and a second engagement are all tried", function()
  for _, condition in ipairs {
    "shot.preview", "shot.pellet == 3", "not shot.visible", "shot.target.unseen > 1",
    "shot.index == 20", "shot.total > shot.index",
  } do
    C.fails(1, "faulty.lua:3: boom", "check", failing_if(condition))
  end
end)

T.test("the running target dashes and jumps", function()
  for _, condition in ipairs { "shot.target.dash_left > 0", "shot.target.airborne" } do
    C.fails(1, "when firing at a running target", "check", failing_if(condition))
  end
end)

T.test("a bare target in aim is pointed to shot.target", function()
  C.fails(1, "did you mean 'shot.target'?", "check", failing_if("target.airborne"))
end)

T.test("ended is tried with every kind of outcome", function()
  for _, condition in ipairs {
    "o.direct and o.damage == 1", "o.hit and not o.direct and o.damage < 1",
    "o.gap > 0 and not o.stopped_by", "o.stopped_by == 'wall'",
    "o.stopped_by == 'body' and not o.hit", "o.now > 1",
  } do
    local ended = ("function B:ended(o) if %s then error('boom') end end"):format(condition)
    C.fails(1, "ended.lua:5: boom", "check", C.script("ended", "", "", ended))
  end
end)

T.test("a param is tried at its min and max, unless --set fixes it", function()
  local params = "n = { 2, min = 0, max = 9 }"
  C.fails(1, "with n=0", "check", failing_if("self.n == 0", params))
  C.fails(1, "with n=9", "check", failing_if("self.n == 9", params))
  T.contains(C.must("check --set n=3", failing_if("self.n ~= 3", params)), "ok in 5 fights")
end)

T.test("a host's number is nil unless it is set", function()
  local script = failing_if("shot.target.health < 0")
  C.fails(1, "faulty.lua:3:", "check", script)
  T.contains(C.must("check --set target.health=5", script), ": ok")
end)

T.test("a faulty line is shown once, and the other files are still checked", function()
  local script = C.script("varied", "error('boom ' .. shot.distance)")
  local err, out = C.fails(1, "syntax.lua:3:", "check", C.script("syntax", "local = 1"),
    "nowhere.lua", script, C.script("endless", "while true do end"), C.direct)
  T.equal(select(2, err:gsub("boom", "")), 1)
  T.contains(err, "nowhere.lua: cannot open it")
  T.contains(err, "endless.lua:3:")
  T.equal(out, C.direct .. ": ok in 5 fights\n")
end)

T.test("an attack, a choose or presets of the wrong kind is an error", function()
  local kinds = { attack = "a function", choose = "a function", presets = "a table" }
  for field, wanted in pairs(kinds) do
    local script = C.script("wrong_kind", "", "", ("B.%s = 3"):format(field))
    C.fails(1, ("wrong_kind.lua:5: %s: expected %s"):format(field, wanted), "check", script)
  end
end)

T.test("an error in reloaded is found", function()
  local script = C.script("bad_reload", "", "", "function B:reloaded() error('here') end")
  C.fails(1, "bad_reload.lua:5: here", "check", script)
end)

local function warnings_in(err)
  return select(2, err:gsub("warning: ", ""))
end

--- Checks that the call gives one warning, which holds each text, and fails only with --strict.
local function warns(call, ...)
  local out, code, err = C.run("check", call)
  for _, text in ipairs { ... } do T.contains(err, text) end
  T.equal(warnings_in(err), 1)
  T.equal(code, 0)
  T.contains(out, "with warnings")
  err, out = C.fails(1, "--strict", "check --strict", call)
  T.equal(warnings_in(err), 1)
  T.equal(out, "")
end

T.test("a nil that reaches a verb is warned of once, over all the fights", function()
  warns(C.script("nil_lead", "shot:lead(B.skill)", "n = { 1, min = 0, max = 2 }"),
    "nil_lead.lua:3: warning: ")
end)

T.test("a method that nothing calls is warned of", function()
  warns(C.script("update", "", "", "function B:update(dt) self.t = dt end"),
    "update.lua:5: warning: ", "update")
end)

T.test("a field that an outcome lacks is warned of", function()
  warns(C.script("outcome", "", "", "function B:ended(o) self.dry = o.missed end"),
    "outcome.lua:5: warning: ", "missed")
end)

T.test("a function kept in self is warned of", function()
  warns(C.script("kept", "self.pick = function() return 1 end"), "kept.lua", "pick")
end)

T.test("a class that a reload cannot find again is warned of", function()
  warns(C.script("class", [[
    local Style = { go = function() end }; Style.__index = Style
    self.style = self.style or setmetatable({}, Style)]]), "class.lua", "style")
end)

T.test("a number that was set and never read is warned of", function()
  warns(C.direct .. " --set target.health=1", "health")
end)

T.test("a number that one fight of one file reads is not warned of", function()
  local rare = C.script("rare", "if shot.distance < 1 then self.n = shot.game.level end")
  local _, code, err = C.run("check --strict --set game.level=1", C.direct, rare)
  T.equal(err, "")
  T.equal(code, 0)
  warns(rare .. " --set game.level=1 --set shooter.mood=1", "mood")
end)

T.test("a number is not called unread when an error came before its reading", function()
  local err = C.fails(1, "boom", "check --set game.level=1", failing_if("true"), C.direct)
  T.equal(warnings_in(err), 0)
end)

T.test("with --strict a file's warning does not fail the others", function()
  local _, out = C.fails(1, "loose.lua: fails", "check --strict",
    C.script("loose", "shot:lead(B.skill)"), C.direct)
  T.equal(out, C.direct .. ": ok in 5 fights\n")
end)

T.test("each faulty line is shown, whatever the file's name holds", function()
  local script = C.script("odd: name", "if shot.distance < 1 then error('near') end\nerror('far')")
  local err = C.fails(1, "name.lua:3: near", "check", T.quote(script))
  T.contains(err, "name.lua:4: far")
end)

T.test("an error in arm, or in any generation of a split, is found", function()
  local arms = C.script("arms", "shot:lead()", "", "function B:arm(weapon) weapon.sped = 1 end")
  C.fails(1, "arms.lua:5:", "check", arms)
  local splits = C.script("splits", [[
    local generation = #(shot.tag or "") + 1
    if generation == 4 then error("boom") end
    shot:lead():ring():split(9, 12, ("x"):rep(generation))]])
  C.fails(1, "splits.lua:4: boom", "check", splits)
end)

T.test("an attack of beams alone, or one that waits for a dash, counts as firing", function()
  for _, steps in ipairs { "gun:beam(1)", "if gun.target.dash_left > 0 then gun:fire() end" } do
    local attack = ("function B:attack(gun) %s gun:wait(0.05) end"):format(steps)
    C.must("check --strict", C.script("quiet", "shot:lead()", "", attack))
  end
end)

T.done()
