-- Salvos from behind a wall, at a player who runs in a circle.
return {
  about = "Three circles show along your path, and the shells land on them in turn.",
  radar = true,
  player = { at = { -100, -80 }, pilot = "circle" },
  turrets = { { at = { 0, 240 }, behaviour = "artillery", weapon = "mortar" } },
  walls = { { at = { 0, 150 }, size = { 160, 20 } } },
}
