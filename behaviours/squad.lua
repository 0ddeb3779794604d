-- However many shooters fire at a target, they take turns: one aims to hit in `every` seconds.
---@class Squad: aimkit.Behaviour
---@field every number
---@field gap number
local Squad = {
  params = {
    every = { 1.5, min = 0.1, max = 10, doc = "least seconds between the squad's true shots" },
    gap = { 2.5, min = 0, max = 10, doc = "how wide the others go, in target radii" },
  },
}

---@param shot aimkit.Shot
function Squad:aim(shot)
  if shot:claim(self.every) then
    shot:lead()
  else
    shot:miss(self.gap)
  end
end

return Squad
