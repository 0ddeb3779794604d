-- Reads the `params` and `presets` that a behaviour declares, and checks values against them.
local C = require "c_functions"

local params_and_presets = {}

local HUGE = 1e50 -- as AIM_HUGE in aimkit.h: a larger number counts as infinite
local LONGEST_NAME, LONGEST_CHOICE = 31, 63 -- bytes; the C side keeps both in fixed arrays

-- ---- Values ----

--- Says why a param cannot take a value. Returns nil if the param can take it.
---@param param aimkit.Param
---@param value any
---@return string?
local function value_fault(param, value)
  if type(value) ~= type(param.default) then
    return ("expected a %s, got %s"):format(type(param.default), type(value))
  elseif param.choices and not param.is_choice[value] then
    local choices = table.concat(param.choices, "', '")
    return ("'%s' is not among its choices: '%s'"):format(value, choices)
  elseif type(value) ~= "number" or (value >= param.min and value <= param.max) then
    return nil
  elseif value ~= value or value < -HUGE or value > HUGE then
    return "expected a finite number, got " .. (value ~= value and "NaN" or "infinity")
  elseif value < param.min then
    return ("%s is under its min of %s"):format(value, param.min)
  end
  return ("%s is over its max of %s"):format(value, param.max)
end
params_and_presets.value_fault = value_fault

---@param param aimkit.Param
---@param value number|string # The game gives a boolean as 0 or 1.
---@return any # Nil if the override no longer applies.
local function fitted_override(param, value)
  if type(param.default) == "boolean" and (value == 0 or value == 1) then return value == 1 end
  if type(value) ~= type(param.default) then return nil end
  if type(value) == "string" then
    return (not param.choices or param.is_choice[value]) and value or nil
  end
  value = math.min(math.max(value, param.min), param.max)
  return math.type(param.default) == "integer" and math.tointeger(value) or value
end

--- Fits a shooter's overrides, in place, to params that may have been edited since the game set
--- them. A number is held within its param's range. An override is dropped if its param has gone,
--- has changed its kind or lacks that choice. src/world/params.c lists params by the same rule.
---@param overrides table<string, any>
---@param params table<string, aimkit.Param>
function params_and_presets.fit_overrides(overrides, params)
  for name, value in next, overrides do
    overrides[name] = params[name] and fitted_override(params[name], value)
  end
end

-- ---- Params ----

local PARAM_KEYS =
  { min = "number", max = "number", step = "number", doc = "string", choices = "table" }

--- Says what is wrong with the keys of a spec such as { 1, min = 0 }, or returns nil.
---@param spec table
---@return string?
local function spec_fault(spec)
  for _, key in ipairs(C.sorted_keys(spec)) do
    local wanted, value = PARAM_KEYS[key], spec[key]
    if key ~= 1 and not wanted then
      local advice = key == "default" and "; put the default first, as in { 1, min = 0 }"
        or C.did_you_mean(key, PARAM_KEYS)
      return ("unknown key '%s'%s"):format(C.sandbox.tostring(key), advice)
    elseif wanted and type(value) ~= wanted then
      return ("%s: expected a %s, got %s"):format(key, wanted, type(value))
    elseif value ~= value then
      return "expected a finite number, got NaN"
    end
  end
  local kind = type(spec[1])
  if kind ~= "number" and kind ~= "boolean" and kind ~= "string" then
    return ("expected a number, boolean or string as its default, got %s"):format(kind)
  end
  return nil
end

--- Gives a param its own copy of the choices, which the script then cannot change.
---@param param aimkit.Param
---@param choices table
---@return string? fault
local function copy_choices(param, choices)
  if type(param.default) ~= "string" then return "only a string can have choices" end
  param.choices, param.is_choice = {}, {}
  for n = 1, math.max(#C.sorted_keys(choices), 1) do
    local choice = rawget(choices, n)
    if type(choice) ~= "string" or #choice > LONGEST_CHOICE then
      return 'choices: expected a list of strings of up to 63 letters, as in { "left", "right" }'
    end
    param.choices[n], param.is_choice[choice] = choice, true
  end
  return nil
end

---@param name string
---@param spec any # A default alone, or a table that begins with the default.
---@return aimkit.Param?
---@return string? fault
local function new_param(name, spec)
  if type(spec) ~= "table" then spec = { spec } end
  local fault = spec_fault(spec)
  if fault then return nil, fault end
  ---@type aimkit.Param
  local param = {
    name = name,
    default = spec[1],
    min = math.max(spec.min or -HUGE, -HUGE),
    max = math.min(spec.max or HUGE, HUGE),
    step = spec.step or 0,
    doc = spec.doc or "",
  }
  return param, spec.choices and copy_choices(param, spec.choices) or value_fault(param, spec[1])
end

--- Raises an error at the line of the first faulty param.
---@param declared table # The behaviour's table, as the script wrote it.
---@param path string
---@return table<string, aimkit.Param>
function params_and_presets.read_params(declared, path)
  local function fail(name, what, is_param)
    require("source_text").fail_at_definition(path, declared, name, what, is_param)
  end
  local specs, params = declared.params, {}
  local misspelt = specs == nil and C.nearest_key("params", declared, true)
  if misspelt then fail(misspelt, ("'%s' is not read; did you mean 'params'?"):format(misspelt)) end
  if specs ~= nil and type(specs) ~= "table" then
    fail("params", "params: expected a table, got " .. type(specs))
  end
  for _, name in ipairs(C.sorted_keys(specs or {})) do
    if type(name) ~= "string" or #name > LONGEST_NAME then
      fail("params", "each param needs a name of up to 31 letters, as in lead = 1")
    end
    local param, fault = new_param(name, specs[name])
    if fault then fail(name, ("param '%s': %s"):format(name, fault), true) end
    params[name] = param
  end
  return params
end

-- ---- Presets ----

local MOST_WARNINGS = 8 -- about one behaviour's presets; more would be noise
local PRESETS_EXAMPLE = "as in presets = { hard = { param = value } }"

---@param name any
---@param values any
---@return boolean
local function is_preset(name, values)
  return type(name) == "string" and name ~= "" and #name <= LONGEST_NAME and type(values) == "table"
end

--- The names of the entries that look like presets. Anything that is not a table has none.
---@param presets any
---@return string[]
function params_and_presets.preset_names(presets)
  local names = {}
  for name, values in next, type(presets) == "table" and presets or {} do
    if is_preset(name, values) then names[#names + 1] = name end
  end
  return names
end

---@param key any
---@return string
local function key_text(key)
  return (type(key) == "string" or type(key) == "number") and tostring(key) or type(key)
end

---@param behaviour aimkit.CheckedBehaviour
---@param name any # The key of an entry of `presets` that is not a preset.
---@param values any
local function refuse_preset(behaviour, name, values)
  local what = is_preset(name, {})
      and ("preset '%s': expected a table, got %s, "):format(name, type(values))
    or ("preset '%s': expected a name of 1 to 31 letters, "):format(key_text(name))
  local fault = { what = what .. PRESETS_EXAMPLE, path = behaviour.path, preset = name }
  require("source_text").find_preset_lines(behaviour, { fault })
  C.fail_at(fault.path, fault.line, fault.what)
end

---@param behaviour aimkit.CheckedBehaviour
---@param preset string
---@param values table
---@param warnings aimkit.Warning[] # Gains a warning for each value that is left out.
---@return table<string, any> # The values that their params can take.
local function read_preset(behaviour, preset, values, warnings)
  local kept = {}
  for _, name in ipairs(C.sorted_keys(values)) do
    local param, value = behaviour.params[name], rawget(values, name)
    local fault = param and value_fault(param, value)
    if param and not fault then
      kept[name] = value
    elseif #warnings < MOST_WARNINGS then
      local what = fault and ("param '%s': %s, so its default is used"):format(name, fault)
        or ("there is no param '%s'"):format(key_text(name))
          .. C.did_you_mean(name, behaviour.params)
      what = ("preset '%s': %s"):format(preset, what)
      warnings[#warnings + 1] =
        { what = what, path = behaviour.path, preset = preset, param = name }
    end
  end
  return kept
end

--- Fills in `behaviour.presets`. Anything but a table of named tables is an error. An unknown param
--- or an unfit value only gets a warning, so that a designer can edit a param before its presets.
---@param behaviour aimkit.CheckedBehaviour
---@return aimkit.Warning[]
function params_and_presets.read_presets(behaviour)
  local declared, presets, warnings = behaviour.declared_presets, {}, {}
  if type(declared) ~= "table" then
    local what = ("presets: expected a table, got %s, %s"):format(type(declared), PRESETS_EXAMPLE)
    require("source_text").fail_at_definition(behaviour.path, behaviour.declared, "presets", what)
  end
  for _, name in ipairs(C.sorted_keys(declared)) do
    local values = rawget(declared, name)
    if not is_preset(name, values) then refuse_preset(behaviour, name, values) end
    presets[name] = read_preset(behaviour, name, values, warnings)
  end
  if #warnings > 0 then require("source_text").find_preset_lines(behaviour, warnings) end
  behaviour.presets = presets
  return warnings
end

--- Sets a behaviour's defaults to a preset's values. Every `self` of the behaviour reads its params
--- through that one table of defaults, so all of them see the change.
---@param behaviour aimkit.CheckedBehaviour
---@param preset string
function params_and_presets.apply_preset(behaviour, preset)
  local values = behaviour.presets[preset]
  for name, param in next, behaviour.params do
    local value = values and values[name]
    if value == nil then value = param.default end
    behaviour.defaults[name] = value
  end
end

return params_and_presets
