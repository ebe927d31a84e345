# `make run` opens the playground and `make test` tests it. Both need only Go.
GO ?= go
ADDR ?= 127.0.0.1:8080
BENCH = $(GO) test -p 1 -run '^$$' -timeout 30m
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
LINK = -s -w -X main.stampedVersion=$(VERSION)

.PHONY: build run wasm wasm_exec.js test screens lint browsers servers routes bench size fuzz dist npm generators clean

build: wasm
	$(GO) build -trimpath -ldflags='$(LINK)' -o bin/mimescope ./cmd/mimescope

run: build
	bin/mimescope serve --addr $(ADDR)

# Go knows what is out of date, so these always run.
wasm: wasm_exec.js
	$(GO) run -trimpath ./internal/cmd/wasm

# The wasm works only with the runtime of the toolchain that compiled it.
wasm_exec.js:
	cat "$$($(GO) env GOROOT)/lib/wasm/wasm_exec.js" > $@

# The tests run in their own folders, so they need the suites' absolute path. `go test` hides a skip unless asked to
# be verbose, so the browser tests are asked first whether they can run.
test: wasm
	MIMESCOPE_WASM_IS_BUILT=1 MIMESCOPE_SUITES="$(abspath $(MIMESCOPE_SUITES))" $(GO) test -count=1 -timeout 18m ./...
	@$(GO) test -count=1 -v -run '^TestBrowsersAreInstalled$$' ./web/browsertest | grep SKIPPED || true
	@test -n "$(MIMESCOPE_SUITES)" || echo "SKIPPED: the tests on other people's data, as MIMESCOPE_SUITES is not set."

# Checks every screen with axe-core, which comes from npm. MIMESCOPE_SCREENSHOTS=DIR also saves their pictures.
screens: wasm node_modules
	MIMESCOPE_WASM_IS_BUILT=1 MIMESCOPE_REQUIRE_BROWSERS=1 MIMESCOPE_SCREENS=1 $(GO) test -count=1 -run '^TestEveryScreenIsAccessibleAndFits$$' ./web/browsertest

# Needs golangci-lint v2 and Node.
lint: node_modules
	$(GO) vet ./...
	GOOS=js GOARCH=wasm $(GO) vet ./app/... ./engine/...
	golangci-lint run ./...
	GOOS=js GOARCH=wasm golangci-lint run ./app/...
	npx eslint .
	npx tsc --checkJs -p .
	npx tsc --checkJs -p npm

node_modules: package-lock.json
	npm ci --no-audit --no-fund
	touch $@

SEED ?= 1
N ?= 3000
BROWSER ?= chromium,firefox,webkit
browsers:
	$(GO) run ./web/proof/cmd/browsers -seed $(SEED) -n $(N) -browser $(BROWSER) $(FLAGS)

# Loads the configuration that reviews offer into real servers, on loopback. .ci/run lists the packages that it needs.
servers:
	npm install --no-audit --no-fund --no-save --prefix bin/express express@5.1.0 helmet@8.3.1
	PATH="/usr/sbin:$$PATH" NODE_PATH="$(abspath bin/express/node_modules)" MIMESCOPE_SERVERS=1 $(GO) test -count=1 ./internal/servertest

# Sends the examples and samples through real upload routes on loopback, before and after the offered fixes.
routes:
	npm install --no-audit --no-fund --no-save --prefix bin/uploads express@5.1.0 multer@2.5.0 file-type@21.3.4
	NODE_PATH="$(abspath bin/uploads/node_modules)" MIMESCOPE_ROUTES=1 $(GO) test -count=1 -parallel 3 ./internal/routetest

bench:
	$(MAKE) size
	$(BENCH) -bench . -benchmem -benchtime 300ms ./internal/bench ./cmd/mimescope
	MIMESCOPE_WASM_IS_BUILT=1 $(BENCH) -bench . -benchtime 1x ./web/browsertest

# Fails if the download is past its budget.
size: wasm
	$(BENCH) -bench Download -benchtime 1x ./web

# Go fuzzes one target at a time. What a target finds goes into its testdata, and is a test from then on.
FUZZTIME ?= 1m
fuzz:
	@for package in $$($(GO) list ./... | grep -v /browsertest); do \
		for target in $$($(GO) test -list '^Fuzz' $$package | grep '^Fuzz'); do \
			echo "$$package $$target"; \
			$(GO) test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x $$package || exit 1; \
		done; \
	done

TARGETS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64 site npm
dist: build
	$(GO) run -trimpath ./internal/cmd/dist -version '$(VERSION)' -ldflags '$(LINK)' $(TARGETS)

npm: wasm
	$(GO) run -trimpath ./internal/cmd/dist -version '$(VERSION)' npm

# Installs the npm package into a new site of each generator in npm/testdata, outside the checkout, and reads it in Chromium and Firefox.
GENERATORS ?= vitepress astro
generators: npm
	MIMESCOPE_WASM_IS_BUILT=1 MIMESCOPE_GENERATORS='$(GENERATORS)' MIMESCOPE_PACKAGE="$(abspath dist)/mimescope-$(VERSION)-npm.tgz" \
		$(GO) test -count=1 -run '^TestThePackageInANewSite$$' ./web/browsertest

clean:
	rm -rf bin dist wasm_exec.js static/built/app.wasm static/built/wasm_exec.js
