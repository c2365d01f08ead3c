.PHONY: boot-test

# For example: sudo make boot-test BOOT="--suites bookworm --parts play"
boot-test: $(DEV)
	$(BIN)/python -m tests.boot $(BOOT)
