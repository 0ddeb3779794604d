-- A player who runs to and fro, and dashes each time.
return {
  about = "The punisher lets you run, but once it has seen a dash it fires at where the next ends.",
  player = {
    at = { -300, -100 },
    dash = { speed = 650, time = 0.3 },
    moves = {
      { run = { 1, 0 }, seconds = 1.2 },
      "dash",
      { run = { 1, 0 }, seconds = 0.6 },
      { run = { -1, 0 }, seconds = 1.2 },
      "dash",
      { run = { -1, 0 }, seconds = 0.6 },
    },
  },
  turrets = { { at = { 0, 200 }, behaviour = "punisher" } },
}
