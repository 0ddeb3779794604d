-- Gets surer the longer you stay in view, and starts again when you break its sight.
---@class Sniper: aimkit.Behaviour
---@field settle number
---@field gap number
---@field lost_at number?
local Sniper = {
  params = {
    settle = { 3, min = 0.1, max = 15, doc = "seconds in view until it is sure" },
    gap = { 4, min = 0, max = 10, doc = "how wide its first shot goes, in target radii" },
  },
}

---@param shot aimkit.Shot
function Sniper:aim(shot)
  if not shot.visible then
    self.lost_at = shot.now
    shot:hold()
    return
  end
  local in_view = math.min(shot.engaged_for, shot.now - (self.lost_at or -math.huge))
  local doubt = 1 - in_view / self.settle
  if doubt > 0 then
    shot:miss(self.gap * doubt)
  else
    shot:lead()
  end
end

return Sniper
