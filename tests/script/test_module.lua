-- The module in plain Lua, and the reference cases for the solver.
local T = require "support.harness"
local aimkit = require "aimkit"
local vec = aimkit.vec

local function near_vec(got, want, tolerance)
  T.near((got - want):length(), 0, tolerance)
end

local function fails(part, ...)
  local ok, message = pcall(...)
  T.equal(ok, false)
  T.contains(message, part)
end

T.test("every reference intercept is right to nine digits", function()
  local cases = dofile(T.shared("cases/intercept.lua"))
  assert(#cases >= 226)
  for _, case in ipairs(cases) do
    local hit, want = aimkit.intercept(case.given), case.expect
    local ok, fault = pcall(function()
      T.equal(hit ~= nil, want ~= false)
      if not want then return end
      local share = case.name:find("double root") and 1e-6 or 1e-9
      T.near(hit.time, want.time, share * want.time)
      near_vec(hit.point, want.point, share * vec(want.point):length())
      near_vec(hit.velocity, want.velocity, share * vec(want.velocity):length())
    end)
    assert(ok, ("%s: %s"):format(case.name, fault))
  end
end)

T.test("vectors are taken in three forms", function()
  for _, position in ipairs { { 24, 0 }, { x = 24, y = 0, z = 0 }, vec(24, 0) } do
    local hit = aimkit.intercept { speed = 25, position = position, velocity = { 0, 7 } }
    near_vec(hit.point, { 24, 7 }, 1e-12)
  end
end)

T.test("the time of an intercept includes the wind-up", function()
  local hit = aimkit.intercept { speed = 10, position = { 32, 0 }, windup = 1, muzzle = 2 }
  T.near(hit.time, 4, 1e-12)
end)

T.test("no intercept gives nil, the reason and a best effort", function()
  local lob = { speed = 20, position = { 41, 0 }, gravity = { 0, -10 } }
  local hit, why, effort = aimkit.intercept(lob)
  T.equal(hit, nil)
  T.contains(why, "out of range")
  near_vec(effort.direction, vec(1, 1):unit(), 1e-12)
end)

T.test("every kind of weapon can be asked for", function()
  local function velocity(weapon)
    weapon.position = { 30, 0, 0 }
    return aimkit.intercept(weapon).velocity
  end
  local g = { 0, 0, -10 }
  near_vec(velocity { hitscan = true }, { 1, 0 }, 0)
  near_vec(velocity { flight_time = 2, gravity = g }, { 15, 0, 10 }, 1e-12)
  near_vec(velocity { apex = 5, gravity = g }, { 15, 0, 10 }, 1e-9)
  near_vec(velocity { ground_speed = 15, gravity = g }, { 15, 0, 10 }, 1e-12)
  local stepped = { flight_time = 2, gravity = g, integrator = "explicit", step = 0.1 }
  near_vec(velocity(stepped), { 15, 0, 9.5 }, 1e-12)
  T.near(aimkit.intercept { thrust = 15, position = { 30, 0 } }.time, 2, 1e-12)
  fails("thrust with gravity is not supported", velocity, { thrust = 1, gravity = g })
end)

T.test("mistakes name the option", function()
  fails("did you mean 'velocity'?", aimkit.intercept, { position = { 1, 0 }, veloctiy = 1 })
  fails("expected the option 'position'", aimkit.intercept, { speed = 1 })
  fails("speed: expected a finite number", aimkit.intercept, { speed = 0 / 0, position = { 1, 0 } })
  fails('"low" or "high"', aimkit.intercept, { speed = 1, position = { 1, 0 }, arc = "up" })
  fails("half_life", aimkit.tracker, { half_life = -1 })
end)

T.test("a vec has arithmetic and cannot be changed", function()
  local v = vec(3, 4)
  T.equal(2 * v - v / 2 + { 0, 0, 1 }, vec(4.5, 6, 1))
  T.equal(-v * 2, vec(-6, -8, 0))
  T.equal(v:dot { 1, 1 } + v:length() + v[2], 16)
  T.equal(v:cross { 0, 0, 1 }, vec(4, -3))
  fails("read-only", function() v.x = 1 end)
end)

T.test("a tracker follows a circle, and predict scales it", function()
  local tracker = aimkit.tracker { up = { 0, 1, 0 }, half_life = 0.1 }
  for tick = -30, 0 do
    assert(tracker:observe(tick / 30, { 2 * math.sin(tick / 30), 0, 2 * math.cos(tick / 30) }))
  end
  T.equal(tracker:observe(-1, { 9, 9 }), false)
  T.near(tracker.speed, 2, 1e-9)
  T.near(tracker.turn_rate, 1, 1e-9)
  near_vec(tracker:predict(math.pi), { 0, 0, -2 }, 1e-9)
  near_vec(tracker:predict(1, 2, 0), { 4, 0, 2 }, 1e-9)
  local half = { position = { 0, 0 }, velocity = { 2, 0 }, turn_rate = 2, angular = 0.5 }
  half.seconds = math.pi
  near_vec(aimkit.predict(half), { 0, 4 }, 1e-12)
end)

T.test("a tracker follows a fall, under the gravity given, only if it is not flat", function()
  local function height_in_half_a_second(options)
    local tracker = aimkit.tracker(options)
    for tick = -60, 12 do
      local t = math.max(tick / 60, 0)
      tracker:observe(tick / 60, { tick / 10, 0, 8 * t - 10 * t * t })
    end
    return tracker:predict(0.3).z
  end
  assert(math.abs(height_in_half_a_second { flat = false, gravity = 20 } - 1.5) < 0.01)
  assert(math.abs(height_in_half_a_second {} - 1.2) < 1e-9)
  assert(not pcall(aimkit.tracker, { flat = false, gravity = -1 }))
end)

T.test("a turret turns in degrees, within its stops", function()
  local stopped = { angle = 130, toward = -130, step = 10, min = -135, max = 135 }
  local angle, on_target = aimkit.turn(stopped)
  T.near(angle, 120, 1e-9)
  T.equal(on_target, false)
  angle, on_target = aimkit.turn { angle = 170, toward = -170 }
  T.near(angle, 190, 1e-9)
  T.equal(on_target, true)
end)

T.done()
