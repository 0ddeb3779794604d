-- Reads behaviours' `presets`. What does not fit is left out with a warning, since a script from
-- before there were presets may have something of its own by that name.
---@type aimkit.Kit
local kit = ...
local native, text = kit.native, kit.standard.tostring
local value_fault, suggest = kit.load("values").fault, kit.load("values").suggest

local LONGEST_NAME = 31
local MOST_FAULTS = 8 -- of one behaviour; more would be noise
local USAGE = "presets = { hard = { param = value } }"

local presets = {}

---@alias aimkit.PresetFault { what: string, keys: any[] }

---@param name any
---@param values any
---@return boolean
local function is_preset(name, values)
  return type(name) == "string" and name ~= "" and #name <= LONGEST_NAME and type(values) == "table"
end

---@param key any
---@return string
local function shown(key)
  return (type(key) == "string" or type(key) == "number") and text(key) or type(key)
end

---@param class aimkit.Class
---@param name string
---@param values table
---@param faults aimkit.PresetFault[]
---@return table<string, any> # Those that fit.
local function read_values(class, name, values, faults)
  local kept = {}
  for _, key in ipairs(native.keys(values)) do
    local param, value = class.params[key], rawget(values, key)
    local fault = param and value_fault(param, value)
    if param and not fault then
      kept[key] = value
    elseif #faults < MOST_FAULTS then
      local what = fault and ("param '%s': %s, so its default is used"):format(key, fault)
        or ("there is no param '%s'%s"):format(shown(key), suggest(key, class.params))
      faults[#faults + 1] = { what = ("preset '%s': %s"):format(name, what), keys = { name, key } }
    end
  end
  return kept
end

--- Fills in class.presets.
---@param class aimkit.Class
---@return aimkit.PresetFault[]
local function read(class)
  local declared, faults = class.declared_presets, {}
  class.presets = {}
  if type(declared) ~= "table" then
    local what = "aimkit will not read 'presets', since it is a %s. Rename it, or write %s"
    return { { what = what:format(type(declared), USAGE), keys = {} } }
  end
  for _, name in ipairs(native.keys(declared)) do
    local values = rawget(declared, name)
    if is_preset(name, values) then
      class.presets[name] = read_values(class, name, values, faults)
    elseif #faults < MOST_FAULTS then
      local what = "'%s' is not a preset, which is a table with a name of up to 31 letters: %s"
      faults[#faults + 1] = { what = what:format(shown(name), USAGE), keys = { name } }
    end
  end
  return faults
end

---@param class aimkit.Class
---@param faults aimkit.PresetFault[]
---@param misfits aimkit.Misfit[] # To add to.
local function locate(class, faults, misfits)
  local source = kit.load("source")
  local aim_line = class.aim and select(2, native.about(class.aim)) or 1
  local line_of = source.finder_within(class.path, "presets", aim_line)
  for _, fault in ipairs(faults) do
    misfits[#misfits + 1] = { what = fault.what, path = class.path, line = line_of(fault.keys) }
  end
end

--- For a new version: reads the presets of the behaviours that it has so far, and lists the names.
---@param version aimkit.Version
function presets.survey(version)
  local names = {}
  for _, key in ipairs(native.keys(version.by_key)) do
    local behaviour = version.by_key[key]
    local class = version.classes[behaviour]
    if class and class.declared_presets ~= nil and not class.presets then
      local faults = read(class)
      if #faults > 0 then locate(class, faults, version.misfits) end
    end
    local found = class and class.presets or rawget(behaviour, "presets")
    for name, values in next, type(found) == "table" and found or {} do
      if is_preset(name, values) then names[name] = true end
    end
  end
  version.preset_names = native.keys(names)
end

--- For a behaviour with no `presets`, but a name near that. It is a slip if it holds a preset.
---@param version aimkit.Version
---@param class aimkit.Class
---@param name string
function presets.note_slip(version, class, name)
  local held = rawget(class.behaviour, name)
  for key, values in next, type(held) == "table" and held or {} do
    if is_preset(key, values) then
      local what = ("aimkit does not read '%s'; did you mean 'presets'?"):format(name)
      local line = kit.load("source").line_of(class.path, name, false, 1)
      version.misfits[#version.misfits + 1] = { what = what, path = class.path, line = line }
      return
    end
  end
end

--- For a behaviour that is first met while the version is running.
---@param class aimkit.Class
function presets.read_late(class)
  local faults, misfits = read(class), {}
  kit.load("selves").apply_preset(class, native.preset())
  if #faults > 0 then native.uncounted(locate, class, faults, misfits) end
  for _, misfit in ipairs(misfits) do native.warn(misfit.what, nil, misfit.path, misfit.line) end
end

return presets
