-- Checks the table that a script returns, and makes a `self` read its params and methods.
---@type aimkit.Kit
local kit = ...
local native, text = kit.native, kit.standard.tostring
local values, binding = kit.load("values"), kit.load("selves")

local classes = {}

local HUGE, LONGEST_NAME, LONGEST_CHOICE = values.HUGE, 31, 63
local PARAM_KEYS =
  { min = "number", max = "number", step = "number", doc = "string", choices = "table" }
local CALLBACKS = { "aim", "init", "reloaded", "ended" }
local NEWER_CALLBACKS = { "attack", "choose" } -- older scripts may have helpers of these names

---@param path string
---@param name string
---@param is_param boolean
---@param aim any
---@return integer
local function line_of(path, name, is_param, aim)
  local aim_line = type(aim) == "function" and select(2, native.about(aim)) or 1
  return kit.load("source").line_of(path, name, is_param, aim_line)
end

--- Raises an error at the line where a behaviour defines a name.
---@param path string
---@param behaviour table
---@param name string
---@param what string
---@param is_param boolean?
local function fail_at(path, behaviour, name, what, is_param)
  local line = native.uncounted(line_of, path, name, is_param or false, rawget(behaviour, "aim"))
  native.fail_at(path, line, what)
end

---@param value any
---@return boolean
function classes.is_behaviour(value)
  return type(value) == "table" and type(rawget(value, "aim")) == "function"
end

---@param value any
---@param path string
function classes.check_returned(value, path)
  local advice = "return a table with an aim method: function Name:aim(shot) ... end return Name"
  if type(value) ~= "table" then
    local got = value == nil and "nothing" or "a " .. type(value)
    fail_at(path, {}, "", ("the file returns %s; %s"):format(got, advice))
  elseif value.aim == nil and type(value.attack) ~= "function" and type(value.choose) ~= "function"
  then
    for _, name in ipairs(NEWER_CALLBACKS) do
      local slip = value[name] == nil and native.nearest(name, value)
      if slip and type(value[slip]) == "function" then
        fail_at(path, value, slip, ("'%s' is never called; did you mean '%s'?"):format(slip, name))
      end
    end
    local near = native.nearest("aim", value)
    local found = near and (" (it has '%s'; did you mean 'aim'?)"):format(near) or ""
    fail_at(path, value, near or "", ("the table has no 'aim'%s; %s"):format(found, advice))
  end
end

---@param spec table
---@return string?
local function spec_fault(spec)
  for _, key in ipairs(native.keys(spec)) do
    local wanted, value = PARAM_KEYS[key], spec[key]
    if key ~= 1 and not wanted then
      local advice = key == "default" and "; put the default first, as in { 1, min = 0 }"
      return ("unknown key '%s'%s"):format(text(key), advice or values.suggest(key, PARAM_KEYS))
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

--- Gives a param a copy of its choices.
---@param param aimkit.Param
---@param choices table
---@return string? fault
local function take_choices(param, choices)
  if type(param.default) ~= "string" then return "only a string can have choices" end
  param.choices, param.is_choice = {}, {}
  for n = 1, kit.standard.math.max(#native.keys(choices), 1) do
    local choice = rawget(choices, n)
    if type(choice) ~= "string" or #choice > LONGEST_CHOICE then
      return 'choices: expected a list of strings of up to 63 letters, as in { "left", "right" }'
    end
    param.choices[n], param.is_choice[choice] = choice, true
  end
  return nil
end

---@param behaviour table
---@param name any
---@param spec any
---@param path string
---@return aimkit.Param
local function read_param(behaviour, name, spec, path)
  if type(name) ~= "string" or #name > LONGEST_NAME then
    local what = "each param needs a name of up to 31 letters, as in lead = 1"
    fail_at(path, behaviour, "params", what)
  end
  if type(spec) ~= "table" then spec = { spec } end
  local fault = spec_fault(spec)
  if fault then fail_at(path, behaviour, name, ("param '%s': %s"):format(name, fault), true) end
  ---@type aimkit.Param
  local param = {
    name = name,
    default = spec[1],
    min = kit.standard.math.max(spec.min or -HUGE, -HUGE),
    max = kit.standard.math.min(spec.max or HUGE, HUGE),
    step = spec.step or 0,
    doc = spec.doc or "",
  }
  fault = spec.choices and take_choices(param, spec.choices) or values.fault(param, spec[1])
  if fault then fail_at(path, behaviour, name, ("param '%s': %s"):format(name, fault), true) end
  return param
end

---@param behaviour table
---@param path string
---@return table<string, aimkit.Param>
local function read_params(behaviour, path)
  local specs, params = behaviour.params, {}
  local slip = specs == nil and native.nearest("params", behaviour, true)
  if slip then
    fail_at(path, behaviour, slip, ("'%s' is not read; did you mean 'params'?"):format(slip))
  end
  if specs ~= nil and type(specs) ~= "table" then
    fail_at(path, behaviour, "params", "params: expected a table, got " .. type(specs))
  end
  for _, name in ipairs(native.keys(specs or {})) do
    params[name] = read_param(behaviour, name, specs[name], path)
  end
  return params
end

---@param behaviour table
---@param name string
---@param path string
---@return function?
local function read_callback(behaviour, name, path)
  local callback = behaviour[name]
  if callback == nil then
    local slip = native.nearest(name, behaviour, true)
    if slip and slip:lower():byte() == name:byte() and type(behaviour[slip]) == "function" then
      local what = ("'%s' is never called; did you mean '%s'?"):format(slip, name)
      fail_at(path, behaviour, slip, what)
    end
    return nil
  end
  if type(callback) ~= "function" then
    local what = ("%s: expected a function, got %s"):format(name, type(callback))
    fail_at(path, behaviour, name, what)
  end
  local first = select(3, native.about(callback))
  if first == "shot" or first == "outcome" then
    local what = ("define it with a colon: function Name:%s(%s)"):format(name, first)
    fail_at(path, behaviour, name, what)
  end
  return callback
end

---@param class aimkit.Class
---@return table<string, any>
local function new_defaults(class)
  local defaults = {}
  for name, param in next, class.params do defaults[name] = param.default end
  local index = native.self_index(class.behaviour, class.params, class.init ~= nil)
  setmetatable(defaults, { __index = index })
  return defaults
end

--- What we know of a behaviour's table, worked out the first time that it is asked for.
---@param version aimkit.Version
---@param behaviour table
---@param key string # Names its state across reloads and saved games.
---@param path string
---@return aimkit.Class
function classes.class_of(version, behaviour, key, path)
  if version.classes[behaviour] then return version.classes[behaviour] end
  local params = read_params(behaviour, path)
  local class = { key = key, behaviour = behaviour, params = params, path = path }
  for _, name in ipairs(CALLBACKS) do rawset(class, name, read_callback(behaviour, name, path)) end
  class.defaults = new_defaults(class)
  class.inherit = { __index = class.defaults, __metatable = "self" }
  function class.assign(self, name, value)
    if params[name] then
      error(("'%s' is a param, so it cannot be assigned; use another name"):format(name), 0)
    end
    if type(value) == "function" and type(name) == "string" then
      kit.load("inspect").warn_of_function("self." .. name)
    end
    rawset(self, name, value)
  end
  class.metatable = binding.self_metatable(class, class.defaults)
  class.declared_presets = behaviour.presets
  if class.declared_presets ~= nil and version == kit.version then
    kit.load("presets").read_late(class)
  end
  if class.ended then native.expect_endings() end
  version.classes[behaviour], version.by_key[key] = class, behaviour
  return class
end

---@param version aimkit.Version
---@param value any
---@param name string
---@param depth integer
---@param seen table<any, boolean>
local function name_reachable(version, value, name, depth, seen)
  local kind = type(value)
  if (kind ~= "table" and kind ~= "function") or seen[value] or depth == 0 then return end
  seen[value] = true
  if kind == "function" then
    for n = 1, 255 do
      local upvalue, held = native.upvalue(value, n)
      if not upvalue then return end
      name_reachable(version, held, upvalue, depth - 1, seen)
    end
    return
  end
  if classes.is_behaviour(value) and not version.classes[value] then
    local key = "." .. name
    while version.by_key[key] do key = key .. "'" end
    version.keys[value], version.by_key[key] = key, value
  end
  for _, key in ipairs(native.keys(value)) do
    if type(key) == "string" or type(key) == "number" then
      name_reachable(version, rawget(value, key), name .. "." .. key, depth - 1, seen)
    end
  end
end

--- A required behaviour is known by its file. One written inline is known by the variable that
--- holds it, so that its state outlives edits. Runs no script code.
---@param version aimkit.Version
function classes.name_inline_behaviours(version)
  name_reachable(version, version.root.behaviour, "", 8, {})
end

--- The functions that the script's own file puts in its behaviours, and that aimkit does not call.
---@param version aimkit.Version
---@return { name: string, body: function }[]
function classes.own_methods(version)
  local known, methods = {}, {}
  for _, name in ipairs(CALLBACKS) do known[name] = true end
  for _, name in ipairs(NEWER_CALLBACKS) do known[name] = true end
  for _, key in ipairs(native.keys(version.by_key)) do
    local behaviour = version.by_key[key]
    for _, name in ipairs(native.keys(behaviour)) do
      local body = rawget(behaviour, name)
      local is_method = type(body) == "function" and type(name) == "string" and not known[name]
      if is_method and name:sub(1, 2) ~= "__" and native.about(body) == version.path then
        methods[#methods + 1] = { name = name, body = body }
      end
    end
  end
  return methods
end

return classes
