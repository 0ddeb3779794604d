-- A pair of shots that work together, against the autopilot that dodges.
return {
  about = "The herder's first shot makes you dodge, and its second goes where you dodge to.",
  player = { at = { 0, -100 }, pilot = "dodge" },
  turrets = { { at = { 0, 240 }, behaviour = "herder" } },
}
