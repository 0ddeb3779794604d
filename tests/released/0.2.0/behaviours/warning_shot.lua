-- Opens each engagement with a shot across the bow, then fires to hit.
---@class WarningShot: aimkit.Behaviour
---@field warnings integer
---@field gap number
local WarningShot = {
  params = {
    warnings = { 1, min = 0, max = 10, step = 1, doc = "shots that miss on purpose" },
    gap = { 2, min = 0, max = 10, doc = "their clear air, in target radii" },
  },
}

---@param shot aimkit.Shot
function WarningShot:aim(shot)
  if shot.index <= self.warnings then
    shot:miss(self.gap, "ahead")
  else
    shot:lead()
  end
end

return WarningShot
