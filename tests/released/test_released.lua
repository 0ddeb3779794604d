-- What was written against each release still works with today's library and programs. A release's
-- hosts, behaviours, scenes, designers' tests and manual are taken from its commit.
local T = require "support.harness"
local Examples = require "support.examples"

local DUEL = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"

-- Each release's own figures: its behaviours' hit rates in percent, and what the C of its
-- embedding guide printed.
local EXPECTED = {
  ["0.1.0"] = {
    hit_rates = { direct = 27.0, lead = 32.1, mortar = 26.4, rookie = 21.4 },
    guide = "spawn at 0, 0 with velocity 336, 98\n",
  },
  ["0.2.0"] = {
    hit_rates = { direct = 27.0, lead = 32.1, mortar = 26.6, rookie = 21.4 },
    guide = "spawn at 0, 0 with velocity 336, 98\nspawn at 0, 0 with velocity 274, 218\n",
  },
}

local function files_in(folder, pattern)
  return T.must(("cd %s && ls %s"):format(T.quote(folder), pattern)):gmatch("[^\n]+")
end

--- Examples.project, with the release's test hosts and designers' tests too.
local function project_of(release)
  local project = Examples.project(release.tree)
  T.must(("cd %s && cp -R tests/packaging/hosts %s && { test ! -d examples || cp -R examples %s; }")
    :format(T.quote(release.tree), T.quote(project), T.quote(project)))
  return project
end

-- ---- Checks of a release's scripts ----

local function check_hosts(project)
  T.contains(Examples.run_host(project, "c11", "demos/embed/main.c"), "10 of 10 shots hit")
  T.equal(Examples.run_host(project, "c11", "hosts/either_language.c"), "1.000\n")
end

local function check_long_fight(project)
  local out = Examples.run_host(project, "c11", "hosts/golden.c hosts/fight.c",
    "save save behaviours/*.lua")
  assert(out:match("^%x+\n$"), out)
end

local function check_behaviours(project)
  Examples.run_in(project, "build/aimkit check --strict behaviours/*.lua")
end

local function check_hit_rates(project, release)
  for name, was in pairs(EXPECTED[release.version].hit_rates) do
    local out = Examples.run_in(project,
      ("build/aimkit eval behaviours/%s.lua traces/freed*.csv --json %s"):format(name, DUEL))
    T.near(100 * tonumber(out:match('"hit_rate":%s*([%d.]+)')), was, 1)
  end
end

local function check_scenes(project)
  if not T.exists(project .. "/build/arena") then T.skip("the arena is not built") end
  for scene in files_in(project, "demos/arena/scenes/*.lua") do
    local out = Examples.run_in(project, "build/arena --frames=400 --scene=" .. scene)
    assert(not out:find("%.lua:%d"), out)
    local waits_for_a_player = T.read(project .. "/" .. scene):find("waves = ")
    assert((waits_for_a_player or out:find(" of [1-9]")) and not out:find(" of 0"), out)
  end
end

local function check_designers_tests(project)
  local out = Examples.run_in(project, "build/aimkit test examples/*.lua")
  assert(out:find("\n[1-9]%d* passed, 0 failed"), out)
end

-- `reads` names the folders of scripts that a check must really read, and `needs` a folder that
-- not every release has.
local BEHAVIOURS, SCENES = "behaviours", "demos/arena/scenes"
local CHECKS = {
  { "its hosts build with no warning, and work", check_hosts, reads = { BEHAVIOURS } },
  { "its long fight of every behaviour has no error", check_long_fight, reads = { BEHAVIOURS } },
  { "its behaviours have no error and no warning", check_behaviours, reads = { BEHAVIOURS } },
  { "its behaviours hit as often, within a point", check_hit_rates, reads = { BEHAVIOURS } },
  { "its scenes play, and every turret fires", check_scenes, reads = { BEHAVIOURS, SCENES } },
  { "its designers' tests pass", check_designers_tests, reads = { BEHAVIOURS, SCENES },
    needs = "examples" },
}

--- Runs a check on the release's files, and then on copies with one folder's scripts broken. If the
--- check passed there too, it would be running today's stock scripts in place of the release's.
local function run_check(release, check)
  check[2](project_of(release), release)
  for _, folder in ipairs(check.reads) do
    local project = project_of(release)
    for script in files_in(project, folder .. "/*.lua") do
      T.write(project .. "/" .. script, 'error("broken")')
    end
    assert(not pcall(check[2], project, release), "it also passes with broken " .. folder)
  end
end

-- ---- Checks of a release's header and manual ----

--- A pointer is the same with or without the word `struct`. An explanation has a stage for each
--- verb, so its array grows as verbs are added.
local function declarations_of(path)
  local code = T.read(path):gsub("/%*.-%*/", ""):gsub("%s+", " ")
  return (code:gsub("struct (aim_[%w_]+ %*)", "%1"):gsub("stages%[%d+%]", "stages[]"))
end

local function check_header(release)
  local old = declarations_of(release.tree .. "/src/aimkit.h")
  local new, count = declarations_of("src/aimkit.h"), 0
  for declaration in old:gmatch("AIM_API [%w_ *]+%b();") do
    T.contains(new, declaration)
    count = count + 1
  end
  for start in old:gmatch("(typedef %a+ [%w_]+ {.-),? }") do
    T.contains(new, start)
    count = count + 1
  end
  assert(count > 70, count)
end

--- A command must still succeed, but a later release may correct the figures that it prints. The
--- install page is left out, since its examples build aimkit itself.
local function check_manual(release)
  local count = 0
  for page in files_in(release.tree, "README.md docs/*.md | grep -v install.md") do
    local project = Examples.project(release.tree)
    for _, example in ipairs(Examples.of(T.read(release.tree .. "/" .. page))) do
      if example.kind == "console" then
        example.text = example.text:gsub("[^\n]*\n", function(line)
          return line:find("^%$ ") and line or ""
        end)
      end
      local printed = Examples.run(project, example)
      if page == "docs/embedding.md" and example.kind == "c" then
        T.equal(printed, EXPECTED[release.version].guide)
      end
      count = count + 1
    end
  end
  assert(count > 20, count)
end

-- ---- Each release ----

for version, commit in T.read("build-aux/releases.txt"):gmatch("\n([%d.]+) (%x+)") do
  local release = { version = version, tree = T.folder() }
  if select(2, T.run("git cat-file -e " .. commit)) ~= 0 then
    T.test(version .. " still works", function() T.skip("git does not have its commit") end)
  else
    T.must(("git archive %s | tar -xf - -C %s"):format(commit, T.quote(release.tree)))
    T.test(version .. ": its calls are unchanged, and its structs and enums grew at the end",
      function() check_header(release) end)
    T.test(version .. ": its manual's examples work", function() check_manual(release) end)
    for _, check in ipairs(CHECKS) do
      if not check.needs or T.exists(release.tree .. "/" .. check.needs) then
        T.test(version .. ": " .. check[1], function() run_check(release, check) end)
      end
    end
  end
end

T.done()
