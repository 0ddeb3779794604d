-- Reacts late with an unsteady hand, so a sudden change of direction fools it.
---@class Rookie: aimkit.Behaviour
---@field reaction number
---@field shake number
local Rookie = {
  params = {
    reaction = { 0.35, min = 0, max = 1.5, doc = "seconds before it notices a change" },
    shake = { 2, min = 0, max = 20, doc = "how far its hand drifts, in degrees" },
  },
}

---@param shot aimkit.Shot
function Rookie:aim(shot)
  shot:lag(self.reaction):lead():wobble(self.shake, 0.7) -- 0.7 sways a second
end

return Rookie
