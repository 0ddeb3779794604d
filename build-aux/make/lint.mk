# The checks that CI runs beside the tests.

LINT_FILES   := $(sort $(shell find src demos tests -name '*.[ch]'))
LINT_SOURCES  = $(filter src/%.c demos/%.c,$(LINT_FILES))
LINT_CFLAGS   = $(BASE_CFLAGS) $(TEST_CFLAGS) $(ARENA_CFLAGS) $(CJSON_CFLAGS) -I$(BUILD)/generated
TIDY_FILES    = $(filter-out tests/packaging/hosts/windows/%,$(filter %.c,$(LINT_FILES)))
LUALS        ?= lua-language-server

.PHONY: lint lint-format lint-tidy lint-luacheck lint-c-types lint-lua-types format

lint: lint-format lint-luacheck lint-c-types lint-lua-types lint-tidy ## Run CI's linters and type checks

format: ## Format the C
	clang-format -i $(LINT_FILES)

lint-format:
	@clang-format --dry-run --Werror $(LINT_FILES)

lint-luacheck:
	luacheck --quiet --no-color .

lint-c-types: $(BUILD)/generated/embedded_lua.h
	@for compiler in gcc clang; do \
	    $$compiler $(LINT_CFLAGS) -Wconversion -Werror -fsyntax-only $(LINT_SOURCES) || exit 1; \
	done

lint-lua-types:
	$(LUALS) --check=. --checklevel=Warning \
	    --logpath=$(abspath $(BUILD))/luals --metapath=$(abspath $(BUILD))/luals/meta

# One file to a run: given several, the analyser carries va_list state from one into the next.
lint-tidy: $(BUILD)/generated/embedded_lua.h
	@printf '%s\n' $(TIDY_FILES) | xargs -P "$$(nproc)" -I{} \
	    clang-tidy --quiet {} -- $(LINT_CFLAGS) -fno-caret-diagnostics
