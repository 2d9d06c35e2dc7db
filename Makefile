PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
UV_INSTALL := $(BIN)/uv pip install --quiet --compile-bytecode --python .venv --constraint constraints.txt
CAN_COMPILE := command -v c++ >/dev/null && $(BIN)/python -c \
	'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' 2>/dev/null
# Few processes, since the servers that tests start need cores too.
PYTEST := $(BIN)/pytest --dist loadfile
DEPLOY_TOOLS := .tools/deploy/bin/nginx .tools/promtool .tools/python3.14/bin/python .tools/python3.15/bin/python

.PHONY: run install test test-slow test-clients lint sdk openapi lock

run: install  ## Start Redis, lexicon-api, game-api and the worker. Flags go in ARGS.
	@exec $(BIN)/slovesa serve $(ARGS)

install: $(INSTALLED)  ## Set up .venv, Redis and the dictionary.
	@$(BIN)/slovesa find-redis >/dev/null || tools/install-package.sh redis-server redis
	@$(BIN)/slovesa prepare

test: install .venv/dev  ## The rules, the API, the processes and a short fault test.
	$(PYTEST) -n 3 $(ARGS)

test-slow: install .venv/dev $(DEPLOY_TOOLS)  ## Sentinel, Cluster, the images and the packages.
	$(PYTEST) -n 2 -m slow $(ARGS)

test-clients: install .venv/dev sdk tools/page/node_modules .tools/clients/bin/kotlinc  ## The SDKs, and the page in Chromium and Firefox.
	@command -v chromium-headless-shell >/dev/null || command -v chromium >/dev/null \
		|| tools/install-package.sh chromium-headless-shell chromium
	@command -v firefox >/dev/null || tools/install-package.sh firefox-esr firefox
	$(PYTEST) -n 2 -m clients $(ARGS)

lint: .venv/dev tools/page/node_modules  ## ruff, mypy and import-linter; Biome and TypeScript for the page. Needs Node.
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	tools/page/check.sh

sdk: .venv/sdk tools/sdk/node_modules  ## Generate clients into build/sdk. Needs Node 20.19+ and Java 11+.
	tools/sdk/generate.sh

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

# dawg2 has no wheel for ARM Linux or the newest Python, so a failure may mean that it needs a compiler.
$(INSTALLED): pyproject.toml constraints.txt | $(BIN)/uv
	@echo Installing Slovesa into .venv
	@$(UV_INSTALL) --editable '.[definitions]' || { ! { $(CAN_COMPILE); } \
		&& tools/install-package.sh "g++ python3-dev" gcc && $(UV_INSTALL) --editable '.[definitions]'; }
	@$(BIN)/python -m compileall -q services
	@touch $@

.venv/dev .venv/sdk: .venv/%: $(INSTALLED)
	$(UV_INSTALL) --group $*
	@touch $@

tools/%/node_modules: tools/%/package-lock.json
	cd tools/$* && npm ci --silent --no-audit --no-fund
	@touch $@

.tools/python%/bin/python:
	tools/conda-forge.sh .tools/python$* python=$*

.tools/promtool:
	tools/promtool.sh

.tools/deploy/bin/nginx:
	tools/conda-forge.sh .tools/deploy nginx=1.30 docker-compose

.tools/clients/bin/kotlinc:
	tools/conda-forge.sh .tools/clients kotlin
