-- The ring duel on the reference traces, against figures from an independent program.
local T = require "support.harness"
local C = require "cli.command"
local groups = require "cli.recordings"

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

  T.test(group.files .. ": the learner beats every closed formula", function()
    at_least(percent(group, "learner.lua"), group.learner)
  end)

  T.test(group.files .. ": spare fires every shot and hits none", function()
    T.equal(percent(group, "mercy.lua", "--set target.health=0"), 0)
  end)
end

local function holds_floors(group, traces)
  for _, behaviour in ipairs { "lead", "learner" } do
    local got = C.json("eval", ("behaviours/%s.lua"):format(behaviour), traces, group.duel)
    at_least(100 * got.hit_rate, group[behaviour])
  end
end

for _, group in ipairs(groups.jumping) do
  T.test(group.name .. ": lead and the learner hold their rates in 3D", function()
    local traces = {}
    for i, files in ipairs(group.files) do
      traces[i] = ("%s/%s.csv"):format(T.quote(T.shared("traces")), files)
    end
    holds_floors(group, table.concat(traces, " "))
  end)
end

for _, trace in ipairs(groups.shipped) do
  T.test(trace.file .. ": lead and the learner hold their rates", function()
    holds_floors(trace, ("traces/%s.csv"):format(trace.file))
  end)
end

T.test("every shipped trace has floors", function()
  local _, count = T.must("ls traces/*.csv"):gsub("%.csv", "")
  T.equal(count, #groups.shipped)
end)

T.done()
