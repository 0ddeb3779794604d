-- Loads the other helpers, and swaps versions. C calls the table that it returns.
---@type aimkit.Kit
local kit = ...
local native = kit.native

--- Runs another file of this folder. Those that are seldom needed are not kept, to save memory.
---@param name string
---@return any
function kit.load(name)
  return native.helper(name)(kit)
end

local runtime = { written_nils = {} }
kit.runtime = runtime
for _, name in ipairs { "library", "environment", "class", "preview", "selves", "parts" } do
  kit.load(name)
end
runtime.build = kit.build

---@type aimkit.Version?
local previous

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
function runtime.survey(new)
  kit.name_inline_behaviours(new)
  local has_ended, has_presets = false, false
  for _, behaviour in next, new.by_key do
    local class = new.classes[behaviour]
    if class and class.ended or rawget(behaviour, "ended") then has_ended = true end
    local presets = class and class.declared_presets or rawget(behaviour, "presets")
    if presets ~= nil then has_presets = true end
  end
  if has_presets then kit.load("presets").survey(new) end
  list_params(new)
  if next(new.declared) then kit.load("attacks")(new) end
  local root = new.root
  local first = root.aim or root.attack or root.choose
  root.aim = root.aim or function(_, shot) shot:lead() end
  return (select(2, native.about(first or root.aim))), has_ended
end

--- Unbinds each `self` from the old version.
---@param new aimkit.Version
---@return function aim
---@return function? attack
---@return function? choose
function runtime.swap(new)
  local selves, records, provisional = native.selves()
  for slot in next, provisional do provisional[slot] = nil end
  for _, self in next, selves do native.set_metatable(self, nil) end
  for _, record in next, records do
    for _, part in ipairs(record) do
      native.set_metatable(part.self, nil)
      native.set_metatable(part.values, nil)
      if kit.version then part.due = part.due | kit.RELOADED_DUE end
    end
  end
  previous, kit.version, runtime.written_nils = kit.version, new, new.written_nils
  return new.root.aim, new.root.attack, new.root.choose
end

---@param self table
---@return boolean
local function is_flat(self)
  for _, value in next, self do
    if type(value) == "table" or type(value) == "function" then return false end
  end
  return true
end

local lost_classes = setmetatable({}, { __mode = "k" })

--- Looks into one shooter's state, or for slot 0 into all.
---@param only integer
---@param old aimkit.Version? # Whose classes are to give way to the running version's.
function runtime.inspect(only, old)
  local selves, records = native.selves()
  local deep = {}
  for _, slot in ipairs(only == 0 and native.keys(selves) or { only }) do
    if not is_flat(selves[slot]) then deep[#deep + 1] = selves[slot] end
    for _, part in ipairs(records[slot] or {}) do
      if not is_flat(part.self) then deep[#deep + 1] = part.self end
    end
  end
  if #deep > 0 then kit.load("inspect")(deep, old, lost_classes) end
end

--- After a swap: lets go of the old version, and warns of the new one's likely mistakes.
function runtime.review()
  local old = previous
  previous = nil
  if old then runtime.inspect(0, old) end
  for _, misfit in ipairs(kit.version.misfits) do
    native.warn(misfit.what, nil, misfit.path, misfit.line)
  end
  local methods = kit.own_methods(kit.version)
  if #methods > 0 then kit.load("source").warn_of_uncalled(methods, kit.version.paths) end
end

function runtime.slim_selves()
  kit.load("slim")()
end

function runtime.drop_selves()
  local selves, records = native.selves()
  for slot in next, selves do selves[slot], records[slot] = nil, nil end
end

---@param bytes string
---@return table
function runtime.restore(bytes)
  return kit.load("saves").read(bytes)
end

return runtime
