-- Notes tables as they were before a preview, and puts them back after it.
---@type aimkit.Kit
local kit = ...
local native = kit.native

local preview = {}

-- Each table's metatable; and its contents, in threes of table, key and value.
local noted, notes, note_count = {}, {}, 0

--- The parts that only this preview has run, by key.
preview.trial_parts = {}

---@param subject table
function preview.note(subject)
  if noted[subject] ~= nil then return end
  local count = note_count
  for key, value in next, subject do
    notes[count + 1], notes[count + 2], notes[count + 3] = subject, key, value
    count = count + 3
  end
  noted[subject] = native.metatable(subject) or false
  note_count = count
end

function preview.undo()
  local count, trial_parts = note_count, preview.trial_parts
  note_count = 0
  for key in next, trial_parts do trial_parts[key] = nil end
  for subject, metatable in next, noted do
    noted[subject] = nil
    native.set_metatable(subject, metatable or nil)
    for key in next, subject do subject[key] = nil end
  end
  for at = 1, count, 3 do rawset(notes[at], notes[at + 1], notes[at + 2]) end
  for at = #notes, 1, -1 do notes[at] = nil end
end

return preview
