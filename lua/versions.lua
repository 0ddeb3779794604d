-- The Lua side of loading a version of a script. src/script/reload.c calls the five steps in turn:
-- create, run, finish, swap_in and review. Until swap_in, nothing that is in use changes.
local C = require "c_functions"
local behaviour_table = require "behaviour_table"
local environment = require "environment"
local params_and_presets = require "params_and_presets"
local self_state = require "self_state"

local running = behaviour_table.running

local versions = {}

-- ---- Running the script ----

---@param path string
---@return aimkit.Version
function versions.create(path)
  local version = {
    path = path,
    paths = {},
    chunks = {},
    globals = {},
    modules = {},
    require_chain = {},
    loading = true,
    checked = setmetatable({}, { __mode = "k" }), -- weak: a script may make a behaviour per shot
    declared_by_key = {},
    inline_keys = {},
    warnings = {},
    nil_lines = {},
  }
  environment.open(version)
  return version
end

--- This is the only step that runs the script's code, so the only one that is on a budget.
---@param version aimkit.Version
function versions.run(version)
  local returned = environment.run_file(version, version.path)
  version.loading = false
  behaviour_table.check_returned(returned, version.path)
  version.main = behaviour_table.check(version, returned, "", version.path)
end

-- ---- Finishing a version ----

--- Gives a key to each behaviour that can be reached from a value and has not been checked yet. The
--- key is the variable or field that holds the behaviour, so its `self` survives edits to the file.
--- (A required behaviour is checked as it loads, with its file's name as its key.)
---@param version aimkit.Version
---@param value any
---@param name string
---@param depth integer # How many more steps to take.
---@param seen table<any, boolean>
local function name_inline_behaviours(version, value, name, depth, seen)
  local kind = type(value)
  if (kind ~= "table" and kind ~= "function") or seen[value] or depth == 0 then return end
  seen[value] = true
  if kind == "function" then
    for n = 1, 255 do
      local upvalue, held = C.upvalue(value, n)
      if not upvalue then return end
      name_inline_behaviours(version, held, upvalue, depth - 1, seen)
    end
    return
  end
  if behaviour_table.has_aim(value) and not version.checked[value] then
    local key = "." .. name
    while version.declared_by_key[key] do key = key .. "'" end
    version.inline_keys[value], version.declared_by_key[key] = key, value
  end
  for _, key in ipairs(C.sorted_keys(value)) do
    if type(key) == "string" or type(key) == "number" then
      name_inline_behaviours(version, rawget(value, key), name .. "." .. key, depth - 1, seen)
    end
  end
end

--- Reads a behaviour's presets, and returns the warnings about them. A behaviour with no `presets`
--- gets a warning if a field with nearly that name holds presets.
---@param behaviour aimkit.CheckedBehaviour
---@return aimkit.Warning[]
local function read_presets(behaviour)
  if behaviour.declared_presets ~= nil then return params_and_presets.read_presets(behaviour) end
  local declared, path = behaviour.declared, behaviour.path
  local near = C.nearest_key("presets", declared, true)
  if not near or #params_and_presets.preset_names(rawget(declared, near)) == 0 then return {} end
  local what = ("aimkit does not read '%s'; did you mean 'presets'?"):format(near)
  local line = require("source_text").line_of_definition(path, declared, near)
  return { { what = what, path = path, line = line } }
end

--- The keys of a set of params or presets, in the order in which the script's text has them.
---@param version aimkit.Version
---@param field "params"|"presets"
---@param set table<string, any>
---@return string[]
local function keys_as_written(version, field, set)
  local names = C.sorted_keys(set)
  if #names < 2 then return names end
  return require("source_text").in_written_order(names, version, field)
end

--- Lists the main behaviour's params in order of name, and the values that its presets give them.
---@param main aimkit.CheckedBehaviour
---@return aimkit.Param[]
---@return aimkit.PresetValue[]
local function list_params(main)
  local given, params, values = {}, {}, {}
  for preset, preset_values in next, main.presets or {} do
    for name, value in next, preset_values do
      given[name] = given[name] or {}
      given[name][preset] = value
    end
  end
  for index, name in ipairs(C.sorted_keys(main.params)) do
    params[index] = main.params[name]
    for preset, value in next, given[name] or {} do
      values[#values + 1] = { preset = preset, param_index = index, value = value }
    end
  end
  return params, values
end

---@param shot aimkit.Shot
local function plain_lead(_, shot)
  shot:lead()
end

--- Reads the presets, and sums the version up for C. This is the last step that can refuse it.
---@param version aimkit.Version
---@return aimkit.VersionSummary
function versions.finish(version)
  local main, preset_names, has_ended = version.main, {}, false
  name_inline_behaviours(version, main.declared, "", 8, {})
  local keys = C.sorted_keys(version.declared_by_key)
  for _, key in ipairs(keys) do
    -- An inline behaviour is not checked until it first runs, so its fields are taken as they are.
    local declared = version.declared_by_key[key]
    local behaviour = version.checked[declared]
    for _, warning in ipairs(behaviour and read_presets(behaviour) or {}) do
      version.warnings[#version.warnings + 1] = warning
    end
    local presets = behaviour and behaviour.presets or rawget(declared, "presets")
    for _, name in ipairs(params_and_presets.preset_names(presets)) do preset_names[name] = true end
    if behaviour and behaviour.ended or rawget(declared, "ended") then has_ended = true end
  end
  -- If children.lua will be needed, compile it here and not in the middle of a fight.
  if has_ended or #keys > 1 then require "children" end
  local had_init = running.version and running.version.main.init
  local params, preset_values = list_params(main)
  local _, aim_line = C.place_of(main.aim or main.attack or main.choose or main.arm)
  for place, name in ipairs(keys_as_written(version, "params", main.params)) do
    main.params[name].order = place - 1
  end
  main.aim = main.aim or plain_lead
  return {
    aim_line = aim_line,
    has_ended = has_ended,
    runs_on_reload = main.reloaded ~= nil or (main.init ~= nil and not had_init),
    params = params,
    preset_values = preset_values,
    preset_names = keys_as_written(version, "presets", preset_names),
  }
end

-- ---- Swapping it in ----

---@type aimkit.Version? # The version that was replaced, from swap_in until review.
local replaced

---@param version aimkit.Version
---@return function aim
---@return function? attack
---@return function? choose
---@return function? arm
function versions.swap_in(version)
  self_state.unbind_all()
  replaced, running.version = running.version, version
  return version.main.aim, version.main.attack, version.main.choose, version.main.arm
end

--- The methods and fields that aimkit does not use, of the behaviours in the script's main file.
--- Those of a required file may be there for another script.
---@param version aimkit.Version
---@return aimkit.Member[]
local function own_members(version)
  local is_aimkits, members = { params = true, presets = true }, {}
  for _, name in ipairs(behaviour_table.CALLBACKS) do is_aimkits[name] = true end
  for _, key in ipairs(C.sorted_keys(version.declared_by_key)) do
    local declared = version.declared_by_key[key]
    local is_required = version.modules[key] ~= nil
    local near_presets = C.nearest_key("presets", declared, true) -- read_presets has judged it
    for _, name in ipairs(C.sorted_keys(declared)) do
      local value, path = rawget(declared, name), version.path
      if type(value) == "function" then path = C.place_of(value) end
      local is_own = path == version.path and (type(value) == "function" or not is_required)
      local is_exempt = type(name) ~= "string" or is_aimkits[name] or name:sub(1, 2) == "__"
        or (name == near_presets and type(value) == "table")
      if is_own and not is_exempt then
        members[#members + 1] = { declared = declared, name = name }
      end
    end
  end
  return members
end

--- Updates the objects that are kept in `self`, and warns of the new version's likely mistakes.
function versions.review()
  local version, old_version = running.version, replaced
  replaced = nil
  if old_version then self_state.inspect(0, old_version) end
  for _, warning in ipairs(version.warnings) do
    C.warn(warning.what, nil, warning.path, warning.line)
  end
  local members = own_members(version)
  if #members > 0 then require("source_text").warn_of_unused(members, version.paths) end
end

-- ---- The running version ----

--- Whether a line of the running version writes `nil` as a value, as in shot:lead(nil, 0). A nil
--- that reaches a verb from such a line is meant, and gets no warning.
---@param path string
---@param line integer
---@return boolean
function versions.line_writes_nil(path, line)
  local nil_lines = running.version.nil_lines
  nil_lines[path] = nil_lines[path] or require("source_text").lines_that_write_nil(path)
  return nil_lines[path][line] == true
end

return versions
