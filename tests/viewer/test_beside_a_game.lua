-- Runs a game and the arena side by side under Xvfb, and the arena alone on recordings.
local T = require "support.harness"
local Rig = require "arena.rig"

local HOST = Rig.program:gsub("arena$", "tests/viewer/host")
local SCRIPT = [[
local Mine = { params = { off = { 0, min = 0, max = 80, step = 10 } } } -- off = 0 hits

function Mine:aim(shot)
  shot:lead():rotate(self.off)
end

return Mine
]]

local function script_with(off)
  return (SCRIPT:gsub("off = { 0", "off = { " .. off))
end

local function set_up()
  local folder = Rig.folder()
  return folder, T.write(folder .. "/mine.lua", SCRIPT)
end

local function record(folder, arguments)
  T.must(("cd %s && %s %s"):format(T.quote(folder), T.quote(HOST), arguments))
end

local function wait_for_shot(log, degrees)
  Rig.wait_for(function() return T.read(log):find("fired at " .. degrees .. " degrees") end,
    function() return degrees .. " degrees in:\n" .. T.read(log) end)
end

--- In this game the enemy stands due east of a player who never moves.
local function start_game(folder)
  local log = T.write(folder .. "/game.log", "")
  return Rig.spawn(folder, T.quote(HOST) .. " still live fight.aimrec mine.lua >>game.log"), log
end

-- The first slider's row, which runs from 0 at x = 973 to 80 at x = 1258.
local function drag_to(screen, off)
  screen:drag(1000, 198, math.floor(973 + 285 * off / 80))
end

T.test("a slider and Enter change the aim of a running game, and of the next one", function()
  local folder, script = set_up()
  local game <close>, log = start_game(folder)
  wait_for_shot(log, 180)
  Rig.wait_for(function() return select(2, T.read(log):gsub("\n", "")) > 1 or nil end,
    function() return "a second shot" end)
  Rig.on_screen(folder, "fight.aimrec", function(screen)
    screen:xdotool("key Return")
    screen:expect("Nothing to write")
    drag_to(screen, 40)
    T.equal(T.read(script), SCRIPT)
    screen:xdotool("key Return")
    screen:expect("Wrote off = 40 to /[^\n]*/mine.lua\n")
    T.equal(T.read(script), script_with(40))
    wait_for_shot(log, 220)
    screen:expect("The game says: [^\n]*mine.lua")

    getmetatable(game).__close(game)
    setmetatable(game, { __close = function() end })
    local _ <close> = start_game(folder)
    screen:expect("The game has begun a new recording")
    drag_to(screen, 70)
    screen:xdotool("key Return")
    wait_for_shot(log, 250)
  end)
end)

T.test("the rates as now follow the script on disk", function()
  local folder, script = set_up()
  record(folder, "still 10 fight.aimrec mine.lua")
  T.contains(Rig.run(folder, "fight.aimrec --frames=1"),
    "10 of 10 shots hit as played, 10 of 10 now")
  T.write(script, script_with(40))
  T.contains(Rig.run(folder, "fight.aimrec --frames=1"), "10 of 10 shots hit as played, 0 of ")
end)

T.test("each kind of game is drawn, and another moment is another picture", function()
  local folder = set_up()
  for _, game in ipairs { "flat", "jumps", "side" } do
    record(folder, game .. " 4 " .. game .. ".aimrec behaviours/grunt.lua behaviours/shotgun.lua")
    local pictures = {}
    for _, flags in ipairs { "--at=1", "--at=0:02.5", "--at=1 --mirror", "--shot=3" } do
      os.remove(folder .. "/a.bmp")
      Rig.run(folder, ("%s.aimrec %s --frames=1 --screenshot=a.bmp"):format(game, flags))
      local picture = T.read(folder .. "/a.bmp")
      assert(not pictures[picture], game .. " " .. flags)
      pictures[picture] = true
    end
  end
end)

T.test("a foreign, damaged or missing file, or a wrong call, is named and fails", function()
  local folder = set_up()
  record(folder, "still 5 fight.aimrec mine.lua")
  local bytes = T.read(folder .. "/fight.aimrec")
  local middle = #bytes // 2
  T.write(folder .. "/bad.aimrec",
    bytes:sub(1, middle - 1) .. string.char(bytes:byte(middle) ~ 0xFF) .. bytes:sub(middle + 1))
  T.write(folder .. "/text.aimrec", "t,x,y\n0,0,0\n")
  for arguments, wanted in pairs {
    ["bad.aimrec"] = { 1, "damaged" },
    ["text.aimrec"] = { 1, "not an aimkit recording" },
    ["none.aimrec"] = { 1, "cannot read none.aimrec" },
    ["fight.aimrec --shot=99"] = { 1, "only 5 shots" },
    ["fight.aimrec --at=soon"] = { 2, "1:30.5" },
    ["fight.aimrec mine.lua"] = { 2, "brings its own scripts" },
    ["--mirror"] = { 2, "for a recording" },
  } do
    local out, status, err = Rig.run(folder, arguments .. " --frames=1")
    T.equal(status, wanted[1])
    T.contains(out .. (err or ""), wanted[2])
  end
end)

T.done()
