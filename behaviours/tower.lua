-- Holds its fire if shots in the air will kill. The game sets target.health, in units of damage.
---@class Tower: aimkit.Behaviour
---@field prefer "nearest"|"weakest"
local Tower = {
  params = { prefer = { "nearest", choices = { "nearest", "weakest" }, doc = "whom it picks" } },
}

---@param target aimkit.Target
local function is_doomed(target)
  return target.incoming >= (target.health or math.huge) * (1 - 1e-9) -- allows for rounding
end

---@param target aimkit.Target
function Tower:choose(target)
  if not target.visible or is_doomed(target) then return nil end
  if not target.reachable then return nil end
  if self.prefer == "weakest" and target.health then return target.incoming - target.health end
  return -target.distance
end

---@param shot aimkit.Shot
function Tower:aim(shot)
  shot:lead()
  if is_doomed(shot.target) then return shot:hold("it is as good as dead") end
  if not shot.reachable then shot:hold("out of reach") end
end

return Tower
