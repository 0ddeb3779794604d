-- Surveys a new version of a script, and swaps it in. src/script/reload/versions.c calls these.
---@type aimkit.Kit
local kit = ...
local native, binding, classes = kit.native, kit.load("selves"), kit.load("class")

local versions = { build = kit.load("environment").build }

---@type aimkit.Version?
local previous -- from a swap to its review, if some `self` may hold a class of it

--- Lays out the root's params, and what its presets give them, for src/script/listing.c.
---@param new aimkit.Version
local function list_params(new)
  local given = {}
  for preset, values in next, new.root.presets or {} do
    for name, value in next, values do
      given[name] = given[name] or {}
      given[name][preset] = value
    end
  end
  for place, name in ipairs(native.keys(new.params)) do
    new.listed_params[place] = new.params[name]
    for preset, value in next, given[name] or {} do
      new.preset_values[#new.preset_values + 1] = { preset = preset, place = place, value = value }
    end
  end
end

--- The last work on a new version that can fail.
---@param new aimkit.Version
---@return integer aim_line
---@return boolean has_ended
---@return boolean runs_on_reload # It has a method to run at once for each shooter.
function versions.survey(new)
  classes.name_inline_behaviours(new)
  local has_ended, has_presets = false, false
  for _, behaviour in next, new.by_key do
    local class = new.classes[behaviour]
    if class and class.ended or rawget(behaviour, "ended") then has_ended = true end
    local presets = class and class.declared_presets or rawget(behaviour, "presets")
    if presets ~= nil then has_presets = true end
    local slip = class and presets == nil and native.nearest("presets", behaviour, true)
    if slip then kit.load("presets").note_slip(new, class, slip) end
  end
  if has_presets then kit.load("presets").survey(new) end
  list_params(new)
  if next(new.declared) then kit.load("attacks")(new) end
  -- Compiled now, and not in the middle of a fight.
  if has_ended or #native.keys(new.by_key) > 1 then kit.load("parts") end
  local root, old = new.root, kit.version and kit.version.root
  local runs_on_reload = root.reloaded ~= nil or (root.init ~= nil and not (old and old.init))
  local first = root.aim or root.attack or root.choose
  root.aim = root.aim or function(_, shot) shot:lead() end
  return (select(2, native.about(first or root.aim))), has_ended, runs_on_reload
end

--- Unbinds each `self` from the old version.
---@param new aimkit.Version
---@return function aim
---@return function? attack
---@return function? choose
function versions.swap(new)
  local _, parts_of, provisional = native.selves()
  for slot in next, provisional do provisional[slot] = nil end
  local any_deep = native.unbind_selves() or next(parts_of) ~= nil
  for _, list in next, parts_of do
    for n = 1, #list do
      local part = list[n]
      native.set_metatable(part.self, nil)
      native.set_metatable(part.values, nil)
      if kit.version then part.due = part.due | kit.load("parts").RELOADED_DUE end
    end
  end
  previous = any_deep and kit.version or nil
  kit.version, binding.written_nils = new, new.written_nils
  return new.root.aim, new.root.attack, new.root.choose
end

--- After a swap: lets go of the old version, and warns of the new one's likely mistakes.
function versions.review()
  local old = previous
  previous = nil
  if old then binding.inspect(0, old) end
  for _, misfit in ipairs(kit.version.misfits) do
    native.warn(misfit.what, nil, misfit.path, misfit.line)
  end
  local methods = classes.own_methods(kit.version)
  if #methods > 0 then kit.load("source").warn_of_uncalled(methods, kit.version.paths) end
end

return versions
