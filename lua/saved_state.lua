-- Reads back what src/script/self_saving.c writes into a saved game: every `self` of one script.
--
-- The bytes are a series of values. Each value is a one-letter tag, and then:
--   f, t  nothing: false or true       i  a 64-bit integer      n  a double
--   s     a length and a string        x  nothing: the value was left out
--   v     the three doubles of a vec   p  the same and a weight, for a place
--   T     a length, a tracker and its weight
--   K     the same with no weight      k  as K, in save format 1, where it has no section header
--   {     keys and values, then }      o  a metatable, and then the same
--   c     a length and the names of a class (see objects.lua)
--   r     the number of an earlier v, p, T, K, k, {, o or c, which it repeats
--
-- The values come in this order:
--   if the script is suspended: "suspended", the budget that it broke, and a hash of its files;
--   for each shooter: its slot, its `self`, whether :init() has run, and its number of children;
--   after each shooter, for each child: its key, its `self`, its overrides, whether :init() has
--   run, and whether :reloaded() is due.
local C = require "c_functions"
local children = require "children"
local self_state = require "self_state"

local saved_state = {}

local unpack = string.unpack
local DEEPEST = 200 -- tables within tables, as DEEPEST_SAVED in self_saving.c
local SCALAR_FORMATS = { i = "<i8", n = "<d", s = "<s4" }

local LEFT_OUT = {} -- stands for a value that was not saved, or whose class has gone

--- The state of reading one script's bytes.
---@class aimkit.Reader
---@field bytes string
---@field at integer # Where the next value begins.
---@field objects any[] # The values so far that the tag r can repeat.
---@field incomplete table<any, boolean> # LEFT_OUT, and each table that leads to a gap.
---@field find_class (fun(saved: string): table?)?

local decode

--- Reads one value in a format of string.unpack.
---@param reader aimkit.Reader
---@param format string
---@return any
local function read_packed(reader, format)
  local value, after = unpack(format, reader.bytes, reader.at)
  reader.at = after
  return value
end

---@param reader aimkit.Reader
---@param id integer
---@param has_metatable boolean
---@param depth integer
local function decode_table(reader, id, has_metatable, depth)
  assert(depth <= DEEPEST)
  local made, incomplete, bytes = {}, reader.incomplete, reader.bytes
  reader.objects[id] = made
  local metatable = has_metatable and decode(reader, depth + 1) or nil
  -- An object that has lost its methods is left out whole, so that the script can see it has gone.
  if metatable and (incomplete[metatable] or rawget(metatable, "__gc") ~= nil) then
    reader.objects[id], metatable = LEFT_OUT, nil
  end
  while bytes:sub(reader.at, reader.at) ~= "}" do
    local key, value = decode(reader, depth + 1), decode(reader, depth + 1)
    if incomplete[key] or incomplete[value] then incomplete[made] = true end
    if not (rawequal(key, LEFT_OUT) or rawequal(value, LEFT_OUT)) then made[key] = value end
  end
  reader.at = reader.at + 1
  if metatable then C.set_metatable(made, metatable) end
end

---@param reader aimkit.Reader
---@param depth integer
---@return any
function decode(reader, depth)
  local tag, objects = reader.bytes:sub(reader.at, reader.at), reader.objects
  reader.at = reader.at + 1
  if tag == "t" or tag == "f" then return tag == "t" end
  if SCALAR_FORMATS[tag] then return read_packed(reader, SCALAR_FORMATS[tag]) end
  if tag == "r" then return (assert(objects[read_packed(reader, "<I4")])) end
  if tag == "x" then return LEFT_OUT end
  local id = #objects + 1
  if tag == "v" or tag == "p" then
    local x, y, z, after = unpack("<ddd", reader.bytes, reader.at)
    reader.at = after
    objects[id] = C.new_vec(x, y, z, tag == "p" and read_packed(reader, "<d") or 0)
  elseif tag == "T" or tag == "K" or tag == "k" then
    -- A tracker with no saved weight is taken to follow places, as nearly all do.
    local packed = read_packed(reader, "<s4")
    local weight = tag == "T" and read_packed(reader, "<d") or 1
    objects[id] = C.unpack_tracker(packed, tag == "k", weight)
  elseif tag == "c" then
    reader.find_class = reader.find_class or require("objects").saved_class_finder()
    objects[id] = reader.find_class(read_packed(reader, "<s4")) or LEFT_OUT
  else
    assert(tag == "{" or tag == "o")
    decode_table(reader, id, tag == "o", depth)
  end
  return objects[id]
end

---@param bytes string
---@return any[] values
---@return table<any, boolean> incomplete
local function decode_all(bytes)
  local values = {}
  local reader = { bytes = bytes, at = 1, objects = {}, incomplete = { [LEFT_OUT] = true } }
  while reader.at <= #bytes do values[#values + 1] = decode(reader, 0) end
  return values, reader.incomplete
end

---@param take fun(kind: string): any
---@param incomplete table<any, boolean>
---@return aimkit.Child
local function read_child(take, incomplete)
  local key, self, overrides = take("string"), take("table"), take("table")
  local due = take("boolean") and 0 or self_state.INIT_DUE
  if take("boolean") or incomplete[self] then due = due | self_state.RELOADED_DUE end
  return { key = key, self = self, overrides = overrides, due = due }
end

--- Raises an error if the bytes are damaged. It changes no `self` that is in use.
---@param bytes string
---@return table # In the order of the RESTORED_ constants of self_saving.c.
function saved_state.read(bytes)
  local at, values, incomplete = 0, decode_all(bytes)
  local function take(kind)
    at = at + 1
    assert((math.type(values[at]) or type(values[at])) == kind)
    return values[at]
  end
  local broken_budget, hash = 0, 0
  if values[1] == "suspended" then
    take("string")
    broken_budget, hash = take("integer"), take("integer")
  end
  local self_of, children_of, has_run_init, is_incomplete = {}, {}, {}, {}
  while at < #values do
    local slot = take("integer")
    self_of[slot] = take("table")
    is_incomplete[slot] = incomplete[self_of[slot]]
    has_run_init[slot] = take("boolean") or nil
    local list = {}
    for n = 1, take("integer") do
      assert(n <= children.MOST)
      list[n] = read_child(take, incomplete)
    end
    if #list > 0 then children_of[slot] = list end
  end
  return { self_of, children_of, has_run_init, broken_budget, hash, is_incomplete }
end

return saved_state
