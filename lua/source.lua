-- Reads a script's text, to find where a name is defined and whether it is used.
---@type aimkit.Kit
local kit = ...
local native, find = kit.native, kit.standard.string.find

local source = {}

---@param text string
---@param at integer # Of the opening quote.
---@return integer
local function end_of_string(text, at)
  local stops = "[\\" .. text:sub(at, at) .. "]"
  local stop = find(text, stops, at + 1)
  while stop and text:sub(stop, stop) == "\\" do stop = find(text, stops, stop + 2) end
  return stop or #text
end

---@param text string
---@param at integer
---@return integer last
---@return string? word # Nil for a comment. A string is a quote and its contents.
local function word_at(text, at)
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
---@return string[] words
---@return integer[] lines
local function words_of(path)
  local text, words, lines, line = native.source(path), {}, {}, 1
  local at, line_end = find(text, "%S"), find(text, "\n", 1, true)
  while at do
    while line_end and line_end < at do
      line, line_end = line + 1, find(text, "\n", line_end + 1, true)
    end
    local last, word = word_at(text, at)
    if word then words[#words + 1], lines[#lines + 1] = word, line end
    at = find(text, "%S", last + 1)
  end
  return words, lines
end

--- Whether this word names a field or a function that is being given its value.
---@param words string[]
---@param at integer
---@return boolean
local function is_definition(words, at)
  if words[at + 1] == "=" then return words[at - 1] ~= "local" and words[at - 1] ~= "for" end
  if words[at - 1] == "[" then return words[at + 1] == "]" and words[at + 2] == "=" end
  local start = at
  while words[start - 1] == "." or words[start - 1] == ":" do start = start - 2 end
  return words[at + 1] == "(" and words[start - 1] == "function"
end

--- The line that defines a name; or else the last with any code.
---@param path string
---@param name string
---@param is_param boolean
---@param aim_line integer # Of its behaviour, for a file that has several.
---@return integer
function source.line_of(path, name, is_param, aim_line)
  local words, lines = words_of(path)
  local best, best_rank, depth, params_depth = lines[#lines] or 1, 0, 0, nil
  local best_is_anothers = false -- an earlier behaviour's aim came after it
  for at, word in ipairs(words) do
    if word == "{" then
      depth = depth + 1
      if words[at - 1] == "=" and words[at - 2] == "params" then params_depth = depth end
    elseif word == "}" then
      depth, params_depth = depth - 1, params_depth ~= depth and params_depth or nil
    elseif (word == name or word == '"' .. name) and name ~= "" and is_definition(words, at) then
      local in_params = depth == params_depth or words[at - 2] == "params"
      local rank = in_params == is_param and 3 or words[at + 2] == "{" and 2 or 1
      if rank > best_rank or (rank == best_rank and best_is_anothers) then
        best, best_rank, best_is_anothers = lines[at], rank, false
      end
    elseif word == "aim" and lines[at] < aim_line and is_definition(words, at) then
      best_is_anothers = true
    end
  end
  return best
end

--- Where a key is next defined, up to the end of the table that holds `from`, if `inside`.
---@param words string[]
---@param from integer
---@param key any
---@param inside boolean
---@return integer?
local function next_definition(words, from, key, inside)
  local depth = 0
  for at = from + 1, type(key) == "string" and #words or 0 do
    local word = words[at]
    if (word == key or word == '"' .. key) and is_definition(words, at) then return at end
    depth = depth + (word == "{" and 1 or word == "}" and -1 or 0)
    if inside and depth <= 0 and word ~= "=" and word ~= "]" then return nil end
  end
  return nil
end

--- Gives a function that finds the line of NAME[keys[1]][keys[2]], or of as much as is written out.
---@param path string
---@param name string
---@param aim_line integer
---@return fun(keys: any[]): integer
function source.finder_within(path, name, aim_line)
  local line, start = source.line_of(path, name, false, aim_line), 0
  local words, lines = words_of(path)
  while lines[start + 1] and lines[start + 1] < line do start = start + 1 end
  start = next_definition(words, start, name, false) or #words
  return function(keys)
    local outer = next_definition(words, start, keys[1], false)
    return outer and lines[next_definition(words, outer, keys[2], true) or outer] or line
  end
end

--- Whether a file has self:NAME(...).
---@param path string
---@param name string
---@return boolean
function source.calls_on_self(path, name)
  local words = words_of(path)
  for at, word in ipairs(words) do
    if word == name and words[at - 1] == ":" and words[at - 2] == "self" then return true end
  end
  return false
end

---@param paths string[]
---@return table<string, boolean> used
---@return table<string, boolean> pieces # Strings from which a name may be put together.
local function uses_in(paths)
  local used, pieces = {}, {}
  for _, path in ipairs(paths) do
    local words = words_of(path)
    for at, word in ipairs(words) do
      local is_string = word:sub(1, 1) == '"'
      if not is_definition(words, at) then used[is_string and word:sub(2) or word] = true end
      local format = is_string and find(word, "%", 1, true)
      if is_string and (format or words[at - 1] == ".." or words[at + 1] == "..") then
        pieces[word:sub(2, (format or 0) - 1)] = true
      end
    end
  end
  return used, pieces
end

---@param methods { name: string, body: function }[]
---@param paths string[]
function source.warn_of_uncalled(methods, paths)
  local used, pieces = uses_in(paths)
  local what = "nothing calls '%s'; aimkit calls only aim, attack, choose, init, reloaded and ended"
  for _, method in ipairs(methods) do
    local name = method.name
    local called = used[name]
    for size = 1, #name do
      called = called or pieces[name:sub(1, size)] or pieces[name:sub(-size)]
    end
    if not called then
      local path, line = native.about(method.body)
      native.warn(what:format(name), nil, path, line)
    end
  end
end

return source
