-- Stops the arena in each way that asks no question, under Xvfb, and looks for the unsaved work.
local T = require "support.harness"
local Rig = require "arena.rig"

-- A shell ignores SIGINT and SIGQUIT for a job in the background, and the arena would inherit that.
local PROGRAM = "env --default-signal " .. T.quote(Rig.program)

local STOPS = {
  { "the display's end", function(screen) T.must("kill " .. screen.server_pid) end },
  { "the window's end", function(screen) screen:xdotool("windowclose " .. screen.window) end },
  { "the connection's end", function(screen) screen:xdotool("windowkill " .. screen.window) end },
}
for _, name in ipairs { "HUP", "INT", "QUIT", "TERM" } do
  local function send(screen) T.must(("kill -%s %s"):format(name, screen.arena_pid)) end
  STOPS[#STOPS + 1] = { "SIG" .. name, send }
end

local function set_up()
  local folder = Rig.folder()
  T.write(folder .. "/mine.lua", Rig.turning_script(0))
  return folder
end

for _, stop in ipairs(STOPS) do
  T.test(stop[1] .. " saves the layout and the sliders", function()
    local folder = set_up()
    Rig.on_screen(folder, "mine.lua", function(screen)
      screen:slide("off", 0.5)
      screen:expect("off = 40")
      screen:click("key new turret")
      screen:expect("Added mine.lua")
      stop[2](screen)
      screen:expect("Saved the layout")
    end, PROGRAM)
    local turrets = dofile(folder .. "/scene-1.lua").turrets
    T.equal(#turrets, 2)
    T.equal(turrets[1].params.off, 40)
  end)

  T.test(stop[1] .. " saves a replay's sliders, and changes no script", function()
    local folder = set_up()
    T.must(("cd %s && %s still 5 fight.aimrec mine.lua")
      :format(T.quote(folder), T.quote(Rig.game_host)))
    Rig.on_screen(folder, "fight.aimrec", function(screen)
      screen:slide("off", 0.5)
      screen:xdotool("key ctrl+q")
      screen:widget("Write (Enter)") -- The question shows that the slider has moved.
      stop[2](screen)
      screen:expect("Saved the sliders")
    end, PROGRAM)
    T.contains(T.read(folder .. "/sliders-1.txt"), "off = 40")
    T.equal(T.read(folder .. "/mine.lua"), Rig.turning_script(0))
  end)
end

T.test("play goes on when nothing reads its output, and still saves", function()
  local folder = set_up()
  T.write(folder .. "/deaf.sh", ([[
mkfifo pipe
true <pipe &
exec >pipe 2>&1
wait
exec %s "$@"]]):format(PROGRAM))
  Rig.on_screen(folder, "mine.lua", function(screen)
    screen:click("key new turret")
    screen:widget("turret 2")
  end, "sh deaf.sh")
  T.equal(#dofile(folder .. "/scene-1.lua").turrets, 2)
end)

T.done()
