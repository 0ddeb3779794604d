-- Salvos from behind a wall, at a player who runs the length of the field.
return {
  about = "Three circles show along your path, and the shells land on them in turn.",
  radar = true,
  player = { at = { -430, -120 }, patrol = { { 430, -120 } }, speed = 170 },
  turrets = { { at = { 0, 240 }, behaviour = "artillery", weapon = "mortar" } },
  walls = { { at = { 0, 150 }, size = { 160, 20 } } },
}
