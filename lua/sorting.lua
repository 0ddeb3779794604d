-- table.sort. Lua's own picks random pivots, and loops where no hook counts. This one is stable.
---@type aimkit.Kit
local kit = ...
local min = kit.standard.math.min

local sorting = {}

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

---@param list any
---@param before (fun(a: any, b: any): boolean)?
function sorting.sort(list, before)
  if type(list) ~= "table" then error("table.sort: expected a table, got " .. type(list), 0) end
  local count, from, to, width = #list, list, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local last = min(first + 2 * width - 1, count)
      merge(from, to, first, min(first + width - 1, last), last, before or ascending)
    end
    from, to, width = to, from, 2 * width
  end
  for at = 1, rawequal(from, list) and 0 or count do list[at] = from[at] end
end

return sorting
