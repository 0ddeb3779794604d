-- Prints each benchmark's figure for today's code beside the last release's. Each folder holds its
-- own stock behaviours, and the same benchmarks built on its own library.
-- Usage: lua5.4 tests/bench/compare.lua ROUNDS PROGRAM VERSION FOLDER ITS_PROGRAM [SECTION...]
package.path = "tests/?.lua;" .. package.path
local T = require "support.harness"

local rounds, version = tonumber(arg[1]), arg[3]
local today, release = { folder = ".", program = arg[2] }, { folder = arg[4], program = arg[5] }

-- A time in floors is marked if it is over this many times the release's. A preview may cost more,
-- since it undoes all that a script changes.
local ALLOWED, ALLOWED_FOR_A_PREVIEW = 1.1, 2
-- A frame may cost more too, since the release lets no other body stop a shot.
local ALLOWED_FOR_A_FRAME, FRAMES = 3, { frames = true, army = true }
local PREVIEWS = {
  ["aim_shooter_aim, warning_shot.lua"] = true,
  ["aim_shooter_act, tracking on laser.lua"] = true,
}

-- These sections count bytes, which are the same in every round.
local EXACT = { memory = true }

--- Runs a section once, and adds each figure to its row. A row's key includes the row that it is
--- indented under, since names such as "while recording" come more than once.
local function measure(build, section, rows)
  local out = T.must(("cd %s && %s %s")
    :format(T.quote(build.folder), T.quote(build.program), T.quote(section)))
  local heading
  for name, value, unit in out:gmatch("([^\t\n]+)\t(%S+)\t(%S+)") do
    if not name:find("^ ") then heading = name end
    local key = heading .. name
    if not rows[key] then
      rows[key] = { name = name, unit = unit, [today] = {}, [release] = {} }
      rows[#rows + 1] = rows[key]
    end
    table.insert(rows[key][build], tonumber(value))
  end
end

local function median(values)
  table.sort(values)
  return values[(#values + 1) // 2]
end

local function figure(value)
  return value and (value < 100 and "%.2f" or "%.0f"):format(value) or "-"
end

-- These rows have a limit of their own, whatever the last release did.
local MOST = { ["10,000 homing shots in the air, over plain ones, with no ray_cast"] = 5 }

local LAYOUT = "%-66s %9s %9s %-7s %5s%s"

--- Returns whether the row is marked.
local function print_row(row, section)
  local now, was = median(row[today]), median(row[release])
  local ratio = now and was and was > 0 and now / was or nil
  local allowed = PREVIEWS[row.name] and ALLOWED_FOR_A_PREVIEW or ALLOWED
  if FRAMES[section] and not row.name:find("saving") then allowed = ALLOWED_FOR_A_FRAME end
  local over = ratio and row.unit == "floors" and ratio > allowed
  if MOST[row.name] then over = now > MOST[row.name] end
  print(LAYOUT:format(row.name, figure(now), figure(was), row.unit, figure(ratio),
    over and "  OVER" or ""))
  return over
end

local sections = table.move(arg, 6, #arg, 1, {})
if #sections == 0 then
  for name in T.must(T.quote(today.program)):gmatch("%S+") do sections[#sections + 1] = name end
end

io.stdout:setvbuf("line")
print(LAYOUT:format("", "today", version, "", "ratio", ""))
local over = 0
for _, section in ipairs(sections) do
  local rows = {}
  -- The two builds take turns, so that a change in the machine's load falls on both.
  for _ = 1, EXACT[section] and 1 or rounds do
    measure(today, section, rows)
    measure(release, section, rows)
  end
  for _, row in ipairs(rows) do over = over + (print_row(row, section) and 1 or 0) end
  print()
end
print(("Times that are over what is allowed beside %s: %d"):format(version, over))
