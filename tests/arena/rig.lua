-- Runs the arena on scratch copies of its files, with no screen or on an Xvfb of its own.
local T = require "support.harness"

local Rig = {}

local PATIENCE = 60 -- Seconds. Only a failing test waits this long.
local root = T.must("pwd"):match("[^\n]+")
Rig.program = (T.build:sub(1, 1) == "/" and T.build or root .. "/" .. T.build) .. "/arena"

--- A folder with copies of behaviours/ and scenes/. Skips the test if the arena is not built.
function Rig.folder()
  if not T.exists(Rig.program) then T.skip("the arena is not built: see make deps") end
  local folder = T.folder()
  T.must("cp -R behaviours demos/arena/scenes " .. T.quote(folder))
  return folder
end

--- Runs the arena in that folder under the dummy driver. Returns as T.run does.
function Rig.run(folder, arguments, environment)
  return T.run(("cd %s && env SDL_VIDEODRIVER=dummy AIMKIT_DATA=. %s %s %s"):format(
    T.quote(folder), environment or "", T.quote(Rig.program), arguments))
end

--- Polls until `check` returns something, and returns that.
local function wait_for(check, describe)
  local deadline = os.time() + PATIENCE
  repeat
    local result = check()
    if result then return result end
    os.execute("sleep 0.03")
  until os.time() > deadline
  error("gave up waiting for " .. describe(), 3)
end

--- Starts a program, which is ended by its pid, and waited for, when the result is closed.
local function spawn(folder, command)
  local pipe = assert(io.popen(("cd %s && echo $$ && exec %s"):format(T.quote(folder), command)))
  local pid = pipe:read("l")
  return setmetatable({ pipe = pipe }, { __close = function()
    os.execute("kill " .. pid .. " 2>/dev/null")
    pipe:close()
  end })
end

Rig.spawn, Rig.wait_for = spawn, wait_for

local Screen = {}
Screen.__index = Screen

function Screen:xdotool(arguments)
  return T.must(("DISPLAY=%s xdotool %s"):format(self.display, arguments))
end

--- Waits for the arena to print a match after the last one waited for, and returns its captures.
function Screen:expect(pattern)
  local found = wait_for(function()
    local match = { T.read(self.log):find(pattern, self.seen + 1) }
    return match[1] and match
  end, function() return pattern .. " in:\n" .. T.read(self.log):sub(self.seen + 1) end)
  self.seen = found[2]
  return table.unpack(found, 3)
end

function Screen:click(x, y)
  self:xdotool(("mousemove --window %s %d %d click 1"):format(self.window, x, y))
end

function Screen:drag(x, y, to_x, to_y)
  self:xdotool(("mousemove --window %s %d %d mousedown 1 mousemove --window %s %d %d mouseup 1")
    :format(self.window, x, y, self.window, to_x, to_y or y))
end

--- Calls body(screen) while the arena runs in a 1280x720 window that has the keyboard.
--- `command` starts another build of it.
--- `layout`, if given, is for setxkbmap.
function Rig.on_screen(folder, arguments, body, command, layout)
  T.need("Xvfb")
  T.need("xdotool")
  local server <close> =
    spawn(folder, "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>xvfb.log")
  local number = server.pipe:read("l") or error(T.read(folder .. "/xvfb.log"))
  local screen = { display = ":" .. number, log = T.write(folder .. "/arena.log", ""), seen = 0 }
  setmetatable(screen, Screen)
  if layout then
    T.need("setxkbmap")
    screen:xdotool("key Shift_L") -- The first key sets up xdotool's own keyboard.
    T.must(("setxkbmap -display %s %s"):format(screen.display, layout))
  end

  -- Xvfb's OpenGL is emulated, and slower than none.
  local _ <close> = spawn(folder, ("env DISPLAY=%s SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software "
    .. "SDL_FRAMEBUFFER_ACCELERATION=0 AIMKIT_DATA=. %s %s >>arena.log 2>&1"):format(
    screen.display, command or T.quote(Rig.program), arguments))
  local search = "DISPLAY=" .. screen.display .. " xdotool search --onlyvisible --name aimkit"
  screen.window = wait_for(function() return T.run(search):match("%d+") end,
    function() return "the window:\n" .. T.read(screen.log) end)
  screen:xdotool("windowfocus --sync " .. screen.window)
  body(screen)
end

return Rig
