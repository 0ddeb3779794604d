# The static library and the Lua module.

LIB_SOURCES := $(sort $(wildcard $(addsuffix /*.c,$(addprefix src/,math predict aim script world))))
LIB_OBJECTS := $(call objects,$(LIB_SOURCES))
LIB_CFLAGS  := -fPIC -fvisibility=hidden $(LUA_CFLAGS) -I$(BUILD)/generated
LIBRARY     := $(BUILD)/libaimkit.a
LIBRARY_LIBS := $(LUA_LIBS) -lm

all: $(LIBRARY)

$(LIB_OBJECTS): PART_CFLAGS = $(LIB_CFLAGS)

$(LIBRARY): $(LIB_OBJECTS)
	rm -f $@
	$(AR) rcs $@ $^
