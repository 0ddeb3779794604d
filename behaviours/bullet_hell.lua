-- As shooter.health falls from 1 it fires rings, a spiral, an aimed fan, then walls with one gap.
---@class BulletHell: aimkit.Behaviour
---@field pace number
local Hell = {
  params = { pace = { 1, min = 0.25, max = 4, doc = "scales how often it fires" } },
  presets = { easy = { pace = 0.6 }, hard = { pace = 1.5 } },
}
local PHASES = { { tag = "wall", bullets = 14, wait = 2 }, { tag = "fan", bullets = 5, wait = 0.6 },
  { tag = "spiral", bullets = 3, wait = 0.12 }, { tag = "ring", bullets = 24, wait = 0.9 } }

---@param gun aimkit.Gun
function Hell:attack(gun)
  local phase = PHASES[math.max(1, math.min(math.ceil(4 * (gun.shooter.health or 1)), #PHASES))]
  gun:fire(phase.bullets, phase.tag):wait(phase.wait / self.pace)
end

---@param shot aimkit.Shot
function Hell:aim(shot)
  local n, count = shot.pellet, shot.pellets
  if shot.tag == "ring" then return shot:heading(360 * (n + shot.total / 2) / count) end
  if shot.tag == "spiral" then return shot:heading(360 * n / count + 11 * shot.total) end
  if shot.tag ~= "wall" then return shot:lead():rotate(40 * (n - 0.5) / count - 20) end
  local place = n > 1 + 5 * shot.total % (count - 1) and n + 2 or n -- the gap is two bullets wide
  local spacing = 1.5 * (shot.target.radius + shot.weapon.radius) -- no one fits between two
  shot:heading(shot.bearing):muzzle(spacing * (place - (count + 3) / 2))
end

return Hell
