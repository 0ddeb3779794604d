-- Fires in bursts while it sees you, with a pause after each in which you can move.
---@class Grunt: aimkit.Behaviour
---@field rounds integer
---@field pause number
---@field spread number
local Grunt = {
  params = {
    rounds = { 3, min = 1, max = 20, step = 1, doc = "shots in a burst, 0.1 s apart" },
    pause = { 1.2, min = 0.1, max = 10, doc = "seconds between bursts" },
    spread = { 2, min = 0, max = 20, doc = "degrees to either side" },
  },
  presets = { easy = { rounds = 2, pause = 2, spread = 5 }, hard = { rounds = 5, pause = 0.8 } },
}

---@param gun aimkit.Gun
function Grunt:attack(gun)
  if not gun.visible then return gun:wait(0.2) end
  for _ = 2, self.rounds do gun:fire():wait(0.1) end
  gun:fire():wait(self.pause)
end

---@param shot aimkit.Shot
function Grunt:aim(shot)
  shot:lead():spread(self.spread)
end

return Grunt
