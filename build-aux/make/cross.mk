# The golden hash: one long fight, which every compiler and platform must play to the same bits.

.PHONY: golden test-cross

$(BUILD)/golden: $(call objects,$(addprefix tests/packaging/hosts/,golden.c fight.c)) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

golden: $(BUILD)/golden ## Rewrite the golden hash, after a change that is meant to move aims
	$< $(BUILD)/golden.save $(BUILD)/golden.save behaviours/*.lua > $(BUILD)/golden.txt
	cp $(BUILD)/golden.txt tests/packaging/golden.txt

test-cross: all dist-windows ## Check the golden hash on aarch64 (qemu-user) and Windows (wine), and the Windows zip
	@BUILD=$(BUILD) $(LUA) tests/run.lua tests/packaging/cross.lua tests/packaging/windows.lua
