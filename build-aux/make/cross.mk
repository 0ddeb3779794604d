# The golden hash: one long fight, which every compiler and platform must play to the same bits.

.PHONY: golden test-cross

$(BUILD)/golden: $(call objects,$(addprefix tests/packaging/hosts/,golden.c fight.c)) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

golden: $(BUILD)/golden ## Rewrite the golden hash, after a change that is meant to move aims
	$< $(BUILD)/golden.save $(BUILD)/golden.save behaviours/*.lua > $(BUILD)/golden.txt
	cp $(BUILD)/golden.txt tests/packaging/golden.txt

# Debian's emscripten is old, and Debian has no zig. A test that finds no compiler says so, and is
# skipped.
CROSS_TOOLS ?= $(BUILD)/cross-tools

$(CROSS_TOOLS):
	@if command -v emcc >/dev/null && command -v zig >/dev/null; then :; \
	elif ! command -v micromamba >/dev/null; then \
	    echo "There is no micromamba to install emscripten and zig, so tests that lack them are skipped."; \
	else echo "Installing emscripten and zig from conda-forge, in $@"; \
	    micromamba create -q -y -p "$(abspath $@)" --override-channels -c conda-forge emscripten zig || \
	    { rm -rf $@; echo "That failed, so tests that lack them are skipped."; }; fi

test-cross: all dist-windows $(CROSS_TOOLS) ## Check the golden hash on other platforms, the Windows zip, and a link for macOS
	@PATH="$$PATH:$(abspath $(CROSS_TOOLS))/bin" $(RUN_SUITES) \
	    $(addprefix tests/packaging/,cross.lua windows.lua macos.lua)
