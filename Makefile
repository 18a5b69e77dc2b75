PYTHON ?= python3
ENV ?= .env
ENV_FILE ?= environment.yml
RUN = $(PYTHON) tools/environment.py run $(ENV)
READY = $(ENV)/built

.PHONY: env demo test lint bench

env: $(READY)

$(READY): $(ENV_FILE)
	$(PYTHON) tools/environment.py create $(ENV) $(ENV_FILE)
	touch $@

demo: $(READY)
	$(RUN) python tools/demo.py demo

test: $(READY)
	$(RUN) python -m pytest -q -n auto

# mypy needs the package under its own name, and the checkout may have any.
lint: $(READY)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	mkdir -p .tools/typed && ln -sfn ../.. .tools/typed/popdecomp
	cd .tools/typed && $(abspath $(ENV))/bin/mypy --config-file ../../pyproject.toml -p popdecomp
