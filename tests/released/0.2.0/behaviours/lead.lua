-- Leads the target, and hits anyone who keeps their speed and their turn.
---@class Lead: aimkit.Behaviour
---@field lead number
---@field turn number
local Lead = {
  params = {
    lead = { 1, min = -1, max = 3, doc = "0 aims at the target, 1 at the intercept" },
    turn = { 1, min = 0, max = 2, doc = "0 leads in a straight line, 1 round the curve" },
  },
}

---@param shot aimkit.Shot
function Lead:aim(shot)
  shot:lead(self.lead, self.turn)
end

return Lead
