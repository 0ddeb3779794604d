-- Reads the plain data that src/script/encoder.c writes. Each value is a tag and what follows it:
--   f, t  false, true         i  an integer        n  a float         s  a string
--   v     a vec               K  a tracker         {  pairs, then }   r  an earlier {, v or K
--   k     a tracker of format 1, which is not in a section
---@type aimkit.Kit
local kit = ...
local native, unpack = kit.native, kit.standard.string.unpack

local encoding = {}

local DEEPEST = 200
local SCALARS = { i = "<i8", n = "<d", s = "<s4" }

---@param bytes string
---@param at integer
---@param objects any[]
---@param depth integer
---@return any value
---@return integer next
local function decode(bytes, at, objects, depth)
  local tag = bytes:sub(at, at)
  if tag == "t" or tag == "f" then return tag == "t", at + 1 end
  if SCALARS[tag] then return unpack(SCALARS[tag], bytes, at + 1) end
  if tag == "r" then return assert(objects[unpack("<I4", bytes, at + 1)]), at + 5 end
  local id = #objects + 1
  if tag == "v" then
    local x, y, z = unpack("<ddd", bytes, at + 1)
    objects[id], at = native.vec(x, y, z), at + 25
  elseif tag == "K" or tag == "k" then
    local packed, after = unpack("<s4", bytes, at + 1)
    objects[id], at = native.unpack_tracker(packed, tag == "k"), after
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

--- Raises an error if the bytes are damaged.
---@param bytes string
---@return any[]
function encoding.decode(bytes)
  local values, objects, at = {}, {}, 1
  while at <= #bytes do
    local value, after = decode(bytes, at, objects, 0)
    values[#values + 1], at = value, after
  end
  return values
end

return encoding
