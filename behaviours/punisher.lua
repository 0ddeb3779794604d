-- Waits for you to dash, and fires at where the dash will end, timed to meet you there.
---@class Punisher: aimkit.Behaviour
---@field late number
---@field rest number
local Punisher = {
  params = {
    late = { 0.02, min = 0.01, max = 1, doc = "seconds by which the shot follows you there" },
    rest = { 1, min = 0.1, max = 10, doc = "seconds after each shot, in which a dash is safe" },
  },
  presets = { easy = { late = 0.2, rest = 3 }, hard = { rest = 0.4 } },
}

local GLANCE = 0.03 -- seconds between looks, since a dash is soon over

---@param target aimkit.Target
function Punisher:choose(target)
  if not target.visible then return nil end
  return target.dash_left
end

---@param gun aimkit.Gun
function Punisher:attack(gun)
  if gun.target.dash_left == 0 then return gun:wait(GLANCE) end
  gun:fire():wait(self.rest)
end

---@param shot aimkit.Shot
function Punisher:aim(shot)
  local dash_left = shot.target.dash_left
  if dash_left == 0 then return shot:lead() end -- A game that keeps the trigger may fire any time.
  local flight = math.max(dash_left - shot.weapon.windup, 0) + self.late
  shot:at(shot.target:predict(dash_left)):arrive(flight)
end

return Punisher
