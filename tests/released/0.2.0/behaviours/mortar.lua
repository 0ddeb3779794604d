-- Drops shells in a zone round where you are heading, and saves them if you are out of reach.
---@class Mortar: aimkit.Behaviour
---@field lead number
---@field zone number
local Mortar = {
  params = {
    lead = { 0.8, min = 0, max = 2, doc = "0 centres the zone on you, 1 on the intercept" },
    zone = { 2.5, min = 0, max = 12, doc = "the zone's radius, in target radii" },
  },
}

---@param shot aimkit.Shot
function Mortar:aim(shot)
  shot:scatter(self.zone):lead(self.lead)
  if not shot.reachable then shot:lead(0) end
  if not shot.reachable then shot:hold() end
end

return Mortar
