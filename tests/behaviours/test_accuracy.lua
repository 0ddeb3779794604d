-- accuracy.lua on the reference recordings. Each test notes its figures in the TAP output.
local T = require "support.harness"
local C = require "cli.command"
local groups = require "cli.recordings"

local function traces_of(group)
  return ("%s/%s-*.csv"):format(T.quote(T.shared("traces")), group.files)
end

--- The duels of every trace that is long enough, and that lead hits often enough, for a rate.
local function duels_at(rate)
  local duels = {}
  for _, group in ipairs(groups) do
    group.leads = group.leads or C.json("eval behaviours/lead.lua", traces_of(group), group.duel)
    for _, lead in ipairs(group.leads.traces) do
      if lead.shots >= 200 and lead.hit_rate >= rate + 0.05 then
        local duel, flags = {}, group.duel .. " --set rate=" .. rate
        for _, shot in ipairs(C.shots("behaviours/accuracy.lua", T.quote(lead.trace), flags)) do
          if shot.scored == 1 then duel[#duel + 1] = shot end
        end
        duels[#duels + 1] = duel
      end
    end
  end
  assert(#duels >= 10)
  return duels
end

local function hits_between(duel, first, last)
  local hits = 0
  for n = first, last do hits = hits + duel[n].hit end
  return hits
end

local function median_pass(duel)
  local passes = {}
  for n, shot in ipairs(duel) do passes[n] = shot.pass end
  table.sort(passes)
  return passes[#passes // 2 + 1]
end

for _, case in ipairs { { 0.05, 8.5 }, { 0.1, 6.5 }, { 0.2, 5 } } do
  local rate, widest = table.unpack(case)
  T.test("a rate of " .. rate .. " holds on each trace, with near misses and no streak", function()
    local worst, farthest, hits, shots = 0, 0, 0, 0
    for _, duel in ipairs(duels_at(rate)) do
      worst = math.max(worst, math.abs(hits_between(duel, 1, #duel) / #duel - rate))
      farthest = math.max(farthest, median_pass(duel))
      local dry = 0
      for n = 1, #duel - 10 do
        dry = duel[n].hit == 1 and 0 or dry + 1
        if dry == math.floor(2 / rate + 0.5) then
          hits, shots = hits + hits_between(duel, n + 1, n + 10), shots + 10
        end
      end
    end
    local note = "# worst trace %.1f points off, median pass up to %.1f, %.1f%% after a dry spell"
    print(note:format(100 * worst, farthest, 100 * hits / shots))
    assert(worst <= 0.02 and farthest < widest and hits / shots <= rate + 0.06)
  end)
end

T.test("a rate that is out of reach is reported", function()
  local call = "eval behaviours/accuracy.lua traces/freedm-demo3-p1.csv --set rate=0.9"
  T.contains(C.must(call, groups[1].duel), "out of reach")
end)

T.done()
