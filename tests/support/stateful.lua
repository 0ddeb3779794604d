-- Uses every method and every kind of state, so that tests of saves and replays cover them all.
local aimkit = require "aimkit"

local Drift = { params = { by = 1 } }
function Drift:init() self.turned = math.random() end
function Drift:reloaded() self.turned = self.turned / 2 end
function Drift:ended(outcome) self.turned = self.turned + math.min(outcome.gap, 1) / 8 end
function Drift:aim(shot)
  self.turned = (self.turned + self.by) % 3
  shot:rotate(self.turned)
end

local Wild = {}
function Wild:aim(shot)
  self.shots = (self.shots or 0) + 1
  shot:scatter(self.shots % 3):wobble(1)
end

local Stateful = {
  params = {
    rate = { 0.3, min = 0, max = 1 },
    side = { "ahead", choices = { "ahead", "behind" } },
    shaky = true,
  },
  presets = { hard = { rate = 0.6, side = "behind" } },
}

function Stateful:init()
  self.first_rate, self.luck, self.eye = self.rate, math.random(), aimkit.tracker()
end

function Stateful:reloaded()
  self.luck = self.luck / 2
end

function Stateful:ended(outcome)
  self.luck = outcome.hit and math.random() or self.luck
  outcome.target.shared.last_gap = outcome.tag and math.min(outcome.gap, 1) or nil
end

function Stateful:choose(target, gun)
  self.looks = (self.looks or 0) + 1
  return gun:random() - target.incoming + (target.current and 1 or 0)
end

function Stateful:attack(gun)
  gun.shared.attacks = (gun.shared.attacks or 0) + 1
  if gun:claim(1, "big") then gun:track(gun:random() / 4):lock(0.2):wait(0.1):fire(2, "pair") end
  gun:fire():wait(math.min(gun.hidden_for, 0.5) + gun.shared.attacks % 3 / 10)
end

function Stateful:aim(shot)
  if not shot.preview then self.eye:observe(shot.now, shot.target.position) end
  self.last = shot.from
  shot:guess():offset(self.eye.velocity / 50):spread(self.luck + self.first_rate)
  shot:run(self.shaky and shot.from.x < 0 and Wild or Drift)
  if shot.blocked or not shot:claim(0.5) then shot:accuracy(self.rate, self.side) end
  shot:rotate(shot.target.shared.last_gap or 0)
  if shot.ally_in_line and shot.pellet == shot.round then shot:cancel("ally") end
  if shot:random() < (shot.game.level or 0) / 20 then shot:hold() end
end

return Stateful
