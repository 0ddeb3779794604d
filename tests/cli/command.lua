-- What the command's tests share: running it, and making scripts and traces for it.
local T = require "support.harness"
local C = { folder = T.folder() }

C.program = T.quote(T.build .. "/aimkit")

-- A shot flies for 0.5 s to a still target, and lives for 1.5 s.
C.duel = "--distance=100 --speed=200 --radius=5"

local function command(...)
  return C.program .. " " .. table.concat({ ... }, " ")
end

--- Returns the output, the exit code and the error output.
function C.run(...)
  return T.run(command(...))
end

function C.must(...)
  return T.must(command(...))
end

--- Checks that a call exits with `code` and says `message`. Returns its stderr, then its stdout.
function C.fails(code, message, ...)
  local out, got, err = C.run(...)
  T.contains(err, message)
  T.equal(got, code)
  return err, out
end

--- Reads the command's JSON by rewriting it as a Lua table. Null becomes nil.
function C.decode(text)
  local strings = {}
  local source = text:gsub('\\"', "\\34"):gsub('"[^"]*"', function(literal)
    strings[#strings + 1] = literal:gsub("\\u(%x%x%x%x)", "\\u{%1}")
    return "S" .. #strings
  end)
  source = source:gsub("%[", "{"):gsub("%]", "}"):gsub("(S%d+):", "[%1]=")
  source = source:gsub("S(%d+)", function(index) return strings[tonumber(index)] end)
  return assert(load("return " .. source, "json", "t", {}))()
end

function C.json(...)
  return C.decode(C.must(table.concat({ ... }, " "), "--json"))
end

function C.file(name, text)
  return T.write(C.folder .. "/" .. name, text)
end

--- Writes a behaviour with `body` as its `aim`, on line 3, and with `more` from line 5 on.
function C.script(name, body, params, more)
  local form = "local B = { params = { %s } }\nfunction B:aim(shot)\n%s\nend\n%s\nreturn B\n"
  return C.file(name .. ".lua", form:format(params or "", body, more or ""))
end

--- Writes a trace whose x and y are `path(t)`. It is at 32 Hz, so that every time is exact.
function C.trace(name, seconds, path)
  local lines = { "t,x,y" }
  for row = 0, seconds * 32 do
    lines[#lines + 1] = ("%.17g,%.17g,%.17g"):format(row / 32, path(row / 32))
  end
  return C.file(name .. ".csv", table.concat(lines, "\n") .. "\n")
end

--- Runs eval, and returns its --shots as a list of tables by column name.
function C.shots(...)
  local path, rows, names = C.folder .. "/shots.out", {}, nil
  C.must("eval --shots=" .. path, ...)
  for line in io.lines(path) do
    local row = {}
    for cell in (line .. ","):gmatch("([^,]*),") do row[#row + 1] = tonumber(cell) or cell end
    for i, name in ipairs(names or {}) do row[name] = row[i] end
    if names then rows[#rows + 1] = row else names = row end
  end
  return rows
end

C.direct = C.script("direct", "")
C.lead = C.script("lead", "shot:lead(self.lead, self.turn)",
  "lead = { 1, min = 0, max = 2 }, turn = { 1, min = 0, max = 1 }")
C.still = C.trace("still", 10, function() return 7, -3 end)
C.runner = C.trace("runner", 10, function(t) return 80 * t, 0 end)

return C
