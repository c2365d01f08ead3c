# These stubs replace parts of the standard library, so they are kept out of the app's packages.
MICROPYTHON_STUBS := $(VENV)/micropython-stubs

.PHONY: tower tower-soak emulated-pico lint-firmware

tower: $(RUN)
	$(BIN)/python -m tests.rig.tower_demo

tower-soak: $(RUN)
	@$(BIN)/python -m tests.rig.tower_soak

emulated-pico: build/rp2/micropython.bin

build/rp2/micropython.bin: tests/rig/rp2/build.sh | $(BIN)/python
	$< $(BIN)/python $(@D)

lint:: lint-firmware

lint-firmware: $(DEV) $(MICROPYTHON_STUBS)
	$(BIN)/mypy --config-file tests/firmware/mypy.ini

$(MICROPYTHON_STUBS): | $(DEV)
	$(BIN)/python -m pip install --quiet --no-deps --target $@ \
		micropython-rp2-stubs==1.29.0.post1 micropython-stdlib-stubs==1.29.0.post2
