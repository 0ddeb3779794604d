-- Three towers over a lane of creeps that die in three hits.
local creeps, gun = {}, { like = "blaster", damage = 1, interval = 0.5 }
for n = 1, 4 do
  creeps[n] = { at = { 130 * n - 570, -100 }, patrol = { { 450, -100 } }, health = 3 }
end

return {
  about = "The towers fire no shot at a creep that those in the air will kill.",
  player = { at = { 0, -270 } },
  creeps = creeps,
  turrets = {
    { at = { -200, 200 }, behaviour = "tower", weapon = gun },
    { at = { 0, 200 }, behaviour = "tower", weapon = gun },
    { at = { 200, 200 }, behaviour = "tower", weapon = gun, params = { prefer = "weakest" } },
  },
  walls = { { at = { 0, -235 }, size = { 400, 16 } } },
}
