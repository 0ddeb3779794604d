-- Says what is wrong with a value or a name that a script gave.
---@type aimkit.Kit
local kit = ...

local values = { HUGE = 1e50 }

--- Why a value will not do for a param, or nil if it will.
---@param param aimkit.Param
---@param value any
---@return string?
function values.fault(param, value)
  if type(value) ~= type(param.default) then
    return ("expected a %s, got %s"):format(type(param.default), type(value))
  elseif param.choices and not param.is_choice[value] then
    local choices = kit.standard.table.concat(param.choices, "', '")
    return ("'%s' is not among its choices: '%s'"):format(value, choices)
  elseif type(value) ~= "number" or (value >= param.min and value <= param.max) then
    return nil
  elseif value ~= value or value < -values.HUGE or value > values.HUGE then
    return "expected a finite number, got " .. (value ~= value and "NaN" or "infinity")
  elseif value < param.min then
    return ("%s is under its min of %s"):format(value, param.min)
  end
  return ("%s is over its max of %s"):format(value, param.max)
end

--- The end of a message about an unknown name.
---@param name any
---@param known table
---@return string
function values.suggest(name, known)
  local meant = kit.native.nearest(name, known)
  return meant and ("; did you mean '%s'?"):format(meant) or ""
end

return values
