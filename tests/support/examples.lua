-- Runs the examples of a page of the manual with today's programs, in a scratch project. The word
-- after a block's opening fence says how:
--
--   console   Each "$ " line must succeed, and print the lines under it ("..." stands for any).
--   lua       A behaviour must pass `aimkit check`. Anything else is run by plain Lua. The script
--             is kept for later examples if the fence says file=NAME.
--   c         A page's blocks together must compile with no warning, and succeed.
--
-- A block whose fence says excerpt=FILE has lines from that file. One that says picture=NAME is
-- played by test_pictures.lua, and here too if it is a whole behaviour.
local T = require "support.harness"
local Examples = {}

--- A scratch project with the scripts, traces and demos of the tree at `root`, and today's header,
--- library and programs. The programs find stock data beside themselves, so they use that tree's.
function Examples.project(root)
  local folder = T.folder()
  local quoted = T.quote(folder)
  T.must(("cd %s && cp -R behaviours traces demos %s"):format(T.quote(root), quoted))
  T.must(("mkdir %s/src %s/build && cp src/aimkit.h %s/src"):format(quoted, quoted, quoted))
  for _, name in ipairs { "aimkit", "arena", "aimkit.so", "libaimkit.a" } do
    local built = T.build .. "/" .. name
    if T.exists(built) then T.must(("cp %s %s/build"):format(T.quote(built), quoted)) end
  end
  return folder
end

--- Runs a shell command that must succeed in a project, and returns all that it printed.
function Examples.run_in(project, command)
  local settings = "unset AIMKIT_DATA; export SDL_VIDEODRIVER=dummy LUA_CPATH='build/?.so'"
  return T.must(("cd %s && %s && { %s; } 2>&1"):format(T.quote(project), settings, command))
end

--- Compiles C files with no warning against today's library, runs the program, and returns what it
--- printed.
function Examples.run_host(project, standard, sources, arguments)
  return Examples.run_in(project, ("cc -std=%s -Wall -Wextra -Werror -Isrc %s build/libaimkit.a "
    .. "$(pkg-config --libs lua5.4) -lm -o host && ./host %s")
    :format(standard, sources, arguments or ""))
end

local run = {}

function run.console(project, example)
  local output
  for line in example.text:gmatch("[^\n]+") do
    local command = line:match("^%$ (.*)")
    if command and command:find("^build/arena") then
      if not T.exists(project .. "/build/arena") then T.skip("the arena is not built") end
      command = command:gsub(" %-%-frames=%d+", "") .. " --frames=5"
    end
    if command then
      output = Examples.run_in(project, command)
    elseif line ~= "..." then
      T.contains(output, line)
    end
  end
end

function run.lua(project, example)
  local text, path = example.text, example.file or "behaviours/example.lua"
  T.write(project .. "/" .. path, text)
  local is_behaviour = text:find(":aim%(") or text:find(":attack%(") or text:find(":choose%(")
  Examples.run_in(project, (is_behaviour and "build/aimkit check " or arg[-1] .. " ") .. path)
  if not example.file then os.remove(project .. "/" .. path) end
end

function run.excerpt(project, example)
  local source = T.read(project .. "/" .. example.file)
  for line in example.text:gmatch("[^\n]+") do T.contains(source, line) end
end

function run.c(project, example)
  T.write(project .. "/example.c", example.text)
  return Examples.run_host(project, "c99", "example.c")
end

--- A page's examples in order, each with its `kind`, `name`, `text` and `file`. Its C comes last,
--- as one example.
function Examples.of(page_text)
  local examples, program, count = {}, "", 0
  for fence, text in page_text:gmatch("\n```([^\n]+)\n(.-\n)```") do
    local excerpt = fence:match("excerpt=(%S+)")
    local kind, file = excerpt and "excerpt" or fence:match("%S+"), fence:match("file=(%S+)")
    count = count + 1
    if kind == "c" then
      program = program .. text
    elseif run[kind] and (not fence:find("picture=") or text:find("\nreturn ")) then
      examples[#examples + 1] =
        { kind = kind, name = "example " .. count, text = text, file = excerpt or file }
    end
  end
  if program ~= "" then examples[#examples + 1] = { kind = "c", name = "its C", text = program } end
  return examples
end

--- Fails unless the example works. Of a C example, returns what it printed.
function Examples.run(project, example)
  return run[example.kind](project, example)
end

return Examples
