-- Aims straight at the target, so that anyone who keeps moving is safe.
local Direct = {}

---@param shot aimkit.Shot
function Direct:aim(shot)
  shot:lead(0)
end

return Direct
