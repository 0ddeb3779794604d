-- Where each of the manual's pictures is set: who moves how, and with what weapon. Lengths are in
-- pixels, with y up the page. The shooters wake at time 0.

---@class Stage
local DEFAULTS = {
  width = 200, height = 170,
  shooters = { { 100, 16 } }, walls = {}, side_on = false,
  bodies = {}, -- The first is the runner. Each has `at(time)`, and may have `ally` and `health`.
  max_speed = 0,
  speed = 130, gravity = 0, blast = 0, pellets = 1, interval = 9, lifetime = 3, -- The weapon.
  seconds = 0, -- For which the shooters act.
  practice = 0, -- Seconds of firing before time 0, which are not drawn.
  trail = 0.4, -- Seconds of the runner's path before time 0 that are drawn.
  barrels = false, circles = false, -- Draw the barrel as it turns; draw a lock as landing circles.
}

---@param fields table
---@return Stage
local function stage(fields)
  for name, value in pairs(DEFAULTS) do
    if fields[name] == nil then fields[name] = value end
  end
  return fields
end

--- A body that is at x, y at time 0. Each leg is a velocity and the time until which it is kept.
--- The first leg reaches back for ever, and the last one on.
---@param x number
---@param y number
---@param ... number[]
---@return table
local function runs(x, y, ...)
  local legs = { ... }
  local function travelled(time)
    local dx, dy, from = 0, 0, -100
    for _, leg in ipairs(legs) do
      local seconds = math.max(math.min(time, leg[3] or time) - from, 0)
      dx, dy, from = dx + leg[1] * seconds, dy + leg[2] * seconds, leg[3] or time
    end
    return dx, dy
  end
  local x0, y0 = travelled(0)
  return { at = function(time)
    local dx, dy = travelled(time)
    return x + dx - x0, y + dy - y0
  end }
end

--- A body that runs from side to side, turning back every `seconds`.
---@param x number
---@param y number
---@param speed number
---@param seconds number
---@return table
local function weaves(x, y, speed, seconds)
  return { at = function(time)
    return x + speed * (seconds / 2 - math.abs((time + seconds / 2) % (2 * seconds) - seconds)), y
  end }
end

---@param body table
---@param fields table
---@return table
local function with(body, fields)
  fields.at = body.at
  return fields
end

local RUNNER, STILL = runs(40, 125, { 70, 0 }), runs(100, 130)
local LONG_RUNNER = runs(30, 130, { 70, 0 })
local FLOOR = { -500, 12, 900, 12 }

local CIRCLER = { at = function(time)
  return 60 + 45 * math.cos(0.4 + 1.5 * time), 110 + 45 * math.sin(0.4 + 1.5 * time)
end }

--- Seen from the side, a player who stands still and then leaps.
---@param x number
---@return table
local function leaps(x)
  return { at = function(time)
    local t = math.max(time - 0.35, 0)
    return x, 21 + math.max(110 * t - 110 * t * t, 0)
  end }
end

-- It runs for 0.3 s and rests for 0.3 s, and is half way through a run at time 0.
local STUTTERER = { at = function(time)
  local phase = (time + 0.15) % 0.6
  return 45 + 90 * ((time + 0.15) // 0.6 * 0.3 + math.min(phase, 0.3) - 0.15), 125
end }

local DASHER = { at = function(time)
  local phase = time % 2
  local dashed = math.min(math.max(phase - 0.5, 0) / 0.25, 1)
  return 110 + (time // 2) * 170 + 20 * phase + 130 * dashed, 125
end }

--- A stage for a whole behaviour, which has the page to itself.
---@param fields table
---@return Stage
local function wide(fields)
  fields.width, fields.shooters = 420, fields.shooters or { { 210, 16 } }
  fields.bodies, fields.speed = fields.bodies or { LONG_RUNNER }, fields.speed or 200
  return stage(fields)
end

local plain = stage { bodies = { RUNNER } }
local many = stage { bodies = { STILL }, interval = 0.2, seconds = 2.3 }

return {
  readme = plain,

  -- The verbs.
  lead = plain,
  turn = stage { bodies = { CIRCLER }, trail = 1 },
  guess = stage { bodies = { weaves(100, 130, 55, 1.2) }, practice = 96, interval = 0.8,
    seconds = 1.7 },
  miss = plain,
  spare = stage { bodies = { runs(85, 130, { 30, 0, 0.55 }, { 0, 0 }) }, max_speed = 30,
    speed = 110 },
  at = plain,
  smooth = stage { bodies = { STUTTERER }, speed = 115 },
  lag = stage { bodies = { runs(90, 125, { -70, 0, -0.25 }, { 70, 0 }) }, trail = 1.2 },
  scatter = many,
  spread = many,
  accuracy = stage { bodies = { runs(15, 130, { 14, 0 }) }, interval = 1.2, seconds = 11 },
  fan = stage { bodies = { runs(100, 150) }, shooters = { { 100, 65 } }, pellets = 7 },
  muzzle = stage { bodies = { STILL } },
  speed = plain,
  arc = stage { side_on = true, bodies = { runs(170, 21) }, shooters = { { 20, 21 } }, speed = 170,
    gravity = 130,
    walls = { FLOOR, { 100, 12, 100, 65 } }, height = 130 },
  ground = stage { side_on = true, height = 130, shooters = { { 20, 24 } }, blast = 38, speed = 170,
    bodies = { leaps(135) }, walls = { FLOOR } },
  shorten = stage { bodies = { runs(40, 125, { 70, 0, 0.6 }, { 0, 0 }) },
    walls = { { 92, 95, 190, 95 } } },
  home = stage { bodies = { runs(80, 140, { 45, 0, 0.2 }, { -45, 0 }) }, speed = 110,
    lifetime = 2 },
  curve = stage { bodies = { runs(100, 150) }, shooters = { { 100, 80 } }, pellets = 12, speed = 60,
    lifetime = 1.3 },
  split = wide { bodies = { runs(210, 150) }, speed = 70, lifetime = 1.1 },
  hold = stage { width = 300, shooters = { { 150, 16 } },
    bodies = { runs(150, 130), with(runs(150, 75), { ally = true }) } },
  claim = wide { bodies = { runs(210, 130) },
    shooters = { { 100, 16 }, { 210, 16 }, { 320, 16 } } },

  -- The steps.
  fire = stage { width = 260, shooters = { { 130, 16 } }, bodies = { runs(30, 130, { 60, 0 }) },
    seconds = 2.5, speed = 200 },
  lock = stage { width = 280, shooters = { { 140, 16 } }, speed = 500, seconds = 1.6,
    bodies = { runs(60, 130, { 80, 0, 1.25 }, { -80, 0 }) } },
  barrel = stage { width = 240, shooters = { { 150, 16 } }, bodies = { runs(20, 30, { 0, 40 }) },
    seconds = 2, speed = 200, barrels = true },
  beam = stage { bodies = { runs(100, 130, { 80, 0, 1 }, { 0, 0 }) }, seconds = 2.5 },

  -- The cookbook.
  grunt = wide { seconds = 3.6 },
  rookie = wide { bodies = { weaves(210, 130, 110, 2) }, interval = 0.7, seconds = 2.2, trail = 0 },
  warning_shot = wide { interval = 1.5, seconds = 3.1 },
  gunner = wide { bodies = { runs(190, 130, { 20, 0 }) }, interval = 0.25, seconds = 1.1 },
  bracket = wide { bodies = { runs(210, 130, { 90, 0, 0.005 }, { -90, 0 }) }, speed = 160 },
  shotgun = wide { bodies = { runs(150, 130, { 70, 0 }) } },
  sniper = wide { interval = 1.1, seconds = 3.4, speed = 500 },
  laser = wide { bodies = { runs(100, 130, { 90, 0, 1.6 }, { 0, 0 }) }, seconds = 2.1,
    speed = 900 },
  suppress = wide { bodies = { runs(130, 130, { 70, 0, 2 }, { 0, 0 }) },
    walls = { { 215, 100, 330, 100 } },
    interval = 0.4, seconds = 3.3 },
  mercy = wide { bodies = { with(weaves(210, 130, 40, 1), { health = 0.1 }) }, max_speed = 40,
    interval = 1, seconds = 1.1 },
  squad = wide { bodies = { runs(210, 130) }, seconds = 0.9,
    shooters = { { 90, 16 }, { 170, 16, wakes = 0.2 }, { 250, 16, wakes = 0.4 },
      { 330, 16, wakes = 0.6 } } },
  learner = wide { bodies = { weaves(210, 130, 160, 1) }, practice = 90, interval = 0.75,
    seconds = 2.9 },
  tank = wide { bodies = { runs(140, 135, { 60, 0 }), with(runs(210, 75), { ally = true }) },
    interval = 0.25, seconds = 1.6 },
  tower = wide { bodies = { with(runs(190, 130, { 70, 0 }), { health = 2 }),
    with(runs(50, 130, { 70, 0 }), { health = 2 }) },
    interval = 0.15, seconds = 0.5 },
  turret = wide { bodies = { runs(60, 120, { 20, 0 }), runs(300, 130, { -20, 0 }) }, seconds = 2.2,
    barrels = true },
  sweeper = wide { bodies = { runs(90, 130, { 100, 0, 2.2 }, { 0, 0 }) }, seconds = 3 },
  missile = wide { bodies = { runs(150, 135, { 70, 0 }) }, speed = 130, seconds = 0.1 },
  firework = wide { bodies = { runs(210, 155) }, speed = 80, lifetime = 1 },
  sparks = wide { bodies = { runs(170, 145, { 25, 0 }) }, speed = 170 },
  artillery = wide { bodies = { runs(30, 120, { 90, 0 }) }, blast = 20, circles = true,
    seconds = 0.6 },
  punisher = wide { bodies = { DASHER }, practice = 4, seconds = 1 },
  grenadier = wide { side_on = true, height = 150, shooters = { { 40, 21 } }, speed = 222,
    gravity = 150, blast = 25,
    bodies = { runs(330, 21) }, walls = { FLOOR, { 285, 12, 285, 55 } } },
  rocket = wide { side_on = true, height = 110, shooters = { { 40, 40 } }, blast = 45, speed = 330,
    bodies = { leaps(300) }, walls = { FLOOR } },
  boss = wide { bodies = { runs(130, 145, { 50, 0 }) }, speed = 110, seconds = 1.2,
    lifetime = 2 },
}
