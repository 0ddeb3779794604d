-- Sweeps a beam along behind you: keep running and it trails you, but stop and it catches up.
---@class Beam: aimkit.Behaviour
---@field trail number
---@field sweep number
---@field burn number
---@field power number
---@field rest number
local Beam = {
  params = {
    trail = { 0.3, min = 0, max = 2, doc = "seconds by which it aims behind a runner" },
    sweep = { 30, min = 5, max = 180, doc = "degrees a second that it turns while it is on" },
    burn = { 3, min = 0.2, max = 10, doc = "seconds for which it stays on" },
    power = { 2, min = 0.1, max = 10, doc = "times the weapon's damage, dealt each second" },
    rest = { 1.5, min = 0.1, max = 10, doc = "seconds between beams" },
  },
  presets = { easy = { sweep = 15, power = 1 }, hard = { trail = 0.2, sweep = 60, power = 3 } },
}

local WARNING = 0.6 -- seconds for which it shows its aim before the beam comes on
local SWIVEL = 360 -- degrees a second, so that it can face anyone within the warning

---@param weapon aimkit.HeldWeapon
function Beam:arm(weapon)
  weapon.damage = weapon.damage * self.power
end

---@param gun aimkit.Gun
function Beam:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  gun:turn(SWIVEL):track(WARNING)
  gun:turn(self.sweep):beam(self.burn):wait(self.rest)
end

---@param shot aimkit.Shot
function Beam:aim(shot)
  shot:at(shot.target:predict(-self.trail))
end

return Beam
