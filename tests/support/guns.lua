-- Uses every kind of gun and shot, so that tests of saves and replays cover them all.
local Guns = {
  params = {
    speed = { 30, min = 10, max = 60 },
    turn = { 200, min = 60, max = 720 },
    agility = { 115, min = 0, max = 400 },
  },
  presets = { hard = { speed = 45 } },
}

function Guns:init()
  self.style, self.dealt = math.random(4), 0
end

function Guns:arm(weapon)
  if weapon.tag == "petal" then weapon.lifetime = math.max(weapon.flight_time, 1) end
  if weapon.speed > 0 and weapon.top_speed == 0 then weapon.speed = self.speed end
  weapon.damage = self.speed / 20
end

function Guns:choose(target)
  return -target.degrees_off
end

function Guns:attack(gun)
  self.style = self.style % 4 + 1
  gun:turn(self.turn)
  if self.style == 1 then gun:track(0.1):beam(0.4, "ray") end
  if self.style == 2 then gun:lock(0.2):fire(3, "pair") end
  gun:fire():wait(0.2)
end

function Guns:ended(outcome)
  self.dealt = self.dealt + outcome.damage
end

function Guns:aim(shot)
  shot:lead():rotate(self.dealt % 1)
  if shot.tag == "ray" then
    shot:lag(0.1)
  elseif shot.tag == "pair" then
    shot:fan(20):arrive(0.3 + shot.pellet / 10)
  elseif shot.tag == "petal" then
    shot:ring():curve(40)
    if shot.pellet == 2 then shot:split(0.2, 2, "seeker") end
  elseif shot.tag == "seeker" or shot:random() < 0.6 then
    shot:spread(30, "cone"):home(self.agility, shot:random()):accuracy(0.8)
  else
    shot:split(shot:random() / 2, 3, "petal")
  end
end

return Guns
