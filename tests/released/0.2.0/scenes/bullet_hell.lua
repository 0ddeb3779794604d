-- A boss that goes through its four phases in 40 seconds.
return {
  about = "Rings, a spiral, an aimed fan and walls with one gap, as the boss's health runs down.",
  player = { at = { 0, -180 }, pilot = "dodge" },
  turrets = {
    {
      at = { 0, 160 },
      behaviour = "bullet_hell",
      drain = 0.025,
      weapon = { like = "plasma", speed = 190, radius = 5, lifetime = 6, damage = 0.05 },
    },
  },
}
