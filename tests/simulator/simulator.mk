.PHONY: animation

animation: $(DEV)
	$(BIN)/python -m tests.simulator.animation docs/play.gif
