PYTHON ?= python3
ENV ?= .env
ENV_FILE ?= environment.yml
RUN = $(PYTHON) tools/environment.py run $(ENV)
READY = $(ENV)/built
# Set on make's command line only: the shell's EMAIL is a private one.
EMAIL =

.PHONY: env demo test test-3.40 test-stock check-qt6 lint package translations docs bench

env: $(READY)

$(READY): $(ENV_FILE)
	$(PYTHON) tools/environment.py create $(ENV) $(ENV_FILE)
	touch $@

demo: $(READY)
	$(RUN) python tools/demo.py demo

test: $(READY)
	$(RUN) python -m pytest -q -n auto $(TESTS)

test-3.40:
	$(MAKE) test ENV=.env-3.40 ENV_FILE=tools/environments/qgis-3.40.yml

# QGIS without our libraries, and then the installer downloading them.
test-stock:
	$(MAKE) env ENV=.env-stock ENV_FILE=tools/environments/stock.yml
	$(PYTHON) tools/environment.py run .env-stock python -s -m pytest -q tests/check_stock_qgis.py

.tools/pyqt6: | $(READY)
	$(RUN) python -m pip install --quiet --target $@ PyQt6

check-qt6: $(READY) .tools/pyqt6
	$(RUN) python tools/qt6.py .tools/pyqt6

# mypy needs the package under its own name, and the checkout may have any.
lint: $(READY)
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	mkdir -p .tools/typed && ln -sfn ../.. .tools/typed/popdecomp
	cd .tools/typed && $(abspath $(ENV))/bin/mypy --config-file ../../pyproject.toml -p popdecomp

# To publish, set REPOSITORY (or have a git remote) and EMAIL; TRACKER and HOMEPAGE follow the repository.
package:
	$(PYTHON) tools/package.py dist --repository="$(REPOSITORY)" --tracker="$(TRACKER)" --homepage="$(HOMEPAGE)" --email="$(EMAIL)"

translations: $(READY)
	$(RUN) python tools/translations.py

docs: $(READY)
	$(RUN) python tools/reference.py

# These peers do not solve beside QGIS 3.44 on conda-forge, so pip adds them on top.
.env-peers/built: $(READY)
	$(RUN) python -m venv --clear --system-site-packages .env-peers
	$(RUN) .env-peers/bin/python -m pip install --quiet exactextract tobler psutil
	touch $@

bench: .env-peers/built
	$(RUN) .env-peers/bin/python benchmarks/run.py $(if $(DATA),--data "$(DATA)") $(TOPICS)
