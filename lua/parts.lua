-- The behaviours that a shooter has run by shot:run, and telling them all how a shot ended.
---@type aimkit.Kit
local kit = ...
local native, number_type = kit.native, kit.standard.math.type
local binding, previews = kit.load("selves"), kit.load("preview")
local value_fault, suggest = kit.load("values").fault, kit.load("values").suggest

local INIT_DUE, RELOADED_DUE = 1, 2
local MOST_PARTS = 32 -- a shot remembers which ran for it in as many bits
local NONE = {}

local parts = { INIT_DUE = INIT_DUE, RELOADED_DUE = RELOADED_DUE, MOST = MOST_PARTS }

---@param behaviour any
---@return aimkit.Class
local function class_to_run(behaviour)
  local version = kit.version
  local class = version.classes[behaviour]
  if class then return class end
  if type(behaviour) ~= "table" or type(behaviour.aim) ~= "function" then
    local got = type(behaviour) == "table" and "a table with no aim" or type(behaviour)
    if behaviour == true then got = "true (does the required file return its table?)" end
    error("shot:run: expected a behaviour's table, got " .. got, 0)
  end
  local path, line = native.about(behaviour.aim)
  local key = version.keys[behaviour] or (":" .. line)
  return kit.load("class").class_of(version, behaviour, key, path)
end

---@param class aimkit.Class
---@param overrides any
local function check_overrides(class, overrides)
  if type(overrides) ~= "table" then
    error("shot:run: expected a table of overrides, got " .. type(overrides), 0)
  end
  for name, value in next, overrides do
    if not class.params[name] or value_fault(class.params[name], value) then
      -- Of several faults, the first in order is told, so that every run tells the same.
      for _, first in ipairs(native.keys(overrides)) do
        local param, shown = class.params[first], type(first) == "string" and first or type(first)
        if not param then
          local suggestion = suggest(first, class.params)
          error(("shot:run: it has no param '%s'%s"):format(shown, suggestion), 0)
        end
        local fault = value_fault(param, overrides[first])
        if fault then error(("shot:run: param '%s': %s"):format(shown, fault), 0) end
      end
    end
  end
end

--- To the bit: 1 is not 1.0, and 0.0 is not -0.0.
---@param values table<string, any>
---@param others table<string, any>
---@return boolean
local function are_same(values, others)
  for name, value in next, values do
    local other = rawget(others, name)
    if value ~= other or number_type(value) ~= number_type(other) then return false end
    if value == 0 and 1 / value ~= 1 / other then return false end
  end
  for name in next, others do
    if rawget(values, name) == nil then return false end
  end
  return true
end

--- Parts with the same overrides share one copy, which never changes.
---@param class aimkit.Class
---@param overrides table<string, any>
---@return table metatable
---@return table<string, any> values
local function shared_overrides(class, overrides)
  if next(overrides) == nil then return class.metatable, NONE end
  if not (class.latest and are_same(class.latest.__index, overrides)) then
    local values = setmetatable({}, class.inherit)
    for name, value in next, overrides do values[name] = value end
    class.latest = binding.self_metatable(class, values)
  end
  return class.latest, class.latest.__index
end

---@param part aimkit.Part
---@param class aimkit.Class
---@param overrides table<string, any>
local function bind(part, class, overrides)
  local metatable = native.metatable(part.self)
  local bound = metatable and metatable.class == class
  if bound and (rawequal(part.values, overrides) or are_same(part.values, overrides)) then
    return
  end
  if not bound then binding.drop_hiding_fields(part.self, class) end
  metatable, part.values = shared_overrides(class, overrides)
  native.set_metatable(part.self, metatable)
end

---@param slot integer
---@param key string
---@param preview boolean
---@return aimkit.Part
local function part_for(slot, key, preview)
  local _, parts_of = native.selves()
  local list, n = parts_of[slot] or NONE, 1
  while list[n] and list[n].key ~= key do n = n + 1 end
  if n > MOST_PARTS then error("shot:run: a shooter can run at most 32 behaviours", 0) end
  local part = list[n] or previews.trial_parts[key]
  if not part then
    part = { key = key, self = {}, values = NONE, due = INIT_DUE }
    if preview then
      previews.trial_parts[key] = part
    else
      parts_of[slot] = parts_of[slot] or {}
      parts_of[slot][n] = part
    end
  elseif preview then
    previews.note(part)
    previews.note(part.self)
  end
  native.ran_part(n)
  return part
end

--- Our side of shot:run. It is dearer on a first use, so it is charged at a flat price.
---@param behaviour any
---@param overrides any
---@param slot integer
---@param preview boolean
---@return aimkit.Part
---@return aimkit.Class
function parts.find(behaviour, overrides, slot, preview)
  local class = class_to_run(behaviour)
  if overrides ~= nil then check_overrides(class, overrides) end
  local part = part_for(slot, class.key, preview)
  bind(part, class, overrides or NONE)
  return part, class
end

---@param shot aimkit.Shot
---@param part aimkit.Part
---@param class aimkit.Class
function parts.run(shot, part, class)
  if class.init and part.due & INIT_DUE ~= 0 then
    class.init(part.self)
    part.due = part.due & ~INIT_DUE
  end
  if part.due & RELOADED_DUE ~= 0 then
    part.due = part.due & ~RELOADED_DUE
    if class.reloaded then class.reloaded(part.self) end
  end
  class.aim(part.self, shot)
end

local OUTCOME = {
  __metatable = "outcome",
  __index = function(self, name)
    if type(name) ~= "string" then return end
    if name == "target" or name == "tag" or name == "shared" then
      return native.outcome_field(name)
    end
    local suggestion = suggest(name, self)
    local what = ("outcome has no field '%s'"):format(name)
    if suggestion ~= "" then error(what .. suggestion, 0) end
    native.warn(what .. ", so it is nil; it has 'hit', 'gap', 'target', 'tag' and 'shared'")
  end,
}

---@param hit boolean
---@param gap number
---@return aimkit.Outcome
local function outcome(hit, gap)
  return setmetatable({ hit = hit, gap = gap }, OUTCOME)
end

---@param part aimkit.Part
---@return function?
local function ended_of(part)
  local behaviour = kit.version.by_key[part.key]
  local class = behaviour and class_to_run(behaviour)
  if not (class and class.ended) then return nil end
  bind(part, class, part.values)
  return class.ended
end

--- Tells the behaviour, and each that it ran for this shot.
---@param slot integer
---@param ran integer # A bit for each part.
---@param hit boolean
---@param gap number
function parts.ended(slot, ran, hit, gap)
  local selves, parts_of = native.selves()
  local root = kit.version.root
  if root.ended then root.ended(selves[slot], outcome(hit, gap)) end
  for n, part in ipairs(parts_of[slot] or NONE) do
    local ended = ran >> (n - 1) & 1 == 1 and native.excused(ended_of, part)
    if ended then ended(part.self, outcome(hit, gap)) end
  end
end

return parts
