-- Shells that clear walls, and burst where they land.
return {
  about = "Shells clear the walls and take 1.2 s to land. The rings show where: keep out of them.",
  player = { at = { -100, -60 }, pilot = "straight" },
  turrets = {
    { at = { -400, 220 }, behaviour = "mortar" },
    { at = { 0, 240 }, behaviour = "lead", weapon = "mortar" },
    { at = { 400, 220 }, behaviour = "bracket", weapon = "mortar" },
  },
  walls = {
    { at = { -310, 140 }, size = { 130, 20 } },
    { at = { 310, 140 }, size = { 130, 20 } },
  },
}
