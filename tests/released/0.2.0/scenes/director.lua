-- Three kinds of gun that would deal some nine damage a second between them.
return {
  about = "However many fire, each player takes at most 1 damage a second. The rest pass in view.",
  player = { at = { -150, 0 }, pilot = "circle", health = 20, healing = 1 },
  partner = { at = { 200, -100 }, patrol = { { 200, 100 } }, health = 20, healing = 1 },
  turrets = {
    { at = { -420, 240 }, behaviour = "director", weapon = { like = "chaingun", damage = 0.5 } },
    { at = { 420, 240 }, behaviour = "director", weapon = { like = "chaingun", damage = 0.5 } },
    { at = { -420, -240 }, behaviour = "director", weapon = { like = "blaster", damage = 1 } },
    { at = { 420, -240 }, behaviour = "director", weapon = { like = "blaster", damage = 1 } },
    { at = { 0, 260 }, behaviour = "director", weapon = { like = "rifle", damage = 2 } },
  },
}
