-- The examples in the README, the changelog and the manual work, and their links lead somewhere.
local T = require "support.harness"
local Examples = require "support.examples"

-- The arena's tests play the scenes of the first page, and the packaging tests follow the second.
local TESTED_ELSEWHERE = { ["docs/scenes.md"] = "lua", ["docs/install.md"] = "c" }

for page in T.must("ls *.md docs/*.md"):gmatch("[^\n]+") do
  local text, project = T.read(page), Examples.project(".")
  for _, example in ipairs(Examples.of(text)) do
    if TESTED_ELSEWHERE[page] ~= example.kind then
      T.test(("%s: %s works"):format(page, example.name), function()
        Examples.run(project, example)
      end)
    end
  end

  T.test(page .. ": its links lead somewhere", function()
    for target, anchor in text:gmatch("%]%(([^)#:]*)#?([^):]*)%)") do
      local path = target == "" and page or page:gsub("[^/]*$", "") .. target
      assert(T.exists(path), target)
      if anchor ~= "" then
        T.contains(T.read(path):lower():gsub(" ", "-"), "#-" .. anchor .. "\n")
      end
    end
  end)
end

T.done()
