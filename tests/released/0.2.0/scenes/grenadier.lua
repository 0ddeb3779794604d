-- A player who takes cover, and a thrower who knows where.
return {
  about = "Stay behind a wall, and the grenadier lobs over it to flush you out.",
  radar = true,
  player = { at = { 0, 40 }, pilot = "hide" },
  turrets = {
    {
      at = { 0, 240 },
      behaviour = "grenadier",
      weapon = { like = "mortar", speed = 800, lifetime = 3 },
    },
  },
  walls = { { at = { -200, -40 }, size = { 150, 20 } }, { at = { 200, -40 }, size = { 150, 20 } } },
}
