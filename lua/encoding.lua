-- Plain data to bytes and back, for saved games. Each value is a tag byte and what follows it:
--   f, t  false, true         i  an integer        n  a float         s  a string
--   v     a vec               K  a tracker         {  pairs, then }   r  an earlier {, v or K
--   k     a tracker of format 1, which is not in a section
---@type aimkit.Kit
local kit = ...
local native, concat = kit.native, kit.standard.table.concat
local pack, unpack = kit.standard.string.pack, kit.standard.string.unpack

local encoding = {}

local DEEPEST = 200
local NAN = "n\0\0\0\0\0\0\xf8\x7f" -- its own bits differ between processors

---@class aimkit.Encoder
---@field out string[]
---@field ids table<any, integer>
---@field count integer
---@field trail any[] # The keys that lead to the value at hand.

---@param encoder aimkit.Encoder
---@param what string
local function refuse(encoder, what)
  local path = {}
  for depth, key in ipairs(encoder.trail) do
    local named = type(key) == "string"
    path[depth] = named and "." .. key or "[" .. kit.standard.tostring(key) .. "]"
  end
  error(("self%s is %s; only plain data can be saved"):format(concat(path), what), 0)
end

---@type fun(encoder: aimkit.Encoder, value: any)
local encode

---@param encoder aimkit.Encoder
---@param value table
local function encode_table(encoder, value)
  local out, trail, kind = encoder.out, encoder.trail, getmetatable(value)
  local ours = kind == "self" or kind == "outcome"
  if kind ~= nil and not ours then refuse(encoder, "a table with a metatable") end
  if #trail >= DEEPEST then
    encoder.trail = { trail[1] }
    refuse(encoder, "nested too deeply")
  end
  out[#out + 1] = "{"
  for _, key in ipairs(native.keys(value)) do
    trail[#trail + 1] = key
    encode(encoder, key)
    encode(encoder, rawget(value, key))
    trail[#trail] = nil
  end
  out[#out + 1] = "}"
end

---@param value any
---@return string?
local function scalar_bytes(value)
  local kind = kit.standard.math.type(value) or type(value)
  if kind == "boolean" then return value and "t" or "f" end
  if kind == "integer" then return pack("<c1i8", "i", value) end
  if kind == "float" and value ~= value then return NAN end
  if kind == "float" then return pack("<c1d", "n", value) end
  return kind == "string" and pack("<c1s4", "s", value) or nil
end

function encode(encoder, value)
  local out, bytes = encoder.out, scalar_bytes(value)
  if bytes or encoder.ids[value] then
    out[#out + 1] = bytes or pack("<c1I4", "r", encoder.ids[value])
    return
  end
  encoder.count = encoder.count + 1
  encoder.ids[value] = encoder.count
  local kind = type(value) == "userdata" and getmetatable(value) or type(value)
  if kind == "table" then
    encode_table(encoder, value)
  elseif kind == "vec" then
    out[#out + 1] = pack("<c1ddd", "v", value.x, value.y, value.z)
  elseif kind == "tracker" then
    out[#out + 1] = pack("<c1s4", "K", native.pack_tracker(value))
  else
    refuse(encoder, "a " .. kind)
  end
end

--- Encodes values one after another. Tables that they share stay shared.
---@param values any[]
---@return string
function encoding.encode(values)
  ---@type aimkit.Encoder
  local encoder = { out = {}, ids = {}, count = 0, trail = {} }
  for _, value in ipairs(values) do encode(encoder, value) end
  return concat(encoder.out)
end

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
