-- Runs test programs that speak TAP, shows what failed or was skipped, and ends with the count.
-- Usage, from the project's root: lua5.4 tests/run.lua PROGRAM_OR_SCRIPT...
local build = os.getenv("BUILD") or "build"
local total = { passed = 0, failed = 0, skipped = 0 }

local function command_for(path)
  if path:match("%.lua$") then
    return ("LUA_PATH='tests/?.lua;;' LUA_CPATH='%s/?.so;;' %s %s"):format(build, arg[-1], path)
  end
  return "CMOCKA_MESSAGE_OUTPUT=TAP " .. path
end

local function kind_of(line)
  if line:match("^n?o?t? ?ok %d+.*# SKIP") then return "skipped" end
  if line:match("^ok %d+") then return "passed" end
  if line:match("^not ok %d+") then return "failed" end
end

local function run(path)
  local count, shown = { passed = 0, failed = 0, skipped = 0 }, {}
  local pipe = assert(io.popen(command_for(path) .. " 2>&1 </dev/null"))
  for line in pipe:lines() do
    local kind = kind_of(line)
    if kind then count[kind] = count[kind] + 1 end
    local routine = kind == "passed" or line:match("^1%.%.%d") or line:match("^# n?o?t? ?ok %-")
    if not routine then shown[#shown + 1] = line end
  end
  local finished = pipe:close() and count.passed + count.skipped > 0
  if not finished and count.failed == 0 then count.failed = 1 end -- it crashed, leaked or ran none
  print(("%-4s %s (%d)"):format(count.failed > 0 and "FAIL" or "ok", path, count.passed))
  if count.failed + count.skipped > 0 then print("     " .. table.concat(shown, "\n     ")) end
  for kind, n in pairs(count) do total[kind] = total[kind] + n end
end

io.stdout:setvbuf("line")
for _, path in ipairs(arg) do run(path) end
print(("%d passed, %d failed, %d skipped"):format(total.passed, total.failed, total.skipped))
os.exit(total.failed == 0 and total.passed > 0)
