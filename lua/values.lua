-- Fits values to params, and says what is wrong with a value or a name.
---@type aimkit.Kit
local kit = ...
local math = kit.standard.math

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

--- Overrides follow the file: they are held within its range, and lapse with their param or
--- their choice. src/world/params.h has the same rule.
---@param param aimkit.Param
---@param value number|string
---@return any
local function override_of(param, value)
  if type(param.default) == "boolean" and (value == 0 or value == 1) then return value == 1 end
  if type(value) ~= type(param.default) then return nil end
  if type(value) == "string" then
    return (not param.choices or param.is_choice[value]) and value or nil
  end
  value = math.min(math.max(value, param.min), param.max)
  return math.type(param.default) == "integer" and math.tointeger(value) or value
end

---@param overrides table<string, any>
---@param params table<string, aimkit.Param>
function values.fit_overrides(overrides, params)
  for name, value in next, overrides do
    overrides[name] = params[name] and override_of(params[name], value)
  end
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
