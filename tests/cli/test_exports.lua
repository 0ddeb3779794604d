-- Traces as games export them: other names, several players, other units of time, and y up.
local T = require "support.harness"
local C = require "cli.command"

local paths = {
  ann = function(t) return 40 * math.sin(2 * t), 30 * t end,
  bob = function(t) return 500 - 20 * t, 60 * math.cos(t) end,
}
local ann, bob = C.trace("ann", 10, paths.ann), C.trace("bob", 10, paths.bob)

-- Both players at 32 Hz, sorted by time in milliseconds, with y up.
local lines = { "timestamp,player,pos_x,pos_y,pos_z" }
for row = 0, 320 do
  for _, name in ipairs { "ann", "bob" } do
    local x, z = paths[name](row / 32)
    lines[#lines + 1] = ("%.17g,%s,%.17g,0,%.17g"):format(row * 1000 / 32, name, x, z)
  end
end
local export = C.file("export.csv", table.concat(lines, "\n"))
local columns = "--columns=timestamp,pos_x,pos_z,pos_y"

T.test("an export scores as its players' plain traces do, with no warning", function()
  local flags = columns .. " --by=player --time-unit=ms"
  local out, _, err = C.run("eval --json", C.lead, export, C.duel, flags)
  local got, want = C.decode(out), C.json("eval", C.lead, ann, bob, C.duel)
  T.equal(err, "")
  for i, name in ipairs { "ann", "bob" } do
    T.equal(got.traces[i].by, name)
    T.equal(got.traces[i].hits, want.traces[i].hits)
    T.equal(got.traces[i].median_pass, want.traces[i].median_pass)
  end
  T.contains(C.must("eval", C.lead, export, C.duel, flags), "export.csv player=bob")
end)

T.test("each flag that is missing is asked for", function()
  C.fails(1, "give --by=player", "eval", C.lead, export, C.duel)
  C.fails(0, "give " .. columns, "eval", C.lead, export, C.duel, "--by=player --time-unit=ms")
  C.fails(0, "give --time-unit=ms", "eval", C.lead, export, C.duel, "--by=player --interval=100")
end)

T.test("a name that the file lacks is refused with the names that it has", function()
  local has = "only timestamp, player, pos_x, pos_y, pos_z"
  C.fails(1, "no column up, " .. has, "eval", C.lead, export, "--columns=timestamp,pos_x,pos_z,up")
  C.fails(1, "no column team for --by, " .. has, "eval", C.lead, export, "--by=team")
  C.fails(2, "three or four names", "eval", C.lead, export, "--columns=t,x")
  C.fails(2, "s, ms, us or ns", "eval", C.lead, export, "--time-unit=hours")
end)

local function rows(header, count, row)
  local text = { header }
  for i = 1, count do text[i + 1] = row(i) end
  return C.file("rows.csv", table.concat(text, "\n"))
end

T.test("players who share their times are refused, whatever their column is called", function()
  local file = rows("t,Who,x,y", 60, function(i)
    return ("%g,%d,%d,0"):format(i // 2 / 8, i % 2, i)
  end)
  local err = C.fails(1, "give --by=COLUMN", "eval", C.lead, file, C.duel)
  T.contains(err, "29 of 60 rows")
  T.contains(err, "the columns are t, Who, x, y")
  C.must("eval", C.lead, file, C.duel, "--by=Who")
end)

T.test("a time may be repeated now and then, or always with the same position", function()
  for _, row in ipairs {
    function(i) return ("%g,%d,0"):format((i - i // 20) / 8, i) end,
    function(i) return ("%g,%d,0"):format(i // 2 / 8, i // 2) end,
  } do
    C.must("eval", C.lead, rows("t,x,y", 200, row), C.duel)
  end
end)

T.test("a refused header is split as its rows are", function()
  for separator in (",;\t|"):gmatch(".") do
    local header = ("Match Time (ms),Who,World X,World Y"):gsub(",", separator)
    local file = rows(header, 3, function(i)
      return table.concat({ i, "Bob K", 1, 2 }, separator)
    end)
    C.fails(1, "only Match Time (ms), Who, World X, World Y;", "eval", C.lead, file)
  end
end)

T.test("rows a second or more apart get the warning about time, and no other", function()
  for _, step in ipairs { 1, 33 } do
    local file = rows("t,x,y", 20, function(i) return ("%d,%d,0"):format(i * step, i) end)
    local _, _, err = C.run("eval", C.lead, file)
    assert(err:match("^[^\n]*%-%-time%-unit=ms[^\n]*\n$"), err)
  end
end)

T.test("a test plays every player of an export", function()
  C.must("test", C.file("export_test.lua", [[
    return { both = function()
      local lead = play { behaviour = "lead", trace = "export.csv", by = "player", time_unit = "ms",
                          columns = { "timestamp", "pos_x", "pos_z" } }.lead
      assert(#lead.shots == 2 * 40)
    end }
  ]]))
end)

T.done()
