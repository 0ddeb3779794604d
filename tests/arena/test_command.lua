-- The arena's command line, with no screen.
local T = require "support.harness"
local Rig = require "arena.rig"

T.test("--help gives the flags and an example", function()
  local out, code = Rig.run(Rig.folder(), "--help")
  T.equal(code, 0)
  T.contains(out, "--scene=NAME")
  T.contains(out, "Example: arena")
end)

T.test("a wrong call exits 2 and names the cause", function()
  local folder = Rig.folder()
  for arguments, cause in pairs {
    ["--scnee=squad"] = "unknown flag --scnee; did you mean --scene?",
    ["--scene=sqad"] = "; did you mean squad?",
    ["--scene=new.lua"] = "file new.lua is missing",
    ["scenes/squad.lua scenes/tank.lua"] = "only one can be played",
    ["--scene"] = "--scene needs a value",
    ["--preset=" .. ("x"):rep(32)] = "up to 31 bytes",
    ["--frames=0"] = "whole number",
    ["--frames=1.5"] = "whole number",
    ["--screenshot=my.lua"] = "must end in .bmp",
    ["a.csv b.csv"] = "only one trace",
    ["$(seq -f %g.lua 201)"] = "at most 200",
  } do
    local _, code, err = Rig.run(folder, arguments)
    T.equal(code, 2)
    T.contains(err, cause)
  end
end)

T.test("a file that cannot be used exits 1 and names the cause", function()
  local folder = Rig.folder()
  for _, case in ipairs {
    { "gone.csv", "", "gone.csv" },
    { "--screenshot=no/such.bmp", "", "no/such.bmp: No such file" },
    { "", "AIMKIT_DATA=scenes", "AIMKIT_DATA is scenes" },
    { "", "AIMKIT_FONT=scenes/circle.lua", "not a font" },
  } do
    local _, code, err = Rig.run(folder, case[1] .. " --frames=1", case[2])
    T.equal(code, 1)
    T.contains(err, case[3])
  end
end)

T.test("with no display it says so, instead of playing unseen", function()
  local _, code, err = T.run(("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER "
    .. "-u XDG_RUNTIME_DIR AIMKIT_DATA=%s timeout 20 %s"):format(Rig.folder(), Rig.program))
  if code == 124 then T.skip("SDL found a screen even so") end
  T.equal(code, 1)
  assert(err:find("no display") or err:find("cannot open a window"), err)
end)

T.test("counted frames give the same picture each time", function()
  local folder = Rig.folder()
  for name, frames in pairs { a = 200, b = 200, c = 210 } do
    local _, code = Rig.run(folder, ("--frames=%d --screenshot %s.bmp"):format(frames, name))
    T.equal(code, 0)
  end
  local picture = T.read(folder .. "/a.bmp")
  T.equal(("%dx%d"):format(string.unpack("<i4i4", picture, 19)), "1280x720")
  assert(picture == T.read(folder .. "/b.bmp") and picture ~= T.read(folder .. "/c.bmp"))
end)

T.test("a screenshot or a list of widgets replaces only an earlier one", function()
  local folder = Rig.folder()
  for _ = 1, 2 do
    local _, code = Rig.run(folder, "--frames=1 --screenshot=a.bmp", "AIMKIT_WIDGETS=a.txt")
    T.equal(code, 0)
  end
  local picture = T.read(folder .. "/a.bmp")
  local painted = picture:sub(1, 6) .. "\0\0\0\0" .. picture:sub(11) -- As other programs write.
  for _, content in ipairs { "my notes", painted } do
    local path = T.write(folder .. "/mine.bmp", content)
    for _, way in ipairs { { "--screenshot=mine.bmp" }, { "", "AIMKIT_WIDGETS=mine.bmp" } } do
      local _, code, err = Rig.run(folder, "--frames=1 " .. way[1], way[2])
      T.equal(code, 1)
      T.contains(err, "mine.bmp")
      assert(T.read(path) == content)
    end
  end
end)

T.test("play goes on with scripts that are faulty or missing", function()
  local folder = Rig.folder()
  T.write(folder .. "/bad.lua", "\nlocal = 1")
  local out, code, err = Rig.run(folder, "bad.lua later.lua direct --frames=300")
  T.equal(code, 0)
  T.contains(err, "bad.lua:2:")
  T.contains(err, "later.lua")
  assert(out:match("^bad: %d+ of [1-9].*\nlater: %d+ of [1-9].*\ndirect: %d+ of [1-9]"), out)
end)

T.test("it finds its files from any folder, in a checkout and when installed", function()
  for behaviours, scenes in pairs { ["."] = "demos/arena", ["share/aimkit"] = "share/aimkit" } do
    local folder = Rig.folder()
    T.must(([[cd %s && mkdir -p top/bin top/%s && mv behaviours top/%s && mv scenes top/%s &&
      cp %s top/bin && ln -s top/bin/arena link]]):format(folder, scenes, behaviours, scenes,
      T.quote(Rig.program)))
    local out, _, err =
      T.run("cd / && env -u AIMKIT_DATA SDL_VIDEODRIVER=dummy " .. folder .. "/link --frames=9")
    T.equal(err, "")
    T.contains(out, "lead · turn 0: ")
  end
end)

T.test("a bare name is the stock script, and a name with .lua is your own", function()
  local folder = Rig.folder()
  T.write(folder .. "/direct.lua", "local = 1")
  local _, _, err = Rig.run(folder, "direct --frames=1")
  T.equal(err, "")
  _, _, err = Rig.run(folder, "direct.lua --frames=1")
  T.contains(err, "direct.lua:1:")
end)

T.test("fonts are wherever fontconfig says, unless AIMKIT_FONT names one", function()
  local folder = Rig.folder()
  T.need("fc-match")
  T.write(folder .. "/fonts.conf", ("<fontconfig><dir>%s/type</dir><cachedir>%s/cache</cachedir>"
    .. "</fontconfig>"):format(folder, folder))
  T.must(('cd %s && cp "$(fc-match -f %%{file} monospace)" odd.ttf'):format(T.quote(folder)))
  local config = "FONTCONFIG_FILE=" .. T.quote(folder .. "/fonts.conf")
  local _, code, err = Rig.run(folder, "--frames=1", config)
  T.equal(code, 1)
  T.contains(err, "fontconfig found no font")

  Rig.run(folder, "--frames=1 --screenshot=named.bmp", config .. " AIMKIT_FONT=odd.ttf")
  T.must(("cd %s && rm -rf cache && mkdir type && mv odd.ttf type"):format(T.quote(folder)))
  Rig.run(folder, "--frames=1 --screenshot=found.bmp", config)
  assert(T.read(folder .. "/found.bmp") == T.read(folder .. "/named.bmp"))
end)

T.test("the scene in the manual plays", function()
  local folder = Rig.folder()
  T.write(folder .. "/yard.lua", T.read("docs/scenes.md"):match("```lua\n(.-)```"))
  local out, code, err = Rig.run(folder, "--scene=yard.lua --frames=600")
  T.equal(code, 0)
  T.equal(err, "")
  assert(out:match("near_miss · gap 0.5: %d+ of [1-9]"), out)
end)

T.test("every scene in the manual plays without a fault", function()
  local folder, count = Rig.folder(), 0
  for source in T.read("docs/scenes.md"):gmatch("```lua\n(.-)```") do
    T.write(folder .. "/yard.lua", source)
    local out, _, err = Rig.run(folder, "--scene=yard.lua --frames=300")
    T.equal(err, "")
    assert(out:match("%d+ of [1-9]"), out)
    count = count + 1
  end
  assert(count > 1)
end)

T.test("--preset beats the scene's, and one that no script has is reported", function()
  local folder = Rig.folder()
  T.write(folder .. "/b.lua", [[return { params = { off = 0 }, aim = function(self, shot)
    shot:rotate(self.off) end, presets = { easy = { off = 40 }, hard = {} } }]])
  T.write(folder .. "/s.lua",
    "return { preset = 'easy', turrets = { { at = { 99, 0 }, behaviour = 'b.lua' } } }")
  T.contains(Rig.run(folder, "--scene=s.lua --frames=120"), "b: 0 of 3")
  T.contains(Rig.run(folder, "--scene=s.lua --frames=120 --preset=hard"), "b: 3 of 3")
  local _, _, err = Rig.run(folder, "--scene=s.lua --frames=1 --preset=hrad")
  T.contains(err, 'the preset "hrad"; there is easy, hard')
end)

T.test("scripts on a trace are scored from the same places, in either order", function()
  local folder = Rig.folder()
  T.write(folder .. "/run.csv", "t,x,y\n0,0,-200\n4,0,200\n8,0,-200\n")
  local first = Rig.run(folder, "direct lead run.csv --frames=1")
  local second = Rig.run(folder, "lead direct run.csv --frames=1")
  T.contains(second, (assert(first:match("direct: %d+ of [1-9]%d*"))))
  T.contains(second, (assert(first:match("lead: %d+ of [1-9]%d*"))))
end)

T.test("a scene needs no flag, finds a bare name beside it, and names a bad param", function()
  local folder = Rig.folder()
  T.write(folder .. "/raider.lua", "return { aim = function(_, shot) shot:lead() end }")
  T.write(folder .. "/dock.lua", [[return { player = { pilot = "still" },
    turrets = { { at = { 99, 0 }, behaviour = "raider", params = { rat = 1 } } } }]])
  local out, _, err = Rig.run(folder, "dock.lua --frames=120")
  T.contains(out, "3 of 3 shots hit")
  T.contains(err, "dock.lua: turret 1 (raider.lua): ")
  assert(not err:find("aim_shooter"), err)
end)

T.test("waves that were never reached are not scored", function()
  local folder = Rig.folder()
  T.write(folder .. "/s.lua", [[return { turrets = { { at = { 99, 0 } } },
    waves = { { turrets = { { at = { 0, 99 }, behaviour = "direct" } } } } }]])
  T.equal(Rig.run(folder, "s.lua --frames=1"), "lead: 0 of 0 shots hit\n")
end)

T.done()
