-- Prefers near and wounded targets in sight, sticks to its choice, and never fires through an ally.
---@class Tank: aimkit.Behaviour
---@field cruelty number
---@field loyalty number
---@field blocked table<integer, boolean> The ids of the targets that it has found behind an ally.
local Tank = {
  params = {
    cruelty = { 0.5, min = 0, max = 1, doc = "how much nearer a target at no health seems" },
    loyalty = { 0.3, min = 0, max = 1, doc = "how much nearer its present target seems" },
  },
  presets = { easy = { cruelty = 0 }, hard = { cruelty = 0.8 } },
}

local LOOK_AGAIN = 6 -- volleys, after which its allies may have moved out of the way

function Tank:init()
  self.blocked = {}
end

-- How far off a target seems: nearer if it is hurt, and nearer if it is the present target.
---@param tank Tank
---@param target aimkit.Target
local function seeming_distance(tank, target)
  local health = math.max(0, math.min(target.health or 1, 1))
  local distance = target.distance * (1 - tank.cruelty * (1 - health))
  if target.current then
    distance = distance * (1 - tank.loyalty)
  end
  return distance
end

---@param target aimkit.Target
function Tank:choose(target)
  if not target.visible then return nil end
  local distance = seeming_distance(self, target)
  -- Either way the nearest scores best, but any target in the clear beats one behind an ally.
  if self.blocked[target.id] then
    return -distance
  end
  return 1 / distance
end

---@param shot aimkit.Shot
function Tank:aim(shot)
  if shot.total % LOOK_AGAIN == 0 and next(self.blocked) then
    self.blocked = {}
  end
  shot:lead()
  if shot.ally_in_line then
    shot:hold("an ally is in the way")
    self.blocked[shot.target.id] = true
  else
    self.blocked[shot.target.id] = nil
  end
end

return Tank
