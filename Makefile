# Needs only Python 3.11+ and make. Without uv on PATH, one is installed under .tools/.
PYTHON ?= python3
UV := $(shell command -v uv 2>/dev/null || echo .tools/uv/bin/uv)
# The Pythons for which every locked library has a wheel. uv downloads one if there is none.
UV_PYTHON ?= cpython>=3.11,<3.15
RUN := $(UV) run --frozen --python '$(UV_PYTHON)'
# Many tests mostly wait, so three at once suit even two cores. They start hundreds of processes,
# each of which would compile the project again if Python were told not to keep bytecode.
PYTEST := PYTHONDONTWRITEBYTECODE= $(RUN) pytest -n 3 --dist loadgroup

.PHONY: run install test test-all check types web load capacity bench

run: $(UV) ## Serve this computer and its network. ARGS="--port 9000" passes options
	@command -v wordrace >/dev/null || echo 'To play in a terminal, `make install` gives you `wordrace`.'
	@unset UV_COMPILE_BYTECODE; \
	$(RUN) --no-dev --no-compile-bytecode wordrace serve --host 0.0.0.0 $(ARGS)

install: $(UV) ## Put the `wordrace` command on PATH, with the locked versions. EXTRAS=llm adds --llm
	@echo "Installing wordrace…"
	@mkdir -p .tools
	@$(UV) export --quiet --frozen --python '$(UV_PYTHON)' --no-dev --all-extras --no-emit-project --no-hashes \
	>.tools/locked.txt
	@$(UV) tool install --quiet --force --python '$(UV_PYTHON)' \
	--constraints .tools/locked.txt --reinstall-package wordrace '.$(if $(EXTRAS),[$(EXTRAS)])'
	@bin=$$($(UV) tool dir --bin); echo "Installed $$bin/wordrace. Try: wordrace play"; \
	case ":$$PATH:" in *":$$bin:"*) ;; *) \
	echo "First put it on your PATH. For this terminal: export PATH=\"$$bin:\$$PATH\""; \
	echo "For every new terminal: $(UV) tool update-shell";; esac

test: $(UV) ## The quick tests. ARGS="tests/shared -x" passes options
	$(PYTEST) -m "not slow" $(ARGS)

test-all: $(UV) ## The slow tests too. ARGS="tests/faults" picks some, ARGS="-m slow" all of them
	$(PYTEST) $(ARGS)

check: $(UV) ## Lint, format, types and import rules
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports

types: $(UV) ## Rewrite the browser client's protocol.d.ts and options.js from the Python types
	$(RUN) python -m scripts.protocol_types
	npm run build

web: $(UV) ## Serve, and take each edit of the browser client to the open page. Needs `npm ci`
	$(RUN) node scripts/web_build.js --watch $(ARGS)

load: $(UV) ## A bounded locust run against two local nodes
	$(RUN) python -m loadtests.load $(ARGS)

capacity: $(UV) ## How many players this machine carries, and what gives out first
	$(RUN) python -m loadtests.capacity $(ARGS)

bench: $(UV) ## Wordrace against a bare echo and Socket.IO
	$(RUN) python -m loadtests.bench $(ARGS)

# Debian's Python can lack either pip or venv, so try both.
.tools/uv/bin/uv:
	@echo "Installing uv under .tools/"
	@$(PYTHON) -m venv .tools/uv && .tools/uv/bin/python -m pip install --quiet uv \
	|| { rm -rf .tools/uv && $(PYTHON) -m pip install --quiet --target .tools/uv uv; } \
	|| { echo "Cannot install uv. Install python3-venv or uv, then run make again." >&2; exit 1; }
