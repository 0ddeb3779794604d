-- `make deps`, against stand-ins for the system's package tools.
local T = require "support.harness"

--- Runs build-aux/scripts/deps with only these programs on its PATH, beside grep and env.
local function deps_with(programs, targets)
  local bin = T.folder()
  for name, body in pairs(programs) do
    T.write(bin .. "/" .. name, "#!/bin/sh\n" .. body .. "\n")
  end
  T.write(bin .. "/true", "#!/bin/sh\n")
  T.must(("chmod +x %s/* && ln -s $(command -v grep) $(command -v env) %s"):format(bin, bin))
  return T.run(("PATH=%s build-aux/scripts/deps %s"):format(bin, targets))
end

local function debian(user_id, missing, sudo)
  return {
    id = "echo " .. user_id,
    sudo = sudo,
    ["apt-get"] = 'echo "apt-get $*"',
    ["dpkg-query"] = ('case "$4" in %s) exit 1;; esac; echo install ok installed'):format(missing),
  }
end

T.test("only what the target needs and lacks is installed", function()
  local out, code = deps_with(debian(0, "libsdl2-dev|libcmocka-dev"), "demo")
  T.equal(code, 0)
  T.contains(out, "--no-install-recommends libsdl2-dev\n")
  T.contains(deps_with(debian(0, "libcmocka-dev"), "test"), "recommends libcmocka-dev\n")
  T.equal(deps_with(debian(0, "nothing"), "test"), "Every package is installed.\n")
end)

T.test("a user who is not root goes through sudo, or is told what to run", function()
  T.contains(deps_with(debian(1000, "gcc", 'echo "sudo $*"'), "demo"), "sudo env DEBIAN")
  local _, code, err = deps_with(debian(1000, "gcc"), "demo")
  T.equal(code, 1)
  T.contains(err, "apt-get install gcc")
end)

T.test("another system is told the packages", function()
  local out, code = deps_with({}, "demo")
  T.equal(code, 0)
  T.contains(out, "liblua5.4-dev")
end)

--- What make would do for these goals if pkg-config did not find this library.
local function plan_without(library, goals)
  local folder = T.folder()
  local pkg_config = T.write(folder .. "/pkg-config",
    ('#!/bin/sh\ncase "$*" in *%s*) exit 1;; esac\nexec pkg-config "$@"\n'):format(library))
  T.must("chmod +x " .. pkg_config)
  return T.must(("MAKEFLAGS= make -n %s BUILD=%s/build PKG_CONFIG=%s"):format(
    goals, folder, pkg_config))
end

T.test("without fontconfig, make leaves the arena out and says why", function()
  local plan = plan_without("fontconfig", "all")
  assert(plan:match("The arena is left out: [^\n]*fontconfig"), plan)
  T.contains(plan, "src/cli/main.c")
  assert(not plan:find("demos/arena/", 1, true))
  T.contains(deps_with(debian(0, "libfontconfig-dev"), "demo"), "recommends libfontconfig-dev\n")
end)

T.test("without cJSON, make installs the library, and says why the command is left out", function()
  local plan = plan_without("cjson", "all install")
  assert(plan:match("The aimkit command is left out: [^\n]*libcjson"), plan)
  T.contains(plan, "install -m 644 src/aimkit.h")
  assert(not plan:find("src/cli/", 1, true))
  T.contains(deps_with(debian(0, "libcjson-dev"), "demo"), "recommends libcjson-dev\n")
end)

T.done()
