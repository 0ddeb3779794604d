-- Passes a target that holds its course with `gap` radii of clear air.
---@class NearMiss: aimkit.Behaviour
---@field gap number
local NearMiss = {
  params = { gap = { 1, min = 0, max = 10, doc = "clear air, in target radii" } },
}

---@param shot aimkit.Shot
function NearMiss:aim(shot)
  shot:miss(self.gap)
end

return NearMiss
