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

-- State as people keep it: an object with a list in it, and objects that inherit.
local Magazine = {}
Magazine.__index = Magazine
function Magazine.new(size) return setmetatable({ size = size, rounds = {} }, Magazine) end
function Magazine:take()
  if #self.rounds == 0 then
    for n = 1, self.size do self.rounds[n] = { kick = n / 10 } end
  end
  return table.remove(self.rounds, 1)
end

local Mood = { calm = 1 }
function Mood:stir(by) self.calm = (self.calm + by) % 2 end

-- Large enough that a preview reads it through a stand-in.
local SWAY = {}
for n = 1, 300 do SWAY[n] = { by = n % 7 / 10 } end

-- This is not saved, so each call leaves it as it found it, unless it is a preview.
local scratch = { previews = 0 }

---@param self table
---@param shot aimkit.Shot
local function remember(self, shot)
  local memory, round = self.memory, self.magazine:take()
  local of_target = memory.targets[shot.target.id] or { shots = 0, owner = memory }
  memory.targets[shot.target.id] = of_target
  of_target.shots, of_target.spot = of_target.shots + 1, of_target.spot or shot.target.position
  table.insert(memory.trail, { at = shot.from, round = round })
  if #memory.trail > 90 then table.remove(memory.trail, 1) end
  memory.uses[self.mood] = (memory.uses[self.mood] or 0) + 1
  self.mood:stir(round.kick)
  local count = 0
  for _ in pairs(shot.total % 5 == 0 and memory.trail or memory.targets) do count = count + 1 end
  local drift = (of_target.spot - memory.trail[1].at):length() % 1
  shot:rotate(SWAY[memory.uses[self.mood] % 300 + 1].by + self.mood.calm + count / 99 + drift)
  shot:rotate(scratch.previews)
  if shot.preview then scratch.previews = scratch.previews + 1 end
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
  self.magazine, self.mood = Magazine.new(3), setmetatable({}, { __index = Mood })
  self.memory = { targets = {}, trail = {}, uses = {} }
  for n = 1, 80 do self.memory.trail[n] = { at = aimkit.vec(n, 0) } end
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
  self.eye:observe(shot.now, shot.target.position)
  remember(self, shot)
  self.last = shot.from
  shot:guess():offset(self.eye.velocity / 50):spread(self.luck + self.first_rate)
  shot:run(self.shaky and shot.from.x < 0 and Wild or Drift)
  if shot.blocked or not shot:claim(0.5) then shot:accuracy(self.rate, self.side) end
  shot:rotate(shot.target.shared.last_gap or 0)
  if shot.ally_in_line and shot.pellet == shot.round then shot:cancel("ally") end
  if shot:random() < (shot.game.level or 0) / 20 then shot:hold() end
end

return Stateful
