-- What the roster claims in its own scenes, as tests. Run them with `aimkit test roster.lua`.
-- luacheck: read globals play

---@param shots table[]
---@param key string
---@return table<any, integer> hits How many shots hit, for each value of shot[key].
local function hits_by(shots, key)
  local hits = {}
  for _, shot in ipairs(shots) do
    if shot.hit then hits[shot[key]] = (hits[shot[key]] or 0) + 1 end
  end
  return hits
end

return {
  ["a hard grunt lands more shots than an easy one"] = function()
    local easy = play { scene = "grunt", preset = "easy", seeds = 5 }.grunt
    local hard = play { scene = "grunt", preset = "hard", seeds = 5 }.grunt
    assert(hard.hits > 1.5 * easy.hits)
  end,

  ["the grenadier lobs at a hider"] = function()
    local grenadier = play { scene = "grenadier", seconds = 90 }.grenadier
    local lobs = 0
    for _, shot in ipairs(grenadier.shots) do
      if shot.tag == "grenade" then lobs = lobs + 1 end
    end
    assert(lobs >= 10, "at least one for each of its ten stays in cover")
  end,

  ["the tank holds its fire only for an ally"] = function()
    local tank = play { scene = "tank", seconds = 120 }.tank
    assert(#tank.held > 0)
    for _, shot in ipairs(tank.held) do assert(shot.reason:find("ally")) end
  end,

  ["every tower lands shots, and most shots land"] = function()
    local tower = play { scene = "tower" }.tower
    assert(#hits_by(tower.shots, "shooter") == 3 and tower.hit_rate > 0.5)
  end,

  ["the laser hits one who holds their course, and seldom one who zigzags"] = function()
    local function rate(pilot)
      local scene = {
        player = { at = { 0, -110 }, pilot = pilot },
        turrets = { { at = { 0, 240 }, behaviour = "laser" } },
      }
      return play { scene = scene, seeds = 5 }.laser.hit_rate
    end
    assert(rate("circle") > 0.9 and rate("zigzag") < 0.3)
  end,
}
