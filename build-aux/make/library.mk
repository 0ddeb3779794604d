# The static and shared libraries, the amalgamation and the Lua module. docs/install.md has the
# options LUA_SOURCE and SHARE_LUA.

sources_of = $(sort $(wildcard $(shell sed -n 's/^$(1) //p' build-aux/sources.txt)))

VERSION := $(shell sed -n 's/^.define AIM_VERSION "\(.*\)"/\1/p' src/aimkit.h)
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)
MACHINE := $(shell $(CC) -dumpmachine)
IS_MINGW := $(findstring mingw,$(MACHINE))
IS_MACOS := $(findstring darwin,$(MACHINE))$(findstring macos,$(MACHINE))
IS_ELF  := $(if $(strip $(IS_MACOS) $(foreach os,mingw cygwin msys windows wasm, \
               $(findstring $(os),$(MACHINE)))),,yes)

LIB_SOURCES    := $(call sources_of,library)
LIB_OBJECTS    := $(call objects,$(LIB_SOURCES))
MODULE_SOURCES := $(call sources_of,module)
LUA_HELPERS    := $(call sources_of,embedded)
LIB_CFLAGS      = -fPIC -fvisibility=hidden $(LUA_CFLAGS) -I$(BUILD)/generated

LIBRARY        := $(BUILD)/libaimkit.a
SHARED_LIBRARY := $(if $(IS_ELF),$(BUILD)/libaimkit.so.$(VERSION))
AMALGAMATION   := $(BUILD)/amalgamation

# Defs are passed by value and grow, so each minor release has its own ABI.
SONAME := libaimkit.so.$(basename $(VERSION))

.PHONY: amalgamation module always check-lua

# ---- Which Lua ----
# Each branch sets STATIC_OBJECT and SHARED_OBJECTS, and the Lua that each still needs, if any.

SEALED_OBJECT := $(BUILD)/obj/sealed.o
NO_STREAMS    := $(call objects,build-aux/templates/no_streams.c)
UNITY_OBJECT  := $(BUILD)/obj/amalgamation.o

ifneq ($(LUA_SOURCE),)

$(if $(word 2,$(LUA_SOURCE)),$(error LUA_SOURCE: make cannot use a path with a space; give a relative one))
LUA_FOLDER := $(patsubst %/lapi.c,%,$(firstword $(wildcard $(LUA_SOURCE)/src/lapi.c $(LUA_SOURCE)/lapi.c)))
$(if $(LUA_FOLDER),,$(error LUA_SOURCE: there is no lapi.c in $(LUA_SOURCE) or its src folder))
$(if $(filter yes,$(SHARE_LUA)),$(error LUA_SOURCE hides a Lua and SHARE_LUA shares one: give only one))

LUA_CFLAGS     := -isystem $(LUA_FOLDER)
STATIC_OBJECT  := $(UNITY_OBJECT)
SHARED_OBJECTS := $(UNITY_OBJECT)
UNITY_CFLAGS   := -DAIM_HIDE_LUA

# The programs read scenes with a Lua of their own, and cannot reach the hidden one.
$(addprefix $(BUILD)/,aimkit arena draw-pictures viewer-bench tests/arena/play_with_sdl \
    tests/arena/replay_with_sdl): $(BUILD)/obj/lua/liblua.a

$(BUILD)/obj/lua/%.o: $(LUA_FOLDER)/%.c
	@mkdir -p $(@D)
	$(CC) $(SSE2_CFLAGS) $(CPPFLAGS) $(CFLAGS) -DLUA_COMPAT_5_3 $(if $(IS_MINGW),,-DLUA_USE_POSIX) -c $< -o $@

$(BUILD)/obj/lua/liblua.a: $(patsubst $(LUA_FOLDER)/%.c,$(BUILD)/obj/lua/%.o, \
        $(filter-out %/lua.c %/luac.c %/ltests.c,$(wildcard $(LUA_FOLDER)/l*.c)))
	$(AR) rcs $@ $^

else

$(if $(filter-out yes no,$(SHARE_LUA)),$(error SHARE_LUA is yes or no, not $(SHARE_LUA)))

# The library that LUA_LIBS stands for, without its suffix. Of a name, that is the one in the first
# folder that has any: a static one elsewhere may be another Lua.
LUA_FOLDERS := $(patsubst -L%,%,$(filter -L%,$(LUA_LIBS))) \
    $(if $(and $(LUA_PC),$(filter file,$(origin LUA_LIBS))),$(shell $(PKG_CONFIG) --variable=libdir $(LUA_PC)))
lua_named = $(foreach folder,$(LUA_FOLDERS),$(folder)/lib$(1).so $(folder)/lib$(1).a) \
    $(foreach suffix,.so .a,$(shell $(CC) -print-file-name=lib$(1)$(suffix)))
LUA_STEM := $(basename $(firstword $(wildcard $(filter %.so %.a,$(LUA_LIBS)) \
    $(foreach name,$(patsubst -l%,%,$(filter -llua%,$(LUA_LIBS))),$(call lua_named,$(name))))))

# Its file with this suffix, if there is one. A static one must also say that it is Lua 5.4.
lua_file = $(if $(LUA_STEM),$(wildcard $(LUA_STEM)$(1)))
STATIC_54 := $(if $(call lua_file,.a),$(shell grep -l 'LuaVersion: Lua 5\.4' $(LUA_STEM).a))

CAN_SEAL   := $(and $(IS_ELF),$(shell $(OBJCOPY) --version 2>/dev/null))
HIDDEN_LUA := $(if $(filter yes,$(SHARE_LUA)),,$(and $(CAN_SEAL),$(STATIC_54)))

STATIC_OBJECT  := $(if $(CAN_SEAL),$(SEALED_OBJECT),$(UNITY_OBJECT))
STATIC_LUA     := $(if $(HIDDEN_LUA),,$(LUA_LIBS))
SHARED_OBJECTS := $(LIB_OBJECTS)
SHARED_LUA     := $(LUA_LIBS)

# A static Lua is seldom built so that it can go into a shared library.
SHARED_LIBRARY := $(if $(call lua_file,.so),$(SHARED_LIBRARY))

endif

all: $(LIBRARY) $(SHARED_LIBRARY) module

# What our own programs link after the library. The arena needs the system's Lua for itself. On
# macOS, iconv is not in the C library.
SYSTEM_LIBS  := -lm $(if $(IS_MACOS),-liconv)
LIBRARY_LIBS := $(SHARED_LUA) $(SYSTEM_LIBS)

# Touched only when the choice or the list of files changes, which no timestamp would show.
LIB_RECIPE := $(strip $(STATIC_OBJECT) $(HIDDEN_LUA) $(LUA_FOLDER) $(LIB_SOURCES) $(LUA_HELPERS))
$(BUILD)/generated/recipe: always
	@mkdir -p $(@D)
	@echo '$(LIB_RECIPE)' | cmp -s - $@ || echo '$(LIB_RECIPE)' > $@

# Comes before any other compiling. The module by itself runs no behaviours, and takes any 5.4.
check-lua:
	@$(CC) $(LUA_CFLAGS) $(CPPFLAGS) $(CFLAGS) -E src/script/lua_version.h > /dev/null

ifeq ($(filter module install-module,$(MAKECMDGOALS)),)
$(LIB_OBJECTS) $(UNITY_OBJECT): | check-lua
endif

# ---- The libraries ----

$(BUILD)/generated/embedded_lua.h: $(LUA_HELPERS)
	@mkdir -p $(@D)
	build-aux/scripts/embed-lua $^ > $@

$(BUILD)/obj/src/script/runtime.o: $(BUILD)/generated/embedded_lua.h

$(call objects,$(LIB_SOURCES) $(MODULE_SOURCES)): PART_CFLAGS = $(LIB_CFLAGS)

# objcopy cannot hide a symbol that exists only as link-time bytecode.
$(LIB_OBJECTS) $(NO_STREAMS): COMPILE += $(if $(filter -flto%,$(CFLAGS)),-fno-lto)

# One object, in which all but aim_* is local: the host's Lua and ours never meet in the linker.
# The compiler's own thunks stay global, as the linker merges them with the host's by name.
$(SEALED_OBJECT): $(LIB_OBJECTS) $(HIDDEN_LUA) $(if $(HIDDEN_LUA),$(NO_STREAMS)) $(BUILD)/generated/recipe
	$(CC) $(filter -m32 -m64 --target=%,$(CFLAGS)) -r -nostdlib $(filter %.o %.a,$^) -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='aim_*' --keep-global-symbol='__x86*' $@

$(UNITY_OBJECT): $(AMALGAMATION)/aimkit.c $(AMALGAMATION)/aimkit.h
	@mkdir -p $(@D)
	$(COMPILE) $(LIB_CFLAGS) $(UNITY_CFLAGS) -c $< -o $@

$(LIBRARY): $(STATIC_OBJECT) $(BUILD)/generated/recipe
	rm -f $@
	$(AR) rcs $@ $<
	@$(if $(STATIC_LUA),echo "$@ has no Lua hidden inside: link it with $(strip $(STATIC_LUA))")

$(BUILD)/libaimkit.so.$(VERSION): $(SHARED_OBJECTS) build-aux/templates/exports.map $(BUILD)/generated/recipe
	$(LINK) -shared -Wl,-soname,$(SONAME) -Wl,--version-script=build-aux/templates/exports.map \
	    $(SHARED_OBJECTS) $(SHARED_LUA) -lm -o $@
	ln -sf $(@F) $(@D)/$(SONAME)

# ---- The amalgamation ----

amalgamation: $(AMALGAMATION)/aimkit.c $(AMALGAMATION)/aimkit.h ## Write aimkit.c and aimkit.h to build/amalgamation

$(AMALGAMATION)/aimkit.c: build-aux/scripts/amalgamate build-aux/templates/aimkit.c.in $(BUILD)/generated/recipe \
        $(BUILD)/generated/embedded_lua.h $(LIB_SOURCES) $(wildcard $(addsuffix *.h,$(sort $(dir $(LIB_SOURCES)))))
	@mkdir -p $(@D)
	build-aux/scripts/amalgamate $(BUILD)/generated $(LIB_SOURCES) > $@

$(AMALGAMATION)/aimkit.h: src/aimkit.h
	@mkdir -p $(@D)
	cp $< $@

# ---- The Lua module ----

module: $(BUILD)/aimkit.so

# It links no Lua: it uses the one that loads it.
MODULE_LDFLAGS ?= $(if $(IS_MACOS),-bundle -undefined dynamic_lookup,-shared)

$(BUILD)/aimkit.so: $(call objects,$(MODULE_SOURCES)) $(if $(IS_ELF),build-aux/templates/module.map)
	$(LINK) $(MODULE_LDFLAGS) $(addprefix -Xlinker --version-script=,$(filter %.map,$^)) \
	    $(filter %.o,$^) -lm -o $@
