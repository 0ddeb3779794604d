-- One turret for each share of the lead.
local turrets = {}
for i = 0, 3 do
  turrets[i + 1] = { at = { -300 + 200 * i, 220 }, behaviour = "lead", params = { lead = i / 2 } }
end

return {
  about = "No lead, half, all of it, and too much. Run straight, then stop or turn back.",
  player = { at = { -380, -120 }, pilot = "straight" },
  turrets = turrets,
}
