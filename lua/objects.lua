-- Finds the code that a script keeps inside `self`, which a reload would leave old and a saved game
-- cannot hold. An object's class is found again by name, and a bare function gets a warning. Here a
-- "class" is any table that holds a function or an __index.
local C = require "c_functions"
local environment = require "environment"

local running = require("behaviour_table").running

local objects = {}

-- ---- The names of classes ----
-- A class is known by the ways to reach it: ".Style" is a field of the main behaviour, "@styles" is
-- what that required file returns, "a.lua:Style" is a local that a function in the required a.lua
-- uses, and ":Style" is such a local of the main file. Saved games hold these names.

local DEEPEST_CLASS = 8 -- steps from what a file returns

--- The names that classes had in their own versions, in case a later reload brings a name back.
---@type table<table, string[]>
local earlier_names = setmetatable({}, { __mode = "k" })

---@param value any
---@return boolean
local function is_class(value)
  if type(value) ~= "table" then return false end
  for key, held in next, value do
    if key == "__index" or type(held) == "function" then return true end
  end
  return false
end

---@param value any
---@return boolean
local function can_lead_to_class(value)
  return type(value) == "table" or type(value) == "function"
end

--- The file that defines a function, from the script's folder; or "" for the main file.
---@param version aimkit.Version
---@param f function
---@return string
local function file_of(version, f)
  local path = C.place_of(f)
  return path == version.path and "" or path:sub(#environment.split_path(version.path) + 1)
end

--- Calls `visit` on each upvalue of a function, or on each field and the metatable of a table.
---@param version aimkit.Version
---@param value table|function
---@param name string
---@param visit fun(held: any, name: string)
local function each_held(version, value, name, visit)
  if type(value) == "function" then
    for n = 1, 255 do
      local upvalue, held = C.upvalue(value, n)
      if not upvalue then return end
      visit(held, file_of(version, value) .. ":" .. upvalue)
    end
    return
  end
  for _, key in ipairs(C.sorted_keys(value)) do
    local held = rawget(value, key)
    if can_lead_to_class(held) and (type(key) == "string" or type(key) == "number") then
      visit(held, name .. "." .. key)
    end
  end
  local metatable = C.get_metatable(value)
  if metatable and rawget(metatable, "__metatable") ~= "self" then
    visit(metatable, name .. "/metatable")
  end
end

--- Names every class that a version's files return, hold or close over.
---@param version aimkit.Version
---@return table<table, string[]> names_of # Each class's names, with the most direct first.
---@return table<string, table> class_named
local function name_classes(version)
  local names_of, class_named, first_name, next_level = {}, {}, {}, {}
  local function visit(value, name)
    if not can_lead_to_class(value) then return end
    if not first_name[value] then
      first_name[value], next_level[#next_level + 1] = name, value
      names_of[value] = is_class(value) and {} or nil
    end
    local names = names_of[value]
    if not names then return end
    while class_named[name] and not rawequal(class_named[name], value) do name = name .. "'" end
    if not class_named[name] then class_named[name], names[#names + 1] = value, name end
  end
  visit(version.main.declared, "")
  for _, name in ipairs(C.sorted_keys(version.modules)) do
    visit(version.modules[name], "@" .. name)
  end
  for _ = 1, DEEPEST_CLASS do
    local level = next_level
    next_level = {}
    for _, value in ipairs(level) do each_held(version, value, first_name[value], visit) end
  end
  return names_of, class_named
end

--- The first class that has one of these names.
---@param class_named table<string, table>
---@param names string[]
---@return table?
local function first_named(class_named, names)
  for _, name in ipairs(names) do
    -- The sandbox's setmetatable refuses __gc and __mode, so no name may bring them in.
    local class = class_named[name]
    if class and rawget(class, "__gc") == nil and rawget(class, "__mode") == nil then
      return class
    end
  end
  return nil
end

--- Returns a function that maps a class to its counterpart in the running version. That function
--- gives nil for a table that is not a class, or whose class has gone.
---@param version aimkit.Version
---@param old_version aimkit.Version?
---@return fun(class: any): table?
local function class_finder(version, old_version)
  local names_of, class_named, old_names_of
  return function(class)
    if not is_class(class) then return nil end
    if not names_of then
      names_of, class_named = name_classes(version)
      old_names_of = old_version and name_classes(old_version)
    end
    if names_of[class] then return class end
    if not old_names_of then return nil end
    earlier_names[class] = old_names_of[class] or earlier_names[class]
    return first_named(class_named, earlier_names[class] or {})
  end
end

-- ---- Saved games ----

--- Returns a function that gives a class's names with a NUL after each, or nil if it has none.
---@return fun(class: table): string?
function objects.class_namer()
  local names_of = running.version and name_classes(running.version) or {}
  return function(class)
    return names_of[class] and table.concat(names_of[class], "\0") .. "\0"
  end
end

--- Returns a function that finds a class by what `class_namer` gave, or else warns and gives nil.
---@return fun(saved: string): table?
function objects.saved_class_finder()
  local version, class_named = running.version, nil
  local function find(names)
    class_named = class_named or version and select(2, name_classes(version)) or {}
    return first_named(class_named, names)
  end
  return function(saved)
    local names = {}
    for name in string.gmatch(saved, "(.-)\0") do names[#names + 1] = name end
    -- The class may be in a file that only a callback requires, and none has run yet.
    local file = string.match(names[1], "^@([^.]+)") or string.match(names[1], "^([^.]+)%.lua:")
    if version and file and not find(names) and version.modules[file] == nil then
      C.try_on_budget(environment.load_module, version, file)
      class_named = nil
    end
    local class = find(names)
    local what = "the saved game has objects of the class '%s', which the script lacks, so they "
      .. "are left out; set them again in :reloaded(), which runs after the restore"
    if not class then C.warn(what:format(string.match(names[1], "^[.:]?(.*)"))) end
    return class
  end
end

-- ---- Warnings ----

---@param field string # Such as "self.on_hit".
---@param path string? # With `line`, the place to blame. By default it is the running line.
---@param line integer?
function objects.warn_of_function(field, path, line)
  local what = " is a function, which keeps its old code after a reload and cannot go into a "
    .. "saved game; keep a method's name instead"
  C.warn(field .. what, field, path, line)
end

---@param field string
---@param method function
local function warn_of_lost_class(field, method)
  local what = "%s keeps its old methods, as its class is not in the new version; "
    .. "keep the class in a table that a file returns, or set the field again in :reloaded()"
  C.warn(what:format(field), "class of " .. field, C.place_of(method))
end

--- Adds a key to a field's name, for a message. A name that is already long stays as it is.
---@param field string
---@param key any
---@return string
local function field_within(field, key)
  if #field > 60 then return field end
  return type(key) == "string" and field .. "." .. key or field .. "[...]"
end

-- ---- Walking each `self` ----

--- Visits every table that these `self` tables lead to, breadth first.
---@param self_tables table[]
---@param version aimkit.Version # The running version.
---@param old_version aimkit.Version? # Given after a reload, so that its classes are replaced.
function objects.inspect(self_tables, version, old_version)
  local find_class, seen, queue = class_finder(version, old_version), {}, {}
  local function enqueue(value, field, in_lost_class)
    if seen[value] then return end
    seen[value], queue[#queue + 1] = true, { value, field, in_lost_class }
  end
  local function look_at(subject, key, field, in_lost_class)
    local value = rawget(subject, key)
    if type(value) == "function" and in_lost_class then
      warn_of_lost_class(field, value)
    elseif type(value) == "function" then
      objects.warn_of_function(field_within(field, key), C.place_of(value))
    elseif type(value) == "table" and not seen[value] then
      local class = find_class(value)
      if class then
        rawset(subject, key, class)
      else
        enqueue(value, in_lost_class and field or field_within(field, key), in_lost_class)
      end
    end
  end
  for _, self in ipairs(self_tables) do enqueue(self, "self", false) end
  for _, entry in ipairs(queue) do
    local subject, field, in_lost_class = entry[1], entry[2], entry[3]
    for key in next, subject do look_at(subject, key, field, in_lost_class) end
    local metatable = old_version and C.get_metatable(subject)
    if metatable and rawget(metatable, "__metatable") ~= "outcome" then
      local class = find_class(metatable)
      if class then C.set_metatable(subject, class) else enqueue(metatable, field, true) end
    end
  end
end

return objects
