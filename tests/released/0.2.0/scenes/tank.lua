-- Two players, and one of the tank's own side who walks across its line of fire.
return {
  about = "The tank picks the near and the hurt, sticks to one, and holds fire for its ally.",
  player = { at = { -120, -80 }, pilot = "circle", healing = 0.1 },
  partner = { at = { 440, -260 }, patrol = { { 130, 110 } }, health = 0.4, healing = 0.1 },
  allies = { { at = { -300, 150 }, patrol = { { 300, 150 } } } },
  turrets = { { at = { 0, 240 }, behaviour = "tank", weapon = { like = "rifle", interval = 1 } } },
}
