PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
UV_INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python .venv --constraint constraints.txt
# The web workers and servers that tests start need cores too.
PYTEST := $(BIN)/pytest -n 2 --dist loadfile

.PHONY: run install test test-slow test-clients lint openapi lock

run: install  ## Start Redis, lexicon-api, game-api and the worker. Flags go in ARGS.
	exec $(BIN)/slovesa serve $(ARGS)

install: $(INSTALLED)  ## Set up .venv, Redis and the dictionary.
	@$(BIN)/slovesa find-redis >/dev/null || tools/install-package.sh redis-server redis
	@$(BIN)/slovesa prepare

test: install .venv/tools  ## The rules, the API, the processes and a short fault test.
	$(PYTEST) $(ARGS)

test-slow: install .venv/tools .tools/deploy/bin/nginx  ## Sentinel, Cluster, the images and the packages.
	$(PYTEST) -m slow $(ARGS)

test-clients: install .venv/tools  ## The page in Chromium.
	@command -v chromium >/dev/null || tools/install-package.sh chromium chromium
	$(PYTEST) -m clients $(ARGS)

lint: .venv/tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

openapi: $(INSTALLED)  ## Write openapi/ from the code.
	$(BIN)/python tools/write_openapi.py

lock: $(BIN)/uv  ## Pin every dependency again, in constraints.txt.
	$(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		--all-extras --group dev --group sdk pyproject.toml --output-file constraints.txt $(ARGS)

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' \
		|| { echo "Slovesa needs Python 3.11 or newer. Name it: make $(MAKECMDGOALS) PYTHON=python3.11"; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || tools/install-package.sh python3-venv python
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint constraints.txt uv

$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/uv
	$(UV_INSTALL) --editable '.[definitions]'
	@touch $@

.venv/tools: $(INSTALLED)
	$(UV_INSTALL) --group dev
	@touch $@

.tools/deploy/bin/nginx:
	tools/conda-forge.sh .tools/deploy nginx=1.30 docker-compose
