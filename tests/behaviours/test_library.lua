-- The stock behaviours are documented and sound, and their page gives today's figures.
local T = require "support.harness"
local C = require "cli.command"

local page = T.read("docs/behaviours.md")

T.test("each opens with its claim, and documents its params", function()
  for path in T.must("ls behaviours/*.lua"):gmatch("[^\n]+") do
    local text = T.read(path)
    assert(text:find("^%-%- %u"), path)
    assert(not text:find("^", 1, true), path .. " uses ^, which differs between platforms")
    local row = assert(page:match("\n| `" .. path:match("([%w_]+)%.lua") .. "` |[^\n]+"), path)
    local behaviour = load(text, path, "t", { require = function() end })()
    for name, param in pairs(behaviour.params or {}) do
      assert(param.doc and (param.choices or param.min and param.max), path .. ": " .. name)
      T.contains(row, "`" .. name .. "`")
    end
  end
end)

T.test("each passes aimkit check --strict", function()
  T.contains(C.must("check --strict behaviours/*.lua"), "boss.lua: ok")
end)

T.test("the page's figures are what its command prints", function()
  local rows = 0
  for line in C.must(page:match("%$ build/aimkit ([^\n]+)")):gmatch("[^\n]+") do
    local name, rate, pass = line:match("^(%S+)%.lua +all traces .- (%S+)%% .- (%S+) radii")
    if name then
      T.contains(page, ("| `%s` | %s | %s |"):format(name, rate, pass))
      rows = rows + 1
    end
  end
  assert(rows >= 25)
end)

T.done()
