-- What this release's hosts printed, and its behaviours' hit rates in percent.
return {
  hosts = {
    embed = "10 of 10 shots hit",
    either_language = "1.000\n",
    guide_embedding = "spawn at 0, 0 with velocity 336, 98\n",
    guide_saves = "",
  },
  hit_rates = { direct = 27.0, lead = 32.1, mortar = 26.4, rookie = 21.4 },
}
