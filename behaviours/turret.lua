-- Turns at its own pace, fires only when lined up, and picks whoever needs the least turning.
---@class Turret: aimkit.Behaviour
---@field turn number
---@field rest number
local Turret = {
  params = {
    turn = { 60, min = 5, max = 360, doc = "degrees a second that the barrel turns" },
    rest = { 1, min = 0.1, max = 10, doc = "seconds after each shot" },
  },
  presets = { easy = { turn = 35, rest = 2 }, hard = { turn = 120, rest = 0.6 } },
}

---@param target aimkit.Target
function Turret:choose(target)
  if not target.visible then return nil end
  return -target.degrees_off
end

---@param gun aimkit.Gun
function Turret:attack(gun)
  gun:turn(self.turn):fire():wait(self.rest)
end

---@param shot aimkit.Shot
function Turret:aim(shot)
  shot:lead()
  if not shot.visible then shot:cancel("lost sight") end
end

return Turret
