-- One turret makes you dash, and the other waits for that.
return {
  about = "The punisher, on the right, fires at where your dash will end. Dodge on foot instead.",
  player = { at = { 0, -100 }, pilot = "dodge", dash = { speed = 600, time = 0.25, rest = 1 } },
  turrets = {
    { at = { -200, 240 }, weapon = { like = "rifle", speed = 800, radius = 20 } },
    { at = { 200, 240 }, behaviour = "punisher" },
  },
}
