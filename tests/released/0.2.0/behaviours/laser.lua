-- Tracks you with a laser, locks, and fires: dodge after the lock, or hide before it.
---@class Laser: aimkit.Behaviour
---@field track number
---@field lock number
---@field rest number
local Laser = {
  params = {
    track = { 1.5, min = 0, max = 6, doc = "seconds for which the laser follows you" },
    lock = { 0.5, min = 0, max = 2, doc = "seconds that you then have to dodge" },
    rest = { 2, min = 0.1, max = 10, doc = "seconds until it tracks again" },
  },
  presets = { easy = { track = 2, lock = 0.8, rest = 3 }, hard = { track = 1, lock = 0.25 } },
}

---@param gun aimkit.Gun
function Laser:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  gun:track(self.track):lock(self.lock):fire():wait(self.rest)
end

---@param shot aimkit.Shot
function Laser:aim(shot)
  shot:lead()
  if not shot.visible then shot:cancel("lost sight") end
end

return Laser
