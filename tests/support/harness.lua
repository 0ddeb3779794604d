-- What the Lua tests share: TAP output, checks, scratch files and running commands.
local T = {}

T.build = os.getenv("BUILD") or "build"

local count, failed, scratch = 0, 0, {}
local Skip = {}

--- Runs one test at once. Its name is the claim that it checks.
function T.test(name, body)
  count = count + 1
  local ok, fault = xpcall(body, function(e)
    return getmetatable(e) == Skip and e or debug.traceback(tostring(e), 2)
  end)
  if ok then
    print(("ok %d - %s"):format(count, name))
  elseif getmetatable(fault) == Skip then
    print(("ok %d - %s # SKIP %s"):format(count, name, fault.why))
  else
    failed = failed + 1
    print(("not ok %d - %s\n# %s"):format(count, name, (fault:gsub("\n", "\n# "))))
  end
  io.stdout:flush()
end

function T.skip(why)
  error(setmetatable({ why = why }, Skip))
end

--- Removes every folder that T.folder made.
function T.remove_folders()
  for _, folder in ipairs(scratch) do os.execute("rm -rf " .. T.quote(folder)) end
end

--- The last line of every test file.
function T.done()
  T.remove_folders()
  print("1.." .. count)
  os.exit(failed == 0)
end

function T.equal(got, want)
  if got ~= want then error(("got %s, want %s"):format(tostring(got), tostring(want)), 2) end
end

function T.near(got, want, tolerance)
  local close = math.abs(got - want) <= tolerance
  if not close then error(("got %.17g, want %.17g within %g"):format(got, want, tolerance), 2) end
end

function T.contains(text, part)
  if not tostring(text):find(part, 1, true) then
    error(("no %q in:\n%s"):format(part, tostring(text)), 2)
  end
end

function T.quote(word)
  return "'" .. word:gsub("'", [['\'']]) .. "'"
end

function T.read(path)
  local file <close> = assert(io.open(path, "rb"))
  return file:read("a")
end

function T.write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
  return path
end

function T.exists(path)
  local file <close> = io.open(path, "rb")
  return file ~= nil
end

--- Runs a shell command. Returns its output, exit code and error output.
function T.run(command)
  local errors = os.tmpname()
  local pipe = assert(io.popen(("(%s\n) 2>%s"):format(command, errors)))
  local out = pipe:read("a")
  local _, how, code = pipe:close()
  local err = T.read(errors)
  os.remove(errors)
  return out, how == "signal" and 128 + code or code, err
end

--- Runs a command that must succeed, and returns its output.
function T.must(command)
  local out, code, err = T.run(command)
  if code ~= 0 then error(("exit %d from: %s\n%s%s"):format(code, command, out, err), 2) end
  return out
end

--- A new empty folder, removed by T.done.
function T.folder()
  scratch[#scratch + 1] = T.must("mktemp -d"):match("[^\n]+")
  return scratch[#scratch]
end

--- Skips the test unless this program is installed.
function T.need(program)
  if select(2, T.run("command -v " .. program)) ~= 0 then T.skip(program .. " is not installed") end
end

--- The path of a file in the reference data. Skips the test if it is not there.
function T.shared(name)
  local path = (os.getenv("AIMKIT_SHARED") or "../shared") .. "/" .. name
  if not T.exists(path) then T.skip("no reference data at " .. path) end
  return path
end

return T
