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

--- Runs the arena in a folder from Rig.folder, under the dummy driver. Returns as T.run does.
function Rig.run(folder, arguments, environment)
  return T.run(("cd %s && env SDL_VIDEODRIVER=dummy AIMKIT_DATA=. %s %s %s"):format(
    T.quote(folder), environment or "", T.quote(Rig.program), arguments))
end

--- The source of a script that turns its lead by `off` degrees, with a slider from 0 to 80.
function Rig.turning_script(off)
  return ([[
local Mine = { params = { off = { %d, min = 0, max = 80, step = 10 } } } -- off = 0 hits
function Mine:aim(shot)
  shot:lead():rotate(self.off)
end
return Mine
]]):format(off)
end

--- The program that records the small games of small_games.c.
Rig.game_host = Rig.program:gsub("arena$", "tests/arena/game_host")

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

--- Starts a program. Closing the result ends the program by its pid, and waits for it to exit.
local function spawn(folder, command)
  local pipe = assert(io.popen(("cd %s && echo $$ && exec %s"):format(T.quote(folder), command)))
  local pid = pipe:read("l")
  return setmetatable({ pipe = pipe, pid = pid }, { __close = function()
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

--- Waits for the widget with this name to be drawn, and returns its x, y, w and h in the window.
--- If `accept` is given, this waits until that is true of the widget too.
function Screen:widget(name, accept)
  local function listing() return T.exists(self.widgets) and T.read(self.widgets) or "" end
  return wait_for(function()
    local found
    for x, y, w, h, listed in listing():gmatch("(%S+) (%S+) (%S+) (%S+) ([^\n]*)") do
      if listed == name then
        found = { x = tonumber(x), y = tonumber(y), w = tonumber(w), h = tonumber(h) }
      end
    end
    return found and (not accept or accept(found)) and found
  end, function() return name .. " among:\n" .. listing() .. T.read(self.log) end)
end

--- The place in the window of a place on a field of the default size, 960 by 600.
function Screen:on_field(x, y)
  local field = self:widget("field")
  return { field.x + field.w * (0.5 + x / 960), field.y + field.h * (0.5 - y / 600) }
end

local function move_to(screen, place)
  return ("mousemove --window %s %.0f %.0f"):format(screen.window, place[1], place[2])
end

--- Clicks a place in the window, or the middle of the widget with this name.
function Screen:click(place)
  if type(place) == "string" then
    local widget = self:widget(place)
    place = { widget.x + widget.w / 2, widget.y + widget.h / 2 }
  end
  self:xdotool(move_to(self, place) .. " click 1")
end

function Screen:drag(from, to)
  self:xdotool(("%s mousedown 1 %s mouseup 1"):format(move_to(self, from), move_to(self, to)))
end

--- Drags the slider of this param to a `share` of the way along it.
function Screen:slide(param, share)
  local slider = self:widget("slider " .. param)
  self:drag({ slider.x, slider.y }, { slider.x + share * slider.w, slider.y })
end

--- Calls body(screen) while the arena runs in a 1280x720 window that has the keyboard.
--- `command`, if given, starts another build of the arena. `layout` is a keyboard layout, as for
--- setxkbmap. The first frame may not have been drawn yet: wait for a widget, or for a print.
function Rig.on_screen(folder, arguments, body, command, layout)
  T.need("Xvfb")
  T.need("xdotool")
  local server <close> =
    spawn(folder, "Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset 2>xvfb.log")
  local number = server.pipe:read("l") or error(T.read(folder .. "/xvfb.log"))
  local screen = { display = ":" .. number, log = T.write(folder .. "/arena.log", ""), seen = 0 }
  screen.widgets = folder .. "/widgets.txt"
  os.remove(screen.widgets)
  setmetatable(screen, Screen)
  if layout then
    T.need("setxkbmap")
    screen:xdotool("key Shift_L") -- The first key sets up xdotool's own keyboard.
    T.must(("setxkbmap -display %s %s"):format(screen.display, layout))
  end

  -- Xvfb only emulates OpenGL, so SDL's own software renderer is faster there.
  local arena <close> = spawn(folder, ("env DISPLAY=%s SDL_VIDEODRIVER=x11 AIMKIT_DATA=. "
    .. "SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 AIMKIT_WIDGETS=widgets.txt "
    .. "%s %s >>arena.log 2>&1"):format(screen.display, command or T.quote(Rig.program), arguments))
  local search = "DISPLAY=" .. screen.display .. " xdotool search --onlyvisible --name aimkit"
  screen.window = wait_for(function() return T.run(search):match("%d+") end,
    function() return "the window:\n" .. T.read(screen.log) end)
  screen:xdotool("windowfocus --sync " .. screen.window)
  screen.arena_pid, screen.server_pid = arena.pid, server.pid
  body(screen)
end

return Rig
