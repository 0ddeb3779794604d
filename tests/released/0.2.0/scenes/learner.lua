-- Prediction from habit against prediction from physics.
return {
  about = "A zigzag fools a plain lead. The learner picks up the rhythm: give it half a minute.",
  player = { at = { -100, 0 }, pilot = "zigzag" },
  turrets = {
    { at = { -130, 240 }, behaviour = "lead" },
    { at = { 130, 240 }, behaviour = "learner" },
  },
}
