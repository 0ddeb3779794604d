-- Fires in threes: where you will be, where you are, and where you would dodge to.
---@class Bracket: aimkit.Behaviour
---@field dodge number
local Bracket = {
  params = { dodge = { 1, min = 0, max = 2, doc = "how far back it expects you to turn" } },
}

---@param shot aimkit.Shot
function Bracket:aim(shot)
  local place = ((shot.pellets > 1 and shot.pellet or shot.index) - 1) % 3
  if place == 0 then
    shot:lead()
  elseif place == 1 then
    shot:lead(0)
  else
    shot:lead(-self.dodge)
  end
end

return Bracket
