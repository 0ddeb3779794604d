-- What was written against each release still works. Its folder holds copies that never change.
local T = require "support.harness"

local build = T.must("cd " .. T.quote(T.build) .. " && pwd"):match("[^\n]+")
local root = T.must("pwd"):match("[^\n]+")
local DUEL = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"

local function without_comments(path)
  return (T.read(path):gsub("/%*.-%*/", ""):gsub("%s+", " "))
end

--- Builds a host against today's header and library, and runs it in a copy of the release's
--- folder, since it may write there.
local function run_host(release, sources, arguments)
  local copy = T.quote(T.folder() .. "/release")
  T.must(("cp -R %s %s"):format(release, copy))
  return T.must(("cd %s/hosts && cc -std=c11 -Wall -Wextra -Werror -I%s/src %s %s/libaimkit.a "
    .. "$(pkg-config --libs lua5.4) -lm -o host && cd .. && hosts/host %s 2>&1")
    :format(copy, T.quote(root), sources, T.quote(build), arguments or ""))
end

local function header_only_grew(release)
  local old, new = without_comments(release .. "/aimkit.h.txt"), without_comments("src/aimkit.h")
  local count = 0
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

for release in T.must("ls -d tests/released/*/"):gmatch("([^\n]+)/\n") do
  local version = release:match("[^/]+$")
  local expected = dofile(release .. "/expected.lua")

  T.test(version .. ": its calls are unchanged, and its structs and enums grew at the end",
    function() header_only_grew(release) end)

  T.test(version .. ": its hosts build with no warning, and work", function()
    for name, printed in pairs(expected.hosts) do
      local out = run_host(release, name .. ".c")
      T.equal(name == "embed" and out:match("([^\n]+)\n$") or out, printed)
    end
  end)

  T.test(version .. ": its long fight of every behaviour and weapon has no error", function()
    local save = T.quote(T.folder() .. "/save")
    local out = run_host(release, "golden.c fight.c", save .. " " .. save .. " behaviours/*.lua")
    assert(out:match("^%x+\n$"), out)
  end)

  T.test(version .. ": its behaviours have no error and no warning", function()
    T.must(("%s/aimkit check --strict %s/behaviours/*.lua"):format(T.quote(build), release))
  end)

  T.test(version .. ": its behaviours hit as often as they did, within a point", function()
    for name, was in pairs(expected.hit_rates) do
      local out = T.must(("%s/aimkit eval %s/behaviours/%s.lua traces/freed*.csv --json %s")
        :format(T.quote(build), release, name, DUEL))
      T.near(100 * tonumber(out:match('"hit_rate": *([%d.]+)')), was, 1)
    end
  end)

  T.test(version .. ": its scenes play with its behaviours, and every turret fires", function()
    if not T.exists(build .. "/arena") then T.skip("the arena is not built") end
    for scene in T.must("ls " .. release .. "/scenes"):gmatch("[^\n]+") do
      local out, code, err = T.run(("SDL_VIDEODRIVER=dummy AIMKIT_DATA=%s %s/arena --frames=400 "
        .. "--scene=%s/scenes/%s"):format(release, T.quote(build), release, scene))
      T.equal(code, 0)
      assert(not err:find("%.lua"), err)
      local waits_for_you = T.read(release .. "/scenes/" .. scene):find("waves = ")
      assert((waits_for_you or out:find(" of [1-9]")) and not out:find(" of 0"), out)
    end
  end)

  if T.exists(release .. "/examples") then
    T.test(version .. ": its designers' tests pass with its behaviours and scenes", function()
      local out = T.must(("AIMKIT_DATA=%s %s/aimkit test %s/examples/*.lua")
        :format(release, T.quote(build), release))
      assert(out:find("\n[1-9]%d* passed, 0 failed"), out)
    end)
  end
end

T.done()
