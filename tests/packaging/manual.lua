-- The examples of docs/install.md, by heading and place, with a record of which were used.
local T = require "support.harness"
local Manual = {}

local sections, unused = {}, {}
do
  local heading, block
  for line in T.read("docs/install.md"):gmatch("(.-)\n") do
    if block and line == "```" then
      table.insert(sections[heading], table.concat(block, "\n") .. "\n")
      unused[("%s %d"):format(heading, #sections[heading])] = true
      block = nil
    elseif block then
      block[#block + 1] = line
    elseif line:match("^```") then
      block = {}
    elseif line:match("^## ") then
      heading = line:sub(4)
      sections[heading] = {}
    end
  end
end

function Manual.example(heading, place)
  unused[("%s %d"):format(heading, place)] = nil
  return assert(sections[heading][place], "no such example")
end

--- The name of an example that no test has asked for, or nil.
function Manual.unused()
  return (next(unused))
end

return Manual
