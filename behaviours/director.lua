-- Caps each player's damage a second from all shooters whose aim ends with shot:run(Director).
---@class Director: aimkit.Behaviour
---@field cap number
local Director = {
  params = { cap = { 1, min = 0.01, max = 1000, doc = "damage a second on each player" } },
  presets = { easy = { cap = 0.5 }, hard = { cap = 2 } },
}

local CALM_BACKLOG = 1 -- seconds, up to which every shot may hit
local LONGEST_BACKLOG = 5 -- seconds, so that a heavy fight is soon forgotten

-- The backlog is how long the cap will take to allow all the fire at this player, and it runs out
-- at director_calm_at. Adds this shot's seconds to it, and returns the sum.
---@param shot aimkit.Shot
---@param seconds number
local function add_to_backlog(shot, seconds)
  local player = shot.target.shared
  local backlog = math.max((player.director_calm_at or shot.now) - shot.now, 0)
  if backlog < LONGEST_BACKLOG then
    player.director_calm_at = shot.now + backlog + seconds
  end
  return backlog + seconds
end

-- A turn lasts until the cap has allowed the damage of the volley that took it. So each winner
-- leaves that time in director_turn, and the next claim must wait for it.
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
  local backlog = add_to_backlog(shot, seconds)
  if backlog > CALM_BACKLOG and not has_turn then
    shot:miss(2, "facing")
  end
end

return Director
