-- Keeps firing at the spot where it last saw you, for a while after you hide.
---@class Suppress: aimkit.Behaviour
---@field patience number
---@field spread number
---@field spot aimkit.Vec
---@field seen_at number?
local Suppress = {
  params = {
    patience = { 4, min = 0, max = 20, doc = "seconds until it gives up" },
    spread = { 3, min = 0, max = 20, doc = "degrees to either side of the spot" },
  },
}

---@param shot aimkit.Shot
function Suppress:aim(shot)
  local unseen = shot.target.unseen
  if shot.visible or not self.seen_at then
    self.spot, self.seen_at = shot.target.last_seen, shot.now - unseen
  end
  if shot.visible and unseen <= 0.25 then -- the game is still reporting where you are
    shot:lead()
  else
    shot:at(self.spot):spread(self.spread)
  end
  if shot.now - self.seen_at > self.patience then shot:hold() end
end

return Suppress
