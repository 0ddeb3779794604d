-- Binds a shooter's `self` to the running version. A `self` that a preview has made is provisional:
-- it is not saved, and becomes the shooter's own at its first shot.
---@type aimkit.Kit
local kit = ...
local native, previews = kit.native, kit.load("preview")

local binding = { written_nils = {} }

--- Each `self` of the class reads through these same defaults, so all see the change.
---@param class aimkit.Class
---@param preset string
function binding.apply_preset(class, preset)
  local values = class.presets[preset]
  for name, param in next, class.params do
    local value = values and values[name]
    if value == nil then value = param.default end
    class.defaults[name] = value
  end
end

--- A field that has since become a param gives way to it.
---@param self table
---@param class aimkit.Class
function binding.drop_hiding_fields(self, class)
  for name in next, class.params do
    if rawget(self, name) ~= nil then rawset(self, name, nil) end
  end
end

--- The metatable of a `self`, whose params are read from `values`.
---@param class aimkit.Class
---@param values table<string, any>
---@return table
function binding.self_metatable(class, values)
  return { __index = values, __newindex = class.assign, __metatable = "self", class = class }
end

---@param overrides table<string, any>?
---@param class aimkit.Class
---@return table metatable
function binding.metatable_with(overrides, class)
  if not overrides then return class.metatable end
  kit.load("values").fit_overrides(overrides, class.params)
  return binding.self_metatable(class, setmetatable(overrides, class.inherit))
end

--- When the world changes its preset, each `self` is bound again before its script runs.
function binding.follow_preset()
  local version, preset = kit.version, native.preset()
  if version.preset == preset then return end
  version.preset = nil -- in case memory runs out halfway
  for _, class in next, version.classes do
    if class.presets then binding.apply_preset(class, preset) end
  end
  version.preset = preset
end

---@param self table
---@param class aimkit.Class
---@return boolean
local function hides_a_param(self, class)
  for name in next, class.params do
    if rawget(self, name) ~= nil then return true end
  end
  return false
end

--- A shooter that has never run an :init() runs the first that a reload brings.
---@param slot integer
---@param overrides table<string, any>?
---@param preview boolean
---@return table self
---@return function? init # If it is due.
---@return function? reloaded
---@return boolean undone # All this is undone with the preview.
function binding.attach(slot, overrides, preview)
  local selves, _, provisional, started = native.selves()
  local root, self = kit.version.root, selves[slot]
  binding.follow_preset()
  local init = not started[slot] and root.init or nil
  local undone = preview and self ~= nil and (init ~= nil or hides_a_param(self, root))
  if undone then previews.note(self) end
  self = self or {}
  if provisional[slot] then provisional[slot] = nil end
  if not preview then selves[slot] = self end
  binding.drop_hiding_fields(self, root)
  native.set_metatable(self, binding.metatable_with(overrides, root))
  return self, init, root.reloaded, undone
end

--- After `attach`, if :init() was due and has run.
---@param slot integer
function binding.mark_started(slot)
  local _, _, _, started = native.selves()
  started[slot] = true
end

--- After `attach`, in a preview.
---@param slot integer
---@param self table
---@return boolean is_provisional
function binding.hold(slot, self)
  local selves, _, provisional = native.selves()
  if selves[slot] then return false end
  provisional[slot] = self
  return true
end

---@param slot integer
function binding.adopt(slot)
  local selves, _, provisional = native.selves()
  selves[slot] = provisional[slot]
  provisional[slot] = nil
  if kit.version.root.init then binding.mark_started(slot) end
end

--- Looks into one shooter's state, or for slot 0 into all.
---@param only integer
---@param old aimkit.Version? # Whose classes are to give way to the running version's.
function binding.inspect(only, old)
  local selves, parts_of = native.selves()
  local deep = native.deep_slots(only == 0 and selves or { [only] = selves[only] }, parts_of)
  if next(deep) then kit.load("inspect").look_into(native.keys(deep), old) end
end

return binding
