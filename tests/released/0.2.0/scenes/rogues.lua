-- A cast of characters to play against.
return {
  about = "Mercy spares you when you are weak; lower the boss's health to anger it.",
  player = { pilot = "zigzag", movement = "steer" },
  turrets = {
    { at = { -390, 200 }, behaviour = "rookie" },
    { at = { 0, 245 }, behaviour = "boss", weapon = "plasma" },
    { at = { 390, 200 }, behaviour = "sniper", weapon = "rifle" },
    { at = { -340, -220 }, behaviour = "shotgun" },
    { at = { 340, -220 }, behaviour = "mercy", weapon = "rocket" },
  },
}
