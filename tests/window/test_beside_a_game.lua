-- Runs a game and the arena side by side, under Xvfb.
local T = require "support.harness"
local Rig = require "arena.rig"

local function set_up()
  local folder = Rig.folder()
  return folder, T.write(folder .. "/mine.lua", Rig.turning_script(0))
end

--- Waits for two shots, by when the game has also written the first of them to its recording.
local function wait_for_shots(log, degrees)
  local shot = "fired at " .. degrees .. " degrees"
  Rig.wait_for(function() return T.read(log):find(shot .. ".*" .. shot) end,
    function() return degrees .. " degrees in:\n" .. T.read(log) end)
end

--- In this game the enemy stands due east of a player who never moves, so a hit is at 180 degrees.
--- Returns the game, and a function that waits for it to fire at a bearing.
local function start_game(folder)
  local log = T.write(folder .. "/game.log", "")
  local command = T.quote(Rig.game_host) .. " still live fight.aimrec mine.lua >>game.log"
  local game = Rig.spawn(folder, command)
  return game, function(degrees) wait_for_shots(log, degrees) end
end

T.test("a slider and Enter change the aim of a running game", function()
  local folder, script = set_up()
  local _ <close>, expect_shots_at = start_game(folder)
  expect_shots_at(180)
  Rig.on_screen(folder, "fight.aimrec", function(screen)
    screen:widget("Write")
    screen:xdotool("key Return")
    screen:expect("Nothing to write")
    screen:slide("off", 40 / 80)
    T.equal(T.read(script), Rig.turning_script(0))
    screen:xdotool("key Return")
    screen:expect("Wrote off = 40 to /[^\n]*/mine.lua\n")
    T.equal(T.read(script), Rig.turning_script(40))
    expect_shots_at(220)
    screen:expect("The game says: [^\n]*mine.lua")
  end)
end)

T.test("a slider outlasts a restart of the game, and is asked about before quitting", function()
  local folder = set_up()
  do
    local _ <close>, expect_shots_at = start_game(folder)
    expect_shots_at(180)
  end
  Rig.on_screen(folder, "fight.aimrec", function(screen)
    screen:slide("off", 70 / 80)
    screen:xdotool("key ctrl+q")
    screen:click("Go back (Esc)")
    local _ <close>, expect_shots_at = start_game(folder)
    screen:expect("The game has begun a new recording")
    screen:xdotool("key ctrl+q")
    screen:click("Write (Enter)")
    screen:expect("Wrote off = 70")
    expect_shots_at(250)
  end)
end)

T.done()
