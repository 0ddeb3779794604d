# The smallest host, and the one behind the pictures.

all: $(BUILD)/embed

$(BUILD)/embed: $(call objects,demos/embed/main.c) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

# The host that plays the manual's examples, for their pictures.

.PHONY: svg-pictures
test-programs: $(BUILD)/stage amalgamation
pictures: svg-pictures

$(BUILD)/stage: $(call objects,demos/pictures/stage.c) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@

svg-pictures: $(BUILD)/stage
	rm -f docs/images/*.svg
	$(LUA) demos/pictures/draw.lua $< docs/images README.md docs/*.md
