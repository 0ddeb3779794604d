-- Fires one shot to make you dodge, and straight after it another at where you will dodge to.
---@class Herder: aimkit.Behaviour
---@field dodge number
---@field rest number
local Herder = {
  params = {
    dodge = { 0.3, min = 0, max = 2, doc = "the share of your run that it expects you to give up" },
    rest = { 1.1, min = 0.1, max = 10, doc = "seconds between pairs" },
  },
  presets = { easy = { rest = 2.2 }, hard = { rest = 0.7 } },
}

---@param gun aimkit.Gun
function Herder:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  -- The trap is fired before the player can react to the bait, so the player dodges only the bait.
  gun:fire(1, "bait"):wait(0.1):fire(1, "trap"):wait(self.rest)
end

---@param shot aimkit.Shot
function Herder:aim(shot)
  local is_trap = shot.tag == "trap" or not shot.tag and shot.index % 2 == 0
  if is_trap then shot:lead(1 - self.dodge, 0) else shot:lead() end
end

return Herder
