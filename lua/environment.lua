-- The globals in which one version of a script runs: the standard library that it may use, its
-- `require`, and the errors for a global that does not exist.
local C = require "c_functions"
local behaviour_table = require "behaviour_table"

local environment = {}

-- ---- table.sort ----
-- Lua's own sort picks random pivots, and loops in C where no budget counts. This is a merge sort,
-- so it is also stable.

local min = math.min

local function ascending(a, b)
  return a < b
end

--- Merges from[first..middle] and from[middle + 1..last], both sorted, into to[first..last].
---@param from any[]
---@param to any[]
---@param first integer
---@param middle integer
---@param last integer
---@param compare fun(a: any, b: any): boolean
local function merge(from, to, first, middle, last, compare)
  local left, right = first, middle + 1
  for at = first, last do
    if left > middle or (right <= last and compare(from[right], from[left])) then
      to[at], right = from[right], right + 1
    else
      to[at], left = from[left], left + 1
    end
  end
end

---@param list any
---@param compare (fun(a: any, b: any): boolean)?
local function sort(list, compare)
  if type(list) ~= "table" then error("table.sort: expected a table, got " .. type(list), 0) end
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local last = min(first + 2 * width - 1, count)
      merge(from, to, first, min(first + width - 1, last), last, compare or ascending)
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, rawequal(from, list) and 0 or count do list[at] = from[at] end
end

C.sandbox.table.sort = C.wrap_in_c(sort)

-- ---- The standard library ----

local KEPT = {
  math = {
    "abs", "acos", "asin", "atan", "ceil", "cos", "deg", "exp", "floor", "fmod", "huge", "log",
    "max", "maxinteger", "min", "mininteger", "modf", "pi", "rad", "random", "sin", "sqrt", "tan",
    "tointeger", "type", "ult",
  },
  string = { "byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper" },
  table = { "concat", "insert", "move", "pack", "remove", "sort", "unpack" },
}

local FILES = "scripts cannot reach files, processes or the clock"
local CODE = "only a script's own files are run; use require"
local PATTERNS = "patterns can take unbounded time"

--- The reason that each standard name is left out, by the library that would hold it.
---@type table<string, table<string, string>>
local LEFT_OUT = {
  _G = {
    io = FILES, os = FILES, package = CODE, load = CODE, loadfile = CODE, dofile = CODE,
    debug = "it could switch the guards off",
    collectgarbage = "the runtime paces the collector",
    coroutine = "keep state in self instead",
    utf8 = "behaviours have no text to work on",
    warn = "use print",
  },
  math = { randomseed = "draws are keyed by the world's seed" },
  string = { find = PATTERNS, match = PATTERNS, gmatch = PATTERNS, gsub = PATTERNS },
  table = {},
}

---@param library string
---@param name any
local function refuse_if_left_out(library, name)
  local why = LEFT_OUT[library][name]
  if not why then return end
  local full_name = library == "_G" and name or library .. "." .. name
  error(("'%s' is not available in a behaviour: %s"):format(full_name, why), 0)
end

--- Raises an error for a name that is left out or misspelt. Any other missing name is nil.
---@param copy table
---@param name any
local function index_library(copy, name)
  local library = getmetatable(copy) --[[@as string]]
  refuse_if_left_out(library, name)
  local suggestion = C.did_you_mean(name, copy)
  if suggestion == "" then return nil end
  error(("%s has no field '%s'%s"):format(library, name, suggestion), 0)
end

---@param library string
---@return table
local function copy_library(library)
  local copy = {}
  for _, name in ipairs(KEPT[library]) do copy[name] = C.sandbox[library][name] end
  return setmetatable(copy, { __metatable = library, __index = index_library })
end

-- Strings get the sandbox's methods. Replacing their metatable also drops arithmetic on strings,
-- which is more often a mistake than meant.
C.set_metatable("", { __index = copy_library("string"), __metatable = "string" })

-- ---- require ----

---@param path string
---@return string folder # With its last separator, or empty.
---@return string name # Without ".lua".
local function split_path(path)
  local at = #path
  while at > 0 and path:sub(at, at) ~= "/" and path:sub(at, at) ~= "\\" do at = at - 1 end
  return path:sub(1, at), path:sub(at + 1, path:sub(-4) == ".lua" and -5 or -1)
end
environment.split_path = split_path

--- The path that `require` reads for a name, from the script's folder and without ".lua". Dots
--- become slashes, so no name can climb out of that folder.
---@param name any
---@return string
local function module_path(name)
  if type(name) ~= "string" then error("require: expected a name, got " .. type(name), 0) end
  local find, gsub = string.find, string.gsub
  local path = gsub(gsub(name, "%.lua$", ""), "%.", "/")
  if path == "" or #path > 200 or find(path, "^/") or find(path, "//") or find(path, "[%c\\:]") then
    error(("require: '%s' is not a file beside the script, or in a folder there"):format(name), 0)
  end
  return path
end

--- Runs one of a script's files in the version's globals, and gives what the file returns.
---@param version aimkit.Version
---@param path string
---@return any
function environment.run_file(version, path)
  local chunk = version.chunks[path]
  if not chunk then
    chunk = C.compile(path, version.globals)
    version.paths[#version.paths + 1] = path
  end
  -- A preview unloads the files that it has required, so the next one may run this file again.
  if not version.loading then version.chunks[path] = chunk end
  C.keep_for_undo(chunk)
  return (chunk())
end

---@param version aimkit.Version
---@param name any
---@return any
local function load_module(version, name)
  local modules, chain = version.modules, version.require_chain
  name = module_path(name)
  if modules[name] ~= nil then return modules[name] end
  for at, loading in ipairs(chain) do
    if loading == name then
      error(("require cycle: %s -> %s"):format(table.concat(chain, " -> ", at), name), 0)
    end
  end
  chain[#chain + 1] = name
  local _ <close> = setmetatable({}, { __close = function() chain[#chain] = nil end })
  local path = split_path(version.path) .. name .. ".lua"
  local module = environment.run_file(version, path)
  if behaviour_table.has_aim(module) then behaviour_table.check(version, module, name, path) end
  C.set_undoably(modules, name, module == nil or module)
  return modules[name]
end
environment.load_module = load_module

---@param version aimkit.Version
---@return fun(name: string): any
local function new_require(version)
  local function find_module(name)
    local module = version.modules[name]
    if module == nil then module = load_module(version, name) end
    return C.reach(module)
  end
  return function(name)
    if version.loading or name == "aimkit" then return find_module(name) end
    -- A callback pays the same whether or not a preview or an earlier shot has loaded the file.
    return C.call_at_flat_price(find_module, name)
  end
end

-- ---- Globals ----

--- What to add to the error for an unknown global; or "" if there is nothing to suggest.
---@param version aimkit.Version
---@param name any
---@param known table<string, boolean> # The locals that the script could have meant.
---@return string
local function advice_on_global(version, name, known)
  if name == "target" and known.shot then return "; did you mean 'shot.target'?" end
  if name == "aimkit" then return '; add: local aimkit = require "aimkit"' end
  if name == "self" then return "; define the method with a colon: function Name:aim(shot)" end
  if version.main and version.main.params[name] then
    return ("; did you mean 'self.%s'?"):format(name)
  end
  for global in next, version.globals do known[global] = true end
  return C.did_you_mean(name, known)
end

--- Makes an unknown global an error. Only the top level of a file may create a global.
---@param version aimkit.Version
---@return metatable
local function strict_metatable(version)
  local created = {} -- so that a global that was set to nil can still be read and assigned
  return {
    __metatable = "globals",
    created = created, -- for src/script/previews.c
    __index = function(_, name)
      if created[name] then return nil end
      refuse_if_left_out("_G", name)
      local advice = advice_on_global(version, name, C.callers_locals())
      error(("unknown global '%s'%s"):format(C.sandbox.tostring(name), advice), 0)
    end,
    __newindex = function(globals, name, value)
      if not (version.loading or #version.require_chain > 1 or created[name]) then
        local advice = advice_on_global(version, name, C.callers_locals())
        if advice == "" then advice = "; make it local, or keep it in self" end
        error(("assignment to unknown global '%s'%s"):format(C.sandbox.tostring(name), advice), 0)
      end
      C.set_undoably(created, name, true)
      C.set_undoably(globals, name, value)
    end,
  }
end

--- Fills in a new version's globals. Each version has its own copy of each library, so that what a
--- faulty version does to them cannot reach the running one.
---@param version aimkit.Version
function environment.open(version)
  local globals = version.globals
  for name, value in next, C.sandbox do
    globals[name] = KEPT[name] and copy_library(name) or value
  end
  globals._G, globals.require = globals, C.wrap_in_c(new_require(version))
  setmetatable(globals, strict_metatable(version))
  version.modules.aimkit = C.new_aimkit_module()
  version.require_chain[1] = select(2, split_path(version.path))
end

return environment
