-- Copies a `self`, for a tool to show.
---@type aimkit.Kit
local kit = ...
local native, binding = kit.native, kit.load("selves")

local showing = {}

--- A `self` as its script would next see it, or enough to show that it is too large to print.
---@param slot integer
---@param overrides table<string, any>?
---@return table
function showing.copy_of_self(slot, overrides)
  local selves, _, provisional = native.selves()
  local root, copy, room = kit.version.root, {}, 1000
  binding.follow_preset()
  for key, value in next, selves[slot] or provisional[slot] or {} do
    if room == 0 then break end
    if not root.params[key] then copy[key], room = value, room - 1 end
  end
  return setmetatable(copy, binding.metatable_with(overrides, root))
end

return showing
