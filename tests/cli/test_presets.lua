-- The command with presets, booleans and strings.
local T = require "support.harness"
local C = require "cli.command"

local PARAMS =
  'lead = { 1, min = 0, max = 1 }, calm = false, side = { "a", choices = { "a", "7" } }'
local PRESETS = "B.presets = { easy = { lead = 0 }, odd = { lead = 0.5 } }"
local AIM = 'if self.calm or self.side == "7" then return shot:hold() end shot:lead(self.lead)'
local tunable = C.script("tunable", AIM, PARAMS, PRESETS)

local function eval(flags)
  return C.json("eval", tunable, C.runner, C.duel, flags)
end

T.test("a preset replaces the defaults, and --set beats it", function()
  T.equal(eval("").hit_rate, 1)
  T.equal(eval("--preset=easy").hits, C.json("eval", C.direct, C.runner, C.duel).hits)
  T.equal(eval("--preset=easy --set lead=1").hit_rate, 1)
end)

T.test("a behaviour without the preset uses its defaults, with no warning", function()
  local out, code, err = C.run("eval --json --preset=easy", tunable, C.lead, C.runner, C.duel)
  T.equal(code, 0)
  T.equal(err, "")
  T.equal(C.decode(out).behaviours[2].hit_rate, 1)
end)

T.test("a preset that none has is a wrong call, with the nearest", function()
  for _, call in ipairs { "check", "eval " .. C.runner, "tune --best --param=lead " .. C.runner } do
    C.fails(2, "unknown preset eesy; did you mean easy?", call, tunable, "--preset=eesy")
  end
  C.fails(2, "unknown preset", "check", tunable, "--preset=" .. ("x"):rep(40))
end)

T.test("--set takes booleans and strings, and names a value that does not fit", function()
  for _, flag in ipairs { "calm=true", "calm=1", "side=7" } do
    T.equal(eval("--set " .. flag).fired, 0)
  end
  T.equal(eval("--set calm=false --set side=a").held, 0)
  C.fails(2, "takes true or false, not 'yes'", "check --set calm=yes", tunable)
  C.fails(2, "'b' is not among its choices: 'a', '7'", "check --set side=b", tunable)
  C.fails(2, "calm is not a number", "tune --best --param=calm", tunable, C.runner)
end)

T.test("check tries each preset, boolean and choice", function()
  for condition, note in pairs {
    ["self.lead == 0.5"] = "with the preset odd",
    ["self.calm"] = "with calm=true",
    ["self.side == '7'"] = "with side=7",
  } do
    local body = ("if %s then error('boom') end"):format(condition)
    C.fails(1, note, "check", C.script("faulty", body, PARAMS, PRESETS))
  end
end)

T.test("check keeps to the preset that it is given", function()
  local script = C.script("faulty", "if self.lead == 0.5 then error('boom') end", PARAMS, PRESETS)
  -- There are five fights for the preset, and five for the other value of lead, calm and side.
  T.contains(C.must("check --preset=easy", script), "ok in 20 fights")
end)

T.done()
