# Each target is a short go command, so a machine without make can run it by hand.

GO      ?= go
SYSTEMS := darwin linux windows
BUILD   := CGO_ENABLED=0 $(GO) build -trimpath -ldflags='-s -w'
PROGRAMS = ./hooks/... ./scripts/ringi

# The Claude Code that the end-to-end tests drive. CLAUDE_BIN names another.
CLAUDE_VERSION := 2.1.328
CLAUDE_DIR     := .cache/claude-code-$(CLAUDE_VERSION)
PINNED_CLAUDE  := $(CLAUDE_DIR)/node_modules/.bin/claude
WINDOWS_CLAUDE := $(CLAUDE_DIR)-windows/package/claude.exe

# Likewise the other clients, with CODEX_BIN, COPILOT_BIN and GEMINI_BIN.
CODEX_VERSION   := 0.177.4
COPILOT_VERSION := 1.0.102
GEMINI_VERSION  := 0.72.0
PINNED_CODEX    := .cache/codex-$(CODEX_VERSION)/node_modules/.bin/codex
PINNED_COPILOT  := .cache/copilot-$(COPILOT_VERSION)/node_modules/.bin/copilot
PINNED_GEMINI   := .cache/gemini-cli-$(GEMINI_VERSION)/node_modules/.bin/gemini
CLIENTS         := CLAUDE CODEX COPILOT GEMINI

# Passed through the environment, so that no character of a path means anything to the shell.
export CLIENT FOLDER ONLY

.PHONY: build test lint catalogs dist e2e wine stress fuzz bench install uninstall clean

build:
	$(BUILD) -o bin/ $(PROGRAMS)

test:
	$(GO) test $(TESTFLAGS) ./...

lint:
	@unformatted=$$(gofmt -l hooks internal scripts) && test -z "$$unformatted" || { echo "run gofmt on: $$unformatted"; exit 1; }
	golangci-lint run ./...
	for os in $(SYSTEMS); do CGO_ENABLED=0 GOOS=$$os $(GO) vet -tags e2e,stress ./... || exit 1; done

# Sorts each catalogue of messages, drops unused texts, and lists those that lack a translation.
catalogs:
	$(GO) test -count=1 ./internal/base/lang -run Catalog -update

# make dist ONLY=windows builds the archives whose names match.
dist:
	rm -rf dist
	$(GO) run ./scripts/dist -only "$$ONLY"

# make e2e ONLY=Approval runs the tests whose names match. TESTFLAGS=-short runs fewer in the other clients.
e2e: $(foreach c,$(CLIENTS),$(if $($(c)_BIN),,$(PINNED_$(c))))
	$(foreach c,$(CLIENTS),$(c)_BIN="$${$(c)_BIN:-$$PWD/$(PINNED_$(c))}") \
		$(GO) test -tags e2e -count=1 -timeout 60m -run "$$ONLY" $(TESTFLAGS) ./internal/test/e2e/...

$(PINNED_CODEX):   PACKAGE := @openai/codex@$(CODEX_VERSION)
$(PINNED_COPILOT): PACKAGE := @github/copilot@$(COPILOT_VERSION)
$(PINNED_GEMINI):  PACKAGE := @google/gemini-cli@$(GEMINI_VERSION)
$(PINNED_CODEX) $(PINNED_COPILOT) $(PINNED_GEMINI):
	npm install --prefix $(@D:/node_modules/.bin=) --ignore-scripts --no-audit --no-fund $(PACKAGE)

$(PINNED_CLAUDE):
	npm install --prefix $(CLAUDE_DIR) --no-audit --no-fund @anthropic-ai/claude-code@$(CLAUDE_VERSION)

# make stress STRESSFLAGS='-short -seed 7 -acts 500 -kills 60' is another, and a shorter, run.
stress:
	$(GO) test -tags stress -count=1 -timeout 3h -v -run "$$ONLY" ./internal/test/stress $(STRESSFLAGS)

# make fuzz ONLY=approval FUZZTIME=5m runs the targets whose packages or names match.
fuzz:
	$(GO) run ./scripts/fuzz -only "$$ONLY" $(if $(FUZZTIME),-time $(FUZZTIME))

# The Windows programs and Claude Code for Windows, under Wine 10.
wine: $(WINDOWS_CLAUDE)
	CLAUDE_BIN="$$PWD/$(WINDOWS_CLAUDE)" $(GO) test -tags e2e,wine -count=1 -timeout 40m -run Wine $(TESTFLAGS) ./internal/test/e2e

$(WINDOWS_CLAUDE):
	mkdir -p $(CLAUDE_DIR)-windows
	cd $(CLAUDE_DIR)-windows && tar -xzf "$$(npm pack --silent @anthropic-ai/claude-code-win32-x64@$(CLAUDE_VERSION))"

# make bench ONLY=guard runs the scenarios whose names match.
bench: build
	$(GO) run ./scripts/bench -only "$$ONLY" $(BENCHFLAGS)

# make install FOLDER=~/work/shop turns ringi on in that folder only, and make install CLIENT=codex in that client only.
install:
	@$(GO) run ./scripts/install -client "$$CLIENT" -folder "$$FOLDER"

uninstall:
	@$(GO) run ./scripts/install -uninstall -client "$$CLIENT" -folder "$$FOLDER"

clean:
	rm -rf bin dist .cache
