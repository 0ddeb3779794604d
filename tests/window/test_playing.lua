-- Shoots, dashes and lays out in a real window, with a real keyboard and mouse, under Xvfb.
local T = require "support.harness"
local Rig = require "arena.rig"

local TELLER = [[return { aim = function(_, shot)
  local at = shot.target.position
  print(("health %.1f, you at %.0f %.0f"):format(shot.shooter.health, at.x, at.y))
end }]]
local SCENE = [[-- By hand.
return {
  player = { at = { 0, 0 }, dash = { speed = 600, time = 0.25, rest = 60 } },
  turrets = { { at = { 0, 200 }, behaviour = "teller.lua" } },
}]]

local function set_up()
  local folder = Rig.folder()
  T.write(folder .. "/teller.lua", TELLER)
  T.write(folder .. "/yard.lua", SCENE)
  return folder
end

local function drag(screen, x, y, to_x, to_y)
  screen:drag(screen:on_field(x, y), screen:on_field(to_x, to_y))
end

T.test("a click shoots at the mouse, Shift dashes, and R records the fight", function()
  local folder = set_up()
  Rig.on_screen(folder, "--scene=yard.lua", function(screen)
    screen:expect("health 1.0, you at 0 0\n")
    screen:xdotool("key r")
    screen:click(screen:on_field(0, 100))
    screen:expect("health 0.9")
    screen:xdotool("key Shift_L")
    screen:expect("you at 150 0\n")
    screen:xdotool("key r")
    screen:expect("Recorded [^\n]*arena%-1.aimrec")
  end)
  local report = T.must(("%s/aimkit eval %s --json"):format(T.build, folder .. "/arena-1.aimrec"))
  assert(report:match('"fired":%s*[1-9]'), report)
end)

T.test("a layout is asked about, saved beside a hand-written scene, and reopened", function()
  local folder = set_up()
  Rig.on_screen(folder, "--scene=yard.lua", function(screen)
    screen:widget("field")
    screen:xdotool("key l")
    screen:widget("Save the scene")
    drag(screen, -200, 100, -100, 80)
    screen:expect("A wall at { %-150, 90 }, of size { 100, 20 }")
    drag(screen, -150, 90, -150, -110)
    screen:expect("A wall at { %-150, %-110 }")
    drag(screen, 0, 0, 200, -200)
    screen:expect("Starts at")
    drag(screen, 0, 200, 300, 200)
    screen:expect("Moved to")
    screen:xdotool("key ctrl+q")
    screen:expect("The layout is not saved")
    screen:widget("Save (Enter)")
    screen:xdotool("key Return")
    screen:expect("Saved the layout to ./yard%-2.lua.*shots hit")
  end)
  T.equal(T.read(folder .. "/yard.lua"), SCENE)
  local saved = dofile(folder .. "/yard-2.lua")
  assert(math.abs(saved.turrets[1].at[1] - 300) <= 2 and math.abs(saved.player.at[1] - 200) <= 2)

  Rig.on_screen(folder, "--scene=yard-2.lua", function(screen)
    screen:expect(("you at %d %%%d\n"):format(table.unpack(saved.player.at)))
    screen:click("key lay out")
    screen:widget("Save the scene")
    screen:click(screen:on_field(-150, -110))
    screen:xdotool("key Delete")
    screen:expect("Removed a wall")
    screen:xdotool("key ctrl+s")
    screen:expect("Saved the layout to yard%-2.lua")
  end)
  T.equal(dofile(folder .. "/yard-2.lua").walls, nil)
end)

-- X's codes for the keys that a US keyboard has S and R on. Colemak has its R on the first of
-- these, which moves the player, and its P on the second, so recording has to take a third key.
local S, R = 39, 27
for _, layout in ipairs { "us -variant colemak", "ru" } do
  T.test("under " .. layout .. ", down moves down and recording has another key", function()
    local folder = set_up()
    Rig.on_screen(folder, "--scene=yard.lua", function(screen)
      screen:expect("you at 0 0\n")
      screen:xdotool("keydown " .. S)
      screen:expect("you at %-?0 %-286\n")
      screen:xdotool("keyup " .. S)
      assert(not T.exists(folder .. "/arena-1.csv"))
      screen:xdotool("key " .. (layout == "ru" and R or 56)) -- Under Colemak, B records.
      screen:expect("Recording to")
    end, nil, layout)
  end)
end

T.done()
