-- With the behaviours' settings, lua-language-server flags just what the sandbox leaves out.
local T = require "support.harness"

--- An expression for each name in plain Lua's library.
local function library_names()
  local names = { '("x").find', '("x").upper' }
  local globals = "assert collectgarbage coroutine debug dofile error getmetatable io ipairs load "
    .. "loadfile next os package pairs pcall print rawequal rawget rawlen rawset require select "
    .. "setmetatable tonumber tostring type utf8 warn xpcall _G _VERSION"
  for name in globals:gmatch("%S+") do names[#names + 1] = name end
  for owner, library in pairs { math = math, string = string, table = table } do
    for name in pairs(library) do names[#names + 1] = owner .. "." .. name end
  end
  return names
end

T.test("the editor flags each name that a behaviour lacks, and no other", function()
  T.need("lua-language-server")
  local root, names, uses, probes = T.folder(), library_names(), {}, {}
  for n, name in ipairs(names) do
    uses[n] = ("print(%s)"):format(name)
    probes[n] = ("do local ok, v = pcall(function() return %s end) "):format(name)
      .. ("if not ok or v == nil then print('lacks %d.') end end"):format(n)
  end
  T.must(("mkdir '%s/behaviours' && cp -r lua/definitions '%s'"):format(root, root))
  T.write(root .. "/behaviours/.luarc.json", T.read("behaviours/.luarc.json"))
  T.write(root .. "/behaviours/uses.lua", table.concat(uses, "\n"))
  local probe = table.concat(probes, "\n") .. "\nreturn { aim = function() end }"
  T.write(root .. "/probe.lua", probe)
  local lacking = T.must(("%s/aimkit check '%s/probe.lua' 2>&1"):format(T.build, root))
  local check = "cd '%s' && lua-language-server --check=\"$PWD/behaviours\" --checklevel=Warning "
    .. '--logpath="$PWD/log" --metapath="$PWD/meta" 2>&1; cat log/check.json 2>/dev/null; true'
  local flagged = T.must(check:format(root))
  assert(lacking:find("lacks 1.", 1, true), lacking)
  for n, name in ipairs(names) do
    local lacks = lacking:find(("lacks %d."):format(n), 1, true) ~= nil
    local is_flagged = flagged:find(("uses.lua:%d:"):format(n), 1, true)
      or flagged:find(('"line": %d\n'):format(n - 1), 1, true)
    assert(lacks == (is_flagged ~= nil), name .. (lacks and " is not flagged" or " is flagged"))
  end
end)

T.done()
