-- What was written against each release still works. Its folder holds copies that never change.
local T = require "support.harness"

local build = T.must("cd " .. T.quote(T.build) .. " && pwd"):match("[^\n]+")
local root = T.must("pwd"):match("[^\n]+")
local DUEL = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"

local function without_comments(path)
  return (T.read(path):gsub("/%*.-%*/", ""):gsub("%s+", " "))
end

--- Builds a host against today's header and library, and runs it in the release's folder.
local function run_host(release, sources, arguments)
  local program = T.quote(T.folder() .. "/host")
  return T.must(("cd %s/hosts && cc -std=c11 -Wall -Wextra -Werror -I%s/src %s %s/libaimkit.a "
    .. "$(pkg-config --libs lua5.4) -lm -o %s && cd .. && %s %s 2>&1")
    :format(release, T.quote(root), sources, T.quote(build), program, program, arguments or ""))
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

  T.test(version .. ": its calls are unchanged, and its structs and enums grew at the end",
    function() header_only_grew(release) end)

  T.test(version .. ": its hosts build with no warning, and work", function()
    T.contains(run_host(release, "embed.c"), "10 of 10 shots hit")
    T.equal(run_host(release, "guide_embedding.c"), "spawn at 0, 0 with velocity 336, 98\n")
    T.equal(run_host(release, "guide_saves.c"), "")
    run_host(release, "either_language.c")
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
    for name, was in pairs { direct = 27.0, lead = 32.1, mortar = 26.4, rookie = 21.4 } do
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
      assert(out:find(" of [1-9]") and not out:find(" of 0"), out)
    end
  end)
end

T.done()
