-- As shooter.health falls from 1 it fires rings, a spiral, an aimed fan, then walls with one gap.
---@class BulletHell: aimkit.Behaviour
---@field pace number
local Hell = {
  params = { pace = { 1, min = 0.25, max = 4, doc = "scales how often it fires" } },
  presets = { easy = { pace = 0.6 }, hard = { pace = 1.5 } },
}

---@param gun aimkit.Gun
function Hell:attack(gun)
  local health = gun.shooter.health or 1
  if health > 0.75 then
    gun:fire(24, "ring"):wait(0.9 / self.pace)
  elseif health > 0.5 then
    gun:fire(3, "spiral"):wait(0.12 / self.pace)
  elseif health > 0.25 then
    gun:fire(5, "fan"):wait(0.6 / self.pace)
  else
    gun:fire(14, "wall"):wait(2 / self.pace)
  end
end

-- Evenly all the way round, each ring in the gaps of the last.
---@param shot aimkit.Shot
local function ring(shot)
  local apart = 360 / shot.pellets
  shot:heading(apart / 2 * shot.total):ring()
end

-- Evenly all the way round, and 11 degrees further on with each volley.
---@param shot aimkit.Shot
local function spiral(shot)
  shot:heading(11 * shot.total):ring()
end

-- Spread over 32 degrees, with the middle bullet on the lead.
---@param shot aimkit.Shot
local function fan(shot)
  shot:lead():fan(32)
end

-- Side by side, too close to slip between, but for a gap that moves five places with each volley.
---@param shot aimkit.Shot
local function wall(shot)
  local gap_width = 2 -- in bullets
  local gap_after = 1 + (5 * shot.total) % (shot.pellets - 1)
  local place = shot.pellet
  if place > gap_after then
    place = place + gap_width
  end
  local middle = (shot.pellets + gap_width + 1) / 2
  local apart = 1.5 * (shot.target.radius + shot.weapon.radius)
  shot:heading(shot.bearing):muzzle(apart * (place - middle))
end

local PATTERNS = { ring = ring, spiral = spiral, fan = fan, wall = wall }

---@param shot aimkit.Shot
function Hell:aim(shot)
  local pattern = PATTERNS[shot.tag] or fan -- A game that keeps the trigger gives no tag.
  pattern(shot)
end

return Hell
