-- The standard library as a behaviour sees it: what is in, what is left out, and why.
---@type aimkit.Kit
local kit = ...
local standard, native, suggest = kit.standard, kit.native, kit.load("values").suggest

local FILES = "scripts cannot reach files, processes or the clock"
local CODE = "only a script's own files are run; use require"
local PATTERNS = "patterns can take unbounded time"

--- Why each name is missing, by the table that it would be in.
---@type table<string, table<string, string>>
local left_out = {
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

local kept = {
  math = {
    "abs", "acos", "asin", "atan", "ceil", "cos", "deg", "exp", "floor", "fmod", "huge", "log",
    "max", "maxinteger", "min", "mininteger", "modf", "pi", "rad", "random", "sin", "sqrt", "tan",
    "tointeger", "type", "ult",
  },
  string = { "byte", "char", "format", "len", "lower", "rep", "reverse", "sub", "upper" },
  table = { "concat", "insert", "move", "pack", "remove", "sort", "unpack" },
}

local library = {}

standard.table.sort = native.framed(function(list, before)
  return kit.load("sorting").sort(list, before)
end)

---@param owner string
---@param name any
function library.refuse_left_out(owner, name)
  local why = left_out[owner][name]
  if not why then return end
  local full = owner == "_G" and name or owner .. "." .. name
  error(("'%s' is not available in a behaviour: %s"):format(full, why), 0)
end

--- A name that is near none of the library's is nil.
---@param copy table
---@param name any
function library.index_missing(copy, name)
  local owner = getmetatable(copy) --[[@as string]]
  library.refuse_left_out(owner, name)
  local suggestion = suggest(name, copy)
  if suggestion == "" then return nil end
  error(("%s has no field '%s'%s"):format(owner, name, suggestion), 0)
end

--- It holds nothing of this file, which can then be let go.
local function index_missing(copy, name)
  return kit.load("library").index_missing(copy, name)
end

---@param owner string
---@return table
local function copy_of(owner)
  local copy = {}
  for _, name in ipairs(kept[owner]) do copy[name] = standard[owner][name] end
  return setmetatable(copy, { __metatable = owner, __index = index_missing })
end

--- New globals, so that what one version does to them cannot reach another.
---@return table<string, any>
function library.new_globals()
  local globals = {}
  for name, value in next, standard do globals[name] = kept[name] and copy_of(name) or value end
  return globals
end

-- This also drops arithmetic on strings, which is more often a slip than meant.
native.set_metatable("", { __index = copy_of("string"), __metatable = "string" })

return library
