-- A minute's fight through the roster. Each wave shows one idea, and names the file that has it.
local function turret(x, y, behaviour, more)
  more = more or {}
  more.at, more.behaviour = { x, y }, behaviour
  return more
end

local mild = { like = "blaster", damage = 0.05 }
local ray = { like = "laser", damage = 0.05 }
local shells = { like = "mortar", damage = 0.05 }
local bullets = { like = "plasma", speed = 200, radius = 5, lifetime = 6, damage = 0.05 }

return {
  about = "Seven waves, each with its own way of aiming. Every enemy is a short Lua file.",
  start = "Move with the keys below, aim with the mouse and hold the button to shoot. "
    .. "Shift dashes. Move or shoot to start.",
  won = "Now make them yours: open behaviours/lead.lua, change a number and save. "
    .. "The arena reloads it as you play.",
  lost = "Now change how they aim: open behaviours/lead.lua, make its lead 0.5 and save. "
    .. "The arena reloads it as you play.",
  player = { at = { 0, -200 }, healing = 0.04, dash = { speed = 620, time = 0.14, rest = 0.6 } },
  walls = {
    { at = { -250, -60 }, size = { 20, 120 } },
    { at = { 250, -60 }, size = { 20, 120 } },
  },
  waves = {
    {
      text = "A lead: it aims where you will be, so it hits if you run straight. "
        .. "Turn after it fires. (behaviours/lead.lua)",
      pause = 3,
      turrets = { turret(0, 210, "lead", { toughness = 1.2, weapon = mild }) },
    },
    {
      text = "An overshoot: it leads too far, so shots cross in front of you while you run. "
        .. "Stand still and it hits. (behaviours/overshoot.lua)",
      pause = 3,
      turrets = { turret(-170, 210, "overshoot", { toughness = 1.2, weapon = mild }) },
    },
    {
      text = "A deliberate miss: they shave you as close as they can. "
        .. "Hold your course, and you are safe. (behaviours/near_miss.lua)",
      pause = 3,
      turrets = {
        turret(-380, 200, "near_miss", { toughness = 0.6 }),
        turret(380, 200, "near_miss", { toughness = 0.6 }),
      },
    },
    {
      text = "Grunts close in with bursts, while a laser tracks and locks. "
        .. "Dash when it turns red. (behaviours/grunt.lua, laser.lua)",
      pause = 3,
      turrets = {
        turret(-400, 220, "grunt", { keep_distance = 260, toughness = 0.6, weapon = mild }),
        turret(400, 220, "grunt", { keep_distance = 260, toughness = 0.6, weapon = mild }),
        turret(0, 240, "laser"),
      },
    },
    {
      text = "A squad takes turns: only the one that is marked aims to hit. (behaviours/squad.lua)",
      pause = 3,
      turrets = {
        turret(-330, 220, "squad", { toughness = 0.6, weapon = mild, patrol = { { -130, 220 } } }),
        turret(330, 220, "squad", { toughness = 0.6, weapon = mild, patrol = { { 130, 220 } } }),
        turret(0, 110, "squad", { toughness = 0.6, weapon = mild }),
      },
    },
    {
      text = "A beam trails you, so keep running, and artillery marks your path, so turn aside. "
        .. "(behaviours/beam.lua, artillery.lua)",
      pause = 3,
      turrets = {
        turret(-170, 230, "beam", { toughness = 0.8, weapon = ray }),
        turret(170, 230, "artillery", { toughness = 0.8, weapon = shells }),
      },
    },
    {
      text = "The boss changes its pattern with each quarter of its health. "
        .. "(behaviours/bullet_hell.lua)",
      pause = 3,
      turrets = {
        turret(0, 150, "bullet_hell", { radius = 30, toughness = 3.5, weapon = bullets }),
      },
    },
  },
}
