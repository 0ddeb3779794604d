-- Keeps firing, but spares a target whose health is low. The game sets target.health, 0 to 1.
---@class Mercy: aimkit.Behaviour
---@field below number
local Mercy = {
  params = { below = { 0.2, min = 0, max = 1, doc = "the health under which it spares you" } },
}

---@param shot aimkit.Shot
function Mercy:aim(shot)
  shot:lead()
  if (shot.target.health or 1) < self.below then shot:spare() end
end

return Mercy
