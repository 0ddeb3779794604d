-- Turrets that share what they see, among walls.
return {
  about = "A squad takes turns to aim true, while a gunner pins down where you were last seen.",
  player = { at = { -60, -20 }, pilot = "zigzag", movement = "steer" },
  turrets = {
    { at = { -400, 230 }, behaviour = "squad" },
    { at = { 400, 230 }, behaviour = "squad" },
    { at = { 400, -220 }, behaviour = "squad" },
    { at = { -400, -220 }, behaviour = "suppress", weapon = "chaingun" },
  },
  walls = {
    { at = { -220, 40 }, size = { 24, 150 } },
    { at = { 220, -40 }, size = { 24, 150 } },
    { at = { 40, 150 }, size = { 170, 24 } },
    { at = { -40, -150 }, size = { 170, 24 } },
  },
}
