-- Fires at you in the open, and lobs a grenade over your cover if you stay behind it.
---@class Grenadier: aimkit.Behaviour
---@field patience number
---@field rest number
local Grenadier = {
  params = {
    patience = { 1.5, min = 0.1, max = 10, doc = "seconds that it lets you hide" },
    rest = { 2, min = 0.1, max = 10, doc = "seconds after each throw" },
  },
  presets = { easy = { patience = 4, rest = 3 }, hard = { patience = 0.5, rest = 1.2 } },
}
local MEMORY = 20 -- seconds; it does not throw at someone whom it has not seen for this long

---@param gun aimkit.Gun
function Grenadier:attack(gun)
  if gun.visible then return gun:fire():wait(self.rest) end
  if gun.hidden_for < self.patience or gun.hidden_for > MEMORY then return gun:wait(0.1) end
  gun:fire(1, "grenade"):wait(self.rest)
end

---@param shot aimkit.Shot
function Grenadier:aim(shot)
  shot:arc("clear"):lead(shot.visible and 1 or 0)
  if not shot.reachable then return shot:hold("out of reach") end
  if shot.blocked then shot:hold("no way over") end
end

return Grenadier
