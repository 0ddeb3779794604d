-- Marks spots along your path, then fires shells that land on them one after another.
-- Give the weapon `gravity` to lob them, and a `blast`.
---@class Artillery: aimkit.Behaviour
---@field shells integer
---@field warning number
---@field flight number
---@field apart number
---@field rest number
local Artillery = {
  params = {
    shells = { 3, min = 1, max = 12, step = 1, doc = "shells in a salvo" },
    warning = { 0.5, min = 0, max = 3, doc = "seconds that the spots show before it fires" },
    flight = { 1, min = 0.2, max = 6, doc = "seconds that the first shell is in the air" },
    apart = { 0.35, min = 0, max = 2, doc = "seconds from one landing to the next" },
    rest = { 3, min = 0.1, max = 15, doc = "seconds after each salvo" },
  },
  presets = { easy = { warning = 1, rest = 4.5 }, hard = { shells = 5, flight = 0.7, rest = 2 } },
}

---@param weapon aimkit.HeldWeapon
function Artillery:arm(weapon)
  weapon.bursts_at_aim = true
  weapon.lifetime = self.flight + self.apart * self.shells + 1 -- a second to spare
end

---@param gun aimkit.Gun
function Artillery:attack(gun)
  gun:lock(self.warning):fire(self.shells):wait(self.rest)
end

---@param shot aimkit.Shot
function Artillery:aim(shot)
  local delay = self.apart * (shot.pellet - 1)
  shot:arrive(self.flight + delay):lead():ground()
end

return Artillery
