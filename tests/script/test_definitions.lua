-- The editor definitions and the Lua reference name exactly what the bindings have.
local T = require "support.harness"

local defined = {}
do
  local class, locals = nil, {}
  for line in io.lines("lua/definitions/aimkit.lua") do
    local opened = line:match("^%-%-%-@class ([%w.]+)")
    if opened then class, defined[opened] = opened, {} end
    locals[line:match("^local (%w+)") or ""] = class
    local owner, name = line:match("^function (%w+)[:.]([%w_]+)")
    name = name or line:match("^%-%-%-@field ([%w_]+)")
    if name then table.insert(defined[owner and locals[owner] or class], name) end
  end
end

--- The names that a pattern finds in a source file, between the texts `from` and `to` if given.
local function bound(path, pattern, from, to)
  local text, names = T.read(path), {}
  local first = from and assert(text:find(from, 1, true), from) or 1
  local last = to and assert(text:find(to, first, true), to) or -1
  for name in text:sub(first, last):gmatch(pattern) do names[#names + 1] = name end
  assert(#names > 0, pattern)
  return names
end

local function listed(...)
  local all = {}
  for _, names in ipairs { ... } do table.move(names, 1, #names, #all + 1, all) end
  table.sort(all)
  return table.concat(all, " ")
end

local BIND = "src/script/bind/bind_"
local MODULE, TRACKER, GUN = BIND .. "module.c", BIND .. "tracker.c", BIND .. "gun.c"
local OPTION, COMPARED = '{"([%w_]+)", OPTION_', 'name, "([%w_]+)"'
local ROW = "\n +X%(([%w_]+),"
local MEMBER = 'ak_set_situation_member%(L, "(%w+)"'
local weapon_numbers =
  bound("src/predict/solve/weapon.c", "%u%((%l[%w_]+),", "define WEAPON_NUMBERS", "const")
local motion = bound(TRACKER, COMPARED)

local bindings = {
  ["aimkit.Situation"] = listed(
    bound(BIND .. "situation.h", ROW),
    bound(BIND .. "situation.c", '{"(%w+)", situation_'),
    bound(BIND .. "numbers.c", MEMBER),
    bound(BIND .. "target.c", MEMBER),
    bound(BIND .. "weapon.c", MEMBER)
  ),
  ["aimkit.Shot"] =
    listed(bound(BIND .. "shot.c", '{"([%w_]+)", verb_'), bound(BIND .. "shot.c", ROW)),
  ["aimkit.Gun"] = listed(bound(GUN, '{"(%w+)", step_'), bound(GUN, ROW)),
  ["aimkit.Target aimkit.Motion"] = listed(bound(BIND .. "target.c", ROW), motion),
  ["aimkit.HeldWeapon aimkit.Weapon"] =
    listed(bound(BIND .. "weapon.c", "WEAPON_FIELD%(([%w_]+), %u"), { "tag" }, weapon_numbers),
  ["aimkit.Outcome"] = listed(
    bound("lua/children.lua", 'name == "(%w+)"', "local OUTCOME", "\n}"),
    bound("lua/children.lua", "([%w_]+) = ", "local function new_outcome", "OUTCOME")
  ),
  ["aimkit.Tracker aimkit.Motion"] = listed(bound(TRACKER, '{"(%w+)", tracker_'), motion),
  ["aimkit.Vec"] = listed(bound(BIND .. "vec.c", '{"(%a+)", vec_'), { "x", "y", "z" }),
  ["aimkit.InterceptOptions aimkit.Weapon"] =
    listed(bound(MODULE, OPTION, "void read_problem", "module_"), weapon_numbers),
  ["aimkit.PredictOptions"] = listed(bound(MODULE, OPTION, "int module_predict", "module_tracker")),
  ["aimkit.TurnOptions"] = listed(bound(MODULE, OPTION, "int module_turn")),
  ["aimkit.TrackerOptions"] = listed(bound(MODULE, OPTION, "int module_tracker", "module_turn")),
  ["aimkit.Behaviour"] = listed(
    bound("lua/behaviour_table.lua", '"(%w+)"', "local CALLBACKS", "}"),
    { "params", "presets" }
  ),
  ["aimkit.ParamSpec"] =
    listed(bound("lua/params_and_presets.lua", '(%w+) = "', "local PARAM_KEYS", "}")),
}
local aimkit = require "aimkit"
local hit = aimkit.intercept { speed = 1, position = { 1, 0 } }
for classes, value in pairs { aimkit = aimkit, ["aimkit.Hit"] = hit } do
  local names = {}
  for name in pairs(value) do names[#names + 1] = name end
  bindings[classes] = listed(names)
end

T.test("the definitions have each name that the bindings have, and no other", function()
  for classes, names in pairs(bindings) do
    local first, second = classes:match("(%S+) ?(%S*)")
    T.equal(listed(defined[first], defined[second] or {}), names)
  end
end)

T.test("a running behaviour can read every name that is defined", function()
  local function reads(owner, ...)
    local lines = {}
    for _, class in ipairs { ... } do
      for _, name in ipairs(defined["aimkit." .. class]) do
        local may_be_nil = name == "tag" or name == "stopped_by"
        local use = may_be_nil and "local _ = %s.%s\n" or "assert(%s.%s ~= nil)\n"
        lines[#lines + 1] = use:format(owner, name)
      end
    end
    return table.concat(lines)
  end
  local script = table.concat {
    "local B = {}\nfunction B:aim(shot)\n",
    reads("shot", "Shot", "Situation"),
    reads("shot.target", "Target", "Motion"),
    reads("shot.weapon", "HeldWeapon", "Weapon"),
    "end\nfunction B:attack(gun)\n",
    reads("gun", "Gun", "Situation"),
    "gun:fire() end\nfunction B:choose(target)\n",
    reads("target", "Target", "Motion"),
    "return 1 end\nfunction B:ended(outcome)\n",
    reads("outcome", "Outcome"),
    "end\nreturn B",
  }
  T.must(T.build .. "/aimkit check " .. T.write(T.folder() .. "/all.lua", script))
end)

T.test("the Lua reference mentions every name", function()
  local reference = T.read("docs/lua.md")
  for _, names in pairs(bindings) do
    for name in names:gmatch("%S+") do
      assert(reference:find("[`.:{ ]" .. name .. "[`({ ,]"), name .. " is not in docs/lua.md")
    end
  end
end)

T.done()
