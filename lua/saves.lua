-- A behaviour's part of a saved game, as a list of values. If it is suspended: "suspended", the
-- budget that it broke and a hash of its files. For each shooter: slot, self, whether :init() has
-- run and a count of parts. For each of those: key, self, overrides, the same flag, and whether
-- :reloaded() is due. src/script/saving.c writes it.
---@type aimkit.Kit
local kit = ...
local number_type = kit.standard.math.type
local encoding, parts = kit.load("encoding"), kit.load("parts")

local saves = {}

---@param take fun(kind: string): any
---@return aimkit.Part
local function read_part(take)
  local key, self, overrides = take("string"), take("table"), take("table")
  local due = take("boolean") and 0 or parts.INIT_DUE
  if take("boolean") then due = due | parts.RELOADED_DUE end
  return { key = key, self = self, values = overrides, due = due }
end

---@param bytes string
---@return table # The selves, their parts, which have started, the broken budget and the hash.
function saves.read(bytes)
  local values, at = encoding.decode(bytes), 0
  local selves, parts_of, started = {}, {}, {}
  local function take(kind)
    at = at + 1
    assert((number_type(values[at]) or type(values[at])) == kind)
    return values[at]
  end
  local breach, hash = 0, 0
  if values[1] == "suspended" then
    take("string")
    breach, hash = take("integer"), take("integer")
  end
  while at < #values do
    local slot = take("integer")
    selves[slot] = take("table")
    started[slot] = take("boolean") or nil
    local list = {}
    for n = 1, take("integer") do
      assert(n <= parts.MOST)
      list[n] = read_part(take)
    end
    if #list > 0 then parts_of[slot] = list end
  end
  return { selves, parts_of, started, breach, hash }
end

return saves
