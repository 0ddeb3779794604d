-- Fires bursts of three, and leads you a little too short.
---@class GameGrunt: aimkit.Behaviour
---@field lead number
local Grunt = { params = { lead = { 0.8, min = 0, max = 2 } } }

---@param weapon aimkit.Weapon
function Grunt:arm(weapon)
  weapon.speed, weapon.damage = 380, 8
end

---@param gun aimkit.Gun
function Grunt:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  gun:fire():wait(0.12):fire():wait(0.12):fire():wait(1.4)
end

---@param shot aimkit.Shot
function Grunt:aim(shot)
  shot:lead(self.lead):spread(3)
end

return Grunt
