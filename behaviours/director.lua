-- Caps each player's damage a second from all shooters whose aim ends with shot:run(Director).
---@class Director: aimkit.Behaviour
---@field cap number
local Director = {
  params = { cap = { 1, min = 0.01, max = 1000, doc = "damage a second on each player" } },
  presets = { easy = { cap = 0.5 }, hard = { cap = 2 } },
}

local LONGEST_BACKLOG = 5 -- seconds, so that a heavy fight is soon forgotten

-- Adds this shot to the fire at the player. More than a second's worth at once is too much.
---@param shot aimkit.Shot
---@param seconds number
local function is_too_much(shot, seconds)
  local player = shot.target.shared
  local backlog = math.max((player.director_calm_at or shot.now) - shot.now, 0)
  if backlog < LONGEST_BACKLOG then
    player.director_calm_at = shot.now + backlog + seconds
  end
  return backlog + seconds > 1
end

-- A turn lasts until the cap has allowed the damage of the volley that took it.
---@param shot aimkit.Shot
---@param seconds number
local function takes_turn(shot, seconds)
  local player = shot.target.shared
  if not shot:claim(player.director_turn or 0, "director") then return false end
  player.director_turn = seconds * shot.pellets
  return true
end

-- While there is too much fire, only the shooter whose turn it is aims to hit.
---@param shot aimkit.Shot
function Director:aim(shot)
  if not shot.aimed then shot:lead() end
  if not shot.means_to_hit then return end
  local seconds = shot.weapon.damage / self.cap -- how long the cap takes to allow this shot
  local has_turn = takes_turn(shot, seconds)
  if is_too_much(shot, seconds) and not has_turn then
    shot:miss(2, "facing")
  end
end

return Director
