-- The files that eval writes: well formed, and never at the cost of a user's file.
local T = require "support.harness"
local C = require "cli.command"

local eval = table.concat({ "eval", C.direct, C.runner, C.duel }, " ")

local function count(text, pattern)
  return select(2, text:gsub(pattern, ""))
end

T.test("the plot has a mark for each scored shot, and bars that add up", function()
  local path = C.folder .. "/plot.svg"
  local got = C.json(eval, "--plot=" .. path)
  local svg = T.read(path)
  T.equal(count(svg, "<circle class='hit'") - 1, got.hits) -- The legend has one of each mark.
  T.equal(count(svg, "<path class='miss'") - 1, got.shots - got.hits)
  local height = { hit = 0, missed = 0 }
  for kind, pixels in svg:gmatch("<rect class='(%a+)'[^>]* height='([%d.]+)'/>") do
    height[kind] = height[kind] + tonumber(pixels)
  end
  T.near(height.hit / (height.hit + height.missed), got.hit_rate, 0.001)
end)

T.test("a still target, or no score, still plots in finite numbers", function()
  local path = C.folder .. "/still.svg"
  C.must("eval", C.direct, C.script("never", "shot:hold()"), C.still, C.duel, "--plot=" .. path)
  T.contains(T.read(path), "No shot was scored.")
  T.equal(count(T.read(path), "nan") + count(T.read(path), "inf"), 0)
end)

T.test("a file's name stays text in JSON, CSV and SVG", function()
  local path = C.file('=1,<b>&"é.csv', T.read(C.runner))
  local shots, plot = C.folder .. "/named.out", C.folder .. "/named.svg"
  local got = C.json("eval", C.direct, T.quote(path), C.duel, "--shots", shots, "--plot", plot)
  T.equal(got.traces[1].trace, path)
  T.contains(T.read(shots), [[,"'=1,<b>&""é.csv",direct.lua,]])
  T.contains(T.read(plot), '>=1,&#60;b&#62;&#38;"é.csv<')
end)

T.test("JSON is one line of valid UTF-8, whatever bytes a file's name holds", function()
  local path = C.file("caf\xE9\n\\x.csv", T.read(C.runner))
  local out = C.must("eval --json", C.direct, T.quote(path), C.duel)
  assert(utf8.len(out), out)
  T.equal(count(out, "\n"), 1)
  T.equal(C.decode(out).traces[1].trace, C.folder .. "/caf\u{FFFD}\n\\x.csv")
end)

T.test("a number in JSON reads back with every bit", function()
  local distance = 0.1 + 0.2 -- It is one bit above 0.3, which is all that 15 digits show.
  local flag = ("--distance=%.17g"):format(distance)
  T.equal(C.json("eval", C.direct, C.runner, flag).duel.distance, distance)
end)

T.test("an output never replaces an input, another script or another trace", function()
  T.must(("ln -s %s %s/alias"):format(C.runner, C.folder))
  for path, why in pairs {
    [C.runner] = "one of the inputs",
    [C.folder .. "/alias"] = "one of the inputs",
    [C.folder .. "/./direct.lua"] = "one of the inputs",
    [C.lead] = "will not overwrite",
    [C.still] = "will not overwrite",
  } do
    local before = T.read(path)
    C.fails(2, why, eval, "--shots", path)
    C.fails(2, why, eval, "--plot", path)
    T.equal(T.read(path), before)
  end
  C.fails(2, "both name", eval, "--shots", C.folder .. "/new", "--plot", C.folder .. "/./new")
end)

T.test("an output replaces only an empty file, or an earlier output of its own kind", function()
  local shots, plot = C.file("empty.csv", ""), C.file("empty.svg", "")
  for _ = 1, 2 do C.must(eval, "--shots", shots, "--plot", plot) end
  local others = {
    C.file("cut.csv", "t,x,y\n0,0,0\n1,1"),
    C.file("my.txt", "notes"),
    C.file("logo.svg", (T.read(plot):gsub("aimkit eval", "Our logo"))),
    C.file("rated.csv", (T.read(shots):gsub("stopped_by\n", "stopped_by,my notes\n"))),
  }
  for flag, other_kind in pairs { ["--shots"] = plot, ["--plot"] = shots } do
    for _, path in ipairs { other_kind, table.unpack(others) } do
      local before = T.read(path)
      C.fails(2, flag .. " will not overwrite " .. path, eval, flag, path)
      T.equal(T.read(path), before)
    end
  end
end)

T.test("an earlier output is replaced, but not by a run that fails", function()
  local folder = T.folder()
  local path = folder .. "/shots.csv"
  C.must(eval, "--shots=" .. path)
  C.must(eval, "--interval=1 --shots=" .. path)
  local before = T.read(path)
  T.equal(count(before, "\n"), 11)

  C.fails(1, "boom", "eval", C.script("bad", "error('boom')"), C.runner, "--shots=" .. path)
  local full = "trap '' XFSZ; ulimit -f 1; %s %s --shots=%s"
  local _, code, err = T.run(full:format(C.program, eval, path))
  T.contains(err, "cannot write " .. path)
  T.equal(code, 1)
  T.equal(T.read(path), before)
  T.equal(T.must("ls -A " .. folder), "shots.csv\n")
end)

T.test("a write that fails is reported", function()
  C.fails(1, "cannot write", eval, "--plot=" .. C.folder .. "/no/such.svg")
  C.fails(1, "cannot write", eval, "--shots=" .. C.folder)
  C.fails(1, "cannot write the output", "--version >&-")
end)

T.done()
