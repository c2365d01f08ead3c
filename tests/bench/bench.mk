PEER := .venv-peer

.PHONY: latency inputs bench bytecode

# As an installed package has it. Without it, every start would be timed with a compilation.
bytecode: $(DEV)
	$(BIN)/python -m compileall -q pi_app tests/rig tests/bench

latency: bytecode
	$(BIN)/python -m tests.bench.latency

inputs: $(DEV)
	$(BIN)/python -m tests.bench.inputs

bench: bytecode $(PEER)/bin/mpf
	$(BIN)/python -m tests.bench $(abspath $(PEER))/bin/python

$(PEER)/bin/mpf:
	$(PYTHON) -m venv $(PEER)
	$(PEER)/bin/pip install --quiet mpf==0.81.0
