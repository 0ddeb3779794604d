-- A player who runs across the field, stops, and runs back; and a wall that stops the beam.
return {
  about = "The beam trails you while you run, and catches you if you stop or turn back into it.",
  player = {
    at = { -280, -140 },
    moves = {
      { run = { 1, 0 }, seconds = 2.55 },
      { seconds = 2.55 },
      { run = { -1, 0 }, seconds = 2.55 },
      { seconds = 2.55 },
    },
  },
  turrets = { { at = { 0, 240 }, behaviour = "beam", weapon = "laser" } },
  walls = { { at = { 0, 20 }, size = { 60, 24 } } },
}
