-- A runner who turns back at each end of the field, and a wall that stops the beam.
return {
  about = "The beam trails you while you run, and catches you if you stop or turn back into it.",
  player = { at = { -380, -140 }, patrol = { { 380, -140 } } },
  turrets = { { at = { 0, 240 }, behaviour = "beam", weapon = "laser" } },
  walls = { { at = { 200, 20 }, size = { 90, 24 } } },
}
