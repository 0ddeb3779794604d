-- The same rockets, with and without a thought for the walls.
return {
  about = "A plain lead fires into the wall that you run behind. rocket.lua shortens its lead, "
    .. "and its blast reaches you.",
  player = { at = { -330, -60 }, patrol = { { 330, -60 } } },
  turrets = {
    { at = { -60, 240 }, behaviour = "lead", weapon = "rocket" },
    { at = { 60, 240 }, behaviour = "rocket" },
  },
  walls = {
    { at = { -170, -10 }, size = { 110, 20 } },
    { at = { 170, -10 }, size = { 110, 20 } },
    { at = { 0, -95 }, size = { 760, 20 } },
  },
}
