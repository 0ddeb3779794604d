-- Frees what `self` holds, after that has broken the memory budget.
---@type aimkit.Kit
local kit = ...
local native, INIT_DUE = kit.native, kit.load("parts").INIT_DUE

local LARGE = 150 -- values in one field of a `self`

--- What is left of an allowance of values after counting all that this one holds.
---@param value any
---@param allowance number
---@return number
local function left_after(value, allowance)
  if type(value) == "string" then return allowance - 1 - #value // 16 end
  allowance = allowance - 1
  if type(value) ~= "table" then return allowance end
  for key, held in next, value do
    if allowance < 0 then break end
    allowance = left_after(held, left_after(key, allowance))
  end
  return allowance
end

--- Drops the fields that have grown large.
---@param self table
---@return boolean dropped
local function slim(self)
  local dropped = false
  local crowded = #native.keys(self) > LARGE
  for key, value in next, self do
    if left_after(value, LARGE) < 0 or (crowded and type(key) ~= "string") then
      self[key], dropped = nil, true
    end
  end
  return dropped
end

local remedies = {}

--- :init() runs again, to put back what was dropped.
function remedies.drop_large_fields()
  local selves, parts_of, _, started = native.selves()
  for slot, self in next, selves do
    if slim(self) then started[slot] = nil end
    for _, part in ipairs(parts_of[slot] or {}) do
      if slim(part.self) then part.due = part.due | INIT_DUE end
    end
  end
end

function remedies.drop_all()
  local selves, parts_of, _, started = native.selves()
  for slot in next, selves do selves[slot], parts_of[slot], started[slot] = nil, nil, nil end
end

return remedies
