-- Prefers near and wounded targets in sight, sticks to its choice, and never fires through an ally.
---@class Tank: aimkit.Behaviour
---@field cruelty number
---@field loyalty number
local Tank = {
  params = {
    cruelty = { 0.5, min = 0, max = 1, doc = "how much nearer a target at no health seems" },
    loyalty = { 0.3, min = 0, max = 1, doc = "how much nearer its present target seems" },
  },
  presets = { easy = { cruelty = 0 }, hard = { cruelty = 0.8 } },
  init = function(self) self.blocked = {} end,
}

---@param target aimkit.Target
function Tank:choose(target)
  if not target.visible then return nil end
  local hurt = 1 - math.max(0, math.min(target.health or 1, 1))
  local d = target.distance * (1 - self.cruelty * hurt) * (target.current and 1 - self.loyalty or 1)
  return self.blocked[target.id] and -d or 1 / d -- a target behind an ally comes last
end

---@param shot aimkit.Shot
function Tank:aim(shot)
  if shot.total % 6 == 0 and next(self.blocked) then self.blocked = {} end -- allies may have moved
  local blocked = shot:lead().ally_in_line and shot:hold("an ally is in the way")
  if not shot.preview then self.blocked[shot.target.id] = blocked and true or nil end
end

return Tank
