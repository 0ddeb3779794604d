-- A slow barrel between two players.
return {
  about = "The turret fires only when lined up, at whoever needs least turning. "
    .. "Run close to outpace it.",
  player = { at = { -200, -120 }, pilot = "circle" },
  partner = { at = { 380, 200 }, patrol = { { 380, -220 } } },
  turrets = { { at = { 0, 60 }, behaviour = "turret", weapon = "rifle" } },
}
