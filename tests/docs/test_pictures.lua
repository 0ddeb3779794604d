-- The manual's SVG pictures are what its examples fire today.
local T = require "support.harness"

T.test("every picture is up to date; `make svg-pictures` redraws them", function()
  local folder = T.folder()
  T.must(("%s demos/pictures/draw.lua %s/stage %s README.md docs/*.md")
    :format(arg[-1], T.build, T.quote(folder)))
  local drawn = T.must("ls " .. T.quote(folder))
  T.equal(T.must("cd docs/images && ls *.svg"), drawn)
  for name in drawn:gmatch("[^\n]+") do
    assert(T.read(folder .. "/" .. name) == T.read("docs/images/" .. name), name .. " has changed")
  end
end)

T.done()
