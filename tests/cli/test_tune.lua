-- aimkit tune: its values against geometry, and against eval.
local T = require "support.harness"
local C = require "cli.command"

T.test("the spread for a hit rate is the target's angle over that rate", function()
  local wild = C.script("wild", "shot:spread(self.degrees)", "degrees = { 1, min = 0, max = 45 }")
  local duel = table.concat({ wild, C.still, C.duel, "--interval=0.005" }, " ")
  local got = C.json("tune", duel, "--param=degrees --hit-rate=30%")
  T.equal(got.reached, true)
  T.near(got.hit_rate, 0.3, 0.002)
  T.near(got.value, math.deg(math.asin(5 / 100)) / 0.3, 1) -- three standard errors

  local setting = C.must("tune", duel, "--param=degrees --hit-rate=0.3"):match("degrees=%S+")
  T.equal(C.json("eval", duel, "--set", setting).hits, got.hits)
end)

T.test("the best value undoes a known error of aim", function()
  local bent = C.script("bent", "shot:rotate(self.fix - 17)", "fix = { 0, min = -30, max = 30 }")
  local got = C.json("tune", bent, C.still, C.duel, "--param=fix --best")
  T.equal(got.hit_rate, 1)
  T.near(got.value, 17, math.deg(math.asin(5 / 100)))
end)

T.test("a rate that no value reaches is a failure, with the nearest", function()
  local call = table.concat({ "tune", C.lead, C.still, C.duel, "--param=lead --hit-rate=0.5" }, " ")
  local _, out = C.fails(1, "no value of lead", call)
  T.contains(out, "The nearest: lead=1 hits 100.0%")
  T.equal(C.decode((C.run(call, "--json"))).reached, false)
end)

T.test("progress shows on a terminal and nowhere else", function()
  local call = table.concat({ "tune", C.lead, C.runner, C.duel, "--param=lead --best" }, " ")
  T.equal(select(3, C.run(call)), "")
  if select(2, T.run("script -qec true /dev/null")) ~= 0 then T.skip("no util-linux script") end
  local shown = T.must(("script -qec %s /dev/null"):format(T.quote(C.program .. " " .. call)))
  T.contains(shown, "trial 2 of")
end)

T.test("a goal that is missing, doubled or impossible is a wrong call", function()
  for flags, message in pairs {
    ["--best"] = "--param=NAME",
    ["--param=lead"] = "either --hit-rate=X or --best",
    ["--param=lead --best --hit-rate=0"] = "either --hit-rate=X or --best",
    ["--param=lead --hit-rate=30"] = "a percentage such as 30%",
    ["--param=trun --best"] = "did you mean turn?",
    ["--param=lead --best --set lead=1"] = "both tuned and fixed",
    ["--param=lead --best " .. C.direct] = "one behaviour",
  } do
    C.fails(2, message, "tune", C.lead, C.runner, C.duel, flags)
  end
end)

T.test("a script that cannot be tuned says why", function()
  local function fails(message, body, params)
    C.fails(1, message, "tune", C.script("odd", body, params), C.still, C.duel, "--param=n --best")
  end
  local ranged = "n = { 1, min = 0, max = 2 }"
  fails("give it a range", "", "n = { 1, min = 0 }")
  fails("no shot was scored", "shot:hold()", ranged)
  fails("with n=2", "assert(self.n < 2)", ranged)
  fails("odd.lua:3:", "local = 1", ranged)
end)

T.done()
