-- The ring duel on the reference recordings, against figures from an independent program.
local T = require "support.harness"
local C = require "cli.command"

local doom = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"

-- Hit rates are percentages. Those of lead are floors; `step` is a tenth of the radius.
local groups = {
  { files = "freedm", duel = doom,
    step = 2.7, shots = 2865, direct = 20.6, lead = 25.5, rounded = 22 },
  { files = "freedoom1", duel = doom,
    step = 2.7, shots = 1252, direct = 31.5, lead = 34.5, rounded = 31 },
  { files = "robocode", duel = "--distance=300 --speed=420 --radius=18 --teleport-speed=300",
    step = 1.8, shots = 1236, direct = 13.2, lead = 64, rounded = 52 },
  { files = "stk", duel = "--distance=30 --speed=50 --radius=1.2 --teleport-speed=120",
    step = 0.12, shots = 2029, direct = 6.9, lead = 52, rounded = 44 },
}

local function percent(group, behaviour, flags)
  local traces = ("%s/%s-*.csv"):format(T.quote(T.shared("traces")), group.files)
  local got = C.json("eval", "behaviours/" .. behaviour, traces, group.duel, flags or "")
  T.equal(got.shots, group.shots)
  return 100 * got.hit_rate
end

local function at_least(got, floor)
  assert(got >= floor, ("hit %.2f%%, want at least %g%%"):format(got, floor))
end

for _, group in ipairs(groups) do
  T.test(group.files .. ": the shots scored and direct's hits match the reference", function()
    T.near(percent(group, "direct.lua"), group.direct, 0.05)
  end)

  T.test(group.files .. ": lead holds its rate on clean positions", function()
    at_least(percent(group, "lead.lua"), group.lead)
  end)

  T.test(group.files .. ": lead holds its rate on rounded positions", function()
    at_least(percent(group, "lead.lua", "--round=" .. group.step), group.rounded)
  end)
end

T.done()
