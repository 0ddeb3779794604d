---@meta aimkit
-- Definitions for editors that use lua-language-server. This file is never run.

--- An immutable vector, with + - * / and ==.
---@class aimkit.Vec
---@field x number
---@field y number
---@field z number
---@operator add(aimkit.Vector): aimkit.Vec
---@operator sub(aimkit.Vector): aimkit.Vec
---@operator mul(number): aimkit.Vec
---@operator div(number): aimkit.Vec
---@operator unm: aimkit.Vec
local Vec = {}

--- How long it is.
---@return number
function Vec:length() end

--- The same direction with length 1. Zero stays zero.
---@return aimkit.Vec
function Vec:unit() end

--- The dot product.
---@param other aimkit.Vector
---@return number
function Vec:dot(other) end

--- The cross product.
---@param other aimkit.Vector
---@return aimkit.Vec
function Vec:cross(other) end

--- A vec, `{x, y [, z]}` or `{x=, y= [, z=]}`.
---@alias aimkit.Vector aimkit.Vec|number[]|{x: number, y: number, z: number?}

--- A body that keeps its speed and its turn rate.
---@class aimkit.Motion
---@field position aimkit.Vec
---@field velocity aimkit.Vec Across `up`, unless it flies.
---@field speed number
---@field turn_rate number Radians a second about `axis`, by the right-hand rule.
---@field axis aimkit.Vec `up`, unless it flies.
local Motion = {}

--- Where it will be.
---@param seconds number
---@param linear? number Scales its speed: under 1 leads less, over 1 overshoots.
---@param angular? number Scales its turn rate: 0 is a straight line.
---@return aimkit.Vec
function Motion:predict(seconds, linear, angular) end

--- Turns positions into a motion.
---@class aimkit.Tracker: aimkit.Motion
local Tracker = {}

--- Gives a position. Returns false if it is older than the last one, and so dropped.
---@param t number Seconds.
---@param position aimkit.Vector
---@param velocity? aimkit.Vector If you know it.
---@return boolean
function Tracker:observe(t, position, velocity) end

--- Says that the next position is a jump, such as a respawn.
function Tracker:jump() end

--- The target, carried forward to now. Other names are the host's numbers, or nil.
---@class aimkit.Target: aimkit.Motion
---@field radius number
---@field max_speed number 0 if the host has not said.
---@field unseen number Seconds since it was last observed.
---@field last_seen aimkit.Vec Where that was.
---@field [string] number?

--- How a shot flies. Fields that a weapon does not use are 0.
---@class aimkit.Weapon
---@field speed? number At launch.
---@field hitscan? boolean It arrives at once.
---@field flight_time? number For a lob that always takes this long.
---@field apex? number For a lob that peaks this far above the muzzle.
---@field ground_speed? number For a shot that has this speed across `up`.
---@field thrust? number A rocket's acceleration.
---@field top_speed? number A rocket's; 0 is no limit.
---@field gravity? aimkit.Vector
---@field arc? "low"|"high"
---@field inherit? number The share of the shooter's velocity that the shot keeps.
---@field windup? number Seconds until the launch.
---@field muzzle? number The barrel's length.
---@field lifetime? number Seconds of flight; 60 by default.
---@field muzzle_left? number The barrel sits this far left of its pivot, and turns with it.
---@field muzzle_up? number The same, above it.
---@field drag? number Per second: dv/dt = gravity - drag * (v - wind).
---@field wind? aimkit.Vector
---@field friction? number The speed that it loses each second, until it stops.
---@field radius? number The projectile's size or splash.
---@field step? number The game's fixed step, in seconds.

--- One shot. Verbs fill in a plan, which is resolved in a fixed order whatever order you call them.
---@class aimkit.Shot
---@field point aimkit.Vec The aim point of the plan so far.
---@field flight_time number Seconds from the launch to `point`.
---@field reachable boolean The plan so far can be carried out.
---@field blocked boolean A wall is on the way to `point`. It needs the host's ray cast.
---@field now number The game's time, in seconds.
---@field from aimkit.Vec Where the shooter is.
---@field distance number To the target.
---@field up aimkit.Vec
---@field preview boolean The host is only asking; direct assignments to `self` will be undone.
---@field visible boolean This shooter can see the target.
---@field index integer The volley's place in this engagement, from 1.
---@field engaged_for number Seconds since this engagement's first volley.
---@field total integer Volleys ever, with this one.
---@field pellet integer The shot's place in its volley, from 1.
---@field pellets integer How many the volley has.
---@field target aimkit.Target
---@field weapon aimkit.Weapon
---@field game table<string, number?> The host's numbers for the whole game.
---@field shooter table<string, number?> The host's numbers for this shooter.
local Shot = {}

--- Fire this shot slower or faster. The aim allows for it.
---@param factor number Of the weapon's `speed` or `ground_speed`; above 0.
---@return aimkit.Shot
function Shot:scale_speed(factor) end

--- Fire from a barrel beside or above the weapon's own. The aim allows for it. Calls add up.
---@param left number
---@param up? number 0.
---@return aimkit.Shot
function Shot:muzzle(left, up) end

--- Choose a lob's way. "clear" is the low one unless a wall blocks it.
---@param way "low"|"high"|"clear"
---@return aimkit.Shot
function Shot:arc(way) end

--- See the target through this much smoothing, in place of the game's.
---@param half_life number In seconds; 0 is none.
---@return aimkit.Shot
function Shot:smooth(half_life) end

--- React late: see the target as it was, carried forward to now. It remembers two seconds.
---@param seconds number
---@return aimkit.Shot
function Shot:lag(seconds) end

--- Aim for a spot that moves with the target, such as its feet. Calls add up.
---@param vector aimkit.Vector
---@return aimkit.Shot
function Shot:offset(vector) end

--- Aim for a random spot in a disc across `up`. Calls add up.
---@param radii number The disc's radius, in target radii.
---@return aimkit.Shot
function Shot:scatter(radii) end

--- Aim along the target's path.
---@param fraction? number Of the way to the intercept: 0 is no lead, over 1 overshoots. 1.
---@param turn? number Scales its turn rate: 0 is the straight-line lead. 1.
---@return aimkit.Shot
function Shot:lead(fraction, turn) end

--- Aim where this target has tended to go from situations like this one.
---@return aimkit.Shot
function Shot:guess() end

--- Aim through a still point.
---@param point aimkit.Vector
---@return aimkit.Shot
function Shot:at(point) end

--- Pass the moving target with clear air between.
---@param gap number In radii.
---@param side? "ahead"|"behind" Ahead by default, since players run into that less.
---@return aimkit.Shot
function Shot:miss(gap, side) end

--- Turn the aim about `up`, to the left. Calls add up.
---@param degrees number
---@return aimkit.Shot
function Shot:rotate(degrees) end

--- Turn the aim at random, up to this far to either side; a cone for fliers. Calls add up.
---@param degrees number
---@return aimkit.Shot
function Shot:spread(degrees) end

--- Add an error that drifts smoothly, like an unsteady hand. Calls add up.
---@param degrees number At most this far to either side.
---@param hertz? number 1.
---@return aimkit.Shot
function Shot:wobble(degrees, hertz) end

--- Keep the aim or make it a near miss, so that this share of such shots hit.
---@param rate number From 0 to 1.
---@return aimkit.Shot
function Shot:accuracy(rate) end

--- Take the nearest aim that cannot hit, however the target moves within its top speed.
---@param limit? number If that is wider than this many degrees, go this far behind it. 45.
---@return aimkit.Shot
function Shot:spare(limit) end

--- Don't fire. The volley still counts in `index`.
---@return aimkit.Shot
function Shot:hold() end

--- A draw in [0, 1), the same on every replay.
---@return number
function Shot:random() end

--- True for at most one volley in this many seconds, among all who fire at this target.
---@param seconds number
---@return boolean
function Shot:claim(seconds) end

--- Run another behaviour's `aim`, with its own params and state.
---@param behaviour table
---@param overrides? table<string, number|boolean|string> Its params, for this run.
---@return aimkit.Shot
function Shot:run(behaviour, overrides) end

--- How a shot ended.
---@class aimkit.Outcome
---@field hit boolean
---@field gap number Clear air at its closest pass, in radii; 0 for a hit.

--- A param's default, then what a tool needs to show it.
---@class aimkit.ParamSpec
---@field [1] number|boolean|string
---@field min? number
---@field max? number
---@field step? number For sliders: 1 for a count.
---@field doc? string

--- What a script returns. It must have `aim(self, shot)`. `self` is one shooter's own table.
---@class aimkit.Behaviour
---@field params? table<string, aimkit.ParamSpec|number|boolean|string> Read them as `self.name`.
---@field aim? fun(self: any, shot: aimkit.Shot) Plans one shot.
---@field init? fun(self: any) Runs before a shooter's first shot.
---@field reloaded? fun(self: any) Runs for each shooter after a reload.
---@field ended? fun(self: any, outcome: aimkit.Outcome) Runs when a shot hits or misses.

---@class aimkit.InterceptOptions: aimkit.Weapon
---@field position aimkit.Vector The target's.
---@field velocity? aimkit.Vector
---@field acceleration? aimkit.Vector
---@field turn_rate? number Radians a second.
---@field axis? aimkit.Vector Of the turn; `up` by default.
---@field from? aimkit.Vector
---@field shooter_velocity? aimkit.Vector
---@field up? aimkit.Vector
---@field integrator? "exact"|"explicit"|"semi-implicit" How the game steps its shots.

---@class aimkit.Hit
---@field time number Wind-up and flight, in seconds.
---@field point aimkit.Vec
---@field velocity aimkit.Vec At launch.
---@field direction aimkit.Vec Of the barrel.

---@class aimkit.PredictOptions
---@field position aimkit.Vector
---@field seconds number
---@field velocity? aimkit.Vector
---@field acceleration? aimkit.Vector
---@field turn_rate? number Radians a second.
---@field up? aimkit.Vector
---@field linear? number Scales the speed.
---@field angular? number Scales the turn rate.

---@class aimkit.TrackerOptions
---@field half_life? number Of smoothing, in seconds; 0 is none. By default it fits the noise.
---@field up? aimkit.Vector
---@field teleport_speed? number A faster step is a jump.
---@field flies? boolean Predict along `up` too, and turns about any axis.

---@class aimkit.TurnOptions
---@field angle number Where the turret points, in degrees.
---@field toward number
---@field step? number The most degrees to turn.
---@field min? number Its stops.
---@field max? number

---@class aimkit
---@field version string
local aimkit = {}

--- The earliest shot that meets a target; or nil, the reason, and a best effort.
---@param options aimkit.InterceptOptions
---@return aimkit.Hit? hit
---@return string? why
---@return aimkit.Hit? best_effort
function aimkit.intercept(options) end

--- Where a body that keeps its speed and turn rate will be.
---@param options aimkit.PredictOptions
---@return aimkit.Vec
function aimkit.predict(options) end

--- A new tracker.
---@param options? aimkit.TrackerOptions
---@return aimkit.Tracker
function aimkit.tracker(options) end

--- Turns a turret one step: the short way, unless that crosses a stop.
---@param options aimkit.TurnOptions
---@return number angle
---@return boolean on_target
function aimkit.turn(options) end

--- A vec, from its parts or from a vector.
---@param x number|aimkit.Vector
---@param y? number
---@param z? number
---@return aimkit.Vec
function aimkit.vec(x, y, z) end

return aimkit
