-- The command line: help, wrong calls, and finding stock files.
local T = require "support.harness"
local C = require "cli.command"

T.test("the version is the header's", function()
  local version = T.read("src/aimkit.h"):match('AIM_VERSION "(.-)"')
  T.equal(C.must("--version"), "aimkit " .. version .. "\n")
end)

T.test("each help page has an example and only its own flags", function()
  for _, page in ipairs { "--help", "eval --help", "check -h", "help tune" } do
    T.contains(C.must(page), "Example:\n  aimkit ")
  end
  T.contains(C.must("tune --help"), "--hit-rate=X")
  T.equal(C.must("check --help"):find("--distance", 1, true), nil)
end)

T.test("the manual covers every flag", function()
  local manual = T.read("docs/command.md")
  for name in (C.must("eval --help") .. C.must("tune --help")):gmatch("\n  (%-%-[%a-]+)") do
    T.contains(manual, "`" .. name)
  end
end)

T.test("a wrong call exits with 2, says why, and prints no result", function()
  local eval = ("eval %s %s "):format(C.lead, C.runner)
  for call, message in pairs {
    [""] = "Usage:",
    ["evla"] = "did you mean eval?",
    ["--verison"] = "did you mean --version?",
    ["eval"] = "name a behaviour",
    ["check"] = "name a behaviour",
    ["eval " .. C.runner] = "name a behaviour",
    ["eval " .. C.lead] = "name a trace",
    [eval .. "--distnace=3"] = "did you mean --distance?",
    [eval .. "--teleport=3"] = "did you mean --teleport-speed?",
    [eval .. "-json"] = "did you mean --json?",
    [eval .. "--best"] = "--best is not a flag of eval",
    [eval .. "--json=1"] = "--json takes no value",
    [eval .. "--speed --json"] = "--speed needs a value",
    [eval .. "--speed=0"] = '--speed must be a number above 0, not "0"',
    [eval .. "--radius=nan"] = "--radius must be",
    [eval .. "--distance=1e99"] = "--distance must be",
    [eval .. "--interval=0,5"] = "--interval must be",
    [eval .. "--round=-1"] = "--round must be",
    [eval .. "--seed=-1"] = "--seed must be",
    [eval .. "--pellets=1.5"] = "--pellets must be",
    [eval .. "--gravity=9,81"] = "--gravity must be",
    [eval .. "--arc=up"] = "low or high",
    [eval .. "--integrator=rk4"] = "semi-implicit",
    [eval .. "--hitscan --speed=3"] = "the weapon's flags do not go together",
    [eval .. "--step=0.1"] = "--step needs --integrator",
    [eval .. "--set lead"] = "NAME=VALUE",
    [eval .. "--set game.level=high"] = "NAME=NUMBER",
    [eval .. "--set lead=far"] = "param 'lead' takes a number, not 'far'",
    [eval .. "--set player.hp=1"] = "target.NAME",
    [eval .. "--set target.distance=1"] = "--set: shot.target.distance is built in",
    [eval .. "--pellets=1025"] = "--pellets must be a whole number from 1 to 1024",
    [eval .. "--preset=a --preset=b"] = "--preset is given twice",
    [eval .. "--seed=1 --seed 2"] = "--seed is given twice",
    [eval .. "--set lead=0 --set lead=1"] = "only once for each name",
    [eval .. "--set game.level=1 --set game.level=2"] = "only once for each name",
    ["tune lead freedoom1-demo1 --best --param=lead --param=turn"] = "--param is given twice",
    [eval .. "--set laed=1"] = "unknown param laed; did you mean lead?",
    [eval .. "--set lead=3"] = "--set: param 'lead'",
  } do
    local _, out = C.fails(2, message, call)
    T.equal(out, "")
  end
end)

T.test("a value may follow its flag, and --set may be repeated for other names", function()
  local got = C.json("eval --speed 200 --set=turn=0 --set lead=1", C.lead, C.runner)
  T.equal(got.duel.speed, 200)
  T.equal(got.hit_rate, 1)
end)

T.test("a volley may have as many pellets as the library allows", function()
  local function fired(flag)
    return C.json("eval --interval=4", C.lead, C.still, C.duel, flag).fired
  end
  T.equal(fired("--pellets=1024"), 1024 * fired("--pellets=1"))
end)

T.test("a script that an editor saved as text is named, with the remedy", function()
  local saved = C.file("notepad.lua.txt", "return { aim = function() end }")
  C.fails(1, "notepad.lua.txt; take the .txt off", "check", C.folder .. "/notepad.lua")
  C.fails(1, "take the .txt off", "eval", C.lead, saved)
end)

T.test("a missing or faulty file exits with 1 and is named", function()
  C.fails(1, "nowhere.lua: cannot open it", "eval nowhere.lua", C.runner)
  C.fails(1, "nowhere.csv: cannot open it", "eval", C.lead, "nowhere.csv")
  C.fails(1, "this is a folder", "eval", C.lead, C.folder)
  C.fails(1, 'bad.csv:3: x "?" is not', "eval", C.lead, C.file("bad.csv", "t,x,y\n0,0,0\n1,?,0\n"))
end)

T.test("a trace can come down a pipe", function()
  local out = T.must(("cat %s | %s eval %s /dev/stdin --json %s")
    :format(C.runner, C.program, C.lead, C.duel))
  T.equal(C.decode(out).shots, 34)
end)

for layout, stock in pairs { checkout = ".", install = "share/aimkit" } do
  T.test("stock files go by bare name, and yield to the user's own: " .. layout, function()
    local root, here = T.folder(), T.folder()
    T.must(("mkdir -p %s/bin %s/%s"):format(root, root, stock))
    T.must(("cp %s %s/bin && cp -R behaviours traces %s/%s"):format(C.program, root, root, stock))
    T.must(("ln -s %s/bin/aimkit %s/link"):format(root, here))
    local function run(call) return T.run(("cd %s && ./link %s"):format(here, call)) end

    local got = C.decode((run("eval direct lead.lua freedoom1-demo3 freedoom1-demo1.csv --json")))
    T.contains(got.behaviours[2].behaviour, "/behaviours/lead.lua")
    T.contains(got.behaviours[1].traces[2].trace, "/traces/freedoom1-demo1.csv")
    T.contains(run("--help"), " near_miss")
    T.contains(select(3, run("check near-miss")), "did you mean near_miss?")
    T.equal(select(2, run("check ./lead.lua")), 1)
    for _, page in ipairs { "eval", "tune" } do
      T.equal(select(2, run(run(page .. " --help"):match("Example:\n  aimkit ([^\n]+)"))), 0)
    end

    T.write(here .. "/lead.lua", T.read(C.direct))
    T.equal(C.decode((run("eval lead freedoom1-demo3 --json"))).behaviour, "lead.lua")
  end)
end

T.done()
