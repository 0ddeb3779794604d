-- The examples in the README, the changelog and the manual work, and their links lead somewhere.
local T = require "support.harness"
local Examples = require "support.examples"

-- The arena's tests play the scenes of this page. The packaging tests follow docs/install.md.
local TESTED_ELSEWHERE = { ["docs/scenes.md"] = "lua" }

for page in T.must("ls *.md docs/*.md docs/*/*.md"):gmatch("[^\n]+") do
  local text, project = T.read(page), Examples.project(".")
  for _, example in ipairs(Examples.of(text)) do
    if TESTED_ELSEWHERE[page] ~= example.kind then
      T.test(("%s: %s works"):format(page, example.name), function()
        assert(not ("\n" .. example.text):find("\n%.%.%.\n"), "sample output must be real")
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

T.test("the guide's program compiles with no warning as pedantic C99 and C++17", function()
  local folder, examples = T.folder(), Examples.of(T.read("docs/embedding.md"))
  local program = T.quote(T.write(folder .. "/guide.c", examples[#examples].text))
  local flags = " -Wall -Wextra -pedantic -Werror -fsyntax-only -Isrc "
  T.must("cc -std=c99" .. flags .. program)
  T.need("g++")
  T.must("g++ -x c++ -std=c++17" .. flags .. program)
end)

T.done()
