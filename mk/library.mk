# The static library and the Lua module.

LIB_SOURCES := $(sort $(wildcard $(addsuffix /*.c,$(addprefix src/,math predict aim script world))))
LIB_OBJECTS := $(call objects,$(LIB_SOURCES))
LIB_CFLAGS  := -fPIC -fvisibility=hidden $(LUA_CFLAGS) -I$(BUILD)/generated
LIBRARY     := $(BUILD)/libaimkit.a
LIBRARY_LIBS := $(LUA_LIBS) -lm

LUA_HELPERS := $(wildcard lua/*.lua)
MODULE_SOURCES := src/script/module/luaopen.c $(wildcard src/math/*.c src/predict/*.c) \
    $(addprefix src/script/,nearest.c bind_arguments.c bind_module.c bind_tracker.c bind_vec.c)

all: $(LIBRARY) $(BUILD)/aimkit.so

$(BUILD)/generated/embedded_lua.h: $(LUA_HELPERS)
	@mkdir -p $(@D)
	scripts/embed-lua $^ > $@

$(BUILD)/obj/src/script/script.o: $(BUILD)/generated/embedded_lua.h

# The module links no Lua: it uses the one that loads it.
$(BUILD)/aimkit.so: $(call objects,$(MODULE_SOURCES))
	$(LINK) -shared $^ -lm -o $@

$(BUILD)/obj/src/script/module/luaopen.o $(LIB_OBJECTS): PART_CFLAGS = $(LIB_CFLAGS)

$(LIBRARY): $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^
