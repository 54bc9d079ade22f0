# Needs only Python 3.11+ and make. Without uv on PATH, one is installed under .tools/.
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/uv/bin/uv)
RUN := $(UV) run --frozen

.PHONY: run install test check load bench

run: $(UV) ## Serve this computer and its network. ARGS="--port 9000" passes options
	@$(RUN) --no-dev wordrace serve --host 0.0.0.0 $(ARGS)

install: $(UV) ## Put the `wordrace` command on PATH
	$(UV) tool install --force --editable .

test: $(UV) ## The tests. ARGS="tests/shared -x" passes options
	$(RUN) pytest -n auto --maxprocesses 4 --dist loadgroup $(ARGS)

check: $(UV) ## Lint, format, types and import rules
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

load: $(UV) ## A bounded locust run against two local nodes
	$(RUN) python -m loadtests.load $(ARGS)

bench: $(UV) ## Wordrace against a bare echo and Socket.IO
	$(RUN) python -m loadtests.bench $(ARGS)

# Debian's Python can lack either pip or venv, so try both.
.tools/uv/bin/uv:
	$(PYTHON) -m venv .tools/uv && .tools/uv/bin/python -m pip install --quiet uv \
	|| { rm -rf .tools/uv && $(PYTHON) -m pip install --quiet --target .tools/uv uv; } \
	|| { echo "Cannot install uv. Install python3-venv or uv, then run make again." >&2; exit 1; }
