# The smallest host.

all: $(BUILD)/embed

$(BUILD)/embed: $(call objects,demos/embed/main.c) $(LIBRARY)
	$(LINK) $^ $(LIBRARY_LIBS) -o $@
