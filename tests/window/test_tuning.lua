-- Plays and tunes in a real window, with a real keyboard and mouse, under Xvfb.
local T = require "support.harness"
local Rig = require "arena.rig"

local SCRIPT = [[
local Mine = { params = { off = { 0, min = 0, max = 80, step = 10 } } } -- off = 0 hits

function Mine:aim(shot)
  print(("you are at %.0f %.0f"):format(shot.target.position.x, shot.target.position.y))
  shot:lead():rotate(self.off)
end

function Mine:ended(outcome)
  print(outcome.hit and "it hit" or "it missed")
end

return Mine
]]

local function script_with(off)
  return (SCRIPT:gsub("off = { 0", "off = { " .. off))
end

local function set_up(pilot)
  local folder = Rig.folder()
  T.write(folder .. "/duel.lua", ([[return { player = { pilot = %q, at = { 0, -90 } },
    turrets = { { at = { 300, 0 } }, { at = { -300, 0 } } } }]]):format(pilot))
  return folder, T.write(folder .. "/mine.lua", SCRIPT)
end

T.test("keys move the player, and a reload changes the aim, even after a faulty one", function()
  local folder, script = set_up("you")
  Rig.on_screen(folder, "mine.lua --scene=duel.lua", function(screen)
    screen:expect("you are at 0 %-90\n")
    screen:xdotool("keydown d keydown Up")
    screen:expect("you are at [34]%d%d %d+\n")
    screen:xdotool("keyup d keyup Up")
    screen:expect("it hit\n")

    T.write(script, "local = 1")
    screen:expect("mine.lua:1:")
    screen:expect("it hit\n")

    T.write(script, script_with(40))
    local before, after = screen:expect("Reloaded mine.lua[^\n]- hit (%d+) of %d+ before, (%d+) of")
    assert(tonumber(before) > 0)
    T.equal(after, "0")
    for _ = 1, 4 do screen:expect("it missed\n") end
    screen:xdotool("key ctrl+q")
    screen:expect("mine: 0 of [1-9]%d* shots hit")
  end)
end)

T.test("a slider is dragged, compared on a ghost and written back", function()
  local folder, script = set_up("circle")
  Rig.on_screen(folder, "mine.lua --scene=duel.lua", function(screen)
    screen:widget("field")
    screen:xdotool("key r")
    screen:expect("Recording to")
    for _ = 1, 10 do screen:expect("it hit\n") end
    screen:xdotool("key r key g")
    screen:expect("Recorded [%d.]+ s to ./arena%-1.csv")
    screen:expect("Ghost: looping the last")

    screen:click("turret 1")
    screen:slide("off", 0.5)
    local before, shots, after = screen:expect("off = 40: [^\n]- (%d+) of (%d+) before, (%d+) of")
    assert(tonumber(shots) > 0)
    T.equal(before, shots)
    T.equal(after, "0")
    T.equal(T.read(script), SCRIPT)

    screen:click("Write")
    screen:expect("Wrote off = 40 to mine.lua")
    T.equal(T.read(script), script_with(40))
  end)

  local out, code = Rig.run(folder, "lead arena-1.csv --frames=150")
  T.equal(code, 0)
  T.contains(out, "s of arena-1.csv")
  assert(out:match("lead: ([1-9]) of %1 shots hit"), out)
end)

local KINDS = [[
local B = {
  params = { loud = false, word = { "low", choices = { "low", "high" } } },
  presets = { hard = {} },
}
function B:attack(gun) gun:track(0.2):lock(0.2):fire() end
function B:ended() print(("it was %s and %s"):format(self.loud, self.word)) end
return B
]]

T.test("a preset, a boolean and a string are picked, and written to that preset", function()
  local folder, script = set_up("you")
  T.write(script, KINDS)
  Rig.on_screen(folder, "mine.lua --scene=duel.lua", function(screen)
    screen:expect("it was false and low")
    screen:click("turret 1")
    screen:click("preset")
    screen:click("item hard")
    screen:expect("Preset hard")
    screen:click("true")
    screen:expect("loud = true")
    screen:click("high")
    screen:expect("it was true and high")
    screen:xdotool("key Return")
    screen:expect("Wrote loud = true, word = high to hard in mine.lua")
    T.equal(T.read(script), (KINDS:gsub("hard = {}", 'hard = { word = "high", loud = true }')))
  end)
end)

T.test("the picture follows the window's size", function()
  local folder = set_up("you")
  Rig.on_screen(folder, "mine.lua --scene=duel.lua --screenshot=small.bmp", function(screen)
    screen:widget("field")
    screen:xdotool("windowsize --sync " .. screen.window .. " 700 420")
    screen:widget("field", function(field) return field.x + field.w < 700 end)
    screen:xdotool("key ctrl+q")
    screen:expect("shots hit")
  end)
  local width, height = string.unpack("<i4i4", T.read(folder .. "/small.bmp"), 19)
  T.equal(width .. "x" .. height, "700x420")
end)

T.done()
