-- The arena's command line for a recording, with no screen.
local T = require "support.harness"
local Rig = require "arena.rig"

local function set_up()
  local folder = Rig.folder()
  return folder, T.write(folder .. "/mine.lua", Rig.turning_script(0))
end

local function record(folder, arguments)
  T.must(("cd %s && %s %s"):format(T.quote(folder), T.quote(Rig.game_host), arguments))
end

T.test("the rates as now follow the script on disk", function()
  local folder, script = set_up()
  record(folder, "still 10 fight.aimrec mine.lua")
  T.contains(Rig.run(folder, "fight.aimrec --frames=1"),
    "10 of 10 shots hit as played, 10 of 10 now")
  T.write(script, Rig.turning_script(40))
  T.contains(Rig.run(folder, "fight.aimrec --frames=1"), "10 of 10 shots hit as played, 0 of ")
end)

-- A shield stops three shots in four, so the game and a replay's own referee disagree.
T.test("the arena and eval give one figure, whether or not the script has changed", function()
  local folder, script = set_up()
  local command = T.quote((Rig.program:gsub("arena$", "aimkit")))
  record(folder, "shielded 40 fight.aimrec mine.lua")
  for _, off in ipairs { 0, 1 } do
    T.write(script, Rig.turning_script(off))
    local hits, shots = Rig.run(folder, "fight.aimrec --frames=1"):match("(%d+) of (%d+) now")
    T.equal(tonumber(hits), off == 0 and 10 or tonumber(shots))
    local report = T.must(("cd %s && %s eval fight.aimrec 2>&1"):format(T.quote(folder), command))
    T.equal(report:match("total[^%%]*%%%s+(%d+%s+%d+)"):gsub("%s+", " "), shots .. " " .. hits)
  end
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
