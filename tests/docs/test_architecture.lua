-- The shape that docs/architecture.md describes: layers, and no loops between files.
local T = require "support.harness"

local LIBRARY = { "src/base/", "src/math/", "src/record/", "src/predict/", "src/aim/",
                  "src/script/", "src/world/" }
local PROGRAMS = { "src/base/", "src/math/vec", "src/math/trig", "src/record/", "src/playtest/",
                   "src/cli/" }
local DEMOS = { "src/base/", "src/math/vec", "src/math/trig", "src/record/", "src/playtest/",
                "demos/" }

local files = {}
for path in T.must("find src demos -name '*.[ch]' | sort"):gmatch("[^\n]+") do
  files[#files + 1] = path
end

--- A source file and its header are one module.
local function module_of(path)
  return (path:gsub("%.[ch]$", ""))
end

local uses = {}
for _, path in ipairs(files) do uses[module_of(path)] = {} end

local function add_use(user, used)
  if user ~= used and used ~= "src/aimkit" then uses[user][used] = true end
end

for _, path in ipairs(files) do
  for name in T.read(path):gmatch('\n#include "(.-)"') do
    for _, folder in ipairs { path:match(".*/"), "src/", "demos/arena/" } do
      if uses[module_of(folder .. name)] then
        add_use(module_of(path), module_of(folder .. name))
        break
      end
    end
  end
end

--- The linker's view, which no header can disguise. The programs may use the public calls.
local function add_calls()
  local objects, definers = {}, {}
  for _, path in ipairs(files) do
    local object = ("%s/obj/%s.o"):format(T.build, module_of(path))
    if path:find("%.c$") and T.exists(object) then objects[#objects + 1] = T.quote(object) end
  end
  local symbols = T.must("nm -gA " .. table.concat(objects, " "))
  for module, name in symbols:gmatch("/obj/([^\n]-)%.o:%x+ [TDRB] (%S+)") do
    -- Two programs may each define a name of their own.
    definers[name] = definers[name] == nil and module
  end
  for module, name in symbols:gmatch("/obj/([^\n]-)%.o: +U (%S+)") do
    local in_a_program = module:find("^demos/") or module:find("^src/cli/")
      or module:find("^src/playtest/")
    if definers[name] and not (in_a_program and name:find("^aim_")) then
      add_use(module, definers[name])
    end
  end
end
add_calls()

local function find_loop(graph)
  local done, trail = {}, {}
  local function visit(module)
    for at, earlier in ipairs(trail) do
      if earlier == module then return table.concat(trail, " -> ", at) .. " -> " .. module end
    end
    if done[module] then return nil end
    trail[#trail + 1] = module
    for used in pairs(graph[module]) do
      local loop = visit(used)
      if loop then return loop end
    end
    trail[#trail], done[module] = nil, true
  end
  for module in pairs(graph) do
    local loop = visit(module)
    if loop then return loop end
  end
end

local function rank(layers, module)
  for n, folder in ipairs(layers) do
    if module:sub(1, #folder) == folder then return n end
  end
end

T.test("no files use each other in a loop", function()
  assert(find_loop { a = { b = true }, b = { a = true } }, "the search is blind")
  assert(uses["src/world/act"]["src/world/shots"], "the graph is empty")
  T.equal(find_loop(uses), nil)
end)

T.test("each folder uses only those above it", function()
  for module, used_modules in pairs(uses) do
    local layers = rank(LIBRARY, module) and LIBRARY or rank(PROGRAMS, module) and PROGRAMS or DEMOS
    for used in pairs(used_modules) do
      assert((rank(layers, used) or math.huge) <= rank(layers, module), module .. " uses " .. used)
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
  local page = T.read("docs/architecture.md")
  for folder in T.must("find src demos -mindepth 1 -maxdepth 2 -type d"):gmatch("[^\n]+") do
    T.contains(page, folder:match("[^/]+$") .. "/")
  end
end)

T.test("every file and function that the architecture page names exists", function()
  local page = T.read("docs/architecture.md")
  local paths = "\n" .. T.must("find src lua demos tests docs build-aux")
  for name in page:gmatch("`([%w_/-]+%.[chlt]%a*)`") do
    assert(paths:find("[/\n]" .. name:gsub("%p", "%%%0") .. "\n"), name)
  end
  local sources = T.must("cat " .. table.concat(files, " "))
  for name in page:gmatch("`(%l+_[%l_]*%l)`") do assert(sources:find(name, 1, true), name) end
end)

T.test("no two source files have the same name, but for main.c", function()
  local modules = {}
  for module in pairs(uses) do
    local name = module:match("[^/]+$")
    assert(name == "main" or not modules[name], module .. " and " .. tostring(modules[name]))
    modules[name] = module
  end
end)

T.done()
