-- The shape that docs/internals/architecture.md describes: layers, and no loops between files.
local T = require "support.harness"

local LIBRARY = { "src/base/", "src/math/", "src/record/", "src/predict/", "src/aim/",
                  "src/script/", "src/world/" }
local PROGRAMS = { "src/base/", "src/math/vec", "src/math/trig", "src/record/", "src/playtest/",
                   "src/cli/" }
local DEMOS = { "src/base/", "src/math/vec", "src/math/trig", "src/record/", "src/playtest/",
                "demos/arena/ui/", "demos/arena/tuning/", "demos/arena/play/",
                "demos/arena/replay/", "demos/" }

local files = {}
for path in T.must("find src demos -name '*.[ch]' | sort"):gmatch("[^\n]+") do
  files[#files + 1] = path
end

-- What each file uses: the headers that it includes, and the files whose functions it calls.
local uses = {}
for _, path in ipairs(files) do uses[path] = {} end

for _, path in ipairs(files) do
  for name in T.read(path):gmatch('\n#include "(.-)"') do
    for _, folder in ipairs { path:match(".*/"), "src/", "demos/arena/" } do
      if uses[folder .. name] and name ~= "aimkit.h" then
        uses[path][folder .. name] = true
        break
      end
    end
  end
end

--- Calls are read from the linker's symbols, which no header can disguise. The programs may use the
--- public calls.
local function add_calls()
  local objects, definers = {}, {}
  for _, path in ipairs(files) do
    local object = ("%s/obj/%s"):format(T.build, path:gsub("%.c$", ".o"))
    if path:find("%.c$") and T.exists(object) then objects[#objects + 1] = T.quote(object) end
  end
  local symbols = T.must("nm -gA " .. table.concat(objects, " "))
  for stem, name in symbols:gmatch("/obj/([^\n]-)%.o:%x+ [TDRB] (%S+)") do
    -- Two programs may each define a name of their own.
    definers[name] = definers[name] == nil and stem .. ".c"
  end
  for stem, name in symbols:gmatch("/obj/([^\n]-)%.o: +U (%S+)") do
    local in_a_program = stem:find("^demos/") or stem:find("^src/cli/")
      or stem:find("^src/playtest/")
    if definers[name] and not (in_a_program and name:find("^aim_")) then
      uses[stem .. ".c"][definers[name]] = true
    end
  end
end
add_calls()

local function find_loop(graph)
  local done, trail = {}, {}
  local function visit(file)
    for at, earlier in ipairs(trail) do
      if earlier == file then return table.concat(trail, " -> ", at) .. " -> " .. file end
    end
    if done[file] then return nil end
    trail[#trail + 1] = file
    for used in pairs(graph[file]) do
      local loop = visit(used)
      if loop then return loop end
    end
    trail[#trail], done[file] = nil, true
  end
  for file in pairs(graph) do
    local loop = visit(file)
    if loop then return loop end
  end
end

local function rank(layers, file)
  for n, folder in ipairs(layers) do
    if file:sub(1, #folder) == folder then return n end
  end
end

T.test("no files use each other in a loop", function()
  assert(find_loop { a = { b = true }, b = { a = true } }, "the search is blind")
  assert(uses["src/world/act.c"]["src/world/shots.c"], "the graph is empty")
  T.equal(find_loop(uses), nil)
end)

T.test("each folder uses only those above it", function()
  for file, used_files in pairs(uses) do
    local layers = rank(LIBRARY, file) and LIBRARY or rank(PROGRAMS, file) and PROGRAMS or DEMOS
    for used in pairs(used_files) do
      assert((rank(layers, used) or math.huge) <= rank(layers, file), file .. " uses " .. used)
    end
  end
end)

T.test("no part of the library but src/script includes Lua", function()
  for _, path in ipairs(files) do
    local may = path:find("^src/script/") or not rank(LIBRARY, path)
    for _, header in ipairs { "<lua.h>", "<lauxlib.h>", "<lualib.h>" } do
      assert(may or not T.read(path):find(header, 1, true), path)
    end
  end
end)

T.test("the architecture page names every folder of the source", function()
  local page = T.read("docs/internals/architecture.md")
  for folder in T.must("find src demos -mindepth 1 -maxdepth 2 -type d"):gmatch("[^\n]+") do
    T.contains(page, folder:match("[^/]+$") .. "/")
  end
end)

T.test("every file and function that the architecture page names exists", function()
  local page = T.read("docs/internals/architecture.md")
  local paths = "\n" .. T.must("find src lua demos tests docs build-aux")
  for name in page:gmatch("`([%w_/-]+%.[chlt]%a*)`") do
    assert(paths:find("[/\n]" .. name:gsub("%p", "%%%0") .. "\n"), name)
  end
  local sources = T.must("cat tests/*/*.c " .. table.concat(files, " "))
  for name in page:gmatch("`(%l+_[%l_]*%l)`") do assert(sources:find(name, 1, true), name) end
end)

T.test("no two source files have the same name, but for main.c", function()
  local path_of = {}
  for _, path in ipairs(files) do
    local name = path:match("[^/]+$")
    assert(name == "main.c" or not path_of[name], path .. " and " .. tostring(path_of[name]))
    path_of[name] = path
  end
end)

T.test("the library compiles as one file, so no two of its files share a static name", function()
  T.must("cc -fsyntax-only $(pkg-config --cflags lua5.4) " .. T.build .. "/amalgamation/aimkit.c")
end)

T.done()
