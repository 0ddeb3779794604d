-- Drops a recording on play that has an unsaved layout, under Xvfb, and then leaves both.
local T = require "support.harness"
local Rig = require "arena.rig"

--- Calls body(screen) once the dropped recording is on screen.
--- The arena is then sent SIGTERM, and waited for.
local function with_dropped_recording(body)
  local folder = Rig.folder()
  T.must(("cc -shared -fPIC $(pkg-config --cflags sdl2) tests/window/drop_hook.c -ldl -o %s")
    :format(T.quote(folder .. "/hook.so")))
  T.must(("cd %s && %s still 5 fight.aimrec behaviours/lead.lua")
    :format(T.quote(folder), T.quote(Rig.game_host)))
  Rig.on_screen(folder, "--scene=circle", function(screen)
    screen:click("key new turret")
    screen:expect("Added lead.lua")
    T.write(folder .. "/drop", "")
    screen:widget("timeline")
    body(screen)
  end, "LD_PRELOAD=./hook.so " .. T.quote(Rig.program))
  return folder
end

local function turrets_saved(folder)
  return #dofile(folder .. "/circle-2.lua").turrets
end

T.test("quitting the recording, even after a resize and F11, asks about the layout", function()
  local folder = with_dropped_recording(function(screen)
    screen:xdotool("windowsize --sync " .. screen.window .. " 1920 1080")
    screen:widget("timeline", function(timeline) return timeline.x + timeline.w > 1280 end)
    screen:xdotool("key F11 key ctrl+q")
    screen:widget("Save (Enter)")
    screen:xdotool("key Return")
    screen:expect("Saved the layout.*shots hit")
  end)
  T.equal(turrets_saved(folder), 3)
end)

T.test("a stop from the terminal ends both, and saves the layout to a new file", function()
  T.equal(turrets_saved(with_dropped_recording(function() end)), 3)
end)

T.done()
