-- The groups of reference recordings, their duels, and the hit rates to meet in each.
local doom = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"

-- Hit rates are percentages, and floors but for direct's. `step` is a tenth of the radius.
return {
  { files = "freedm", duel = doom,
    step = 2.7, shots = 2865, direct = 20.6, lead = 25.5, rounded = 22, learner = 29.5 },
  { files = "freedoom1", duel = doom,
    step = 2.7, shots = 1252, direct = 31.5, lead = 34.5, rounded = 31, learner = 42.5 },
  { files = "robocode", duel = "--distance=300 --speed=420 --radius=18 --teleport-speed=300",
    step = 1.8, shots = 1236, direct = 13.2, lead = 64, rounded = 52, learner = 71 },
  { files = "stk", duel = "--distance=30 --speed=50 --radius=1.2 --teleport-speed=120",
    step = 0.12, shots = 2029, direct = 6.9, lead = 52, rounded = 44, learner = 57.5 },
}
