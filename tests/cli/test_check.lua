-- aimkit check: each kind of fight and each param's limits bring out the errors that hide there.
local T = require "support.harness"
local C = require "cli.command"

local function failing_if(condition, params)
  return C.script("faulty", ("if %s then error('boom') end"):format(condition), params)
end

T.test("a sound script passes five fights for each setting of its params", function()
  T.equal(C.must("check", C.direct), C.direct .. ": ok in 5 fights\n")
  T.contains(C.must("check", C.lead), "ok in 20 fights") -- defaults, lead 0 and 2, turn 0
end)

T.test("every stock behaviour passes", function()
  T.contains(C.must("check behaviours/*.lua"), "behaviours/lead.lua: ok")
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

T.test("ended is tried with a hit and with a miss", function()
  for _, condition in ipairs { "o.hit", "not o.hit" } do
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

T.test("an error in reloaded is found", function()
  local script = C.script("bad_reload", "", "", "function B:reloaded() error('here') end")
  C.fails(1, "bad_reload.lua:5: here", "check", script)
end)

T.done()
