-- Follows you with a laser, holds still, and fires. Its first shot is a warning.
---@class GameSniper: aimkit.Behaviour
local Sniper = {}

---@param weapon aimkit.Weapon
function Sniper:arm(weapon)
  weapon.speed, weapon.damage = 1400, 35
end

---@param gun aimkit.Gun
function Sniper:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  gun:turn(90):track(1):lock(0.3):fire():wait(2)
end

---@param shot aimkit.Shot
function Sniper:aim(shot)
  shot:lead()
  if shot.index == 1 then shot:miss(1) end
end

return Sniper
