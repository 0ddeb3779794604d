-- The groups of reference traces, the duel for each group, and the hit rates to meet in it.
local doom = "--distance=384 --speed=700 --radius=27 --teleport-speed=2100"
local quake = "--distance=400 --speed=1000 --radius=24 --teleport-speed=3000"

-- Hit rates are percentages. `direct` must be matched, and the others are floors. `rounded` is
-- lead's rate when positions are rounded to `step`, which is a tenth of the radius.
return {
  { files = "freedm", duel = doom,
    step = 2.7, shots = 2865, direct = 20.6, lead = 25.5, rounded = 22, learner = 29.5 },
  { files = "freedoom1", duel = doom,
    step = 2.7, shots = 1252, direct = 31.5, lead = 34.5, rounded = 31, learner = 42.5 },
  { files = "robocode", duel = "--distance=300 --speed=420 --radius=18 --teleport-speed=300",
    step = 1.8, shots = 1236, direct = 13.2, lead = 64, rounded = 52, learner = 71 },
  { files = "stk", duel = "--distance=30 --speed=50 --radius=1.2 --teleport-speed=120",
    step = 0.12, shots = 2029, direct = 6.9, lead = 52, rounded = 44, learner = 57.5 },

  -- No independent program has given `shots` and `direct` for these, so they have only floors.
  jumping = {
    { name = "on foot", files = { "3d/qw-*", "3d/librequake-run" }, duel = quake,
      lead = 31.5, learner = 35 },
    { name = "cars", files = { "3d/rl-*" }, lead = 28.5, learner = 28.5,
      duel = "--distance=1500 --speed=3500 --radius=60 --teleport-speed=12000" },
  },

  -- These are in traces/. Each floor is about three shots under what was measured.
  shipped = {
    { file = "freedm-demo3-p1", duel = doom, lead = 17.5, learner = 26 },
    { file = "freedoom1-demo1", duel = doom, lead = 30, learner = 44 },
    { file = "freedoom1-demo3", duel = doom, lead = 62, learner = 62 },
    { file = "librequake-run", duel = quake, lead = 40, learner = 34 },
  },
}
