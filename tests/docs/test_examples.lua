-- Runs the examples in the README and the docs, each page in a scratch copy of the project.
--
--   console   Each "$ " line must succeed, and print the lines under it ("..." stands for any).
--   lua       A behaviour must pass `aimkit check`, and is kept if the fence says file=NAME.
--             Anything else is run by plain Lua.
--   c         A page's blocks together must compile cleanly, and succeed.
local T = require "support.harness"

-- Their tests are with the arena's and the packaging's.
local tested_elsewhere = { ["docs/scenes.md"] = { lua = true }, ["docs/install.md"] = { c = true } }
local root = T.must("pwd"):match("[^\n]+")
local build = T.must("cd " .. T.quote(T.build) .. " && pwd"):match("[^\n]+")

local function new_project()
  local folder = T.folder()
  local copy = "cp -R behaviours traces src demos build-aux %s && mkdir %s/build"
  T.must(copy:format(folder, folder))
  for _, name in ipairs { "aimkit", "arena", "aimkit.so", "libaimkit.a" } do
    local built = build .. "/" .. name
    if T.exists(built) then T.must(("cp %s %s/build"):format(T.quote(built), folder)) end
  end
  return folder
end

local function run_in(folder, command)
  local settings = "export SDL_VIDEODRIVER=dummy LUA_CPATH='build/?.so'"
  return T.must(("cd %s && %s && { %s; } 2>&1"):format(folder, settings, command))
end

local run = {}

function run.console(folder, block)
  local output
  for line in block:gmatch("[^\n]+") do
    local command = line:match("^%$ (.*)")
    if command and command:find("^build/arena") then
      if not T.exists(folder .. "/build/arena") then T.skip("the arena is not built") end
      command = command .. " --frames=5"
    end
    if command then
      output = run_in(folder, command)
    elseif line ~= "..." then
      T.contains(output, line)
    end
  end
end

function run.lua(folder, block, fence)
  local path = fence:match("file=(%S+)") or "behaviours/example.lua"
  T.write(folder .. "/" .. path, block)
  local is_behaviour = block:find(":aim%(") or block:find(":attack%(") or block:find(":choose%(")
  run_in(folder, (is_behaviour and "build/aimkit check " or arg[-1] .. " ") .. path)
  if not fence:find("file=") then os.remove(folder .. "/" .. path) end
end

function run.c(folder, program)
  T.write(folder .. "/example.c", program)
  local flags = "-std=c99 -Wall -Wextra -Werror -Isrc example.c build/libaimkit.a"
  run_in(folder, "cc " .. flags .. " $(pkg-config --libs lua5.4) -lm -o example && ./example")
end

for page in T.must("ls README.md docs/*.md"):gmatch("[^\n]+") do
  local text, folder, program, count = T.read(page), new_project(), "", 0
  for fence, block in text:gmatch("\n```([^\n]+)\n(.-\n)```") do
    local kind = fence:match("%S+")
    count = count + 1
    if not (tested_elsewhere[page] or {})[kind] then
      if kind == "c" then
        program = program .. block
      elseif run[kind] then
        T.test(("%s: example %d works"):format(page, count), function()
          run[kind](folder, block, fence)
        end)
      end
    end
  end
  if program ~= "" then T.test(page .. ": its C works", function() run.c(folder, program) end) end

  T.test(page .. ": its links lead somewhere", function()
    for target, anchor in text:gmatch("%]%(([^)#:]*)#?([^):]*)%)") do
      local path = target == "" and page or root .. "/" .. page:gsub("[^/]*$", "") .. target
      assert(T.exists(path), target)
      if anchor ~= "" then
        T.contains(T.read(path):lower():gsub(" ", "-"), "#-" .. anchor .. "\n")
      end
    end
  end)
end

T.done()
