# Other projects' sources, for the Windows zip and for tests. Each is fetched once.

SOURCES    := $(BUILD)/sources
PINNED_LUA := $(SOURCES)/$(shell sed -n 's|.*/\(lua-[0-9.]*\)\.tar\.gz.*|\1|p' build-aux/cmake/lua.cmake)

.PHONY: lua-source

$(SOURCES)/%/source:
	build-aux/scripts/fetch-source $* $(@D)

$(PINNED_LUA):
	build-aux/scripts/fetch-lua $@

lua-source: $(PINNED_LUA) ## Fetch, with apt, the Lua that AIMKIT_FETCH_LUA takes, and print where its archive is
	@echo "$(abspath $(PINNED_LUA)).tar.gz"
