-- The reason for predicting turns: the same script, with and without them.
return {
  about = "A circle-runner beats a straight-line lead (turn 0), but not one that follows the turn.",
  player = { at = { 0, -110 }, pilot = "circle", movement = "steer" },
  turrets = {
    { at = { -330, 150 }, behaviour = "lead", params = { turn = 0 } },
    { at = { 330, 150 }, behaviour = "lead" },
  },
}
