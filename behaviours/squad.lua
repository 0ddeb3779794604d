-- However many shooters fire at a target, they take turns: one aims to hit in `every` seconds.
---@class Squad: aimkit.Behaviour
---@field every number
---@field gap number
local Squad = {
  params = {
    every = { 1.5, min = 0.1, max = 10, doc = "least seconds between the squad's true shots" },
    gap = { 2.5, min = 0, max = 10, doc = "how wide the others go, in target radii" },
  },
}

---@param shot aimkit.Shot
function Squad:aim(shot)
  -- The shooter that has waited longest goes next, unless it stops firing at its usual pace.
  local queue, now, since = shot.target.shared, shot.now, self.waiting_since or -1e50
  local is_next = since <= (queue.squad_since or since) or now > queue.squad_lapses
  local has_turn = is_next and shot:claim(self.every)
  if has_turn then shot:lead() else shot:miss(self.gap) end
  if shot.pellet < shot.pellets then return end
  self.pace = math.min(math.max(now - (self.fired_at or now), 0.9 * (self.pace or 0)), 10)
  self.fired_at, self.waiting_since = now, has_turn and now or since
  if has_turn then
    queue.squad_since = nil
  elseif is_next then
    queue.squad_since, queue.squad_lapses = since, now + self.pace + self.every
  end
end

return Squad
