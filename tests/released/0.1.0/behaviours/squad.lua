-- However many fire, they take turns: at most one aims to hit in `every` seconds.
---@class Squad: aimkit.Behaviour
---@field every number
---@field gap number
---@field waiting_since number?
local Squad = {
  params = {
    every = { 1.5, min = 0.1, max = 10, doc = "least seconds between the squad's true shots" },
    gap = { 2.5, min = 0, max = 10, doc = "how wide the others go, in target radii" },
  },
}

---@param shot aimkit.Shot
function Squad:aim(shot)
  -- Whoever had a turn lately needs a longer lull, so the one who has waited most goes next.
  local waited = shot.now - (self.waiting_since or -math.huge)
  if shot:claim(self.every * (1 + self.every / math.max(waited, self.every))) then
    if shot.pellet == shot.pellets then self.waiting_since = shot.now end
    shot:lead()
  else
    shot:miss(self.gap)
  end
end

return Squad
