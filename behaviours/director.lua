-- Caps each player's damage a second from all shooters whose aim ends with shot:run(Director).
---@class Director: aimkit.Behaviour
---@field cap number
local Director = {
  params = { cap = { 1, min = 0.01, max = 1000, doc = "damage a second on each player" } },
  presets = { easy = { cap = 0.5 }, hard = { cap = 2 } },
}

local MEMORY = 5 -- seconds: the longest that a player stays under fire after the last shot

-- Every shot puts the player under fire for its seconds. Over a second of that is too much.
---@param shot aimkit.Shot
---@param seconds number
local function is_too_much(shot, seconds)
  local player = shot.target.shared
  local left = math.max((player.director_calm_at or shot.now) - shot.now, 0) + seconds
  player.director_calm_at = shot.now + math.min(left, MEMORY)
  return left > 1
end

-- When there is too much fire, the shooters take turns, and the others miss.
---@param shot aimkit.Shot
function Director:aim(shot)
  if not shot.aimed then shot:lead() end
  if not shot.means_to_hit then return end
  local seconds = shot.weapon.damage / self.cap -- how long the cap takes to allow this damage
  local has_turn = shot:claim(seconds * shot.pellets, "director")
  if is_too_much(shot, seconds) and not has_turn then
    shot:miss(2, "facing")
  end
end

return Director
