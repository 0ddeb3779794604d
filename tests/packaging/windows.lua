-- The zip of `make dist-windows`, under Wine, in a folder with spaces and accents.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Wine = require "packaging.wine"
local Arena = require "arena.rig"

local build = T.must("cd " .. T.quote(T.build) .. " && pwd"):match("[^\n]+")
local NAME = ("aimkit-%s-windows"):format(Rig.version)
local DUEL = " --distance=384 --speed=700 --radius=27 --teleport-speed=2100"

-- Polish and Japanese share no legacy code page with French.
local function unzipped()
  T.need("unzip")
  local folder = T.folder() .. "/Zoé's jeux, łódź 日本"
  T.must(("unzip -q %s -d %s"):format(T.quote(("%s/%s.zip"):format(build, NAME)), T.quote(folder)))
  return folder .. "/" .. NAME
end

local function on_windows(folder, command)
  return T.run(Rig.command(folder, "SDL_VIDEODRIVER=dummy DISPLAY= %s %s", Wine.command(), command))
end

local function on_linux(folder, command)
  return T.run(Rig.command(folder, "SDL_VIDEODRIVER=dummy %s/%s", T.quote(build), command))
end

--- Checks that both systems print the same, but for a drive's letter, and exit with `code`.
--- Returns what they print.
local function check_alike(folder, program, arguments, code)
  local out, status, err = on_windows(folder, program .. ".exe " .. arguments)
  local want, want_status, want_err = on_linux(folder, program .. " " .. arguments)
  T.equal(out:gsub('"Z:/', '"/') .. err, want .. want_err)
  T.equal(status, code or 0)
  T.equal(want_status, code or 0)
  return out .. err
end

T.test("the programs need only Windows' own DLLs, and the arena opens no console", function()
  local folder = unzipped()
  local own = " advapi32 gdi32 imm32 kernel32 msvcrt ole32 oleaut32 setupapi shell32 user32 "
    .. "version winmm "
  for program, kind in pairs { aimkit = "Windows CUI", arena = "Windows GUI" } do
    local listing = Rig.must(folder, "x86_64-w64-mingw32-objdump -p %s.exe", program)
    T.contains(listing, kind)
    for dll in listing:gmatch("DLL Name: (%w+)") do T.contains(own, " " .. dll:lower() .. " ") end
  end
end)

T.test("the zip has the data, the editor's definitions and each licence", function()
  local folder = unzipped()
  for name, source in pairs { behaviours = "behaviours", scenes = "demos/arena/scenes",
    traces = "traces", ["definitions/aimkit.lua"] = "lua/definitions/aimkit.lua" } do
    T.must(("diff -r %s/%s %s"):format(T.quote(folder), name, source))
  end
  for name, words in pairs { aimkit = "MIT", Lua = "PUC", SDL2 = "Lantinga", SDL2_ttf = "Lantinga",
    cJSON = "cJSON contributors", FreeType = "FreeType Project", DejaVu = "Bitstream",
    ["mingw-w64"] = "mingw-w64" } do
    T.contains(T.read(("%s/licences/%s.txt"):format(folder, name)), words)
  end
end)

T.test("each file that the zip's manual links to is in the zip", function()
  local docs, count = unzipped() .. "/docs/", 0
  for path in Rig.must(docs, "cat *.md"):gmatch("%]%(([%w_./-]+)[#)]") do
    assert(T.exists(docs .. path), path)
    count = count + 1
  end
  assert(count > 50, count)
end)

T.test("the zip's tests run as its README says", function()
  local example = T.read(unzipped() .. "/README.txt"):match("%.\\aimkit test ([^\r]+)")
  local out, code = on_windows(unzipped(), "./aimkit.exe test " .. T.quote(example))
  assert(code == 0 and out:find("\n[1-9]%d* passed, 0 failed"), out)
end)

T.test("the zip's own example runs, from another folder too", function()
  local folder = unzipped()
  local example = T.read(folder .. "/README.txt"):match("%.\\aimkit ([^\r]+)")
  local out, code = on_windows(T.folder(), T.quote(folder .. "/aimkit.exe") .. " " .. example)
  T.equal(code, 0)
  T.equal(out, (on_linux(folder, "aimkit " .. example)))
end)

T.test("eval gives Linux's results for every behaviour, and the same files", function()
  local folder = unzipped()
  local scripts = "$(find behaviours -name '*.lua' | sort) traces/freedoom1-demo3.csv"
  T.contains(check_alike(folder, "aimkit", "eval --json " .. scripts .. DUEL), '"hit_rate"')
  local call = "eval boss mortar traces/librequake-run.csv --shots=%s.csv --plot=%s.svg" .. DUEL
  on_windows(folder, "aimkit.exe " .. call:format("łé", "łé"))
  on_linux(folder, "aimkit " .. call:format("linux", "linux"))
  Rig.must(folder, "cmp łé.csv linux.csv && cmp łé.svg linux.svg")
end)

T.test("check and a fault give Linux's words", function()
  local folder = unzipped()
  T.write(folder .. "/fautif é.lua", "local = 1")
  T.contains(check_alike(folder, "aimkit", "check 'fautif é.lua'", 1), "fautif é.lua:1:")
  T.contains(check_alike(folder, "aimkit", "eval lead gone.csv" .. DUEL, 1), "gone.csv")
  T.contains(check_alike(folder, "aimkit", "check behaviours/sniper.lua"), "ok")
end)

T.test("the zip's Lua indexes a table by a comparison", function()
  local folder = unzipped()
  T.write(folder .. "/sides.lua", Rig.SIDES)
  local out, code, err = on_windows(folder, "aimkit.exe check sides.lua")
  assert(code == 0, out .. err)
end)

T.test("test gives Linux's results, to the last digit of a long fight with a dodger", function()
  local folder = unzipped()
  T.write(folder .. "/épreuve.lua", [[return {
    ["every scene"] = function()
      for _, scene in ipairs { "herder", "bullet_hell", "tank", "rogues" } do
        local results = play { scene = "scenes/" .. scene .. ".lua", seconds = 60, seeds = 2 }
        local lines = {}
        for name, result in pairs(results) do
          local last = result.shots[#result.shots]
          lines[#lines + 1] = ("%s %.17g %.17g"):format(name, result.hit_rate, last.gap or 0)
        end
        table.sort(lines)
        print(table.concat(lines, "; "))
      end
    end,
    ["a false claim"] = function() assert(false) end,
  }]])
  T.contains(check_alike(folder, "aimkit", "test épreuve.lua", 1), "1 passed, 1 failed")
end)

T.test("backslashes, a drive, a wildcard and a UTF-16 trace are understood", function()
  local folder = unzipped()
  local convert = [[printf '\357\273\277' | cat - traces/%s.csv | iconv -f UTF-8 -t %s > %s]]
  Rig.must(folder, "mkdir 'mes traces'")
  Rig.must(folder, convert:format("freedoom1-demo1", "UTF-16LE", "'mes traces/ł1.csv'"))
  Rig.must(folder, convert:format("freedoom1-demo3", "UTF-16BE", "'mes traces/ł2.csv'"))
  local script = "Z:" .. folder:gsub("/", "\\") .. "\\behaviours\\boss.lua"
  local out = on_windows(folder .. "/mes traces", ("../aimkit.exe eval %s '*.csv'"):format(
    T.quote(script)) .. DUEL)
  T.equal(out,
    (on_linux(folder .. "/mes traces", "aimkit eval ../behaviours/boss.lua *.csv" .. DUEL)))
  T.contains(out, "ł2.csv")
end)

T.test("an output never replaces an input, in any spelling, or a read-only file", function()
  local folder = unzipped()
  local call = "aimkit.exe eval lead traces/freedoom1-demo1.csv" .. DUEL
  local _, code, err = on_windows(folder, call .. " '--shots=TRACES\\Freedoom1-demo1.CSV'")
  T.equal(code, 2)
  T.contains(err, "one of the inputs")
  T.equal(select(2, on_windows(folder, call .. " --plot=locked.svg")), 0)
  Rig.must(folder, "echo kept >> locked.svg && chmod a-w locked.svg")
  T.contains(select(3, on_windows(folder, call .. " --plot=locked.svg")), "read-only")
  T.contains(T.read(folder .. "/locked.svg"), "kept\n")
end)

T.test("the arena plays its scenes to Linux's scores, and draws with its own font", function()
  local folder = unzipped()
  for _, scene in ipairs { "rogues", "mortars", "squad" } do
    T.contains(check_alike(folder, "arena", "--frames=400 --scene=" .. scene), "shots hit")
  end
  on_windows(folder, "arena.exe --frames=1 --screenshot=écran.bmp")
  T.equal(T.read(folder .. "/écran.bmp"):sub(1, 2), "BM")
  Rig.must(folder, "rm -r fonts")
  T.contains(select(3, on_windows(folder, "arena.exe --frames=1")), "fonts/DejaVuSans.ttf")
end)

local SCRIPT = [[
local Mine = { params = { off = { 0, min = 0, max = 80, step = 10 } } }
function Mine:aim(shot) shot:lead():rotate(self.off) end
function Mine:ended(outcome) print(outcome.hit and "it hit" or "it missed") end
return Mine
]]

--- As Notepad saves it.
local function script_with(off)
  return (SCRIPT:gsub("off = { 0", "off = { " .. off):gsub("\n", "\r\n"))
end

local function on_screen(folder, arguments, body)
  local wine = Wine.command()
  Wine.wait()
  Arena.on_screen(folder, arguments, body,
    "env -u SDL_VIDEODRIVER -u AIMKIT_DATA " .. wine .. " arena.exe")
end

local function host(name)
  return Rig.once(function()
    local program = ("%s/%s.exe"):format(T.folder(), name)
    T.must(("%s -Isrc %swindows/%s.c %s/windows/programs/libaimkit.a -o %s"):format(
      Wine.compiler, Rig.hosts, name, T.quote(build), program))
    return program
  end)
end
local live_program, double_click = host("live"), host("double_click")

--- Starts hosts/windows/live.c on that screen. It is stopped when the result is closed.
local function start_game(folder, screen)
  os.remove(folder .. "/stop")
  local pipe = assert(io.popen(Rig.command(folder, "DISPLAY=%s %s %s",
    screen and screen.display or "", Wine.command(), live_program())))
  local function expect(words)
    for line in pipe:lines() do
      if line:find(words, 1, true) then return end
    end
    error("the game never said: " .. words, 2)
  end
  return setmetatable({ expect = expect }, { __close = function()
    T.write(folder .. "/stop", "")
    pipe:read("a")
    pipe:close()
  end })
end

T.test("the arena reloads, and writes a slider back to a script that a game polls", function()
  local folder = unzipped()
  local script = T.write(folder .. "/mine.lua", script_with(80))
  T.write(folder .. "/düel.lua", [[return { player = { pilot = "you", at = { 0, -90 } },
    turrets = { { at = { 300, 0 } }, { at = { -300, 0 } } } }]])
  on_screen(folder, "mine.lua --scene=düel.lua", function(screen)
    screen:expect("it missed")
    T.write(script, script_with(0))
    screen:expect("Reloaded mine.lua")
    screen:expect("it hit")

    local game <close> = start_game(folder, screen)
    game.expect("it hit")
    screen:click("turret 1")
    screen:slide("off", 0.5)
    screen:expect("off = 40")
    screen:xdotool("key Return")
    screen:expect("Wrote off = 40 to mine.lua")
    T.equal(T.read(script), script_with(40))
    game.expect("it missed")
  end)
end)

T.test("eval reads a recording while the game writes it, and Linux replays it alike", function()
  local folder = unzipped()
  T.write(folder .. "/mine.lua", script_with(0))
  do
    local game <close> = start_game(folder)
    for _ = 1, 4 do game.expect("it hit") end
    local out, code = on_windows(folder, "aimkit.exe eval fight.aimrec --json")
    T.equal(code, 0)
    assert(out:find('"identical": *true') and tonumber(out:match('"hits": *(%d+)')) >= 2, out)
  end
  assert(check_alike(folder, "aimkit", "eval fight.aimrec --json"):find('"identical": *true'))
end)

T.test("the arena follows a recording that a game is writing, and its next one", function()
  local folder = unzipped()
  local script = T.write(folder .. "/mine.lua", script_with(0))
  do
    local game <close> = start_game(folder)
    game.expect("it hit")
  end
  on_screen(folder, "fight.aimrec", function(screen)
    local game <close> = start_game(folder, screen)
    screen:expect("The game has begun a new recording")
    game.expect("it hit")
    T.write(script, "local = 1")
    screen:expect("The game says: [^\n]*mine.lua:1:")
    screen:xdotool("key ctrl+q")
    screen:expect("mine: [1-9]%d* of %d+ shots hit as played")
  end)
  assert(T.exists(folder .. "/fight.1.aimrec"), "the earlier recording is lost")
end)

T.test("after a double click the arena plays, or shows its error in a box", function()
  local folder = unzipped()
  for arguments, title in pairs { [""] = "aimkit arena", ["--scene=nowhere"] = "aimkit failed" } do
    Wine.wait()
    Arena.on_screen(folder, ("'arena.exe %s'"):format(arguments), function(screen)
      T.equal(screen:xdotool("getwindowname " .. screen.window), title .. "\n")
      screen:xdotool(arguments == "" and "key ctrl+q" or "key Return")
    end, ("env -u SDL_VIDEODRIVER -u AIMKIT_DATA %s %s"):format(Wine.command(), double_click()))
  end
end)

-- This test is last, since it changes the prefix. Widgets are listed in the window's units.
T.test("on a display at 150 %, the arena draws one and a half pixels to a unit", function()
  T.must(Wine.command() .. [[ reg add 'HKCU\Control Panel\Desktop' /v LogPixels /t REG_DWORD ]]
    .. "/d 144 /f")
  on_screen(unzipped(), "", function(screen)
    local pixels = screen:xdotool("getwindowgeometry " .. screen.window):match("Geometry: (%d+)")
    local rightmost = screen:widget("movement")
    T.near(tonumber(pixels) / (rightmost.x + rightmost.w), 1.5, 0.05)
  end)
end)

Wine.wait()
T.done()
