-- Runs suites that speak TAP, several at a time. It shows what failed or was skipped, and ends with
-- the count. Usage, from the project's root: [JOBS=N] lua5.4 tests/run.lua PROGRAM_OR_SCRIPT...
package.path = "tests/?.lua;" .. package.path
local T = require "support.harness"

local total = { passed = 0, failed = 0, skipped = 0 }

local function command_for(path)
  if not path:match("%.lua$") then return "CMOCKA_MESSAGE_OUTPUT=TAP " .. T.quote(path) end
  return ("LUA_PATH='tests/?.lua;;' LUA_CPATH=%s %s %s")
    :format(T.quote(T.build .. "/?.so;;"), arg[-1], T.quote(path))
end

local function kind_of(line)
  if line:match("^n?o?t? ?ok %d+.*# SKIP") then return "skipped" end
  if line:match("^ok %d+") then return "passed" end
  if line:match("^not ok %d+") then return "failed" end
end

local function report(path, output, exit_code)
  local count, shown = { passed = 0, failed = 0, skipped = 0 }, {}
  for line in output:gmatch("[^\n]+") do
    local kind = kind_of(line)
    if kind then count[kind] = count[kind] + 1 end
    local routine = kind == "passed" or line:match("^1%.%.%d") or line:match("^# n?o?t? ?ok %-")
    if not routine then shown[#shown + 1] = line end
  end
  local finished = exit_code == 0 and count.passed + count.skipped > 0
  if not finished and count.failed == 0 then count.failed = 1 end -- It crashed, leaked or ran none.
  print(("%-4s %s (%d)"):format(count.failed > 0 and "FAIL" or "ok", path, count.passed))
  if count.failed + count.skipped > 0 then print("     " .. table.concat(shown, "\n     ")) end
  for kind, n in pairs(count) do total[kind] = total[kind] + n end
end

-- Each suite writes to a file of its own, and then prints its number and its exit code.
local folder, commands = T.folder(), {}
for n, path in ipairs(arg) do
  commands[n] = ("%s >%s/%d 2>&1 </dev/null; echo %d $?\0")
    :format(command_for(path), T.quote(folder), n, n)
end
local list = T.write(folder .. "/commands", table.concat(commands))
local jobs = tonumber(os.getenv("JOBS") or "") or 1
local endings = assert(io.popen(("xargs -0 -n 1 -P %d sh -c <%s"):format(jobs, T.quote(list))))

io.stdout:setvbuf("line")
local unfinished = #arg
for line in endings:lines() do
  local n, exit_code = line:match("(%d+) (%d+)")
  report(arg[tonumber(n)], T.read(folder .. "/" .. n), tonumber(exit_code))
  unfinished = unfinished - 1
end
endings:close()
T.remove_folders()

total.failed = total.failed + unfinished -- xargs starts no more suites once a signal kills one.
print(("%d passed, %d failed, %d skipped"):format(total.passed, total.failed, total.skipped))
os.exit(total.failed == 0 and total.passed > 0)
