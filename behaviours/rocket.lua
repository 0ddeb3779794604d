-- Aims at your feet, so that a near miss still hurts, and leads only as far as the walls allow.
-- It holds its fire if the blast would hurt an ally, or itself unless it has health to spare.
-- The weapon needs a `blast`. The game may set shooter.health, from 0 to 1.
---@class Rocket: aimkit.Behaviour
---@field wary number
local Rocket = {
  params = {
    wary = { 0.2, min = 0, max = 1, doc = "health at or below which it keeps out of its own blast" },
  },
}

local POINT_BLANK = 1.5 -- blasts, which leaves room for both bodies and a step toward each other

---@param shot aimkit.Shot
function Rocket:aim(shot)
  shot:lead()

  local is_point_blank = shot.distance < POINT_BLANK * shot.weapon.blast
  if is_point_blank and (shot.shooter.health or 0) > self.wary then
    if shot.ally_in_line then shot:hold("an ally is in the blast") end
    return
  end

  -- A target in the air cannot dodge, so a direct hit is the better bet.
  if not shot.target.airborne then shot:ground() end
  shot:shorten()
end

return Rocket
