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

--- The vector's length.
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
---@field velocity aimkit.Vec A flat tracker leaves out the part along `up`.
---@field speed number
---@field turn_rate number Radians a second about `axis`, by the right-hand rule.
---@field axis aimkit.Vec The axis of the turn: `up`, unless the body flies.
local Motion = {}

--- Where the body will be after this many seconds.
---@param seconds number
---@param linear? number Scales its speed: under 1 leads less, over 1 overshoots.
---@param angular? number Scales its turn rate: 0 is a straight line.
---@return aimkit.Vec
function Motion:predict(seconds, linear, angular) end

--- Turns positions into a motion.
---@class aimkit.Tracker: aimkit.Motion
local Tracker = {}

--- Gives a position. Returns false, and drops it, if `t` is before the last position's time.
---@param t number Seconds.
---@param position aimkit.Vector
---@param velocity? aimkit.Vector Optional: without it, the tracker works the velocity out.
---@return boolean
function Tracker:observe(t, position, velocity) end

--- Says that the next position is a teleport, such as a respawn.
function Tracker:jump() end

--- Numbers that any behaviour can read and write. Each is nil until it is set.
---@alias aimkit.Shared table<string, number?>

--- The target, carried forward to now. Other names are the game's numbers, or nil.
---@class aimkit.Target: aimkit.Motion
---@field radius number
---@field max_speed number 0 if the game has not said.
---@field unseen number Seconds since it was last observed.
---@field last_seen aimkit.Vec Where it was last observed.
---@field id integer The same for as long as the target lasts.
---@field facing aimkit.Vec The way that it is looking; zero if the game has not said.
---@field incoming number The damage of the shots that are locked or in flight, and aimed to hit it.
---@field shared aimkit.Shared Numbers kept on this target.
---@field airborne boolean It is off the ground: it jumps, falls or flies.
---@field dash_left number Seconds until its dash is expected to end; 0 if it is not dashing.
---@field reachable boolean A full lead would get there. It is nil in `ended`.
---@field distance number From the shooter. It is nil in `ended`, as are `visible` and `current`.
---@field visible boolean The shooter can see it.
---@field degrees_off number The angle from the shooter's barrel to it. It is nil in `ended`.
---@field current boolean It is the shooter's present target.
---@field [string] number?

--- How a shot flies. Fields that a weapon does not use are 0.
---@class aimkit.Weapon
---@field speed? number At launch.
---@field hitscan? boolean It arrives at once.
---@field flight_time? number For a lob that always takes this long.
---@field apex? number For a lob that peaks this far above the muzzle.
---@field ground_speed? number For a shot that has this speed across `up`.
---@field thrust? number A rocket's acceleration.
---@field top_speed? number A rocket's greatest speed; 0 is no limit.
---@field gravity? aimkit.Vector
---@field arc? "low"|"high"
---@field inherit? number The share of the shooter's velocity that the shot keeps.
---@field windup? number Seconds until the launch.
---@field muzzle? number The barrel's length.
---@field lifetime? number Seconds of flight; 60 by default.
---@field muzzle_left? number The barrel sits this far left of its pivot, and turns with it.
---@field muzzle_up? number The barrel sits this far above its pivot.
---@field drag? number Per second: dv/dt = gravity - drag * (v - wind).
---@field wind? aimkit.Vector
---@field friction? number The speed that it loses each second, until it stops.
---@field radius? number The projectile's size.
---@field blast? number How far the shot hurts from where it stops.
---@field step? number The game's fixed step, in seconds.
---@field damage? number Of one shot; 1 by default.
---@field interval? number Seconds between volleys, for a script with no `attack`; 1 by default.

--- A shooter's weapon. Only `arm` can set its fields.
---@class aimkit.HeldWeapon: aimkit.Weapon
---@field pellets integer The shots in a volley, unless `attack` gives a number.
---@field bursts_at_aim boolean The shot stops at its aim point.
---@field passes_walls boolean
---@field passes_bodies boolean Its own target still stops it.
---@field tag string? The tag that the weapon fires, or nil. It cannot be set.

--- What a shot and a gun both know.
---@class aimkit.Situation
---@field now number The game's time, in seconds.
---@field from aimkit.Vec Where the shooter is.
---@field distance number To the target.
---@field bearing number Of the target, in degrees, as `shot:heading` takes them.
---@field up aimkit.Vec
---@field visible boolean This shooter can see the target.
---@field target aimkit.Target
---@field weapon aimkit.HeldWeapon
---@field game table<string, number?> The numbers that the game has set on the world.
---@field shooter table<string, number?> The game's numbers for this shooter.
---@field shared aimkit.Shared Numbers kept for the whole world.
local Situation = {}

--- A draw in [0, 1), the same on every replay.
---@return number
function Situation:random() end

--- True for at most one volley or attack in this many seconds, among all who fire at this target.
--- Those who are refused take turns.
---@param seconds number
---@param name? string Claims with different names do not affect each other.
---@return boolean
function Situation:claim(seconds, name) end

--- How far along the line the first wall is, from 0 to 1. It is 1 if clear, or with no ray cast.
---@param from aimkit.Vector
---@param to aimkit.Vector
---@return number
function Situation:cast(from, to) end

--- What `attack` lists its steps on. The world then plays them in order, on its clock.
---@class aimkit.Gun: aimkit.Situation
---@field hidden_for number Seconds since this shooter saw the target; 1e50 if it never has.
local Gun = {}

--- Fire one volley. `aim` runs for each pellet.
---@param pellets? integer Up to 1,024. The weapon's, by default.
---@param tag? string For `shot.tag` and the game, which may give the tag a weapon of its own.
---@return aimkit.Gun
function Gun:fire(pellets, tag) end

--- Do nothing.
---@param seconds number
---@return aimkit.Gun
function Gun:wait(seconds) end

--- Show the game the aim of the coming volley each tick, for a laser or a turning barrel.
---@param seconds number
---@return aimkit.Gun
function Gun:track(seconds) end

--- Aim the coming volley now, and keep that aim until it leaves. Its lead makes up for the delay.
---@param seconds number
---@return aimkit.Gun
function Gun:lock(seconds) end

--- Shine a ray along the barrel, which follows `aim`. It deals the weapon's `damage` each second.
---@param seconds number
---@param tag? string As for `fire`.
---@return aimkit.Gun
function Gun:beam(seconds, tag) end

--- Let the barrel turn no faster than this, until the next `turn`.
---@param degrees_per_second number With `math.huge`, it turns as fast as the game's turret allows.
---@return aimkit.Gun
function Gun:turn(degrees_per_second) end

--- The side on which a shot misses. "facing" is the side that the player is looking toward.
---@alias aimkit.Side "ahead"|"behind"|"left"|"right"|"over"|"facing"

--- One shot. Verbs fill in a plan, which is resolved in a fixed order whatever order you call them.
---@class aimkit.Shot: aimkit.Situation
---@field point aimkit.Vec The aim point of the plan so far.
---@field flight_time number Seconds from the launch to `point`.
---@field reachable boolean The plan so far can be carried out.
---@field blocked boolean A wall is on the way to `point`. It needs the game's ray cast.
---@field impact aimkit.Vec Where the plan so far would stop.
---@field ally_in_line boolean The plan so far, or its blast, would hurt one of the shooter's team.
---@field aimed boolean One of `lead`, `guess`, `at`, `heading` and `miss` has been called.
---@field means_to_hit boolean The plan so far would count in `target.incoming`.
---@field round integer The volley's place in this attack, from 1.
---@field tag string? The name that `gun:fire`, `gun:beam`, `split` or the game gave the volley.
---@field preview boolean The game is only asking; whatever the script changes will be undone.
---@field index integer The volley's place in this engagement, from 1.
---@field engaged_for number Seconds since this engagement's first volley.
---@field total integer The volleys that this shooter has aimed in all, counting this one.
---@field pellet integer The shot's place in its volley, from 1.
---@field pellets integer How many shots the volley has.
local Shot = {}

--- Fire this shot slower or faster. The aim allows for it.
---@param factor number Of the weapon's `speed` or `ground_speed`; above 0.
---@return aimkit.Shot
function Shot:scale_speed(factor) end

--- Fire this shot at the speed that gets it there after this long.
---@param seconds number Above 0.
---@return aimkit.Shot
function Shot:arrive(seconds) end

--- Fire from a barrel beside or above the weapon's own. The aim allows for it. Calls add up.
---@param left number
---@param up? number 0 by default.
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

--- React late: see the target as it was, carried forward to now. `seconds` can be up to 2.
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
---@param fraction? number 1, the default, is the intercept; 0 is no lead, and over 1 overshoots.
---@param turn? number Scales its turn rate: 1 by default, and 0 is the straight-line lead.
---@return aimkit.Shot
function Shot:lead(fraction, turn) end

--- Aim where this target has tended to go from situations like this one.
---@return aimkit.Shot
function Shot:guess() end

--- Aim through a point that is still in the world.
---@param point aimkit.Vector
---@return aimkit.Shot
function Shot:at(point) end

--- Aim on a fixed bearing about `up`, from +x (+y if `up` is along x).
---@param degrees number
---@return aimkit.Shot
function Shot:heading(degrees) end

--- Pass the moving target with clear air between.
---@param gap number In radii.
---@param side? aimkit.Side Ahead by default, since players run into that less.
---@return aimkit.Shot
function Shot:miss(gap, side) end

--- With a blast: aim at the floor under the led target, if that is near enough and can be seen.
---@param within? number The farthest that the floor may be below the body; the blast by default.
---@return aimkit.Shot
function Shot:ground(within) end

--- Shorten the lead by the least that opens the way, and keeps the burst off the shooter and its
--- allies. Hold if no lead does.
---@return aimkit.Shot
function Shot:shorten() end

--- Turn the aim about `up`, to the left. Calls add up.
---@param degrees number
---@return aimkit.Shot
function Shot:rotate(degrees) end

--- Spread the volley's pellets evenly about the aim, from right to left. Calls add up.
---@param degrees number From the first pellet to the last.
---@return aimkit.Shot
function Shot:fan(degrees) end

--- Spread the volley's pellets evenly all the way round, with the first on the aim.
---@return aimkit.Shot
function Shot:ring() end

--- Add a random error, up to this far to either side; a cone for fliers. Calls add up.
---@param degrees number
---@param shape? "cone" A cone at any target.
---@return aimkit.Shot
function Shot:spread(degrees, shape) end

--- Add an error that drifts smoothly, like an unsteady hand. Calls add up.
---@param degrees number At most this far to either side.
---@param hertz? number 1 by default.
---@return aimkit.Shot
function Shot:wobble(degrees, hertz) end

--- Keep the aim or make it a near miss, so that this share of such shots hit.
---@param rate number From 0 to 1.
---@param side? aimkit.Side The side on which the misses pass.
---@return aimkit.Shot
function Shot:accuracy(rate, side) end

--- Take the nearest aim that cannot hit, however the target moves within its top speed.
---@param limit? number In degrees, 45 by default. If the safe aim is wider, go this far behind.
---@return aimkit.Shot
function Shot:spare(limit) end

--- Steer toward the target in flight. The game's world needs `flies_shots`.
---@param degrees_per_second number
---@param fraction? number Of the lead; 1 by default, and 0 chases the target itself.
---@return aimkit.Shot
function Shot:home(degrees_per_second, fraction) end

--- Turn to the left in flight. The game's world needs `flies_shots`. Calls add up.
---@param degrees_per_second number
---@return aimkit.Shot
function Shot:curve(degrees_per_second) end

--- End after this long, and aim a volley from there. The game's world needs `flies_shots`.
---@param seconds number
---@param pellets integer Up to 1,024.
---@param tag? string The `shot.tag` of the new volley.
---@return aimkit.Shot
function Shot:split(seconds, pellets, tag) end

--- Don't fire. The volley still counts in `index`.
---@param reason? string For the explanation and the overlays.
---@return aimkit.Shot
function Shot:hold(reason) end

--- Don't fire, and end the attack. The waits after its last volley still run.
---@param reason? string For the explanation and the overlays.
---@return aimkit.Shot
function Shot:cancel(reason) end

--- Show a point in the explanation and the overlays. A shot keeps its first 8.
---@param point aimkit.Vector
---@param label? string
---@return aimkit.Shot
function Shot:mark(point, label) end

--- Run another behaviour's `aim`, with its own params and state.
---@param behaviour table
---@param overrides? table<string, number|boolean|string> Its params, for this run.
---@return aimkit.Shot
function Shot:run(behaviour, overrides) end

--- How a shot ended.
---@class aimkit.Outcome
---@field hit boolean The shot hurt its target.
---@field direct boolean The shot touched its target. A hit that did not was by its blast.
---@field damage number To its target.
---@field stopped_by "wall"|"body"|nil What stopped the shot. A body may be its target's.
---@field now number The time of the outcome.
---@field gap number Clear air at its closest pass, in radii; 0 for a hit.
---@field target aimkit.Target The target that the shot was fired at.
---@field tag string? The tag of the shot's volley.
---@field shared aimkit.Shared As `shot.shared`.

--- A param's default, then what a tool needs to show it.
---@class aimkit.ParamSpec
---@field [1] number|boolean|string
---@field min? number
---@field max? number
---@field step? number For sliders: 1 for a count.
---@field doc? string
---@field choices? string[] What a string may be.

--- What a script returns. It needs `aim`, `attack`, `choose` or `arm`.
--- Each shooter has its own `self`.
---@class aimkit.Behaviour
---@field params? table<string, aimkit.ParamSpec|number|boolean|string> Read them as `self.name`.
---@field presets? table<string, table<string, number|boolean|string>> Named sets of params.
---@field choose? fun(self: any, target: aimkit.Target, gun: aimkit.Gun): number? Scores a target.
---@field attack? fun(self: any, gun: aimkit.Gun): any Lists the steps of one attack.
---@field aim? fun(self: any, shot: aimkit.Shot): any Plans one shot.
---@field arm? fun(self: any, weapon: aimkit.HeldWeapon) Sets fields of the game's weapon.
---@field init? fun(self: any) Runs before a shooter's first shot.
---@field reloaded? fun(self: any) Runs for each shooter after a reload.
---@field ended? fun(self: any, outcome: aimkit.Outcome) Runs when a shot hits or misses.

---@class aimkit.InterceptOptions: aimkit.Weapon
---@field position aimkit.Vector Where the target is.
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
---@field teleport_speed? number A faster step is a teleport.
---@field flies? boolean Predict along `up` too, and turns about any axis.
---@field flat? boolean True by default. If false, it follows slopes, stairs and jumps.
---@field gravity? number The body's acceleration in a fall, unless flat. With 0, it is measured.

---@class aimkit.TurnOptions
---@field angle number Where the turret points, in degrees.
---@field toward number
---@field step? number The most degrees to turn.
---@field min? number The least angle that the turret can turn to.
---@field max? number The greatest angle that it can turn to.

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
