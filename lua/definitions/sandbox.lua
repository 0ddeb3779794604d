---@meta _
-- The part of Lua's library that a behaviour has, in place of the editor's own, which
-- behaviours/.luarc.json switches off. This file is never run.
-- luacheck: ignore 121

---@type table<string, any>
_G = {}
_VERSION = "Lua 5.4"

---@generic T
---@param value? T
---@param message? any
---@param ... any
---@return T
---@return any ...
function assert(value, message, ...) end

---@param message any
---@param level? integer
function error(message, level) end

---@param value any
---@return any
function getmetatable(value) end

---@generic T
---@param t T
---@param metatable? table
---@return T
function setmetatable(t, metatable) end

---@generic V
---@param list V[]
---@return (fun(list: V[], i?: integer): integer, V)
---@return V[]
---@return integer
function ipairs(list) end

---@generic K, V
---@param t table<K, V>
---@return (fun(t: table<K, V>, key?: K): K, V)
---@return table<K, V>
function pairs(t) end

---@generic K, V
---@param t table<K, V>
---@param key? K
---@return K?
---@return V?
function next(t, key) end

---@param f function
---@param ... any
---@return boolean
---@return any ...
function pcall(f, ...) end

---@param f function
---@param handler function
---@param ... any
---@return boolean
---@return any ...
function xpcall(f, handler, ...) end

---@param ... any
function print(...) end

---@param a any
---@param b any
---@return boolean
function rawequal(a, b) end

---@param t table
---@param key any
---@return any
function rawget(t, key) end

---@param value table|string
---@return integer
function rawlen(value) end

---@param t table
---@param key any
---@param value any
---@return table
function rawset(t, key, value) end

---@param name string
---@return unknown
function require(name) end

---@param index integer|"#"
---@param ... any
---@return any ...
function select(index, ...) end

---@param value any
---@param base? integer
---@return number?
function tonumber(value, base) end

---@param value any
---@return string
function tostring(value) end

---@param value any
---@return string
function type(value) end

---@class mathlib
---@field huge number
---@field pi number
---@field maxinteger integer
---@field mininteger integer
---@field abs fun(x: number): number
---@field acos fun(x: number): number
---@field asin fun(x: number): number
---@field cos fun(x: number): number
---@field deg fun(x: number): number
---@field exp fun(x: number): number
---@field rad fun(x: number): number
---@field sin fun(x: number): number
---@field sqrt fun(x: number): number
---@field tan fun(x: number): number
---@field ceil fun(x: number): integer
---@field floor fun(x: number): integer
---@field atan fun(y: number, x?: number): number
---@field fmod fun(x: number, y: number): number
---@field log fun(x: number, base?: number): number
---@field max fun(x: number, ...: number): number
---@field min fun(x: number, ...: number): number
---@field modf fun(x: number): number, number
---@field random fun(m?: integer, n?: integer): number
---@field tointeger fun(x: any): integer?
---@field type fun(x: any): "integer"|"float"|nil
---@field ult fun(m: integer, n: integer): boolean
math = {}

---@class stringlib
---@field byte fun(s: string, first?: integer, last?: integer): integer, ...
---@field char fun(...: integer): string
---@field format fun(s: string, ...: any): string
---@field len fun(s: string): integer
---@field lower fun(s: string): string
---@field reverse fun(s: string): string
---@field upper fun(s: string): string
---@field rep fun(s: string, n: integer, separator?: string): string
---@field sub fun(s: string, first: integer, last?: integer): string
string = {}
