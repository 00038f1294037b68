# Every target installs what it lacks, and says so first.

ARGS ?=
PREFIX ?= /usr/local
NETS ?=
NET ?=
LANDMARKER ?=
VERSION := $(shell scripts/version.sh)
GOBUILD = go build -trimpath -ldflags "-X main.version=$(VERSION)"
BUILD_PACKAGES = g++:g++ pkg-config:pkg-config libopencv-dev libvpx-dev libjpeg-dev ffmpeg:ffmpeg espeak-ng:espeak-ng perl:shasum curl:curl ca-certificates
TEST_PACKAGES = liblo-tools:oscdump procps:pgrep
NET_PARTS = bin/nets/detector-far.onnx bin/nets/classifier.toml bin/nets/.landmarker-tried
PARTS = bin/lib/libonnxruntime.so.1 $(NET_PARTS) bin/voices/.tried
TEST_HOME = build/test-home
BLENDER_PACKAGES = blender:blender python3-numpy
MANUAL_PACKAGES = $(BLENDER_PACKAGES) chromium:chromium xvfb:Xvfb xauth:xauth libgl1-mesa-dri iproute2:ip
RIG ?=
DATA ?= ../shared/data
READER = build/reader
RECEIVERS = build/receivers
PAGE = internal/studio/dist/main.js
VENV = build/venv
BPY = build/bpy
PEERS = build/peers
PURE_GO = ./emotion ./frame ./capture ./calibration ./controller ./blendshape ./osc ./models
FUZZTIME ?= 3m
BENCH ?= .
MEASURE = set -o pipefail; go test -p 1 ./internal/bench ./ferclient -tags bench -run '^$$' -benchtime 1x -timeout 120m
TABLE = | grep --line-buffered -Ev '^(Benchmark|goos|goarch|pkg|PASS|ok|--- FAIL|exit status)'
SHELL = bash
TORCH = build/torch
OLD_FFMPEG = build/ffmpeg-4.4
# These tests make their inputs with encoders that the oldest FFmpeg lacks.
NEED_NEWER_ENCODERS = EXIFData|AVIF|ThatGoCannot|EveryEncoding
# $(call GOTEST,NAME) runs Go tests under the race detector, and keeps their results in build/NAME.json.
GOTEST = GORACE="atexit_sleep_ms=0 clear_shadow_mmap_threshold=1000000000" go run gotest.tools/gotestsum@v1.13.0 --format-hide-empty-pkg --jsonfile build/$(1).json -- -race -count 1 -timeout 30m
# These packages only compute, on one goroutine, with the numbers and pixels that they are given. The race detector makes them many
# times slower, so it leaves out their code. Training, which shares their buffers among goroutines, is tested again without this.
# A package that uses sync.Map must not be listed: the linker may take its copy of that for all, and races are then reported falsely.
ARITHMETIC = ./ferclient/... ./internal/lstm/... ./internal/onnx ./internal/face/... ./internal/files/sheet ./models encoding/csv strconv \
	image image/color image/draw image/internal/imageutil image/jpeg image/png github.com/disintegration/imaging github.com/x448/float16
SPARE_ARITHMETIC = $(foreach package,$(ARITHMETIC),-gcflags=$(package)=-race=false)
# The packages that have slow tests. Those that never look at a clock can run beside the others.
SLOW_PACKAGES = $(sort $(dir $(shell grep -rl --include='*_test.go' --exclude-dir={build,web} '^func TestSlow' .)))
SLOW_COMPUTING = $(filter ./capture/ ./controller/ ./ferclient/% ./internal/acting/session/ ./internal/lstm/% ./internal/team/% ./internal/pipeline/% ./internal/speech/lipsync/ ./internal/speech/voice/,$(SLOW_PACKAGES))
SLOW = $(SPARE_ARITHMETIC) -tags slow -run '^TestSlow'

export CGO_ENABLED = 1

.PHONY: run build portable setup nets test-home receivers install uninstall dist windows poses head pictures tutorial test test-slow slow-computing slow-real-time lint bench soak fuzz reader team generate clean
.NOTPARALLEL:

run: build ## start the daemon; pass flags as ARGS="--source demo"
	bin/facebridge run $(ARGS)

build: setup ## bin/facebridge, with the runtime library, face nets and a voice beside it
	@test -x bin/facebridge || echo "Building. The first time, compiling the OpenCV bindings takes a few minutes." >&2
	$(GOBUILD) -o bin/facebridge ./cmd/facebridge

portable: setup ## bin/facebridge-portable, which needs no OpenCV or libvpx
	$(GOBUILD) -tags portable -o bin/facebridge-portable ./cmd/facebridge

setup:
	@go list ./emotion >/dev/null || { echo "facebridge needs Go 1.25 or newer: see https://go.dev/doc/install" >&2; exit 1; }
	@scripts/packages.sh $(BUILD_PACKAGES)
	@mkdir -p build
	@$(MAKE) --no-print-directory --silent $(PARTS) $(PAGE)

bin/lib/libonnxruntime.so.1:
	scripts/fetch.sh runtime bin/lib

bin/nets/detector-far.onnx: ferclient/internal/netconv/convnet.go
	scripts/fetch.sh detector bin/nets

# The reader takes what the converter makes the net give, so the two must be of one version.
bin/nets/classifier.toml: ferclient/internal/netconv/expression.go nets/face-api.toml
	NET="$(NET)" scripts/fetch.sh classifier bin/nets
ifneq ($(NET),)
.PHONY: bin/nets/classifier.toml
endif

# The landmarker is optional, so a mark keeps each build from asking Google again.
bin/nets/.landmarker-tried:
	LANDMARKER="$(LANDMARKER)" scripts/fetch.sh landmarker bin/nets
	touch $@
ifneq ($(LANDMARKER),)
.PHONY: bin/nets/.landmarker-tried
endif

bin/voices/.tried:
	scripts/fetch.sh voice bin/voices
	touch $@

web/node_modules/.package-lock.json: web/package-lock.json
	scripts/packages.sh npm:npm
	echo "About to install the studio page's packages with npm" >&2
	cd web && npm ci --ignore-scripts --loglevel=error >&2

$(PAGE): web/node_modules/.package-lock.json web/package.json $(wildcard web/src/*.* web/src/*/*) head/bust.glb
	rm -f internal/studio/dist/*
	cd web && npm run --silent build

nets: ## set the face nets up again; NET=face-api refuses the expression net's stand-in, and LANDMARKER=FOLDER holds Google's file
	@scripts/packages.sh $(BUILD_PACKAGES)
	@$(MAKE) --no-print-directory --silent --always-make $(NET_PARTS)

test-home: setup ## the nets that tests and benchmarks use, in build/test-home
	@scripts/fetch.sh test_home $(TEST_HOME)

test test-slow bench soak poses pictures reader team: test-home
test test-slow bench soak poses pictures reader team: export FACEBRIDGE_HOME = $(CURDIR)/$(TEST_HOME)

receivers: ## the Blender add-on and the Unity package, in build/receivers
	@scripts/packages.sh zip:zip
	@scripts/fetch.sh oscjack $(RECEIVERS)
	rm -f $(RECEIVERS)/facebridge-*
	scripts/receivers.sh $(RECEIVERS)

install: build receivers ## under PREFIX, with a systemd unit that is not yet enabled
	scripts/package.sh install "$(or $(NETS),bin/nets)" "$(DESTDIR)" "$(PREFIX)"

uninstall:
	scripts/package.sh uninstall "" "$(DESTDIR)" "$(PREFIX)"

dist: build receivers ## a .deb and a tarball in build/dist, with the nets that are set up or those in NETS
	@scripts/packages.sh dpkg-dev:dpkg-shlibdeps
	scripts/package.sh linux "$(NETS)"

windows: setup receivers ## the portable build as a zip in build/dist
	@scripts/packages.sh gcc-mingw-w64-x86-64:x86_64-w64-mingw32-gcc
	GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc $(GOBUILD) -tags portable -o build/windows/facebridge.exe ./cmd/facebridge
	scripts/fetch.sh windows_runtime build/windows/lib
	scripts/package.sh windows "$(NETS)"

poses: build ## render each emotion on the stage, and read the renders back; RIG=FILE is an avatar, or ARGS="--character FILE"
	@scripts/packages.sh chromium:chromium
	cd web && npm run --silent manual
	$(if $(RIG),printf 'version = 1\n[stage]\navatar = "%s"\n' "$$(realpath "$(RIG)")" >build/rig.toml)
	node web/dist/poses.js $(if $(RIG),--character build/rig.toml) $(ARGS)

head: $(VENV)/ready ## make the bundled head again, from the bust in DATA
	$(VENV)/bin/python head/improve.py "$(DATA)/head/bust.glb" head/bust.glb

# $(call MANUAL,NAMES) runs scripts of web/manual, which leave their pictures in build/pictures.
MANUAL = cd web && npm run --silent manual && ../scripts/isolated.sh node --test --test-force-exit --test-concurrency=1 $(1:%=dist/%.js)

tutorial: build receivers ## follow docs/using/tutorial.md, with its commands as they stand
	@scripts/packages.sh $(MANUAL_PACKAGES)
	$(call MANUAL,tutorial)

pictures: export WHOLE_TRAINING = 1
pictures: build receivers ## the README's animation and the manual's pictures, in docs/images
	@scripts/packages.sh $(MANUAL_PACKAGES)
	rm -rf build/pictures
	$(call MANUAL,poses reacting minds tutorial)
	ffmpeg -v error -i build/poses/sheet.png -vf crop=iw:440:0:20,scale=1400:-2 -q:v 4 build/pictures/poses.jpg
	scripts/pictures.sh build/pictures docs/images

test: build ## the quick tests; those that need ../shared are named and skipped without it
	@scripts/packages.sh $(TEST_PACKAGES)
	$(call GOTEST,test) $(SPARE_ARITHMETIC) -p 3 -parallel 4 ./...

test-slow: build portable receivers $(VENV)/ready $(BPY)/ready $(PEERS)/mediapipe/ready $(PEERS)/piper/ready $(PEERS)/whisper-base.bin $(OLD_FFMPEG)/bin/ffmpeg ## PyTorch, MediaPipe, Whisper, Blender, Mono, browsers, Wine, Arm, packages, whole trainings
	@scripts/packages.sh $(BLENDER_PACKAGES) mono-mcs:mcs chromium:chromium firefox-esr:firefox-esr libgl1-mesa-dri libegl1 webkit2gtk-driver:WebKitWebDriver xvfb:Xvfb iproute2:ip openssl:openssl wine:wine wine64 pulseaudio:pulseaudio pulseaudio-utils:parec systemd:systemd-analyze qemu-user:qemu-aarch64 gcc-aarch64-linux-gnu:aarch64-linux-gnu-gcc libc6-dev-arm64-cross
	echo slow-computing slow-real-time | xargs -n 1 -P 2 $(MAKE) --no-print-directory

# The two halves of test-slow, which sets up what they need. One computes on the time that the other spends waiting.
slow-computing:
	nice -n 15 env $(call GOTEST,test-slow-computing) $(SLOW) $(SLOW_COMPUTING); full=$$?; \
		PATH=$(CURDIR)/$(OLD_FFMPEG)/bin:$$PATH nice -n 15 env $(call GOTEST,test-old-ffmpeg) $(SPARE_ARITHMETIC) -skip '$(NEED_NEWER_ENCODERS)' ./capture ./internal/speech/sound || full=1; \
		nice -n 15 env $(call GOTEST,test-portable) $(SPARE_ARITHMETIC) -tags portable ./capture ./internal/input/decoder && exit $$full

slow-real-time:
	$(call GOTEST,test-slow-real-time) $(SLOW) -p 1 $(filter-out $(SLOW_COMPUTING),$(SLOW_PACKAGES)); go=$$?; \
		cd web && npm test && exit $$go

# The linter's cache is this checkout's own: in a shared one, it replays findings under another checkout's paths.
lint: setup $(VENV)/ready ## the linters and type checkers
	@scripts/packages.sh shellcheck:shellcheck clang-tidy:clang-tidy
	GOLANGCI_LINT_CACHE=$(CURDIR)/build/lint-cache go run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.12.2 run
	go vet -tags portable ./...
	for system in linux/arm64 windows/amd64 windows/arm64 darwin/amd64 darwin/arm64; do \
		CGO_ENABLED=0 GOOS=$${system%/*} GOARCH=$${system#*/} go build $(PURE_GO) || exit; done
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy
	cd web && npm run --silent lint
	clang-tidy --quiet ferclient/internal/convnet/*.c -- -Wall -Wextra
	shellcheck scripts/*.sh packaging/p* .ci/run

bench: build receivers $(TORCH)/ready $(PEERS)/ready $(PEERS)/mediapipe/ready $(PEERS)/piper/ready ## speed and memory, beside the peers
	@scripts/packages.sh $(TEST_PACKAGES) $(BLENDER_PACKAGES) chromium:chromium qemu-user:qemu-aarch64
	@$(MEASURE) -bench '$(BENCH)' -skip Soak $(TABLE)

soak: build ## 100,000 frames through the daemon, and an hour of the stage
	@scripts/packages.sh $(TEST_PACKAGES) chromium:chromium
	@$(MEASURE) -bench Soak $(TABLE)

fuzz: ## each reader of outside input, for FUZZTIME
	for package in blendshape internal/face/table internal/face/animation internal/speech/sound internal/character internal/scenario ferclient/internal/convnet models osc; do \
		go test -run '^$$' -fuzz Fuzz -fuzztime $(FUZZTIME) -fuzzminimizetime 2s ./$$package || exit; done

# $(call RETRAIN,STEP) runs a step of ferclient/internal/retrain.
RETRAIN = go run ./ferclient/internal/retrain $(1) "$(DATA)" $(READER)
FIT_READER = $(call RETRAIN,measure) && \
	$(VENV)/bin/python ferclient/internal/retrain/fit/fit.py $(READER) ferclient/internal/reader/weights.safetensors && touch $(READER)/fitted

reader: $(READER)/measures $(VENV)/ready ## train the reader on DATA, and print its scores on people whom it was not fitted on
	$(FIT_READER)
	@$(call RETRAIN,score)

team: build $(READER)/fitted ## train the bundled team on the reader's readings of DATA, and print its answers to other people
	$(call RETRAIN,corpus)
	bin/facebridge train $(READER)/corpus --batches 4800 -o models/synthetic.safetensors
	$(GOBUILD) -o bin/facebridge ./cmd/facebridge
	@$(call RETRAIN,answers)

$(READER)/fitted: $(READER)/measures $(wildcard ferclient/internal/retrain/fit/*.py) | $(VENV)/ready
	$(FIT_READER)

# Measuring takes most of the time, so its results are kept until the code that makes them changes.
$(READER)/measures: $(addprefix ferclient/internal/retrain/,augment.go measure.go) $(addprefix ferclient/internal/reader/,measures.go cover.go) \
		$(filter-out %_test.go,$(wildcard ferclient/*.go ferclient/internal/facemesh/*.go)) ferclient/internal/netconv/expression.go
	rm -rf $@
	mkdir -p $@

generate: ## the receivers' tables of names, the assembly kernels, ONNX's Go types and the page's message types
	scripts/schemas.sh
	go generate ./...

clean:
	rm -rf bin build web/node_modules web/dist internal/studio/dist/* internal/face/film/dist/*

$(VENV)/ready: scripts/requirements.txt
	@scripts/packages.sh python3-venv python3-torch
	@echo "About to install into $(VENV): $$(xargs <$<)" >&2
	/usr/bin/python3 -m venv --system-site-packages $(VENV)
	$(VENV)/bin/pip install --quiet --requirement $<
	touch $@

# Blender as a Python module. It has an environment of its own, as it pins another NumPy than PyTorch.
$(BPY)/ready:
	@scripts/packages.sh python3-venv $(BLENDER_PACKAGES) libxkbcommon0 libsm6
	@echo "About to install into $(BPY): bpy==5.0.1" >&2
	/usr/bin/python3 -m venv $(BPY)
	$(BPY)/bin/pip install --quiet bpy==5.0.1
	touch $@

# The oldest FFmpeg that is supported, which Ubuntu 22.04 has.
$(OLD_FFMPEG)/bin/ffmpeg:
	@command -v micromamba >/dev/null || { echo "The slow tests need micromamba on the PATH, to install FFmpeg 4.4" >&2; exit 1; }
	@echo "About to install into $(OLD_FFMPEG): FFmpeg 4.4, from conda-forge" >&2
	micromamba create --quiet --yes --prefix $(CURDIR)/$(OLD_FFMPEG) --channel conda-forge ffmpeg=4.4

# Whisper, which listens to the voice.
$(PEERS)/whisper-base.bin: | $(VENV)/ready $(PEERS)/piper/ready
	@echo "About to download openai/whisper-base from the model hub" >&2
	$(VENV)/bin/python internal/testenv/testdata/whisper_model.py $@

# Piper's own program, which the voice is compared with and timed against, and whisper.cpp's Python binding.
# conda-forge's whisper.cpp is built without AVX, and takes ten times as long.
$(PEERS)/piper/ready:
	@scripts/packages.sh python3-venv
	@echo "About to install into $(@D): piper-tts==1.8.0 pywhispercpp==1.5.1" >&2
	/usr/bin/python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet piper-tts==1.8.0 pywhispercpp==1.5.1
	touch $@

# PyTorch as its makers build it, to measure against. Debian's, which the tests use, trains ten times as slowly.
$(TORCH)/ready:
	@scripts/packages.sh python3-venv
	@echo "About to install into $(TORCH): torch==2.8.0, which is several gigabytes" >&2
	/usr/bin/python3 -m venv $(TORCH)
	$(TORCH)/bin/pip install --quiet torch==2.8.0 safetensors numpy packaging
	touch $@

# MediaPipe, which the landmarks are compared with and timed against.
$(PEERS)/mediapipe/ready:
	@scripts/packages.sh python3-venv libgl1 libglib2.0-0
	@echo "About to install into $(@D): mediapipe==0.10.21" >&2
	/usr/bin/python3 -m venv $(@D)
	$(@D)/bin/pip install --quiet mediapipe==0.10.21
	touch $@

# fer is measured where it installs.
$(PEERS)/ready:
	@scripts/packages.sh python3-venv
	@echo "About to install into $(PEERS): face-api.js, and fer with TensorFlow" >&2
	mkdir -p $(PEERS)
	npm install --prefix $(PEERS) --ignore-scripts --loglevel=error @vladmandic/face-api@1.7.15 @tensorflow/tfjs@4.22.0 @tensorflow/tfjs-backend-wasm@4.22.0
	-/usr/bin/python3 -m venv $(PEERS)/fer && $(PEERS)/fer/bin/pip install --quiet tensorflow-cpu==2.15.1 opencv-python-headless==4.10.0.84 \
		pandas tqdm requests pillow matplotlib 'moviepy<2' 'setuptools<80' && $(PEERS)/fer/bin/pip install --quiet --no-deps fer==22.5.1
	touch $@
