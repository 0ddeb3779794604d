-- Fires two slow missiles that home on you. Put a wall in their way.
---@class GameLauncher: aimkit.Behaviour
local Launcher = {}

---@param weapon aimkit.Weapon
function Launcher:arm(weapon)
  weapon.speed, weapon.damage, weapon.blast = 170, 20, 50
end

---@param gun aimkit.Gun
function Launcher:attack(gun)
  gun:wait(3):fire(2)
end

---@param shot aimkit.Shot
function Launcher:aim(shot)
  shot:lead():fan(80):home(70)
end

return Launcher
