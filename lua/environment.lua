-- The globals of one version of a script, and its `require`.
---@type aimkit.Kit
local kit = ...
local native, concat, text = kit.native, kit.standard.table.concat, kit.standard.tostring
local library, classes = kit.load("library"), kit.load("class")

local environment = {}

---@param path string
---@return string folder # With its last separator, or empty.
---@return string name # Without ".lua".
local function split_path(path)
  local at = #path
  while at > 0 and path:sub(at, at) ~= "/" and path:sub(at, at) ~= "\\" do at = at - 1 end
  return path:sub(1, at), path:sub(at + 1, path:sub(-4) == ".lua" and -5 or -1)
end

--- Dots become slashes, so no name can climb out of the script's folder.
---@param name any
---@return string
local function module_path(name)
  if type(name) ~= "string" then error("require: expected a name, got " .. type(name), 0) end
  local find, gsub = kit.standard.string.find, kit.standard.string.gsub
  local path = gsub(gsub(name, "%.lua$", ""), "%.", "/")
  if path == "" or #path > 200 or find(path, "^/") or find(path, "//") or find(path, "[%c\\:]") then
    error(("require: '%s' is not a file beside the script, or in a folder there"):format(name), 0)
  end
  return path
end

---@param version aimkit.Version
---@param path string
---@return any
local function run_file(version, path)
  local chunk = native.compile(path, version.globals, version.written_nils)
  version.paths[#version.paths + 1] = path
  return (chunk())
end

---@param version aimkit.Version
---@param name any
---@return any
function environment.load_module(version, name)
  local modules, chain = version.modules, version.chain
  name = module_path(name)
  if modules[name] ~= nil then return modules[name] end
  for at, loading in ipairs(chain) do
    if loading == name then
      error(("require cycle: %s -> %s"):format(concat(chain, " -> ", at), name), 0)
    end
  end
  chain[#chain + 1] = name
  local _ <close> = setmetatable({}, { __close = function() chain[#chain] = nil end })
  local path = split_path(version.path) .. name .. ".lua"
  local module = run_file(version, path)
  if classes.is_behaviour(module) then classes.class_of(version, module, name, path) end
  modules[name] = module == nil or module
  return modules[name]
end

--- Like the metamethods below, it holds nothing of this file, which can then be let go.
---@param version aimkit.Version
---@return fun(name: string): any
local function new_require(version)
  local function find_module(name)
    local module = version.modules[name]
    if module ~= nil then return module end
    return kit.load("environment").load_module(version, name)
  end
  -- In a method, a preview or an earlier shot may have loaded it, so it has one flat price.
  return function(name)
    if version.loading or name == "aimkit" then return find_module(name) end
    return native.excused(find_module, name)
  end
end

---@param version aimkit.Version
---@param name any
---@param known table<string, any> # The locals in sight.
---@return string
local function advice_on_global(version, name, known)
  if name == "aimkit" then return '; add: local aimkit = require "aimkit"' end
  if name == "self" then return "; define the method with a colon: function Name:aim(shot)" end
  if version.params[name] then return ("; did you mean 'self.%s'?"):format(name) end
  for global in next, version.globals do known[global] = true end
  return kit.load("values").suggest(name, known)
end

--- These two take the place of a metamethod on the stack, so the script is their caller.
---@param version aimkit.Version
---@param name any
function environment.refuse_read(version, name)
  library.refuse_left_out("_G", name)
  local known = {}
  native.add_locals(known)
  error(("unknown global '%s'%s"):format(text(name), advice_on_global(version, name, known)), 0)
end

---@param version aimkit.Version
---@param name any
function environment.refuse_write(version, name)
  local known = {}
  native.add_locals(known)
  local advice = advice_on_global(version, name, known)
  if advice == "" then advice = "; make it local, or keep it in self" end
  error(("assignment to unknown global '%s'%s"):format(text(name), advice), 0)
end

--- A file's top level may make globals. Anywhere else a new one is taken for a slip.
---@param version aimkit.Version
---@return metatable
local function strictness(version)
  local declared = {}
  return {
    __metatable = "globals",
    __index = function(_, name)
      if declared[name] then return nil end
      return kit.load("environment").refuse_read(version, name)
    end,
    __newindex = function(globals, name, value)
      if not (version.loading or #version.chain > 1 or declared[name]) then
        return kit.load("environment").refuse_write(version, name)
      end
      declared[name] = true
      rawset(globals, name, value)
    end,
  }
end

--- Runs a script in new globals. Nothing that is in use changes.
---@param path string
---@return aimkit.Version
function environment.build(path)
  local version = {
    path = path,
    globals = library.new_globals(),
    loading = true,
    chain = { (select(2, split_path(path))) },
    paths = {},
    modules = { aimkit = native.module() },
    written_nils = {},
    classes = setmetatable({}, { __mode = "k" }),
    keys = {},
    by_key = {},
    listed_params = {},
    preset_values = {},
    misfits = {},
    params = {},
  }
  version.globals._G = version.globals
  version.globals.require = native.framed(new_require(version))
  setmetatable(version.globals, strictness(version))
  local behaviour = run_file(version, path)
  version.loading = false
  classes.check_returned(behaviour, path)
  version.root = classes.class_of(version, behaviour, "", path)
  version.params = version.root.params
  version.declared = { attack = behaviour.attack, choose = behaviour.choose }
  return version
end

return environment
