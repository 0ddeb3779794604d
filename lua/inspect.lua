-- Looks through what each `self` holds. It warns of functions, and after a reload it gives objects
-- the new version of their class. It runs no script code.
---@type aimkit.Kit
local kit = ...
local native = kit.native

local DEEPEST_CLASS = 8 -- steps from what a file returns
local LONGEST_FIELD = 60 -- letters, in a message

local inspect = {}

---@type table<table, string[]> # The names of classes that an earlier reload did not find.
local lost = setmetatable({}, { __mode = "k" })

---@param field string
---@param path string? # With the line; or else it is about the running line.
---@param line integer?
function inspect.warn_of_function(field, path, line)
  local what = " is a function, which keeps its old code after a reload and cannot go into a "
    .. "saved game; keep a method's name instead"
  native.warn(field .. what, field, path, line)
end

---@param value any
---@return boolean
local function is_class(value)
  if type(value) ~= "table" then return false end
  for key, held in next, value do
    if key == "__index" or type(held) == "function" then return true end
  end
  return false
end

--- Calls `visit` on each thing that a table or a function holds, with a name that outlives edits.
---@param value any
---@param name string
---@param visit fun(held: any, name: string)
local function each_held(value, name, visit)
  if type(value) == "function" then
    for n = 1, 255 do
      local upvalue, held = native.upvalue(value, n)
      if not upvalue then return end
      visit(held, native.about(value) .. ":" .. upvalue)
    end
    return
  end
  for _, key in ipairs(native.keys(value)) do
    if type(key) == "string" or type(key) == "number" then
      visit(rawget(value, key), name .. "." .. key)
    end
  end
  local metatable = native.metatable(value)
  if metatable and not rawget(metatable, "class") then visit(metatable, name .. "/metatable") end
end

--- Every class that a version's files return, hold or close over.
---@param version aimkit.Version
---@return table<table, string[]> names # Of each class, the most direct first.
---@return table<string, table> classes
local function name_classes(version)
  local names, classes, seen, found = {}, {}, {}, {}
  local function visit(value, name)
    if type(value) ~= "table" and type(value) ~= "function" then return end
    if not seen[value] then
      seen[value], found[#found + 1] = name, value
      names[value] = is_class(value) and {} or nil
    end
    local known = names[value]
    if not known then return end
    while classes[name] and not rawequal(classes[name], value) do name = name .. "'" end
    if not classes[name] then classes[name], known[#known + 1] = value, name end
  end
  visit(version.root.behaviour, "")
  for _, name in ipairs(native.keys(version.modules)) do
    visit(version.modules[name], "@" .. name)
  end
  for _ = 1, DEEPEST_CLASS do
    local level = found
    found = {}
    for _, value in ipairs(level) do each_held(value, seen[value], visit) end
  end
  return names, classes
end

--- Gives a function that finds the running version of a class, or nil.
---@param old aimkit.Version?
---@return fun(class: any): table?
local function class_finder(old)
  local names, classes, old_names
  return function(class)
    if not is_class(class) then return nil end
    if not names then
      names, classes = name_classes(kit.version)
      old_names = old and name_classes(old)
    end
    if names[class] then return class end
    if not old_names then return nil end
    lost[class] = old_names[class] or lost[class]
    for _, name in ipairs(lost[class] or {}) do
      local new = classes[name]
      if new and rawget(new, "__gc") == nil and rawget(new, "__mode") == nil then return new end
    end
    return nil
  end
end

---@param field string
---@param key any
---@return string
local function field_within(field, key)
  if #field > LONGEST_FIELD then return field end
  return type(key) == "string" and field .. "." .. key or field .. "[...]"
end

---@param field string
---@param method function
local function warn_of_lost_class(field, method)
  local what = "%s keeps its old methods, as its class is not in the new version; "
    .. "keep the class in a table that a file returns, or set the field again in :reloaded()"
  local path, line = native.about(method)
  native.warn(what:format(field), "class of " .. field, path, line)
end

---@param slots integer[]
---@param old aimkit.Version?
function inspect.look_into(slots, old)
  local find_class, seen, queue = class_finder(old), {}, {}
  local function add(value, field, in_class)
    if seen[value] then return end
    seen[value], queue[#queue + 1] = true, { value, field, in_class }
  end
  local function look_at(subject, key, field, in_class)
    local value = rawget(subject, key)
    if type(value) == "function" and in_class then
      warn_of_lost_class(field, value)
    elseif type(value) == "function" then
      inspect.warn_of_function(field_within(field, key), native.about(value))
    elseif type(value) == "table" and not seen[value] then
      local class = find_class(value)
      if class then rawset(subject, key, class) end
      if not class then add(value, in_class and field or field_within(field, key), in_class) end
    end
  end
  local selves, parts_of = native.selves()
  for _, slot in ipairs(slots) do
    add(selves[slot], "self", false)
    for _, part in ipairs(parts_of[slot] or {}) do add(part.self, "self", false) end
  end
  for _, entry in ipairs(queue) do
    local subject, field, in_class = entry[1], entry[2], entry[3]
    for key in next, subject do look_at(subject, key, field, in_class) end
    local metatable = old and native.metatable(subject)
    if metatable and rawget(metatable, "__metatable") ~= "outcome" then
      local class = find_class(metatable)
      if class then native.set_metatable(subject, class) else add(metatable, field, true) end
    end
  end
end

return inspect
