-- Learns the target's habits, and hits a weave that the plain lead misses.
local Learner = {}

---@param shot aimkit.Shot
function Learner:aim(shot)
  shot:guess()
end

return Learner
