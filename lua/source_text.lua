-- The library's one scanner of a script's text. It finds the line to blame for an error, keeps
-- warnings away from sound code, and orders params and presets for a panel. Nothing that a script
-- does depends on it.
local C = require "c_functions"

local source_text = {}

local find = string.find

-- ---- Tokens ----

---@param text string
---@param at integer # The position of the opening quote.
---@return integer # The position of the closing quote.
local function end_of_string(text, at)
  local stops = "[\\" .. text:sub(at, at) .. "]"
  local stop = find(text, stops, at + 1)
  while stop and text:sub(stop, stop) == "\\" do stop = find(text, stops, stop + 2) end
  return stop or #text
end

--- Reads one token. However a string is quoted, its token is a " and then its contents.
---@param text string
---@param at integer
---@return integer last # The position of the token's last byte.
---@return string? token # Nil for a comment.
local function token_at(text, at)
  local _, last = find(text, "^[%w_]+", at)
  if last then return last, text:sub(at, last) end
  local pair = text:sub(at, at + 1)
  local _, opened, level = find(text, "^%[(=*)%[", pair == "--" and at + 2 or at)
  if opened then
    local close, closed = find(text, "]" .. level .. "]", opened + 1, true)
    local contents = '"' .. text:sub(opened + 1, (close or 0) - 1)
    return closed or #text, pair ~= "--" and contents or nil
  elseif pair == "--" then
    return find(text, "\n", at, true) or #text, nil
  elseif find(pair, "^['\"]") then
    last = end_of_string(text, at)
    return last, '"' .. text:sub(at + 1, last - 1)
  elseif pair == ".." or find(pair, "^[=~<>]=") then
    return at + 1, pair
  end
  return at, pair:sub(1, 1)
end

---@param path string
---@return string[] tokens
---@return integer[] lines # The line on which each token begins.
local function tokens_of(path)
  local text, tokens, lines, line = C.loaded_text(path), {}, {}, 1
  local at, line_end = find(text, "%S"), find(text, "\n", 1, true)
  while at do
    while line_end and line_end < at do
      line, line_end = line + 1, find(text, "\n", line_end + 1, true)
    end
    local last, token = token_at(text, at)
    if token then tokens[#tokens + 1], lines[#lines + 1] = token, line end
    at = find(text, "%S", last + 1)
  end
  return tokens, lines
end

--- Whether the token at an index names a field or a function that is being given its value, as in
--- `name = 1`, `["name"] = 1` or `function B:name(`.
---@param tokens string[]
---@param at integer
---@return boolean
local function is_definition(tokens, at)
  if tokens[at + 1] == "=" then return tokens[at - 1] ~= "local" and tokens[at - 1] ~= "for" end
  if tokens[at - 1] == "[" then return tokens[at + 1] == "]" and tokens[at + 2] == "=" end
  local start = at
  while tokens[start - 1] == "." or tokens[start - 1] == ":" do start = start - 2 end
  return tokens[at + 1] == "(" and tokens[start - 1] == "function"
end

---@param tokens string[]
---@param at integer
---@param name string
---@return boolean
local function defines(tokens, at, name)
  return (tokens[at] == name or tokens[at] == '"' .. name) and is_definition(tokens, at)
end

-- ---- The line to blame ----

--- Finds the token that defines a field or a param of a behaviour. If the name is defined more
--- than once, a param's best definition is inside a `params` table, and a field's is outside one.
--- Next best is a definition whose value is a table. In a file with several behaviours, a later
--- definition wins a tie if another behaviour's `aim` lies between the two.
---@param tokens string[]
---@param lines integer[]
---@param declared table # The behaviour's table.
---@param name string
---@param is_param boolean
---@return integer? # The token's index.
local function best_definition(tokens, lines, declared, name, is_param)
  local aim = rawget(declared, "aim")
  local aim_line = type(aim) == "function" and select(2, C.place_of(aim)) or 1
  local best, best_rank, best_is_anothers, depth, params_depth = nil, 0, false, 0, nil
  for at, token in ipairs(tokens) do
    if token == "{" then
      depth = depth + 1
      if tokens[at - 1] == "=" and tokens[at - 2] == "params" then params_depth = depth end
    elseif token == "}" then
      depth, params_depth = depth - 1, params_depth ~= depth and params_depth or nil
    elseif name ~= "" and defines(tokens, at, name) then
      local in_params = depth == params_depth or tokens[at - 2] == "params"
      local rank = in_params == is_param and 3 or tokens[at + 2] == "{" and 2 or 1
      if rank > best_rank or (rank == best_rank and best_is_anothers) then
        best, best_rank, best_is_anothers = at, rank, false
      end
    elseif token == "aim" and lines[at] < aim_line and is_definition(tokens, at) then
      best_is_anothers = true
    end
  end
  return best
end

--- The line that defines a field or a param of a behaviour; or else the file's last line of code.
---@param path string
---@param declared table
---@param name string
---@param is_param boolean?
---@return integer
function source_text.line_of_definition(path, declared, name, is_param)
  return C.call_off_budget(function()
    local tokens, lines = tokens_of(path)
    return lines[best_definition(tokens, lines, declared, name, is_param or false) or #lines] or 1
  end)
end

--- Raises an error at the line that `line_of_definition` finds.
---@param path string
---@param declared table
---@param name string
---@param what string
---@param is_param boolean?
function source_text.fail_at_definition(path, declared, name, what, is_param)
  C.fail_at(path, source_text.line_of_definition(path, declared, name, is_param), what)
end

--- The index of the next definition of a key after the token at `from`.
---@param tokens string[]
---@param from integer
---@param key any
---@param within_value boolean # Look only in the table that is assigned to the token at `from`.
---@return integer?
local function next_definition(tokens, from, key, within_value)
  local depth = 0
  for at = from + 1, type(key) == "string" and #tokens or 0 do
    local token = tokens[at]
    if defines(tokens, at, key) then return at end
    depth = depth + (token == "{" and 1 or token == "}" and -1 or 0)
    if within_value and depth <= 0 and token ~= "=" and token ~= "]" then return nil end
  end
  return nil
end

--- Sets the `line` of each warning: to the line of its param within its preset if that is written
--- out, or else to the line of its preset, or else to the line of `presets`.
---@param behaviour aimkit.CheckedBehaviour
---@param warnings aimkit.Warning[]
function source_text.find_preset_lines(behaviour, warnings)
  C.call_off_budget(function()
    local tokens, lines = tokens_of(behaviour.path)
    local presets_at = best_definition(tokens, lines, behaviour.declared, "presets", false)
      or #lines
    for _, warning in ipairs(warnings) do
      local preset_at = next_definition(tokens, presets_at, warning.preset, false)
      local param_at = preset_at and next_definition(tokens, preset_at, warning.param, true)
      warning.line = lines[param_at or preset_at or presets_at] or 1
    end
  end)
end

-- ---- The order of params and presets ----

--- Takes the name of each definition from the token at `from` on. With `one_table`, only the keys
--- of the table that starts there count, and not those of the tables within it.
---@param tokens string[]
---@param from integer
---@param one_table boolean
---@param take fun(name: string)
local function each_definition(tokens, from, one_table, take)
  local depth = 0
  for at = from, #tokens do
    local token = tokens[at]
    depth = depth + (token == "{" and 1 or token == "}" and -1 or 0)
    if one_table and depth == 0 then return end
    if (depth == 1 or not one_table) and is_definition(tokens, at) then
      take(token:sub(1, 1) == '"' and token:sub(2) or token)
    end
  end
end

--- Lua's tables keep no order, so it is read from the text. The keys of the main behaviour's own
--- table come first, then names that are defined anywhere else, and last those that are worked out.
---@param names string[]
---@param version aimkit.Version
---@param field string
---@return string[]
function source_text.in_written_order(names, version, field)
  return C.call_off_budget(function()
    local wanted, ordered = {}, {}
    for _, name in ipairs(names) do wanted[name] = true end
    local function take(name)
      if wanted[name] then ordered[#ordered + 1], wanted[name] = name, nil end
    end
    for _, path in ipairs(version.paths) do
      local tokens, lines = tokens_of(path)
      local at = best_definition(tokens, lines, version.main.declared, field, false)
      if at then each_definition(tokens, at + 2, true, take) end
      if #ordered < #names then each_definition(tokens, 1, false, take) end
      if #ordered == #names then break end
    end
    for _, name in ipairs(names) do take(name) end
    return ordered
  end)
end

-- ---- Whether a warning is deserved ----

--- The lines on which `nil` is written, other than to assign it or to compare with it.
---@param path string
---@return table<integer, boolean>
function source_text.lines_that_write_nil(path)
  local tokens, lines = tokens_of(path)
  local found = {}
  for at, token in ipairs(tokens) do
    local is_passed = token == "nil" and not find(tokens[at - 1] or "", "^[=~]?=$")
    if is_passed then found[lines[at]] = true end
  end
  return found
end

-- `shot.weapon` is aimkit's field, and no use of a behaviour's own `weapon`.
local AIMKITS_VALUES = { shot = true, gun = true, target = true, outcome = true, weapon = true }

--- Whether the token at an index reads a field that may be a behaviour's.
---@param tokens string[]
---@param at integer
---@return boolean
local function reads_own_field(tokens, at)
  if tokens[at - 1] ~= "." and tokens[at - 1] ~= ":" then return false end
  return not AIMKITS_VALUES[tokens[at - 2]] or tokens[at - 4] == "self"
end

--- What the files' text shows of the names that they use.
---@class aimkit.NameUses
---@field anyhow table<string, boolean> # Each name and string that is more than a definition.
---@field as_field table<string, boolean> # Those of them that are strings, or follow a dot.
---@field pieces table<string, boolean> # Strings that may be joined or formatted into a name.
---@field any_field boolean # `self` is indexed by a value, which could be any field's name.

---@param paths string[]
---@return aimkit.NameUses
local function names_used_in(paths)
  local uses = { anyhow = {}, as_field = {}, pieces = {}, any_field = false }
  for _, path in ipairs(paths) do
    local tokens = tokens_of(path)
    for at, token in ipairs(tokens) do
      local is_string = token:sub(1, 1) == '"'
      local name = is_string and token:sub(2) or token
      if not is_definition(tokens, at) then
        uses.anyhow[name] = true
        if is_string or reads_own_field(tokens, at) then uses.as_field[name] = true end
      end
      if tokens[at - 2] == "self" and tokens[at - 1] == "[" and not is_string then
        uses.any_field = true
      end
      local percent_at = is_string and find(token, "%", 1, true)
      if is_string and (percent_at or tokens[at - 1] == ".." or tokens[at + 1] == "..") then
        uses.pieces[token:sub(2, (percent_at or 0) - 1)] = true
      end
    end
  end
  return uses
end

--- Whether a name could be built from a piece, as `phase1` is by self["phase" .. n].
---@param name string
---@param pieces table<string, boolean>
---@return boolean
local function could_be_built(name, pieces)
  for size = 1, #name do
    if pieces[name:sub(1, size)] or pieces[name:sub(-size)] then return true end
  end
  return false
end

local UNCALLED =
  "nothing calls '%s'; aimkit calls only aim, attack, choose, arm, init, reloaded and ended"
local UNREAD = "nothing reads '%s'; aimkit reads only params and presets, and the game or the "
  .. "scene sets a shooter's weapon and range"

--- Warns of each method and field whose name the files never use.
---@param members aimkit.Member[]
---@param paths string[] # The main file, and then the others.
function source_text.warn_of_unused(members, paths)
  local uses = names_used_in(paths)
  local tokens, lines = {}, {}
  for _, member in ipairs(members) do
    local name, value = member.name, rawget(member.declared, member.name)
    local is_built = could_be_built(name, uses.pieces)
    if type(value) == "function" then
      if not (is_built or uses.anyhow[name]) then
        C.warn(UNCALLED:format(name), nil, C.place_of(value))
      end
    elseif not (is_built or uses.as_field[name] or uses.any_field) then
      if #tokens == 0 then tokens, lines = tokens_of(paths[1]) end
      local at = best_definition(tokens, lines, member.declared, name, false)
      -- A field that the text does not define has a name that is worked out, and is read that way.
      if at then C.warn(UNREAD:format(name), nil, paths[1], lines[at]) end
    end
  end
end

return source_text
