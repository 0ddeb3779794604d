-- Runs Windows programs under Wine, in a scratch prefix.
local T = require "support.harness"
local Rig = require "packaging.rig"
local Wine = {}

Wine.compiler = "x86_64-w64-mingw32-gcc"

local settings

--- The start of a command, up to the program. Wine reads file names by the locale.
Wine.command = Rig.once(function()
  T.need("wine")
  settings = "env LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml= WINEPREFIX="
    .. T.quote(T.folder())
  T.must(settings .. " DISPLAY= wine wineboot --init >/dev/null 2>&1")
  return settings .. " wine"
end)

--- Wine's server outlives its last program for a moment, keeps that program's display, and writes
--- to the prefix as it leaves.
function Wine.wait()
  if settings then T.run(settings .. " wineserver --wait") end
end

return Wine
