-- The standard library as a behaviour sees it: what is in, what is left out, and why.
---@type aimkit.Kit
local kit = ...
local standard, native = kit.standard, kit.native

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

local function ascending(a, b)
  return a < b
end

---@param from any[]
---@param to any[]
---@param before fun(a: any, b: any): boolean
local function merge(from, to, first, middle, last, before)
  local left, right = first, middle + 1
  for at = first, last do
    if left > middle or (right <= last and before(from[right], from[left])) then
      to[at], right = from[right], right + 1
    else
      to[at], left = from[left], left + 1
    end
  end
end

-- Lua's own sort picks random pivots, and loops where no hook counts. This one is stable.
standard.table.sort = native.framed(function(list, before)
  if type(list) ~= "table" then error("table.sort: expected a table, got " .. type(list), 0) end
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local last = standard.math.min(first + 2 * width - 1, count)
      merge(from, to, first, standard.math.min(first + width - 1, last), last, before or ascending)
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, rawequal(from, list) and 0 or count do list[at] = from[at] end
end)

--- The end of a message about an unknown name.
---@param name any
---@param known table
---@return string
function kit.suggest(name, known)
  local meant = native.nearest(name, known)
  return meant and ("; did you mean '%s'?"):format(meant) or ""
end

---@param owner string
---@param name any
function kit.refuse_left_out(owner, name)
  local why = left_out[owner][name]
  if not why then return end
  local full = owner == "_G" and name or owner .. "." .. name
  error(("'%s' is not available in a behaviour: %s"):format(full, why), 0)
end

---@param owner string
---@return table
local function copy_of(owner)
  local copy = {}
  for _, name in ipairs(kept[owner]) do copy[name] = standard[owner][name] end
  return setmetatable(copy, {
    __metatable = owner,
    __index = function(_, name)
      kit.refuse_left_out(owner, name)
      local suggestion = kit.suggest(name, copy)
      if suggestion == "" then return nil end
      error(("%s has no field '%s'%s"):format(owner, name, suggestion), 0)
    end,
  })
end

--- New globals, so that what one version does to them cannot reach another.
---@return table<string, any>
function kit.new_globals()
  local globals = {}
  for name, value in next, standard do globals[name] = kept[name] and copy_of(name) or value end
  return globals
end

-- This also drops arithmetic on strings, which is more often a slip than meant.
native.set_metatable("", { __index = copy_of("string"), __metatable = "string" })
