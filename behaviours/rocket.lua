-- Leads as far as the walls allow, and aims at your feet, so that a near miss still hurts.
-- It holds its fire if the blast would hurt itself or an ally. The weapon needs a `blast`.
---@class Rocket: aimkit.Behaviour
---@field lead number
local Rocket = {
  params = { lead = { 1, min = 0, max = 2, doc = "0 aims at the target, 1 at the intercept" } },
}

---@param shot aimkit.Shot
function Rocket:aim(shot)
  shot:lead(self.lead):ground():shorten()
end

return Rocket
