-- Draws the manual's pictures as SVG, from the shots that its own examples fire.
--
--   lua5.4 demos/pictures/draw.lua STAGE_PROGRAM FOLDER PAGE...
--
-- A block that opens with "```lua picture=NAME" is played on the stage of that name in stages.lua,
-- and drawn as FOLDER/NAME.svg. A whole behaviour makes one panel. Otherwise each line makes one.
local stages = dofile((arg[0]:gsub("draw%.lua$", "stages.lua")))
local program, folder = arg[1], arg[2]

local RATE, RADIUS, GAP, CAPTION = 120, 8, 10, 22
local TRACKING, LOCKED = 2, 3 -- of aim_phase
local MISS, HIT = 0, 1 -- of aim_outcome

-- Each of these has enough contrast on both a white page and a black one.
local GREY, BLUE, ORANGE, GREEN, RED = "#808893", "#3b82f6", "#e8590c", "#2f9e44", "#e03157"

---@alias Place { [1]: number, [2]: number, time: number? }
---@alias Shot { [integer]: Place, outcome: integer?, stops: boolean? }

---@param path string
---@param text string
local function write(path, text)
  local file <close> = assert(io.open(path, "wb"))
  assert(file:write(text))
end

-- ---- Playing ----

--- A line that calls the gun is an attack. Any other line is an aim.
---@param line string
---@return string
local function behaviour_of(line)
  local method = line:find("gun:") and "attack(gun)" or "aim(shot)"
  return ("local B = {}\nfunction B:%s\n%s\nend\nreturn B\n"):format(method, line)
end

---@param stage Stage
---@return string
local function orders_for(stage)
  local orders = {}
  local function order(...) orders[#orders + 1] = table.concat({ ... }, " ") end
  order("begin", stage.side_on and 1 or 0, stage.speed, stage.gravity, stage.blast, stage.pellets,
    stage.interval, stage.lifetime)
  for _, wall in ipairs(stage.walls) do order("wall", table.unpack(wall)) end
  for _, body in ipairs(stage.bodies) do
    order("body", body.ally and 1 or 0, RADIUS, stage.max_speed, body.health or 0)
  end
  for _, post in ipairs(stage.shooters) do order("shooter", post[1], post[2]) end
  for tick = -RATE * (stage.practice + 2), RATE * (stage.seconds + 2 * stage.lifetime + 1) do
    local time = tick / RATE
    order("tick", time)
    for i, body in ipairs(stage.bodies) do order("see", i, ("%.6f %.6f"):format(body.at(time))) end
    for i, post in ipairs(stage.shooters) do
      if time >= (post.wakes or 0) - stage.practice and time <= stage.seconds then order("act",
        i) end
    end
    order("fly")
  end
  return table.concat(orders, "\n") .. "\n"
end

--- What happened from time 0 on.
---@param stage Stage
---@param source string
---@return table
local function play(stage, source)
  local script, orders = folder .. "/example.lua", folder .. "/orders.txt"
  write(script, source)
  write(orders, orders_for(stage))
  local pipe = assert(io.popen(("'%s' '%s' <'%s'"):format(program, script, orders)))
  local seen = { shots = {}, barrel = {}, coming = {}, beam = {}, burn = {}, held = {} }
  local by_id, time = {}, -math.huge
  for line in pipe:lines() do
    local what, id, x, y, phase = line:match("^(%a+) ?(%S*) ?(%S*) ?(%S*) ?(%S*)")
    local place = { tonumber(x), tonumber(y), time = time, id = tonumber(id),
      phase = tonumber(phase) }
    local shot = by_id[id]
    if what == "tick" then
      time = tonumber(id) --[[@as number]]
    elseif what == "shot" and time >= 0 then
      by_id[id] = { place }
      table.insert(seen.shots, by_id[id])
    elseif what == "ended" and shot then
      shot.outcome = tonumber(x)
    elseif shot and (what == "flies" or what == "stops") then
      shot[#shot + 1], shot.stops = place, what == "stops"
    elseif seen[what] and time >= 0 then
      table.insert(seen[what], place)
    end
  end
  assert(pipe:close(), "this example fails:\n" .. source)
  os.remove(script)
  os.remove(orders)
  return seen
end

-- ---- Drawing ----

---@class Panel
---@field stage Stage
local Panel = {}
Panel.__index = Panel

---@param format string
function Panel:add(format, ...)
  self[#self + 1] = format:format(...)
end

--- Leaves out the places that are nearly in line with their neighbours, or far outside the panel.
---@param places Place[]
---@param style string
function Panel:line(places, style)
  local width, height, points, kept = self.stage.width, self.stage.height, {}, places[1]
  for i, place in ipairs(places) do
    local next = places[i + 1] or place
    local ax, ay, bx, by = place[1] - kept[1], place[2] - kept[2], next[1] - place[1],
      next[2] - place[2]
    local cross = ax * by - ay * bx
    local bends = cross * cross > 0.3 * (bx * bx + by * by) or ax * bx + ay * by < 0
    local has_left = math.abs(place[1] - width / 2) > width
      or math.abs(place[2] - height / 2) > height
    if i == 1 or i == #places or bends or has_left then
      points[#points + 1], kept = ("%.1f,%.1f"):format(place[1], height - place[2]), place
    end
    if has_left and i > 1 then break end
  end
  self:add('<polyline points="%s" %s/>', table.concat(points, " "), style)
end

---@param place Place
---@param radius number
---@param style string
function Panel:circle(place, radius, style)
  self:add('<circle cx="%.1f" cy="%.1f" r="%g" %s/>', place[1], self.stage.height - place[2],
    radius, style)
end

---@param colour string
---@param width number
---@param opacity number?
---@return string
local function stroke(colour, width, opacity)
  return ('stroke="%s" stroke-width="%g" opacity="%g"'):format(colour, width, opacity or 1)
end

---@param colour string
---@param opacity number?
---@return string
local function fill(colour, opacity)
  return ('fill="%s" opacity="%g"'):format(colour, opacity or 1)
end

--- The place at which a shot is nearest to the runner.
---@param stage Stage
---@param shot Shot
---@return Place
local function closest_pass(stage, shot)
  local best, least = shot[#shot], math.huge
  for _, place in ipairs(shot.outcome == HIT and {} or shot) do
    local x, y = stage.bodies[1].at(place.time)
    local square = (x - place[1]) ^ 2 + (y - place[2]) ^ 2
    if square < least then best, least = place, square end
  end
  return best
end

--- A body is hollow where it starts, and solid at each of the `moments`.
---@param moments number[]
function Panel:bodies(moments)
  local last = math.max(table.unpack(moments))
  for _, body in ipairs(self.stage.bodies) do
    local colour, path = body.ally and GREY or GREEN, {}
    for tick = -RATE * self.stage.trail // 1, RATE * last do
      path[#path + 1] = { body.at(tick / RATE) }
    end
    self:line(path, stroke(colour, 1.2) .. ' stroke-dasharray="2 4"')
    self:circle({ body.at(0) }, RADIUS, stroke(colour, 1.2))
    for _, time in ipairs(moments) do
      self:circle({ body.at(time) }, RADIUS, fill(colour, time == last and 1 or 0.25))
    end
  end
end

--- Lasers, beams and barrels are drawn six times a second.
---@param seen table
function Panel:guns(seen)
  local stage = self.stage
  local function is_sampled(place) return math.floor(place.time * RATE + 0.5) % (RATE // 6) == 0 end
  local function ray(barrel, length)
    local post = stage.shooters[barrel.id]
    return { post, { post[1] + length * barrel[1], post[2] + length * barrel[2] } }
  end
  for _, barrel in ipairs(seen.barrel) do
    local has_laser = barrel.phase == TRACKING or barrel.phase == LOCKED and not stage.circles
    if has_laser and is_sampled(barrel) then
      self:line(ray(barrel, stage.width),
        stroke(RED, barrel.phase == LOCKED and 5 or 1, barrel.phase == LOCKED and 0.12 or 0.6))
    end
    if stage.barrels and is_sampled(barrel) then
      self:line(ray(barrel, 30), stroke(GREY, 2, 0.5))
    end
  end
  for i, ends in ipairs { seen.beam, seen.burn } do
    local colour = i == 1 and BLUE or ORANGE
    for _, place in ipairs(ends) do
      if is_sampled(place) then
        self:line({ stage.shooters[place.id], place }, stroke(colour, 2, 0.7))
      end
    end
  end
  for _, place in ipairs(stage.circles and seen.coming or {}) do
    if place.time == seen.coming[1].time then self:circle(place, stage.blast, stroke(RED, 1.2)) end
  end
  for _, post in ipairs(stage.shooters) do
    self:add('<rect x="%g" y="%g" width="12" height="12" rx="2" fill="%s"/>', post[1] - 6,
      stage.height - post[2] - 6, GREY)
  end
end

--- What became of the shots, in a word or two.
---@param seen table
---@return string
local function verdict(seen)
  local count = { [MISS] = 0, [HIT] = 0 }
  for _, shot in ipairs(seen.shots) do
    if count[shot.outcome] then count[shot.outcome] = count[shot.outcome] + 1 end
  end
  local all = count[MISS] + count[HIT]
  if all == 0 then return #seen.held > 0 and "held" or "" end
  if all == 1 then return count[HIT] == 1 and "hit" or "miss" end
  return ("%d/%d hit"):format(count[HIT], all)
end

---@param stage Stage
---@param source string
---@return string
local function draw_panel(stage, source)
  local seen, panel, moments = play(stage, source), setmetatable({ stage = stage }, Panel), {}
  local few = #seen.shots <= 4
  for _, shot in ipairs(seen.shots) do
    local time = closest_pass(stage, shot).time
    if few or shot.outcome == HIT then moments[#moments + 1] = time end
  end
  if #moments == 0 then moments[1] = stage.seconds end
  for _, wall in ipairs(stage.walls) do
    panel:line({ { wall[1], wall[2] }, { wall[3], wall[4] } }, stroke(GREY, 4))
  end
  local x, y = source:match(":at%({ (%d+), (%d+) }")
  if x then panel:circle({ tonumber(x), tonumber(y) }, 4, stroke(GREY, 2)) end
  panel:bodies(moments)
  for _, shot in ipairs(seen.shots) do
    local colour = shot.outcome == HIT and ORANGE or shot.outcome == MISS and BLUE or GREY
    panel:line(shot, stroke(colour, few and 1.6 or 1.1))
    if stage.blast > 0 and shot.stops then panel:circle(shot[#shot], stage.blast,
      fill(colour, 0.15)) end
    if few or shot.outcome == HIT then panel:circle(closest_pass(stage, shot), 3, fill(colour)) end
  end
  panel:guns(seen)
  panel:add('<text x="%d" y="%d" text-anchor="end" fill="%s">%s</text>', stage.width - 7,
    stage.side_on and 16 or stage.height - 8, GREY, verdict(seen))
  return table.concat(panel, "\n")
end

---@param text string
---@return string
local function escape(text)
  return (text:gsub("[&<>]", { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }))
end

---@param name string
---@param block string
---@return string
local function draw_picture(name, block)
  local stage, panels = assert(stages[name], "there is no stage for " .. name), {}
  local is_whole = block:find("\nreturn ") ~= nil
  for line in (is_whole and block:gmatch(".+") or block:gmatch("[^\n]+")) do
    local x, caption = #panels * (stage.width + GAP), is_whole and "" or line:gsub("%s*%-%-.*", "")
    panels[#panels + 1] = ([[
<clipPath id="p%d"><rect width="%d" height="%d" rx="6"/></clipPath>
<g transform="translate(%d 1)"><g clip-path="url(#p%d)">
%s
</g><rect width="%d" height="%d" rx="6" %s/>
<text x="%g" y="%d" text-anchor="middle" font-size="%.1f" fill="%s">%s</text></g>
]]):format(x, stage.width, stage.height, x + 1, x,
  draw_panel(stage, is_whole and block or behaviour_of(line)),
      stage.width, stage.height, stroke(GREY, 1, 0.5), stage.width / 2, stage.height + 16,
      math.min(12, 1.6 * stage.width / #caption), GREY, escape(caption))
  end
  local width, height = #panels * (stage.width + GAP) - GAP + 2,
    stage.height + (is_whole and 2 or CAPTION)
  return ([[
<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d" fill="none"
 font-family="monospace" font-size="12" stroke-linecap="round" stroke-linejoin="round">
%s</svg>
]]):format(width, height, width, height, table.concat(panels))
end

for i = 3, #arg do
  local page <close> = assert(io.open(arg[i], "rb"))
  for name, block in page:read("a"):gmatch("\n```lua picture=([%w_]+)[^\n]*\n(.-\n)```") do
    write(("%s/%s.svg"):format(folder, name), draw_picture(name, block))
  end
end
