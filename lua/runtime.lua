-- Keeps each shooter's `self` apart from the code, so that it outlives versions. C calls these.
---@type aimkit.Kit
local kit = ...
local native, math = kit.native, kit.standard.math

local LARGE = 150 -- values in one field of a `self`
local MOST_PARTS = 32 -- a shot remembers which ran for it in as many bits

---@type aimkit.Version
local version

local runtime = {
  ---@type table<integer, table>
  selves = {},
  ---@type table<integer, aimkit.Extras|false>
  extras = {},
  build = kit.build,
}
kit.runtime = runtime

--- The last work on a new version that can fail.
---@param new aimkit.Version
---@return integer aim_line
---@return boolean has_ended
function runtime.survey(new)
  kit.name_inline_behaviours(new)
  for _, name in ipairs(native.keys(new.root.params)) do
    local param = new.root.params[name]
    if type(param.default) == "number" then new.numbers[#new.numbers + 1] = param end
  end
  local has_ended = false
  for _, behaviour in next, new.by_key do
    local class = new.classes[behaviour]
    if class and class.ended or rawget(behaviour, "ended") then has_ended = true end
  end
  return (select(2, native.about(new.root.aim))), has_ended
end

--- Lets go of the old version.
---@param new aimkit.Version
---@return function aim
function runtime.swap(new)
  for slot, self in next, runtime.selves do
    native.set_metatable(self, nil)
    local extras = runtime.extras[slot]
    for n = 1, extras and #extras or 0 do
      ---@cast extras aimkit.Extras
      local part = extras[n]
      native.set_metatable(part.self, nil)
      native.set_metatable(part.values, nil)
      part.stale = version ~= nil
    end
  end
  version = new
  return new.root.aim
end

--- What is left of an allowance of values after counting all that this one holds.
---@param value any
---@param allowance number
---@return number
local function left_after(value, allowance)
  if type(value) == "string" then return allowance - 1 - #value // 16 end
  allowance = allowance - 1
  if type(value) ~= "table" then return allowance end
  for key, held in next, value do
    if allowance < 0 then break end
    allowance = left_after(held, left_after(key, allowance))
  end
  return allowance
end

--- Drops the fields that have grown large, and has :init() run again to put them back.
---@param self table
---@param record { started: boolean }|false
local function slim(self, record)
  local crowded = #native.keys(self) > LARGE
  for key, value in next, self do
    if left_after(value, LARGE) < 0 or (crowded and type(key) ~= "string") then
      self[key] = nil
      if record then record.started = false end
    end
  end
end

function runtime.slim_selves()
  for slot, self in next, runtime.selves do
    local extras = runtime.extras[slot]
    slim(self, extras)
    for _, part in ipairs(extras or {}) do slim(part.self, part) end
  end
end

function runtime.drop_selves()
  for slot in next, runtime.selves do runtime.selves[slot], runtime.extras[slot] = nil, nil end
end

--- A field that has since become a param gives way to it.
---@param self table
---@param class aimkit.Class
---@param values table<string, any>?
local function bind(self, class, values)
  for name in next, class.params do
    if rawget(self, name) ~= nil then rawset(self, name, nil) end
  end
  if values then native.set_metatable(values, class.inherit) end
  native.set_metatable(self, values and kit.self_metatable(class, values) or class.metatable)
end

--- Overrides follow the file: they are held within its range, and lapse with their param.
---@param slot integer
---@param overrides table<string, number>?
function runtime.attach(slot, overrides)
  for name, value in next, overrides or {} do
    ---@cast overrides table<string, number>
    local param = version.params[name]
    if param and type(param.default) == "number" then
      value = math.min(math.max(value, param.min), param.max)
      overrides[name] = math.type(param.default) == "integer" and math.tointeger(value) or value
    else
      overrides[name] = nil
    end
  end
  runtime.extras[slot] = runtime.extras[slot] or false
  runtime.selves[slot] = runtime.selves[slot] or {}
  bind(runtime.selves[slot], version.root, overrides)
end

---@param slot integer
---@return aimkit.Extras
local function extras_of(slot)
  local extras = runtime.extras[slot] or { started = false }
  runtime.extras[slot] = extras
  return extras
end

--- A shooter that has never run an :init() runs the first that a save brings.
---@param slot integer
---@param swapped boolean
function runtime.start(slot, swapped)
  local root, self = version.root, runtime.selves[slot]
  if root.init and not extras_of(slot).started then
    root.init(self)
    extras_of(slot).started = true
  end
  if swapped and root.reloaded then root.reloaded(self) end
end

-- A preview notes each table as it was, in threes of table, key and value.
local noted, notes, note_count = {}, {}, 0

---@param subject table
local function note(subject)
  if noted[subject] then return end
  local count = note_count
  for key, value in next, subject do
    notes[count + 1], notes[count + 2], notes[count + 3] = subject, key, value
    count = count + 3
  end
  noted[subject], note_count = true, count
end

runtime.note = note

function runtime.undo()
  local count = note_count
  note_count = 0
  for subject in next, noted do
    noted[subject] = nil
    for key in next, subject do subject[key] = nil end
  end
  for at = 1, count, 3 do rawset(notes[at], notes[at + 1], notes[at + 2]) end
  for at = #notes, 1, -1 do notes[at] = nil end
end

---@param behaviour any
---@return aimkit.Class
local function class_to_run(behaviour)
  local class = version.classes[behaviour]
  if class then return class end
  if type(behaviour) ~= "table" or type(behaviour.aim) ~= "function" then
    local got = type(behaviour) == "table" and "a table with no aim" or type(behaviour)
    if behaviour == true then got = "true (does the required file return its table?)" end
    error("shot:run: expected a behaviour's table, got " .. got, 0)
  end
  local path, line = native.about(behaviour.aim)
  return kit.class_of(version, behaviour, version.keys[behaviour] or (":" .. line), path)
end

---@param part aimkit.Part
---@param class aimkit.Class
local function bind_part(part, class)
  local metatable = native.metatable(part.self)
  if not metatable or metatable.class ~= class then bind(part.self, class, part.values) end
end

---@param slot integer
---@param class aimkit.Class
---@return aimkit.Part
local function part_for(slot, class)
  local extras, n = extras_of(slot), 1
  while extras[n] and extras[n].key ~= class.key do n = n + 1 end
  if n > MOST_PARTS then error("shot:run: a shooter can run at most 32 behaviours", 0) end
  if not extras[n] then
    extras[n] = { key = class.key, self = {}, values = {}, started = false, stale = false }
  end
  native.ran_part(n)
  bind_part(extras[n], class)
  return extras[n]
end

---@param values table<string, any>
---@param class aimkit.Class
---@param overrides any
local function set_overrides(values, class, overrides)
  for name in next, values do values[name] = nil end
  if overrides == nil then return end
  if type(overrides) ~= "table" then
    error("shot:run: expected a table of overrides, got " .. type(overrides), 0)
  end
  for name, value in next, overrides do
    local param, shown = class.params[name], type(name) == "string" and name or type(name)
    if not param then
      error(("shot:run: it has no param '%s'%s"):format(shown, kit.suggest(name, class.params)), 0)
    end
    local fault = kit.value_fault(param, value)
    if fault then error(("shot:run: param '%s': %s"):format(shown, fault), 0) end
    values[name] = value
  end
end

---@param shot aimkit.Shot
---@param behaviour any
---@param overrides any
---@param slot integer
---@param preview boolean
function runtime.run(shot, behaviour, overrides, slot, preview)
  local class = class_to_run(behaviour)
  local part = part_for(slot, class)
  if preview then
    note(part)
    note(part.self)
    note(part.values)
  end
  set_overrides(part.values, class, overrides)
  if class.init and not part.started then
    class.init(part.self)
    part.started = true
  end
  if part.stale then
    part.stale = false
    if class.reloaded then class.reloaded(part.self) end
  end
  class.aim(part.self, shot)
end

local OUTCOME = {
  __metatable = "outcome",
  __index = function(self, name)
    local suggestion = kit.suggest(name, self)
    if suggestion ~= "" then error(("outcome has no field '%s'%s"):format(name, suggestion), 0) end
  end,
}

---@param hit boolean
---@param gap number
---@return aimkit.Outcome
local function outcome(hit, gap)
  return setmetatable({ hit = hit, gap = gap }, OUTCOME)
end

--- Tells the behaviour, and each that it ran for this shot.
---@param slot integer
---@param ran integer # A bit for each part.
---@param hit boolean
---@param gap number
function runtime.ended(slot, ran, hit, gap)
  if version.root.ended then version.root.ended(runtime.selves[slot], outcome(hit, gap)) end
  local extras = runtime.extras[slot]
  for n = 1, extras and #extras or 0 do
    ---@cast extras aimkit.Extras
    local part = extras[n]
    local behaviour = ran >> (n - 1) & 1 == 1 and version.by_key[part.key]
    local class = behaviour and class_to_run(behaviour)
    if class and class.ended then
      bind_part(part, class)
      class.ended(part.self, outcome(hit, gap))
    end
  end
end

--- For each shooter: slot, self, started and a count of parts. For each of those: key, self,
--- values, started and stale.
---@return string
function runtime.save()
  local values = {}
  local function add(...)
    for n = 1, select("#", ...) do values[#values + 1] = select(n, ...) end
  end
  for _, slot in ipairs(native.keys(runtime.selves)) do
    local extras = runtime.extras[slot] or { started = false }
    add(slot, runtime.selves[slot], extras.started, #extras)
    for n = 1, #extras do
      local part = extras[n] --[[@as aimkit.Part]]
      add(part.key, part.self, part.values, part.started, part.stale)
    end
  end
  return kit.encode(values)
end

---@param bytes string
---@return table # The new `selves` and `extras`.
function runtime.decode(bytes)
  local values, at, selves, all_extras = kit.decode(bytes), 0, {}, {}
  local function take(kind)
    at = at + 1
    assert((math.type(values[at]) or type(values[at])) == kind)
    return values[at]
  end
  while at < #values do
    local slot = take("integer")
    selves[slot] = take("table")
    local extras = { started = take("boolean") }
    for n = 1, take("integer") do
      assert(n <= MOST_PARTS)
      local key, self, overrides = take("string"), take("table"), take("table")
      extras[n] = { key = key, self = self, values = overrides, started = take("boolean") }
      extras[n].stale = take("boolean")
    end
    all_extras[slot] = (extras.started or #extras > 0) and extras
  end
  return { selves, all_extras }
end
