-- shot:run, and telling behaviours how a shot ended. A behaviour that a shooter runs by shot:run is
-- a "child" of that shooter, with a `self` and overrides of its own.
local C = require "c_functions"
local behaviour_table = require "behaviour_table"
local self_state = require "self_state"
local value_fault = require("params_and_presets").value_fault

local running = behaviour_table.running
local INIT_DUE, RELOADED_DUE = self_state.INIT_DUE, self_state.RELOADED_DUE
local EMPTY = {} -- never written to

local children = {}

--- The children that the shooter has run only in the preview in progress, by key.
---@type table<string, aimkit.Child>
local preview_children = {}

children.MOST = 32 -- for one shooter: a shot notes which children ran for it in a 32-bit mask

-- ---- The arguments of shot:run ----

---@param declared any
---@return aimkit.CheckedBehaviour
local function behaviour_to_run(declared)
  local version = running.version
  local behaviour = version.checked[declared]
  if behaviour then return behaviour end
  if type(declared) ~= "table" or type(declared.aim) ~= "function" then
    local got = type(declared) == "table" and "a table with no aim" or type(declared)
    if declared == true then got = "true (does the required file return its table?)" end
    error("shot:run: expected a behaviour's table, got " .. got, 0)
  end
  -- A table that is made during a callback has no name, so the line of its `aim` is its key.
  local path, line = C.place_of(declared.aim)
  local key = version.inline_keys[declared] or (":" .. line)
  return behaviour_table.check(version, declared, key, path)
end

--- Raises the error for the first faulty override in sorted order, which is the same in every run.
---@param params table<string, aimkit.Param>
---@param overrides table
local function refuse_overrides(params, overrides)
  for _, name in ipairs(C.sorted_keys(overrides)) do
    local shown = type(name) == "string" and name or type(name)
    if not params[name] then
      error(("shot:run: it has no param '%s'%s"):format(shown, C.did_you_mean(name, params)), 0)
    end
    local fault = value_fault(params[name], overrides[name])
    if fault then error(("shot:run: param '%s': %s"):format(shown, fault), 0) end
  end
end

---@param params table<string, aimkit.Param>
---@param overrides any
local function check_overrides(params, overrides)
  if type(overrides) ~= "table" then
    error("shot:run: expected a table of overrides, got " .. type(overrides), 0)
  end
  for name, value in next, overrides do
    if not params[name] or value_fault(params[name], value) then
      refuse_overrides(params, overrides)
    end
  end
end

-- ---- A child's `self` ----

local number_type = math.type

--- Compares two tables of overrides to the bit: 1 differs from 1.0, and 0.0 from -0.0.
---@param overrides table<string, any>
---@param others table<string, any>
---@return boolean
local function are_same(overrides, others)
  for name, value in next, overrides do
    local other = rawget(others, name)
    if value ~= other or number_type(value) ~= number_type(other) then return false end
    if value == 0 and 1 / value ~= 1 / other then return false end
  end
  for name in next, others do
    if rawget(overrides, name) == nil then return false end
  end
  return true
end

--- Children that are given the same overrides share one metatable and one copy of the overrides.
--- Otherwise a large army would spend its memory budget on copies.
---@param behaviour aimkit.CheckedBehaviour
---@param overrides table<string, any>
---@return table metatable
---@return table<string, any> copy # It never changes.
local function shared_metatable(behaviour, overrides)
  if next(overrides) == nil then return behaviour.self_metatable, EMPTY end
  local metatable = behaviour.last_child_metatable
  if not (metatable and are_same(metatable.__index, overrides)) then
    local copy = {}
    for name, value in next, overrides do copy[name] = value end
    metatable = behaviour_table.metatable_with_overrides(behaviour, copy)
    behaviour.last_child_metatable = metatable
  end
  return metatable, metatable.__index
end

--- Makes a child's `self` read this behaviour's params and methods, under these overrides.
---@param child aimkit.Child
---@param behaviour aimkit.CheckedBehaviour
---@param overrides table<string, any>
local function bind(child, behaviour, overrides)
  local metatable = C.get_metatable(child.self)
  local is_bound = metatable and metatable.behaviour == behaviour
  local last = child.overrides
  if is_bound and (rawequal(last, overrides) or are_same(last, overrides)) then return end
  if not is_bound then behaviour_table.drop_fields_named_as_params(child.self, behaviour) end
  metatable, child.overrides = shared_metatable(behaviour, overrides)
  C.set_metatable(child.self, metatable)
end

--- Finds the shooter's child with this key, or makes one. A preview leaves no new child behind.
---@param slot integer
---@param key string
---@param preview boolean
---@return aimkit.Child
local function find_child(slot, key, preview)
  local _, children_of = C.self_tables()
  local list, n = children_of[slot] or EMPTY, 1
  while list[n] and list[n].key ~= key do n = n + 1 end
  if n > children.MOST then error("shot:run: a shooter can run at most 32 behaviours", 0) end
  local child = list[n] or preview_children[key]
  if not child then
    child = { key = key, self = {}, overrides = EMPTY, due = INIT_DUE }
    if preview then
      C.set_undoably(preview_children, key, child)
    else
      children_of[slot] = children_of[slot] or {}
      children_of[slot][n] = child
    end
  elseif preview and list[n] then
    C.keep_for_undo(child.self)
    C.keep_for_undo(child)
  end
  C.note_child_ran(n)
  return child
end

-- ---- shot:run ----

--- The first half of shot:run, which is aimkit's own work. A first use takes longer than later
--- ones, so the caller charges it at a flat price.
---@param declared any
---@param overrides any
---@param slot integer
---@param preview boolean
---@return aimkit.Child
---@return aimkit.CheckedBehaviour
function children.prepare(declared, overrides, slot, preview)
  local behaviour = behaviour_to_run(declared)
  if overrides ~= nil then check_overrides(behaviour.params, overrides) end
  local child = find_child(slot, behaviour.key, preview)
  bind(child, behaviour, overrides or EMPTY)
  return child, behaviour
end

--- The second half of shot:run, which calls the child's own code on the caller's budget.
---@param shot aimkit.Shot
---@param child aimkit.Child
---@param behaviour aimkit.CheckedBehaviour
function children.run(shot, child, behaviour)
  if behaviour.init and child.due & INIT_DUE ~= 0 then
    behaviour.init(child.self)
    child.due = child.due & ~INIT_DUE
  end
  if child.due & RELOADED_DUE ~= 0 then
    child.due = child.due & ~RELOADED_DUE
    if behaviour.reloaded then behaviour.reloaded(child.self) end
  end
  behaviour.aim(child.self, shot)
end

-- ---- Outcomes ----

-- An outcome is a table with only plain values in it, so that a script can keep one in `self` and
-- save it. Its other fields are read from the call that is in progress.
local OUTCOME = {
  __metatable = "outcome",
  __index = function(outcome, name)
    if type(name) ~= "string" or name == "stopped_by" then return end
    if name == "target" or name == "tag" or name == "shared" then
      return C.outcome_field(name)
    end
    local suggestion = C.did_you_mean(name, outcome)
    local what = ("outcome has no field '%s'"):format(name)
    if suggestion ~= "" then error(what .. suggestion, 0) end
    C.warn(what .. ", so it is nil; it has 'hit', 'direct', 'damage', 'gap', 'stopped_by', 'now', "
      .. "'target', 'tag' and 'shared'")
  end,
}

---@param hit boolean
---@param gap number
---@param direct boolean
---@param damage number
---@param stopped_by string?
---@param now number
---@return aimkit.Outcome
local function new_outcome(hit, gap, direct, damage, stopped_by, now)
  return setmetatable({
    hit = hit, gap = gap, direct = direct, damage = damage, stopped_by = stopped_by, now = now,
  }, OUTCOME)
end

--- Finds a child's :ended() in the running version, which may be newer than the shot.
---@param child aimkit.Child
---@return function?
local function find_ended(child)
  local declared = running.version.declared_by_key[child.key]
  local behaviour = declared and behaviour_to_run(declared)
  if not (behaviour and behaviour.ended) then return nil end
  bind(child, behaviour, child.overrides)
  return behaviour.ended
end

--- Calls :ended() on a shooter's main behaviour, and on each child that ran for the shot.
---@param slot integer
---@param ran integer # Bit n - 1 is set if the shooter's nth child ran.
---@param ... any # The arguments of new_outcome.
function children.tell_outcome(slot, ran, ...)
  local self_of, children_of = C.self_tables()
  local main = running.version.main
  if main.ended then main.ended(self_of[slot], new_outcome(...)) end
  for n, child in ipairs(children_of[slot] or EMPTY) do
    local ended = ran >> (n - 1) & 1 == 1 and C.call_at_flat_price(find_ended, child)
    if ended then ended(child.self, new_outcome(...)) end
  end
end

return children
