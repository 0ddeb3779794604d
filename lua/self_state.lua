-- Each shooter's `self`: binding it to the running version, looking into it, and shrinking it after
-- it has broken the memory budget. src/script/methods.c calls most of this.
local C = require "c_functions"
local behaviour_table = require "behaviour_table"
local params_and_presets = require "params_and_presets"

local running = behaviour_table.running

local self_state = {}

-- The bits of a child's `due`: the callbacks to run before the child next aims.
local INIT_DUE, RELOADED_DUE = 1, 2
self_state.INIT_DUE, self_state.RELOADED_DUE = INIT_DUE, RELOADED_DUE

-- ---- Binding a `self` to the running version ----

--- Brings the behaviours' defaults up to date with the world's preset. A change of preset unbinds
--- every `self`, so this always runs before a script next does.
local function follow_preset()
  local version, preset = running.version, C.world_preset()
  if version.preset == preset then return end
  version.preset = nil -- so that the work is done again if memory runs out halfway
  for _, behaviour in next, version.checked do
    if behaviour.presets then params_and_presets.apply_preset(behaviour, preset) end
  end
  version.preset = preset
end

---@param overrides table<string, any>? # The shooter's, as the game set them.
---@return table
local function main_metatable(overrides)
  local main = running.version.main
  if not overrides then return main.self_metatable end
  params_and_presets.fit_overrides(overrides, main.params)
  return behaviour_table.metatable_with_overrides(main, overrides)
end

---@param self table
---@param behaviour aimkit.CheckedBehaviour
---@return boolean
local function has_field_named_as_param(self, behaviour)
  for name in next, behaviour.params do
    if rawget(self, name) ~= nil then return true end
  end
  return false
end

--- Gives a shooter's `self` the running version's params and methods, making the `self` if need be.
--- A shooter that has never run an :init() runs the first one that a reload brings.
---@param slot integer
---@param overrides table<string, any>?
---@param preview boolean
---@return table self
---@return function? init # Nil unless :init() is due.
---@return function? reloaded
---@return boolean temporary # The binding changes a real `self`, so it is undone with the preview.
function self_state.bind(slot, overrides, preview)
  local self_of, _, provisional_of, has_run_init = C.self_tables()
  local main, self = running.version.main, self_of[slot]
  follow_preset()
  local init = not has_run_init[slot] and main.init or nil
  local temporary = preview and self ~= nil
    and (init ~= nil or has_field_named_as_param(self, main))
  if temporary then C.keep_for_undo(self) end
  self = self or {}
  if provisional_of[slot] then provisional_of[slot] = nil end
  if not preview then self_of[slot] = self end
  behaviour_table.drop_fields_named_as_params(self, main)
  C.set_metatable(self, main_metatable(overrides))
  return self, init, main.reloaded, temporary
end

---@param slot integer
function self_state.note_init_has_run(slot)
  local _, _, _, has_run_init = C.self_tables()
  has_run_init[slot] = true
end

--- Keeps the `self` that a preview has made for a shooter that had none. Such a provisional `self`
--- is not saved, and becomes the shooter's own at its first shot.
---@param slot integer
---@param self table
---@return boolean kept # False if the shooter has a real `self`.
function self_state.keep_provisional(slot, self)
  local self_of, _, provisional_of = C.self_tables()
  if self_of[slot] then return false end
  provisional_of[slot] = self
  return true
end

---@param slot integer
function self_state.adopt_provisional(slot)
  local self_of, _, provisional_of = C.self_tables()
  self_of[slot] = provisional_of[slot]
  provisional_of[slot] = nil
  if running.version.main.init then self_state.note_init_has_run(slot) end
end

--- Before a new version is swapped in: takes the old version's metatables off every `self`, so that
--- the old version can be collected. Allocates nothing.
function self_state.unbind_all()
  local self_of, children_of, provisional_of = C.self_tables()
  for slot in next, provisional_of do provisional_of[slot] = nil end
  for _, self in next, self_of do C.set_metatable(self, nil) end
  for _, children in next, children_of do
    for _, child in ipairs(children) do
      C.set_metatable(child.self, nil)
      C.set_metatable(child.overrides, nil)
      if running.version then child.due = child.due | RELOADED_DUE end
    end
  end
end

-- ---- Looking into a `self` ----

---@param self table
---@return boolean
local function holds_tables_or_functions(self)
  for _, value in next, self do
    if type(value) == "table" or type(value) == "function" then return true end
  end
  return false
end

--- Warns of functions that are kept in a `self`, and after a reload updates the objects there.
---@param only_slot integer # The shooter to look at, or 0 for all shooters.
---@param old_version aimkit.Version? # The version that a reload has just replaced.
function self_state.inspect(only_slot, old_version)
  local self_of, children_of = C.self_tables()
  local found = {}
  local function consider(self)
    if holds_tables_or_functions(self) then found[#found + 1] = self end
  end
  for _, slot in ipairs(only_slot == 0 and C.sorted_keys(self_of) or { only_slot }) do
    if self_of[slot] then consider(self_of[slot]) end
    for _, child in ipairs(children_of[slot] or {}) do consider(child.self) end
  end
  if #found > 0 then require("objects").inspect(found, running.version, old_version) end
end

--- The tables from which all of the script's own values can be reached.
---@return table ...
function self_state.roots()
  local self_of, children_of, provisional_of = C.self_tables()
  local version = running.version
  return self_of, children_of, provisional_of, version.main.declared, version.modules
end

--- A copy of a `self` as its script would next see it, for a tool to print.
---@param slot integer
---@param overrides table<string, any>?
---@return table
function self_state.copy_for_printing(slot, overrides)
  local self_of, _, provisional_of = C.self_tables()
  local params, copy = running.version.main.params, {}
  local room = 1000 -- fields: more than enough for `print` to find the table too large
  follow_preset()
  for key, value in next, self_of[slot] or provisional_of[slot] or {} do
    if room == 0 then break end
    if not params[key] then copy[key], room = value, room - 1 end
  end
  return setmetatable(copy, main_metatable(overrides))
end

-- ---- After a broken memory budget ----

local LARGE = 150 -- a field that holds more values than this is dropped

--- Subtracts from an allowance the number of values that one value holds, at any depth. A string
--- counts once more for every 16 bytes. Counting stops once the allowance is below 0.
---@param value any
---@param allowance number
---@return number
local function allowance_after(value, allowance)
  if type(value) == "string" then return allowance - 1 - #value // 16 end
  allowance = allowance - 1
  if type(value) ~= "table" then return allowance end
  for key, held in next, value do
    if allowance < 0 then break end
    allowance = allowance_after(held, allowance_after(key, allowance))
  end
  return allowance
end

--- If `self` itself has grown large, as a list does, its unnamed fields are dropped too.
---@param self table
---@return boolean dropped_any
local function drop_large_fields_of(self)
  local dropped_any, is_large = false, #C.sorted_keys(self) > LARGE
  for key, value in next, self do
    if allowance_after(value, LARGE) < 0 or (is_large and type(key) ~= "string") then
      self[key], dropped_any = nil, true
    end
  end
  return dropped_any
end

--- A `self` that loses a field runs :init() again, which can put the field back.
function self_state.drop_large_fields()
  local self_of, children_of, _, has_run_init = C.self_tables()
  for slot, self in next, self_of do
    if drop_large_fields_of(self) then has_run_init[slot] = nil end
    for _, child in ipairs(children_of[slot] or {}) do
      if drop_large_fields_of(child.self) then child.due = child.due | INIT_DUE end
    end
  end
end

function self_state.drop_all()
  local self_of, children_of, _, has_run_init = C.self_tables()
  for slot in next, self_of do
    self_of[slot], children_of[slot], has_run_init[slot] = nil, nil, nil
  end
end

return self_state
