-- Missiles that steer, and two walls to lead them into.
return {
  about = "Run straight and the missile hits. Cut across it late, and it cannot turn in time.",
  player = { at = { -100, -120 }, pilot = "straight" },
  turrets = {
    {
      at = { 0, 250 },
      behaviour = "missile",
      weapon = { speed = 380, radius = 4, damage = 0.1, interval = 2 },
    },
  },
  walls = { { at = { -280, 40 }, size = { 24, 110 } }, { at = { 280, 40 }, size = { 24, 110 } } },
}
