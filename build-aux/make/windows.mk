# The zip for Windows, cross-built with mingw-w64. It has the pinned Lua, and cJSON, SDL2, SDL2_ttf
# and FreeType from apt's source packages, which are built once.

WINDOWS       := $(BUILD)/windows
WINDOWS_NAME  := aimkit-$(VERSION)-windows
WINDOWS_ZIP   := $(BUILD)/$(WINDOWS_NAME).zip
WINDOWS_TREE  := $(WINDOWS)/$(WINDOWS_NAME)
WINDOWS_LIBS  := $(WINDOWS)/libraries/lib/pkgconfig/SDL2_ttf.pc
WINDOWS_FONTS := $(addprefix /usr/share/fonts/truetype/dejavu/DejaVuSans,.ttf -Bold.ttf Mono.ttf)

.PHONY: dist-windows

$(WINDOWS_LIBS): | $(foreach package,cjson libsdl2 libsdl2-ttf freetype,$(SOURCES)/$(package)/source)
	+build-aux/scripts/windows-libraries $(abspath $(SOURCES) $(WINDOWS)/libraries)

$(WINDOWS)/programs/Makefile: $(WINDOWS_LIBS) $(PINNED_LUA)
	CFLAGS= LDFLAGS= PKG_CONFIG_PATH= PKG_CONFIG_LIBDIR=$(abspath $(dir $(WINDOWS_LIBS))) \
	    cmake -S . -B $(@D) -G 'Unix Makefiles' -DCMAKE_SYSTEM_NAME=Windows \
	    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc -DCMAKE_C_FLAGS_RELEASE=-O2 \
	    -DCMAKE_C_FLAGS='-Wall -Wextra -DCJSON_HIDE_SYMBOLS' -DCMAKE_EXE_LINKER_FLAGS='-static -s' \
	    -DCMAKE_PREFIX_PATH=$(abspath $(WINDOWS)/libraries) -DAIMKIT_BUILD_COMMAND=ON \
	    -DCMAKE_RULE_MESSAGES=OFF -DAIMKIT_BUILD_ARENA=ON -DAIMKIT_LUA_SOURCE=$(abspath $(PINNED_LUA))

# Each is a name in the zip's licences/, and the file that holds it.
WINDOWS_LICENCES := aimkit=LICENSE SDL2=$(SOURCES)/libsdl2/source/LICENSE.txt \
    SDL2_ttf=$(SOURCES)/libsdl2-ttf/source/LICENSE.txt FreeType=$(SOURCES)/freetype/source/docs/FTL.TXT \
    cJSON=$(SOURCES)/cjson/source/LICENSE DejaVu=/usr/share/doc/fonts-dejavu-core/copyright \
    mingw-w64=/usr/share/doc/mingw-w64-common/copyright

dist-windows: $(WINDOWS)/programs/Makefile ## Cross-build the arena and the command as build/aimkit-VERSION-windows.zip
	+cmake --build $(WINDOWS)/programs
	rm -rf $(WINDOWS_TREE) $(WINDOWS_ZIP)
	mkdir -p $(addprefix $(WINDOWS_TREE)/,demos fonts licences src $(DATA_FOLDERS))
	cp -r $(WINDOWS)/programs/aimkit.exe $(WINDOWS)/programs/arena.exe docs CHANGELOG.md $(WINDOWS_TREE)
	cp src/aimkit.h $(WINDOWS_TREE)/src
	cp -r demos/game $(WINDOWS_TREE)/demos
	cp $(WINDOWS_FONTS) $(WINDOWS_TREE)/fonts
	sed 's/$$/\r/' build-aux/windows/README.txt > $(WINDOWS_TREE)/README.txt
	@$(foreach folder,$(DATA_FOLDERS),cp $(DATA_$(folder)) $(WINDOWS_TREE)/$(folder)$(newline))
	@$(foreach licence,$(WINDOWS_LICENCES),cp $(lastword $(subst =, ,$(licence))) \
	    $(WINDOWS_TREE)/licences/$(firstword $(subst =, ,$(licence))).txt$(newline))
	sed -n '/^\* Copyright/,$$s/^\*\( \|$$\)//p' $(PINNED_LUA)/src/lua.h > $(WINDOWS_TREE)/licences/Lua.txt
	cd $(WINDOWS) && zip -qrX ../$(notdir $(WINDOWS_ZIP)) $(WINDOWS_NAME)
