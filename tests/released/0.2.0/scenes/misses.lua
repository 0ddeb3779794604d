-- Enemies that miss on purpose.
return {
  about = "Missing on purpose: close shaves, a warning shot, a walking burst, a set hit rate.",
  player = { at = { -200, 0 }, pilot = "straight" },
  turrets = {
    { at = { -300, 230 }, behaviour = "near_miss" },
    { at = { 300, 230 }, behaviour = "warning_shot", weapon = "rifle" },
    { at = { -300, -220 }, behaviour = "gunner", weapon = "chaingun" },
    { at = { 300, -220 }, behaviour = "accuracy" },
  },
}
