# Installing, uninstalling and the source archive.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

# The programs look for ../share/aimkit beside themselves, so only LIBDIR may move.
to_prefix = "$(DESTDIR)$(PREFIX)/$(1)"
to_libdir = "$(DESTDIR)$(LIBDIR)/$(1)"

PROGRAMS     = $(if $(CLI_HAS_CJSON),$(BUILD)/aimkit) $(if $(ARENA_HAS_SDL),$(BUILD)/arena)
CMAKE_FILES := aimkit-config.cmake aimkit-config-version.cmake

DATA_FOLDERS     := behaviours scenes traces definitions examples
DATA_behaviours  := $(wildcard behaviours/*.lua behaviours/.luarc.json)
DATA_scenes      := $(wildcard demos/arena/scenes/*.lua)
DATA_traces      := $(wildcard traces/*)
DATA_definitions := $(addprefix lua/definitions/,aimkit.lua sandbox.lua test.lua)
DATA_examples    := $(wildcard examples/*.lua)

# Prints a template with its @NAMES@ filled in.
fill_in = sed -e 's|@VERSION@|$(VERSION)|g' \
    -e 's|@PREFIX@|$(PREFIX)|g' -e 's|@LIBDIR@|$(LIBDIR)|g' \
    -e 's|@PC_LIBDIR@|$(subst @$(PREFIX)/,$${prefix}/,$(if $(findstring @$(PREFIX)/,@$(LIBDIR)),@)$(LIBDIR))|g' \
    -e 's|@PC_INCLUDEDIR@|$${prefix}/include|g' -e 's|@STATIC_LUA@|$(strip $(STATIC_LUA))|g' \
    -e 's|@LUA@|$(if $(SHARED_LIBRARY),,$(strip $(STATIC_LUA)))|g'

define newline


endef

.PHONY: install uninstall dist install-module

install: $(LIBRARY) $(SHARED_LIBRARY) $(PROGRAMS) ## Install under PREFIX (/usr/local), within DESTDIR if given
	install -d $(call to_prefix,bin) $(call to_prefix,include) $(call to_libdir,pkgconfig) \
	    $(call to_libdir,cmake/aimkit) $(foreach folder,$(DATA_FOLDERS),$(call to_prefix,share/aimkit/$(folder)))
	$(if $(strip $(PROGRAMS)),install -m 755 $(PROGRAMS) $(call to_prefix,bin))
	install -m 644 src/aimkit.h $(call to_prefix,include)
	install -m 644 $(LIBRARY) $(SHARED_LIBRARY) $(call to_libdir,)
ifneq ($(SHARED_LIBRARY),)
	ln -sf $(notdir $(SHARED_LIBRARY)) $(call to_libdir,$(SONAME))
	ln -sf $(SONAME) $(call to_libdir,libaimkit.so)
else
	@echo "The shared library is left out: it needs an ELF system, and a shared Lua or LUA_SOURCE."
endif
	@$(fill_in) build-aux/templates/aimkit.pc.in > $(call to_libdir,pkgconfig/aimkit.pc)
	@$(foreach file,$(CMAKE_FILES),$(fill_in) build-aux/templates/$(file).in > $(call to_libdir,cmake/aimkit/$(file))$(newline))
	@chmod 644 $(call to_libdir,pkgconfig/aimkit.pc) $(call to_libdir,cmake/aimkit)/*
	@$(foreach folder,$(DATA_FOLDERS),install -m 644 $(DATA_$(folder)) $(call to_prefix,share/aimkit/$(folder))$(newline))

# Only what was installed goes: a designer's own behaviours stay, and so then does their folder.
uninstall: ## Remove what `make install` put under the same PREFIX and DESTDIR
	rm -f $(call to_prefix,bin/aimkit) $(call to_prefix,include/aimkit.h) \
	    $(if $(ARENA_HAS_SDL),$(call to_prefix,bin/arena)) \
	    $(foreach file,libaimkit.a libaimkit.so $(SONAME) libaimkit.so.$(VERSION) pkgconfig/aimkit.pc \
	        $(addprefix cmake/aimkit/,$(CMAKE_FILES)),$(call to_libdir,$(file)))
	@rm -f $(foreach folder,$(DATA_FOLDERS),$(foreach file,$(notdir $(DATA_$(folder))), \
	    $(call to_prefix,share/aimkit/$(folder)/$(file))))
	@rmdir $(foreach folder,$(DATA_FOLDERS),$(call to_prefix,share/aimkit/$(folder))) \
	    $(call to_prefix,share/aimkit) $(call to_libdir,cmake/aimkit) 2>/dev/null || true

# For the rockspec, which gives LuaRocks' folder for C modules as LIBDIR.
install-module: module
	install -d $(call to_libdir,)
	install -m 755 $(BUILD)/aimkit.so $(call to_libdir,)

# `luarocks pack` needs the archive's whole path, so a copy of the rockspec is given that.
dist: ## Pack the last commit as build/aimkit-VERSION.tar.gz, with a rockspec for it
	@test -e .git || { echo "make dist needs a git checkout" >&2; exit 1; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out."
	@mkdir -p $(BUILD)
	git archive --prefix=aimkit-$(VERSION)/ -o $(BUILD)/aimkit-$(VERSION).tar.gz HEAD
	git show HEAD:aimkit-$(VERSION)-1.rockspec | ARCHIVE="file://$(abspath $(BUILD))/aimkit-$(VERSION).tar.gz" \
	    awk '/^source = / { $$0 = "source = { url = [==[" ENVIRON["ARCHIVE"] "]==] }" } 1' \
	    > $(BUILD)/aimkit-$(VERSION)-1.rockspec
