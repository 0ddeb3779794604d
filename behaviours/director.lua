-- Caps each player's damage a second from all shooters whose aim ends with shot:run(Director).
---@class Director: aimkit.Behaviour
---@field cap number
---@field damage table<string, number> The damage of the weapon that each tag fires.
local Director = {
  params = { cap = { 1, min = 0.01, max = 1000, doc = "damage a second on each player" } },
  presets = { easy = { cap = 0.5 }, hard = { cap = 2 } },
  init = function(self) self.damage = {} end,
}

---@param shot aimkit.Shot
function Director:aim(shot)
  local account, damage = shot.target.shared, shot.weapon.damage
  if not shot.preview then self.damage[shot.tag or ""] = damage end
  account.director_paid_at = math.max(account.director_paid_at or shot.now, shot.now)
  -- Hits add to a debt that time pays off at `cap` a second. Shots in the air count as hits.
  local spent = (account.director_paid_at - shot.now) * self.cap + shot.target.incoming
  if not shot.aimed then shot:lead() end
  if spent > math.max(self.cap - damage, 0) and shot.means_to_hit then shot:miss(2, "facing") end
end

---@param outcome aimkit.Outcome
function Director:ended(outcome)
  local account, damage = outcome.target.shared, self.damage[outcome.tag or ""]
  if not (outcome.hit and damage) then return end
  account.director_paid_at = account.director_paid_at + damage / self.cap
end

return Director
