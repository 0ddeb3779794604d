-- Aims at your feet, so that a near miss still hurts, and leads only as far as the walls allow.
-- It holds its fire if the blast would hurt an ally, or itself when its health is low.
-- The weapon needs a `blast`. The game may set shooter.health, from 0 to 1.
---@class Rocket: aimkit.Behaviour
---@field wary number
local Rocket = {
  params = {
    wary = { 0.1, min = 0, max = 1, doc = "health at or below which it shuns its own blast" },
  },
}

local POINT_BLANK = 2 -- blasts, which leaves room for both bodies to run at each other

---@param shot aimkit.Shot
function Rocket:aim(shot)
  local target = shot.target
  if target.airborne then
    -- It cannot dodge, so go for the floor only if it will have landed.
    shot:lead():ground(target.radius / 2)
  else
    shot:guess():ground()
  end

  local is_point_blank = shot.distance < POINT_BLANK * shot.weapon.blast
  local has_health_to_spare = (shot.shooter.health or 1) > self.wary
  local fires_anyway = is_point_blank and has_health_to_spare and not shot.ally_in_line
  if not fires_anyway then shot:shorten() end
end

return Rocket
