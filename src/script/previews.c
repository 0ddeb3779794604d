/* Undoes all that a preview does to a script's state.
 *
 * Lua does not say when a table is written to. So before the script can reach a table, a function
 * or a tracker, we "keep" it: its contents go on the walk's list, to be put back afterwards.
 *
 * Keeping everything would make each preview pay for a large table that it hardly reads. So past an
 * allowance, a plain table gets a "stand-in": an empty table that takes its place wherever the
 * script could find it, and passes on reads and writes. What is read through a stand-in is kept
 * then. A function that looks into a table raw first has the stand-in filled, as a true copy. */
#include "script/bind/bindings.h"
#include "script/budgets.h"
#include "script/script_internal.h"

enum {
    ENTRIES_KEPT_AT_ONCE = 64, /* The allowance. Stand-ins cost more than this many entries save. */
    MOST_WRITES_PASSED_ON =
        256 /* After this, a write fills its stand-in, so the list stays short. */
};

/* What a record has on the walk's list. */
typedef enum record_kind {
    KEPT_TABLE,   /* The table, its metatable or false, and each key and value. */
    KEPT_OBJECT,  /* The same, where the metatable is the script's own. */
    KEPT_ENTRY,   /* A table, one key, and its value or nil. */
    KEPT_UPVALUE, /* A function, and the value of its upvalue `n`. */
    KEPT_TRACKER, /* A tracker, whose copy is number `n` of preview.trackers. */
    STAND_IN      /* A table and its stand-in. The visits of both note where the record starts. */
} record_kind;

typedef struct undo_record {
    record_kind kind;
    uint32_t first, last; /* Places on the list. */
    int n;
    bool leads_on; /* It holds tables or functions that have yet to be followed. */
} undo_record;

/* One round of keeping: a value, and all that it leads to. */
typedef struct keeper {
    lua_State *lua;
    ak_script *script;
    int list; /* A stack index. */
    int allowance;
    uint32_t followed; /* The records before this one lead to nothing new. */
} keeper;

static keeper begin_keeping(lua_State *L) {
    ak_script *script = ak_script_of(L);
    return (keeper){L, script, ak_walk_push_list(L), ENTRIES_KEPT_AT_ONCE,
                    script->preview.records.count};
}

static bool can_lead_on(lua_State *L, int index) {
    int type = lua_type(L, index);
    return type == LUA_TTABLE || type == LUA_TFUNCTION;
}

static void append_copy(const keeper *k, int index) {
    lua_pushvalue(k->lua, index);
    ak_walk_append(k->lua, k->list);
}

/* Makes a record of the last `size` values of the list. */
static void add_undo_record(const keeper *k, record_kind kind, uint32_t size, int n,
                            bool leads_on) {
    ak_script *script = k->script;
    undo_record *record =
        ak_array_push(&script->preview.records, &script->host->def.allocator, sizeof *record);
    uint32_t last = script->walk.listed;
    if (record) {
        *record = (undo_record){kind, last - size + 1, last, n, leads_on};
    } else {
        ak_raise_no_memory(k->lua);
    }
}

/* ---- Keeping one value. Each `index` is a positive stack index. ---- */

static void keep_table(keeper *k, int index, ak_table_kind kind) {
    lua_State *L = k->lua;
    bool leads_on = kind == AK_OBJECT;
    uint32_t size = 2;
    append_copy(k, index);
    if (!lua_getmetatable(L, index)) lua_pushboolean(L, false);
    ak_walk_append(L, k->list);
    for (lua_pushnil(L); lua_next(L, index); size += 2, k->allowance--) {
        leads_on = leads_on || can_lead_on(L, -1) || can_lead_on(L, -2);
        append_copy(k, -2);
        ak_walk_append(L, k->list);
    }
    add_undo_record(k, kind == AK_OBJECT ? KEPT_OBJECT : KEPT_TABLE, size, 0, leads_on);
}

static void keep_entry(const keeper *k, int table, int key, bool leads_on) {
    append_copy(k, table);
    append_copy(k, key);
    lua_pushvalue(k->lua, key);
    lua_rawget(k->lua, table);
    ak_walk_append(k->lua, k->list);
    add_undo_record(k, KEPT_ENTRY, 3, 0, leads_on);
}

/* Most globals are the standard library's. The metatable lists those that the script has made. */
static void keep_globals(const keeper *k, int index) {
    lua_State *L = k->lua;
    if (luaL_getmetafield(L, index, "created") == LUA_TNIL) return;
    luaL_checktype(L, -1, LUA_TTABLE); /* A script could name a metatable of its own "globals". */
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        k->script->preview.reached_state = true;
        keep_entry(k, index, lua_gettop(L) - 1, true);
    }
    lua_pop(L, 1);
}

/* Functions that share a variable share its id, so the variable is kept once. */
static void keep_upvalues(const keeper *k, int index) {
    lua_State *L = k->lua;
    for (int n = 1; lua_getupvalue(L, index, n); n++, lua_pop(L, 1)) {
        if (!ak_walk_visit(L, lua_upvalueid(L, index, n))) continue;
        bool is_ours =
            lua_istable(L, -1) ? ak_kind_of_table(L, -1) >= AK_GLOBALS : lua_iscfunction(L, -1);
        if (!is_ours) k->script->preview.reached_state = true;
        append_copy(k, index);
        append_copy(k, -1);
        add_undo_record(k, KEPT_UPVALUE, 2, n, can_lead_on(L, -1));
    }
}

/* ---- Giving a table a stand-in ---- */

static bool has_raw_field(lua_State *L, int index, const char *name) {
    bool found = lua_getfield(L, index, name) != LUA_TNIL; /* The table has no metatable. */
    lua_pop(L, 1);
    return found;
}

/* A behaviour or a class gets none, since aimkit and Lua itself know those by their identity. */
static bool needs_stand_in(keeper *k, int index) {
    lua_State *L = k->lua;
    int count = 0;
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        if (++count <= k->allowance) continue;
        lua_pop(L, 2);
        k->allowance /= 2; /* Or each of many large tables would be counted this far. */
        return !has_raw_field(L, index, "aim") && !has_raw_field(L, index, "__index");
    }
    return false;
}

/* Stand-ins are reused from one preview to the next. */
static void push_spare_stand_in(lua_State *L, ak_script *script) {
    lua_Integer n = ++script->preview.stand_ins;
    lua_rawgeti(L, LUA_REGISTRYINDEX, script->preview.spare_stand_ins);
    if (lua_rawgeti(L, -1, n) == LUA_TNIL) {
        ak_usage before = script->usage;
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_rawseti(L, -3, n);
        ak_excuse_growth(script, &before);
    }
    lua_remove(L, -2);
}

static void replace_with_stand_in(const keeper *k, int index) {
    lua_State *L = k->lua;
    ak_walk *walk = &k->script->walk;
    push_spare_stand_in(L, k->script);
    append_copy(k, index);
    append_copy(k, -1);
    add_undo_record(k, STAND_IN, 2, 0, false);
    ak_walk_visit(L, lua_topointer(L, -1));
    ak_walk_find(walk, lua_topointer(L, -1))->note = walk->listed - 1;
    ak_walk_find(walk, lua_topointer(L, index))->note = walk->listed - 1;
    lua_rawgeti(L, LUA_REGISTRYINDEX, k->script->preview.stand_in_metatable);
    lua_setmetatable(L, -2);
    lua_replace(L, index);
}

/* ---- Keeping all that a value leads to ---- */

/* Keeps the value at an index, unless that has been done. Returns true if it has put a stand-in at
 * that index, which it never does `in_person`. */
static bool meet(keeper *k, int index, bool in_person) {
    lua_State *L = k->lua;
    if (!can_lead_on(L, index)) return false;
    const void *address = lua_topointer(L, index);
    if (!ak_walk_visit(L, address)) {
        ak_visit *visit = ak_walk_find(&k->script->walk, address);
        if (visit->note == 0) return false;
        if (!in_person || ak_is_stand_in(L, index)) {
            lua_rawgeti(L, k->list, visit->note + 1);
            lua_replace(L, index);
            return true;
        }
        visit->note = 0;
    }
    if (!lua_istable(L, index)) {
        if (ak_has_script_upvalues(L, index)) keep_upvalues(k, index);
        return false;
    }
    ak_table_kind kind = ak_kind_of_table(L, index);
    if (kind == AK_GLOBALS) keep_globals(k, index);
    if (kind >= AK_GLOBALS) return false;
    k->script->preview.reached_state = true;
    bool stands_in = kind == AK_PLAIN_TABLE && !in_person && needs_stand_in(k, index);
    if (stands_in) replace_with_stand_in(k, index);
    if (!stands_in) keep_table(k, index, kind);
    return stands_in;
}

/* Meets the key at a place on the list and the value after it, and puts any stand-ins for them into
 * the table. */
static void follow_entry(keeper *k, int table, uint32_t place) {
    lua_State *L = k->lua;
    const int key = table + 1, value = table + 2;
    lua_rawgeti(L, k->list, place);
    lua_rawgeti(L, k->list, place + 1);
    bool has_new_key = meet(k, key, false);
    if (has_new_key) {
        lua_rawgeti(L, k->list, place);
        lua_pushnil(L);
        lua_rawset(L, table);
    }
    if (meet(k, value, false) || has_new_key) lua_rawset(L, table);
    lua_settop(L, table);
}

static void follow_record(keeper *k, undo_record record) {
    lua_State *L = k->lua;
    lua_rawgeti(L, k->list, record.first);
    const int subject = lua_gettop(L);
    if (record.kind == KEPT_UPVALUE || record.kind == KEPT_OBJECT) {
        /* Lua reads a metatable raw, and so may a C function its upvalue. */
        bool in_person = record.kind == KEPT_OBJECT || lua_iscfunction(L, subject);
        lua_rawgeti(L, k->list, record.first + 1);
        if (meet(k, subject + 1, in_person)) lua_setupvalue(L, subject, record.n);
        lua_settop(L, subject);
    }
    uint32_t place = record.first + (record.kind == KEPT_ENTRY ? 1 : 2);
    for (; place < record.last; place += 2) follow_entry(k, subject, place);
    lua_pop(L, 1);
}

/* Following a record may add more records, so this goes breadth first, with no recursion. */
static void finish_keeping(keeper *k) {
    const ak_array *records = &k->script->preview.records;
    for (; k->followed < records->count; k->followed++) {
        undo_record record = ((const undo_record *)records->items)[k->followed];
        if (record.leads_on) follow_record(k, record);
    }
    lua_settop(k->lua, k->list - 1);
}

static void keep_all_from(lua_State *L, int index, bool in_person) {
    if (!ak_script_of(L)->preview.on || !can_lead_on(L, index)) return;
    index = lua_absindex(L, index);
    keeper k = begin_keeping(L);
    meet(&k, index, in_person);
    finish_keeping(&k);
}

void ak_preview_keep(lua_State *L, int index) {
    keep_all_from(L, index, true);
}

void ak_preview_reach(lua_State *L, int index) {
    keep_all_from(L, index, false);
}

/* ---- Changes that we are told of ---- */

void ak_preview_rawset(lua_State *L, int table) {
    const int value = lua_gettop(L), key = value - 1;
    bool is_sound_key = !lua_isnil(L, key) && lua_rawequal(L, key, key); /* NaN is not. */
    if (ak_script_of(L)->preview.on && is_sound_key) {
        keeper k = begin_keeping(L);
        keep_entry(&k, table, key, false);
        finish_keeping(&k);
        /* The script holds the value. So it has been kept, or else is new and needs no keeping. */
        if (can_lead_on(L, value)) ak_walk_visit(L, lua_topointer(L, value));
        k.script->preview.reached_state = true;
    }
    lua_rawset(L, table);
}

void ak_preview_keep_tracker(lua_State *L, int index) {
    ak_script *script = ak_script_of(L);
    ak_array *copies = &script->preview.trackers;
    const ak_script_tracker *tracker = lua_touserdata(L, index);
    if (!script->preview.on || !ak_walk_visit(L, tracker)) return;
    if (!ak_array_reserve(copies, &script->host->def.allocator, sizeof *tracker, copies->count + 1))
        ak_raise_no_memory(L);
    ((ak_script_tracker *)copies->items)[copies->count] = *tracker;
    keeper k = begin_keeping(L);
    append_copy(&k, index);
    add_undo_record(&k, KEPT_TRACKER, 1, (int)copies->count++, false);
    finish_keeping(&k);
    script->preview.reached_state = true;
}

/* ---- Using a stand-in ---- */

bool ak_is_stand_in(lua_State *L, int index) {
    const ak_preview *preview = &ak_script_of(L)->preview;
    if (preview->stand_ins == 0 || !lua_getmetatable(L, index)) return false;
    lua_rawgeti(L, LUA_REGISTRYINDEX, preview->stand_in_metatable);
    bool is_stand_in = lua_rawequal(L, -1, -2);
    lua_pop(L, 2);
    return is_stand_in;
}

/* Pushes the table that a stand-in stands for, and returns its stack index. */
static int push_original(lua_State *L, int stand_in) {
    const ak_walk *walk = &ak_script_of(L)->walk;
    uint32_t place = ak_walk_find(walk, lua_topointer(L, stand_in))->note;
    int list = ak_walk_push_list(L);
    lua_rawgeti(L, list, place);
    lua_replace(L, list);
    return list;
}

void ak_fill_stand_in(lua_State *L, int index) {
    if (!ak_is_stand_in(L, index)) return;
    index = lua_absindex(L, index);
    ak_usage before = ak_script_of(L)->usage;
    int original = push_original(L, index);
    for (lua_pushnil(L); lua_next(L, original); lua_rawset(L, index)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pop(L, 1);
    lua_pushnil(L);
    lua_setmetatable(L, index);
    ak_excuse_growth(ak_script_of(L), &before);
    keeper k = begin_keeping(L);
    keep_table(&k, index, AK_PLAIN_TABLE);
    finish_keeping(&k);
}

/* A key that is a table may be a stand-in too, which the original would not know. */
static int read_through_stand_in(lua_State *L) {
    if (lua_istable(L, 2)) {
        ak_fill_stand_in(L, 1);
        lua_rawget(L, 1);
        return 1;
    }
    int original = push_original(L, 1);
    lua_pushvalue(L, 2);
    lua_rawget(L, original);
    ak_preview_reach(L, -1);
    return 1;
}

static int write_through_stand_in(lua_State *L) {
    if (can_lead_on(L, 2) || ++ak_script_of(L)->preview.writes > MOST_WRITES_PASSED_ON) {
        ak_fill_stand_in(L, 1);
        lua_rawset(L, 1);
        return 0;
    }
    lua_copy(L, push_original(L, 1), 1);
    lua_pop(L, 1);
    ak_preview_rawset(L, 1);
    return 0;
}

static int length_through_stand_in(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, push_original(L, 1)));
    return 1;
}

void ak_open_previews(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", read_through_stand_in},
                                           {"__newindex", write_through_stand_in},
                                           {"__len", length_through_stand_in},
                                           {NULL, NULL}};
    ak_preview *preview = &ak_script_of(L)->preview;
    luaL_newlib(L, metamethods);
    preview->stand_in_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
    lua_newtable(L);
    preview->spare_stand_ins = luaL_ref(L, LUA_REGISTRYINDEX);
}

void ak_free_previews(ak_script *script) {
    const aim_allocator *allocator = &script->host->def.allocator;
    ak_array_free(&script->preview.records, allocator, sizeof(undo_record));
    ak_array_free(&script->preview.trackers, allocator, sizeof(ak_script_tracker));
}

/* ---- Undoing ---- */

static void empty_table(lua_State *L, int table) {
    for (lua_pushnil(L); lua_next(L, table); lua_rawset(L, table)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
}

static void undo(lua_State *L, int list, undo_record record) {
    const int subject = list + 1;
    uint32_t place = record.first + 1;
    lua_rawgeti(L, list, record.kind == STAND_IN ? record.last : record.first);
    if (record.kind == STAND_IN) {
        empty_table(L, subject);
    } else if (record.kind == KEPT_TRACKER) {
        const ak_script_tracker *copies = ak_script_of(L)->preview.trackers.items;
        *(ak_script_tracker *)lua_touserdata(L, subject) = copies[record.n];
    } else if (record.kind == KEPT_UPVALUE) {
        lua_rawgeti(L, list, place);
        lua_setupvalue(L, subject, record.n);
    } else if (record.kind != KEPT_ENTRY) {
        if (lua_rawgeti(L, list, place++) != LUA_TTABLE) lua_pushnil(L);
        lua_setmetatable(L, subject);
        empty_table(L, subject);
    }
    for (; place < record.last; place += 2) {
        lua_rawgeti(L, list, place);
        lua_rawgeti(L, list, place + 1);
        lua_rawset(L, subject);
    }
    lua_settop(L, list);
}

static int undo_latest_first(lua_State *L) {
    ak_array *records = &ak_script_of(L)->preview.records;
    int list = ak_walk_push_list(L);
    while (records->count > 0)
        undo(L, list, ((const undo_record *)records->items)[--records->count]);
    return 0;
}

void ak_end_preview(ak_script *script) {
    ak_preview *preview = &script->preview;
    /* Putting back a key that the preview removed can need memory. If there is none, the other
     * records are still undone. */
    for (uint32_t before = UINT32_MAX; preview->records.count > 0;) {
        if (preview->records.count == before) break;
        before = preview->records.count;
        ak_protected_run(script, undo_latest_first, NULL, 0, false);
    }
    ak_walk_end(script->lua);
    preview->records.count = preview->trackers.count = preview->stand_ins = preview->writes = 0;
    preview->on = preview->reached_state = false;
}
