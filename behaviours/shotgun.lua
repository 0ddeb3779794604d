-- Fans a volley's pellets evenly about the lead.
---@class Shotgun: aimkit.Behaviour
---@field fan number
---@field jitter number
local Shotgun = {
  params = {
    fan = { 16, min = 0, max = 90, doc = "degrees from the first pellet to the last" },
    jitter = { 0.5, min = 0, max = 10, doc = "random degrees added to each" },
  },
}

---@param shot aimkit.Shot
function Shotgun:aim(shot)
  shot:lead():fan(self.fan):spread(self.jitter)
end

return Shotgun
