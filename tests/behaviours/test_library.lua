-- The stock behaviours are documented and sound.
local T = require "support.harness"
local C = require "cli.command"

local page = T.read("docs/cookbook.md")

T.test("each opens with its claim, documents its params, and is in the cookbook", function()
  for path in T.must("ls behaviours/*.lua"):gmatch("[^\n]+") do
    local text = T.read(path)
    assert(text:find("^%-%- %u"), path)
    assert(not text:find("^", 1, true), path .. " uses ^, which differs between platforms")
    T.contains(page, "(../" .. path .. ")")
    local behaviour = load(text, path, "t", { require = function() end })()
    for name, param in pairs(behaviour.params or {}) do
      assert(param.doc and (param.choices or param.min and param.max), path .. ": " .. name)
    end
  end
end)

T.test("each passes aimkit check --strict", function()
  T.contains(C.must("check --strict behaviours/*.lua"), "boss.lua: ok")
end)

T.done()
