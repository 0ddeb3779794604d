-- demos/game, copied out of the checkout, built by its own CMakeLists.txt and played under Xvfb.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Windows = require "arena.rig"

local built = Rig.once(function()
  Rig.need("cmake")
  Rig.pkg_config("--libs", "sdl2")
  local folder = T.folder() .. "/my game"
  T.must("cp -R demos/game " .. T.quote(folder))
  Rig.must(folder, "cmake -S . -B build -DAIMKIT_SOURCE=%s && cmake --build build -j 2",
    T.quote(Rig.tree()))
  return folder
end)

--- A script whose quick shots are turned by so many degrees, and which prints how each one ends.
local function script(degrees)
  return ([[
local Grunt = {}
function Grunt:arm(weapon) weapon.speed, weapon.interval, weapon.passes_walls = 2000, 0.1, true end
function Grunt:aim(shot) shot:lead():rotate(%d) end
function Grunt:ended(outcome) print("at %d: " .. (outcome.hit and "hit" or "miss")) end
return Grunt
]]):format(degrees, degrees)
end

--- Whether some pixel in these rows of Xvfb's screen has this colour, as blue, green and red bytes.
local function shows(folder, colour, rows)
  local screen = T.read(folder .. "/Xvfb_screen0")
  local size = 4 * 960 * 600
  return screen:sub(-size):sub(1, 4 * 960 * rows):find(colour, 1, true) ~= nil
end

T.test("an edit changes the running game's aim, and a mistake is shown on its screen", function()
  Rig.need("Xvfb", "xdotool")
  local folder = built()
  local log, grunt = T.write(folder .. "/game.log", ""), folder .. "/enemies/grunt.lua"
  local function wait_for(what, check)
    Windows.wait_for(check or function() return T.read(log):find(what, 1, true) end,
      function() return what .. " in:\n" .. T.read(log) end)
  end
  T.write(grunt, script(0))
  local server <close> = Windows.spawn(folder,
    "Xvfb -displayfd 1 -screen 0 960x600x24 -fbdir . -nolisten tcp -noreset 2>xvfb.log")
  local display = "DISPLAY=:" .. server.pipe:read("l")
  local _ <close> = Windows.spawn(folder, "env " .. display .. " SDL_VIDEODRIVER=x11 "
    .. "SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 build/game >>game.log 2>&1")

  wait_for("at 0: hit")
  wait_for("The player has died")
  T.write(grunt, script(90))
  wait_for("at 90: miss")
  assert(not T.read(log):find("at 90: hit") and not T.read(log):find("warning"), T.read(log))

  local red, cyan = "\110\110\255", "\220\220\90"
  assert(not shows(folder, red, 20) and not shows(folder, cyan, 600))
  T.write(grunt, "oops(")
  wait_for("the error", function() return shows(folder, red, 20) end)
  T.must(display .. " xdotool search --name aimkit windowfocus --sync key Tab")
  wait_for("the debug drawing", function() return shows(folder, cyan, 600) end)
  T.contains(T.read(folder .. "/fight.aimrec"), "at 90")
end)

T.done()
