-- Reads back what src/script/self_saving.c writes into a saved game: every `self` of one script.
--
-- The bytes are a series of values. Each value is a one-letter tag, and then:
--   f, t  nothing: false or true       i  a 64-bit integer      n  a double
--   s     a length and a string        v  the three doubles of a vec
--   K     a length and a tracker       k  the same in save format 1, where it has no section header
--   {     keys and values, then }      r  the number of an earlier {, v or K, which it repeats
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

---@param bytes string
---@param at integer
---@param objects any[] # The tables, vecs and trackers so far, for the tag r.
---@param depth integer
---@return any value
---@return integer after # Where the next value begins.
local function decode(bytes, at, objects, depth)
  local tag = bytes:sub(at, at)
  if tag == "t" or tag == "f" then return tag == "t", at + 1 end
  if SCALAR_FORMATS[tag] then return unpack(SCALAR_FORMATS[tag], bytes, at + 1) end
  if tag == "r" then return assert(objects[unpack("<I4", bytes, at + 1)]), at + 5 end
  local id = #objects + 1
  if tag == "v" then
    local x, y, z = unpack("<ddd", bytes, at + 1)
    objects[id], at = C.new_vec(x, y, z), at + 25
  elseif tag == "K" or tag == "k" then
    local packed, after = unpack("<s4", bytes, at + 1)
    objects[id], at = C.unpack_tracker(packed, tag == "k"), after
  else
    assert(tag == "{" and depth <= DEEPEST)
    objects[id], at = {}, at + 1
    while bytes:sub(at, at) ~= "}" do
      local key, after = decode(bytes, at, objects, depth + 1)
      objects[id][key], at = decode(bytes, after, objects, depth + 1)
    end
    at = at + 1
  end
  return objects[id], at
end

---@param bytes string
---@return any[]
local function decode_all(bytes)
  local values, objects, at = {}, {}, 1
  while at <= #bytes do
    local value, after = decode(bytes, at, objects, 0)
    values[#values + 1], at = value, after
  end
  return values
end

---@param take fun(kind: string): any
---@return aimkit.Child
local function read_child(take)
  local key, self, overrides = take("string"), take("table"), take("table")
  local due = take("boolean") and 0 or self_state.INIT_DUE
  if take("boolean") then due = due | self_state.RELOADED_DUE end
  return { key = key, self = self, overrides = overrides, due = due }
end

--- Raises an error if the bytes are damaged. It changes nothing that is in use.
---@param bytes string
---@return table # In the order of the RESTORED_ constants of self_saving.c.
function saved_state.read(bytes)
  local values, at = decode_all(bytes), 0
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
  local self_of, children_of, has_run_init = {}, {}, {}
  while at < #values do
    local slot = take("integer")
    self_of[slot] = take("table")
    has_run_init[slot] = take("boolean") or nil
    local list = {}
    for n = 1, take("integer") do
      assert(n <= children.MOST)
      list[n] = read_child(take)
    end
    if #list > 0 then children_of[slot] = list end
  end
  return { self_of, children_of, has_run_init, broken_budget, hash }
end

return saved_state
