-- A sniper that shows where it will fire.
return {
  about = "The laser tracks, then locks. Turn once it is red, or get behind a wall before that.",
  player = { at = { -100, -80 }, pilot = "circle" },
  turrets = { { at = { 0, 250 }, behaviour = "laser", weapon = "laser" } },
  walls = { { at = { -260, 0 }, size = { 110, 24 } }, { at = { 260, 0 }, size = { 110, 24 } } },
}
