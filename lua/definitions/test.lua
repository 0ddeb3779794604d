---@meta
-- What `aimkit test` gives a test file. docs/command.md is the manual.
-- luacheck: globals play

---@class aimkit.PlayedShot
---@field seed integer
---@field time number
---@field ended number When its outcome was known.
---@field origin {x: number, y: number, z: number} A held shot has none of these four.
---@field direction {x: number, y: number, z: number}
---@field point {x: number, y: number, z: number} What it was aimed at.
---@field flight_time number The seconds that it was to take to its point.
---@field shooter integer
---@field target integer
---@field index integer
---@field round integer
---@field tag string
---@field hit boolean It hurt its target.
---@field direct boolean It touched its target.
---@field damage number To its target.
---@field stopped_by "wall"|"body"|nil
---@field scored boolean
---@field gap number The clear air at the closest pass, in radii. A held shot has no gap.
---@field status string
---@field reason string Why the shot was held. A shot that was fired has no reason.

---@class aimkit.Results
---@field hit_rate number
---@field hits integer
---@field misses integer
---@field damage number That the scored shots did to their targets.
---@field damage_rate number That damage a second.
---@field time_to_kill number Only in a scene. It is math.huge if the player took no damage.
---@field shots aimkit.PlayedShot[]
---@field held aimkit.PlayedShot[]

---@class aimkit.Whole
---@field won integer? Only a scene has the first four.
---@field lost integer?
---@field damage_rate number
---@field time_to_kill number
---@field identical boolean? Only for a recording.

--- Plays a `scene`, a `recording`, or a `behaviour` and a `trace`.
---@param what table<string, any>
---@return table<string, aimkit.Results> results By each behaviour's bare name.
---@return aimkit.Whole whole
function play(what) end
