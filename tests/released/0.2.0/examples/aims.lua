-- What the stock aims claim, as tests. Run them with `aimkit test aims.lua`, and copy any.
-- luacheck: read globals play

-- One turret, 240 above a player who starts in the middle.
---@param behaviour string
---@param player table
---@param more? table Further keys for the turret.
---@return table scene
local function facing(behaviour, player, more)
  local turret = { at = { 0, 240 }, behaviour = behaviour }
  for key, value in pairs(more or {}) do turret[key] = value end
  return { player = player, turrets = { turret } }
end

local STILL = {}
local RUNNER = { at = { -450, 0 }, patrol = { { 450, 0 } } } -- in a straight line, for 4 s
local CIRCLER = { at = { 0, -110 }, pilot = "circle" }

---@param value number
---@param wanted number
---@param tolerance number
local function near(value, wanted, tolerance)
  if math.abs(value - wanted) <= tolerance then return end
  error(("got %g, want %g"):format(value, wanted), 2)
end

return {
  ["direct hits one who stands, and misses one who keeps moving"] = function()
    assert(play { scene = facing("direct", STILL), seconds = 10 }.direct.hit_rate == 1)
    local direct = play { scene = facing("direct", RUNNER), seconds = 3 }.direct
    assert(direct.hits == 0 and direct.misses > 0)
  end,

  ["lead hits anyone who keeps their speed and their turn"] = function()
    assert(play { scene = facing("lead", RUNNER), seconds = 3 }.lead.hit_rate == 1)
    assert(play { scene = facing("lead", CIRCLER) }.lead.hit_rate == 1)
    assert(play { scene = facing("lead", CIRCLER), set = { turn = 0 } }.lead.hit_rate < 0.5)
  end,

  ["overshoot misses a runner whom lead would hit"] = function()
    local overshoot = play { scene = facing("overshoot", RUNNER), seconds = 3 }.overshoot
    assert(overshoot.hits == 0 and overshoot.misses > 0)
  end,

  ["near_miss leaves its gap"] = function()
    local scene = facing("near_miss", RUNNER)
    local shots = play { scene = scene, seconds = 3, set = { gap = 2.5 } }.near_miss.shots
    assert(#shots > 0)
    for _, shot in ipairs(shots) do near(shot.gap, 2.5, 1e-6) end
  end,

  ["warning_shot misses with its first shot, and with no other"] = function()
    local shots = play { scene = facing("warning_shot", STILL), seconds = 10 }.warning_shot.shots
    assert(#shots > 1)
    for _, shot in ipairs(shots) do assert(shot.hit == (shot.index > 1)) end
  end,

  ["accuracy lands its rate, however the player moves"] = function()
    for _, pilot in ipairs { "you", "straight", "circle" } do
      local scene = facing("accuracy", { pilot = pilot })
      near(play { scene = scene, seeds = 5 }.accuracy.hit_rate, 0.2, 0.03)
    end
  end,

  ["learner picks up a zigzag that fools lead"] = function()
    local results = play { scene = "learner" }
    assert(results.learner.hit_rate > 2 * results.lead.hit_rate)
  end,

  ["learner beats lead, and lead beats direct, against a recorded person"] = function()
    local function rate(behaviour)
      return play {
        behaviour = behaviour, trace = "freedoom1-demo1",
        distance = 384, speed = 700, radius = 27, teleport_speed = 2100,
      }[behaviour].hit_rate
    end
    assert(rate("learner") > rate("lead") and rate("lead") > rate("direct"))
  end,

  ["a squad takes turns, with at most one true shot in 1.5 s"] = function()
    local scene, hits = { turrets = {} }, { 0, 0, 0, 0 }
    for i = 1, 4 do scene.turrets[i] = { at = { 200 * i - 500, 240 }, behaviour = "squad" } end
    local squad = play { scene = scene, seconds = 60 }.squad
    for _, shot in ipairs(squad.shots) do
      if shot.hit then hits[shot.shooter] = hits[shot.shooter] + 1 end
    end
    assert(squad.hits >= 28 and squad.hits <= 40)
    for _, count in ipairs(hits) do assert(count >= 5 and count <= 11) end
  end,

  ["mercy keeps firing at a player who is low, and never hits"] = function()
    local mercy = play { scene = facing("mercy", { health = 0.1, healing = 0 }) }.mercy
    assert(mercy.hits == 0 and mercy.misses > 90)
    assert(play { scene = facing("mercy", STILL), seconds = 3 }.mercy.hit_rate == 1)
  end,
}
