-- Leads too far, so that shots cross in front of a runner and make them stop.
---@class Overshoot: aimkit.Behaviour
---@field lead number
local Overshoot = {
  params = { lead = { 1.5, min = 1, max = 3, doc = "how many times the true lead" } },
}

---@param shot aimkit.Shot
function Overshoot:aim(shot)
  shot:lead(self.lead)
end

return Overshoot
