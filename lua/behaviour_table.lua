-- Checks a table that a script offers as a behaviour, and works out what aimkit needs to run it:
-- its callbacks, its params, and the metatable through which a `self` reads both.
local C = require "c_functions"
local params_and_presets = require "params_and_presets"

local behaviour_table = {}

--- Holds the running version. versions.lua replaces the field at each good load.
---@type { version: aimkit.Version }
local running = {} ---@diagnostic disable-line: missing-fields
behaviour_table.running = running

---@param path string
---@param declared table
---@param name string # The field to blame; or "" to blame the file's last line.
---@param what string
local function fail(path, declared, name, what)
  require("source_text").fail_at_definition(path, declared, name, what)
end

-- ---- Callbacks ----

local CALLBACKS = { "aim", "attack", "choose", "arm", "init", "reloaded", "ended" }
behaviour_table.CALLBACKS = CALLBACKS

-- What each callback is given after `self`. A callback whose first parameter has this name was
-- written with a dot in place of a colon.
local FIRST_ARGUMENT = {
  aim = "shot", attack = "gun", choose = "target", arm = "weapon", ended = "outcome",
}

--- Many enemies have an arm, or arm a mine. So a field called `arm` is the script's own unless it
--- is a function that can take a weapon.
---@param declared table
---@return boolean
local function has_arm(declared)
  if type(declared.arm) ~= "function" then return false end
  local first, takes_more = C.first_parameter(declared.arm)
  return takes_more or first == FIRST_ARGUMENT.arm
end

local NEVER_CALLED = "'%s' is never called; did you mean '%s'?"

--- Whether a value is a table with an `aim` function, which is what `shot:run` can run.
---@param value any
---@return boolean
function behaviour_table.has_aim(value)
  return type(value) == "table" and type(rawget(value, "aim")) == "function"
end

--- Raises an error unless a script's main file has returned a table with something to call.
---@param returned any
---@param path string
function behaviour_table.check_returned(returned, path)
  local advice = "return a table with an aim method: function Name:aim(shot) ... end return Name"
  if type(returned) ~= "table" then
    local got = returned == nil and "nothing" or "a " .. type(returned)
    fail(path, {}, "", ("the file returns %s; %s"):format(got, advice))
  end
  if returned.aim ~= nil or returned.attack ~= nil or returned.choose ~= nil then return end
  if has_arm(returned) then return end
  for _, name in ipairs { "attack", "choose" } do
    local misspelt = C.nearest_key(name, returned)
    if misspelt and type(returned[misspelt]) == "function" then
      fail(path, returned, misspelt, NEVER_CALLED:format(misspelt, name))
    end
  end
  local near = C.nearest_key("aim", returned)
  local found = near and (" (it has '%s'; did you mean 'aim'?)"):format(near) or ""
  fail(path, returned, near or "", ("the table has no 'aim'%s; %s"):format(found, advice))
end

--- Raises an error if a behaviour lacks a callback but has a function with nearly its name.
---@param declared table
---@param name string
---@param path string
local function refuse_misspelt_callback(declared, name, path)
  -- Helpers such as attack1 and chosen are common, so they are not taken for mistakes.
  if name == "attack" or name == "choose" then return end
  local near = C.nearest_key(name, declared, true)
  if near == "arm" then return end
  if near and near:lower():byte() == name:byte() and type(declared[near]) == "function" then
    fail(path, declared, near, NEVER_CALLED:format(near, name))
  end
end

---@param declared table
---@param name string
---@param path string
---@return function?
local function read_callback(declared, name, path)
  if name == "arm" and not has_arm(declared) then return nil end
  local callback = declared[name]
  if callback == nil then
    refuse_misspelt_callback(declared, name, path)
    return nil
  end
  if type(callback) ~= "function" then
    fail(path, declared, name, ("%s: expected a function, got %s"):format(name, type(callback)))
  end
  local first = C.first_parameter(callback)
  if first == "shot" or first == "outcome" or (first and first == FIRST_ARGUMENT[name]) then
    fail(path, declared, name, ("define it with a colon: function Name:%s(%s)"):format(name, first))
  end
  return callback
end

-- ---- The metatable of a `self` ----
-- A name that is not in a `self` is looked for in its overrides, if it has any, then in the
-- behaviour's defaults, and last among the behaviour's methods.

---@param behaviour aimkit.CheckedBehaviour
---@param values table<string, any>
---@return table
local function new_self_metatable(behaviour, values)
  return {
    __index = values,
    __newindex = behaviour.assign,
    __metatable = "self",
    behaviour = behaviour,
  }
end

--- A new metatable for a `self` that has overrides. The metatable takes over that table.
---@param behaviour aimkit.CheckedBehaviour
---@param overrides table<string, any>
---@return table
function behaviour_table.metatable_with_overrides(behaviour, overrides)
  return new_self_metatable(behaviour, setmetatable(overrides, behaviour.overrides_metatable))
end

---@param behaviour aimkit.CheckedBehaviour
local function add_metatables(behaviour)
  local params, defaults = behaviour.params, {}
  for name, param in next, params do defaults[name] = param.default end
  local find_method = C.method_finder(behaviour.declared, params, behaviour.init ~= nil)
  setmetatable(defaults, { __index = find_method })
  behaviour.defaults = defaults
  behaviour.overrides_metatable = { __index = defaults, __metatable = "self" }
  function behaviour.assign(self, name, value)
    if params[name] then
      error(("'%s' is a param, so it cannot be assigned; use another name"):format(name), 0)
    end
    if type(value) == "function" and type(name) == "string" then
      require("objects").warn_of_function("self." .. name)
    end
    rawset(self, name, value)
  end
  behaviour.self_metatable = new_self_metatable(behaviour, defaults)
end

--- Removes from a `self` each field that has a param's name, since the field would hide the param.
--- A `self` has such a field after an edit has turned one of its fields into a param.
---@param self table
---@param behaviour aimkit.CheckedBehaviour
function behaviour_table.drop_fields_named_as_params(self, behaviour)
  for name in next, behaviour.params do
    if rawget(self, name) ~= nil then rawset(self, name, nil) end
  end
end

-- ---- Checking a whole behaviour ----

--- Reads and applies the presets of a behaviour that is first met while the version is running. For
--- the behaviours that are met during a load, versions.lua does this.
---@param behaviour aimkit.CheckedBehaviour
local function start_presets(behaviour)
  local warnings = params_and_presets.read_presets(behaviour)
  params_and_presets.apply_preset(behaviour, C.world_preset())
  for _, warning in ipairs(warnings) do C.warn(warning.what, nil, warning.path, warning.line) end
end

--- Checks a behaviour's table, once for each version. Raises an error at the line of a fault.
---@param version aimkit.Version
---@param declared table # The table that the script wrote.
---@param key string # Identifies the behaviour across reloads and in saved games.
---@param path string
---@return aimkit.CheckedBehaviour
function behaviour_table.check(version, declared, key, path)
  if version.checked[declared] then return version.checked[declared] end
  local params = params_and_presets.read_params(declared, path)
  local behaviour = { key = key, declared = declared, params = params, path = path }
  for _, name in ipairs(CALLBACKS) do
    rawset(behaviour, name, read_callback(declared, name, path))
  end
  add_metatables(behaviour)
  behaviour.declared_presets = declared.presets
  if behaviour.declared_presets ~= nil and version == running.version then
    start_presets(behaviour)
  end
  if behaviour.ended then C.ask_for_outcomes() end
  -- A preview must leave no behaviour under a key that it did not have before.
  local set = rawequal(version.declared_by_key[key], declared) and rawset or C.set_undoably
  set(version.checked, declared, behaviour)
  set(version.declared_by_key, key, declared)
  return behaviour
end

return behaviour_table
