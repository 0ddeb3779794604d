-- Finds a behaviour's :attack() and :choose(). A script from before these were called may have
-- something of its own by either name, which is left alone, with a warning.
---@type aimkit.Kit
local kit = ...
local native, source = kit.native, kit.load("source")

local USAGE = { attack = "attack(gun)", choose = "choose(target, gun)" }

---@param version aimkit.Version
---@param name string
---@param value any
---@return string? why # It is not for aimkit to call.
local function misfit(version, name, value)
  if type(value) ~= "function" then return "it is a " .. type(value) end
  local _, _, first, second = native.about(value)
  if first == "shot" or second == "shot" then return "it takes a shot" end
  local lone = first ~= nil and second == nil and first ~= "self" and first:sub(1, 1) ~= "_"
  if lone or first == "gun" or first == "target" then
    return "it is not defined with a colon"
  end
  if source.calls_on_self(version.path, name) then return "the script calls it itself" end
  return nil
end

---@param version aimkit.Version
return function(version)
  local root = version.root
  for _, name in ipairs { "attack", "choose" } do
    local value = version.declared[name]
    local why = value ~= nil and misfit(version, name, value)
    if why then
      local what = "aimkit will not call '%s', since %s. Rename it, or write function Name:%s"
      local line = source.line_of(version.path, name, false, 1)
      version.misfits[#version.misfits + 1] =
        { what = what:format(name, why, USAGE[name]), path = version.path, line = line }
    else
      rawset(root, name, value)
    end
  end
end
