---@meta c_functions
-- The C functions and the types that aimkit's own Lua uses. Behaviours see none of this, and the
-- file is never run. A "slot" is a shooter's place in the world, counted from 1.

--- One param of a behaviour, after checking.
---@class aimkit.Param
---@field name string
---@field default any
---@field min number
---@field max number
---@field step number
---@field doc string
---@field order integer? Of the main behaviour's params: its place in the script's text, from 0.
---@field choices string[]?
---@field is_choice table<string, boolean>? The same choices, as a set.

--- What aimkit has worked out from a behaviour's table.
---@class aimkit.CheckedBehaviour
---@field declared table The table that the script wrote.
---@field key string Identifies the behaviour across reloads and in saves; "" for the main one.
---@field path string The file that defines the behaviour.
---@field params table<string, aimkit.Param>
---@field declared_presets any The script's `presets`, before checking.
---@field presets table<string, table<string, any>> Their usable values; nil if it has no presets.
---@field aim function
---@field attack function?
---@field choose function?
---@field arm function?
---@field init function?
---@field reloaded function?
---@field ended function?
---@field defaults table<string, any> Each param's value under the world's preset.
---@field assign function The __newindex of a `self`.
---@field self_metatable table The metatable of a `self` that has no overrides.
---@field overrides_metatable table Makes a table of overrides fall back on `defaults`.
---@field last_child_metatable table? The metatable for the overrides that shot:run was last given.

--- A behaviour that one shooter has run by shot:run.
---@class aimkit.Child
---@field key string The behaviour's key.
---@field self table
---@field overrides table<string, any> The overrides of the child's latest run.
---@field due integer The bits INIT_DUE and RELOADED_DUE of self_state.lua.

--- A message that is put together before it is logged.
---@class aimkit.Warning
---@field what string
---@field path string
---@field line integer?
---@field preset any? The key in `presets` to blame, from which the line is found.
---@field param any? The key in that preset to blame.

--- One load of a script, with the files that it requires.
---@class aimkit.Version
---@field path string The main file.
---@field paths string[] Every file that has been run.
---@field chunks table<string, function> By path, the files that callbacks have required.
---@field globals table<string, any>
---@field modules table<string, any> What `require` has returned, by name.
---@field require_chain string[] The main file's name, then each `require` that has yet to return.
---@field loading boolean The main file's top level has yet to return.
---@field main aimkit.CheckedBehaviour What the main file returned. Nil while `loading`.
---@field checked table<table, aimkit.CheckedBehaviour> By the table that the script wrote.
---@field declared_by_key table<string, table> The table of each behaviour, checked or not.
---@field inline_keys table<table, string> The keys of behaviours that are not a file's result.
---@field warnings aimkit.Warning[] To be logged once the version has been swapped in.
---@field nil_lines table<string, table<integer, boolean>> By path, the lines that write `nil`.
---@field preset string? The preset that has been applied to the behaviours' defaults.

--- A method or a field of a behaviour's table.
---@alias aimkit.Member { declared: table, name: string }

---@alias aimkit.PresetValue { preset: string, param_index: integer, value: any }

--- What src/script/reload.c needs to know of a version.
---@class aimkit.VersionSummary
---@field aim_line integer The line to blame for an error in :aim() that has no line of its own.
---@field has_ended boolean Some behaviour in the version has :ended().
---@field runs_on_reload boolean It has :reloaded(), or an :init() that the last version lacked.
---@field params aimkit.Param[] The main behaviour's params, in order of name.
---@field preset_values aimkit.PresetValue[] What the main behaviour's presets give those params.
---@field preset_names string[] The presets of all the version's behaviours, as written.

--- The functions of src/script/c_functions.c.
---@class aimkit.CFunctions
---@field sandbox table<string, any> The standard library, as src/script/sandbox.c prepares it.
local C = {}

--- Compiles one of the script's files to run in these globals, and watches the file for edits.
---@param path string
---@param globals table
---@return function
function C.compile(path, globals) end

--- The text of a file as it was when it was compiled.
---@param path string
---@return string
function C.loaded_text(path) end

---@return table
function C.new_aimkit_module() end

--- Raises an error that blames a given line.
---@param path string
---@param line integer
---@param what string
function C.fail_at(path, line, what) end

--- Logs a warning, once for each version.
---@param what string
---@param topic string? Warnings with one topic count as the same, whatever their line.
---@param path string? With `line`, the place to blame. By default it is the script's running line.
---@param line integer?
function C.warn(what, topic, path, line) end

--- The key of a table that a name is probably a misspelling of.
---@param name any
---@param known table
---@param very_near boolean? Allow fewer wrong letters, since the name may be no mistake.
---@return string?
function C.nearest_key(name, known, very_near) end

--- Returns "; did you mean 'KEY'?" for the key that is nearest to a name, or "" if none is near.
---@param name any
---@param known table
---@return string
function C.did_you_mean(name, known) end

--- Calls a function, and charges the script one flat price however long the function takes.
---@param f function
---@param ... any
---@return any
function C.call_at_flat_price(f, ...) end

--- Calls a function with no limit on its instructions, so the function must run no script's code.
---@param f function
---@return any
function C.call_off_budget(f) end

--- From code that is on no budget, calls a script's code on a fresh one. Errors are ignored.
---@param f function
---@param ... any
function C.try_on_budget(f, ...) end

--- The keys of a table, in the order of the sandbox's `pairs`.
---@param t table
---@return any[]
function C.sorted_keys(t) end

--- Where a function is defined. One that is in no script's file gets line 1 of the main file.
---@param f function
---@return string path
---@return integer line
function C.place_of(f) end

--- The name of a function's first parameter, which is "self" if it was defined with a colon.
---@param f function
---@return string?
---@return boolean takes_more
function C.first_parameter(f) end

--- The nth upvalue of a script's function. Functions in C or in aimkit's own Lua seem to have none.
---@param f function
---@param n integer
---@return string? name
---@return any value
function C.upvalue(f, n) end

--- Called from a metamethod: the locals and upvalues of the function that triggered the metamethod.
---@return table<string, boolean>
function C.callers_locals() end

--- As getmetatable, but it ignores __metatable.
---@param value any
---@return table?
function C.get_metatable(value) end

--- As setmetatable, but it ignores __metatable and takes any kind of value.
---@param value any
---@param metatable table?
function C.set_metatable(value, metatable) end

--- Wraps a function in a C function. A tail call to C keeps the caller's frame, so an error in
--- `return require "x"` can still name that line.
---@param f function
---@return function
function C.wrap_in_c(f) end

--- The tables that hold the shooters' state, by slot. A restore replaces them, so do not keep them.
---@return table<integer, table> self_of
---@return table<integer, aimkit.Child[]> children_of
---@return table<integer, table> provisional_of Each `self` that only previews have used.
---@return table<integer, boolean> has_run_init
function C.self_tables() end

--- Makes the __index that finds a behaviour's methods for its `self` tables. When a name is
--- missing, that __index leaves advice for any error that the nil goes on to cause.
---@param declared table
---@param params table<string, aimkit.Param>
---@param has_init boolean
---@return function
function C.method_finder(declared, params, has_init) end

--- The name of the world's preset, or "".
---@return string
function C.world_preset() end

--- Has the preview in progress, if any, undo changes to a value and to all that it leads to.
---@param value any
function C.keep_for_undo(value) end

--- As keep_for_undo, for a value that the script is about to be given. Give it the result.
---@param value any
---@return any
function C.reach(value) end

--- As rawset, but the end of a preview undoes it.
---@param t table
---@param key any
---@param value any
function C.set_undoably(t, key, value) end

--- Has the world tell this script how its shots end, since one of its behaviours has :ended().
function C.ask_for_outcomes() end

--- Notes on the shot that is being aimed that the shooter's nth child ran for it.
---@param n integer
function C.note_child_ran(n) end

--- The `target`, `tag` or `shared` of the shot that has just ended. It is nil outside :ended().
---@param name string
---@return any
function C.outcome_field(name) end

---@param x number
---@param y number
---@param z number
---@param weight number How far it moves with the origin: 1 for a place.
---@return aimkit.Vec
function C.new_vec(x, y, z, weight) end

--- Makes a tracker from its saved bytes. Raises an error if they are damaged.
---@param bytes string
---@param is_format_1 boolean
---@param weight number
---@return userdata
function C.unpack_tracker(bytes, is_format_1, weight) end

return C
