-- Bursts, with a pause between.
return {
  about = "Grunts fire in bursts while they see you. Cross the open ground in their pauses.",
  player = { at = { 0, -120 }, pilot = "zigzag" },
  turrets = {
    { at = { -380, 220 }, behaviour = "grunt" },
    { at = { 380, 220 }, behaviour = "grunt", params = { rounds = 6, pause = 2.5 } },
  },
  walls = { { at = { -200, -40 }, size = { 110, 24 } }, { at = { 200, -40 }, size = { 110, 24 } } },
}
