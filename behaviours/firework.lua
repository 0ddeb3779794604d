-- Fires shells that burst into curving rings, then sparks that slow, stop and dart at you.
-- It needs `flies_shots`.
---@class Firework: aimkit.Behaviour
---@field petals integer
---@field curl number
---@field sparks integer
---@field drift number
---@field rest number
local Firework = {
  params = {
    petals = { 16, min = 3, max = 64, step = 1, doc = "bullets in a shell's ring" },
    curl = { 30, min = -90, max = 90, doc = "degrees a second that they curve to the left" },
    sparks = { 6, min = 1, max = 32, step = 1, doc = "bullets that stop and aim again" },
    drift = { 1, min = 0.2, max = 3, doc = "seconds that a spark takes to stop" },
    rest = { 1.5, min = 0.2, max = 10, doc = "seconds after each volley" },
  },
  presets = { easy = { petals = 10, sparks = 3, rest = 2.5 }, hard = { petals = 24, rest = 1 } },
}

local BURST_AT = 0.5 -- of the shell's way to you
local BURN_OUT = 5 -- seconds, since a bullet that curves might never leave the field

---@param weapon aimkit.HeldWeapon
function Firework:arm(weapon)
  weapon.lifetime = BURN_OUT
  if weapon.tag == "spark" then weapon.friction = weapon.speed / self.drift end
end

---@param gun aimkit.Gun
function Firework:attack(gun)
  gun:fire(1, "shell"):wait(self.rest)
  gun:fire(self.sparks, "spark"):wait(self.rest)
end

---@param shot aimkit.Shot
function Firework:aim(shot)
  if shot.tag == "petal" then
    shot:ring():curve(self.curl)
  elseif shot.tag == "spark" then
    shot:heading(shot.bearing + 180 / shot.pellets):ring() -- half a place round, to pass you by
    shot:split(self.drift, 1, "dart")
  elseif shot.tag == "dart" then
    shot:lead()
  else
    shot:lead()
    shot:split(BURST_AT * shot.flight_time, self.petals, "petal")
  end
end

return Firework
