-- Lands `rate` of its shots, however the target moves, and makes the rest near misses.
---@class Accuracy: aimkit.Behaviour
---@field rate number
local Accuracy = {
  params = { rate = { 0.2, min = 0, max = 1, doc = "the share of shots that hit" } },
}

---@param shot aimkit.Shot
function Accuracy:aim(shot)
  shot:lead():accuracy(self.rate)
end

return Accuracy
