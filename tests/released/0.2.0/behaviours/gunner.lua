-- Walks each burst in from behind the target, so that the player sees it coming.
---@class Gunner: aimkit.Behaviour
---@field rounds integer
---@field stride number
local Gunner = {
  params = {
    rounds = { 5, min = 1, max = 20, step = 1, doc = "shots before the true one" },
    stride = { 0.6, min = 0.1, max = 3, doc = "radii nearer with each shot" },
  },
}

---@param shot aimkit.Shot
function Gunner:aim(shot)
  local left = self.rounds - (shot.index - 1) % (self.rounds + 1)
  if left > 0 then
    shot:miss(left * self.stride, "behind")
  else
    shot:lead()
  end
end

return Gunner
