-- A boss whose bullets split, curve, stop and aim again.
return {
  about = "Shells burst into curving rings. Sparks slow, stop, and then dart at you.",
  player = { at = { 0, -200 }, pilot = "dodge" },
  turrets = {
    {
      at = { 0, 150 },
      behaviour = "firework",
      radius = 24,
      weapon = { like = "plasma", speed = 250, radius = 5, damage = 0.05 },
    },
  },
}
