-- Changes its aim as it is hurt: gunner, bracket, learner. The game sets shooter.health, 0 to 1.
local Gunner, Bracket, Learner = require "gunner", require "bracket", require "learner"
local SHORT_BURSTS = { rounds = 3 }

---@class Boss: aimkit.Behaviour
---@field angry number
---@field desperate number
local Boss = {
  params = {
    angry = { 0.66, min = 0, max = 1, doc = "the health at which it starts to bracket" },
    desperate = { 0.33, min = 0, max = 1, doc = "the health at which it starts to learn" },
  },
}

---@param shot aimkit.Shot
function Boss:aim(shot)
  local health = shot.shooter.health or 1
  if health <= self.desperate then
    shot:run(Learner)
  elseif health <= self.angry then
    shot:run(Bracket)
  else
    shot:run(Gunner, SHORT_BURSTS)
  end
end

return Boss
