-- Fires a missile that steers after you: run straight and it hits, so cut across it late.
-- The game's world needs `flies_shots`.
---@class Missile: aimkit.Behaviour
---@field agility number
---@field pace number
---@field fuel number
local Missile = {
  params = {
    agility = { 115, min = 0, max = 720, doc = "degrees a second that the missile turns" },
    pace = { 1, min = 0.25, max = 4, doc = "times the weapon's speed" },
    fuel = { 4, min = 0.5, max = 20, doc = "seconds for which it flies" },
  },
  presets = { easy = { agility = 60, pace = 0.8 }, hard = { agility = 170, fuel = 6 } },
}

---@param weapon aimkit.HeldWeapon
function Missile:arm(weapon)
  weapon.speed = weapon.speed * self.pace
  weapon.top_speed = weapon.top_speed * self.pace
  weapon.lifetime = self.fuel
end

---@param shot aimkit.Shot
function Missile:aim(shot)
  shot:lead():home(self.agility)
end

return Missile
