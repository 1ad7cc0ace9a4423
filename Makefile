PYTHON ?= python3.11
BIN := .venv/bin
READY := .venv/.ready
CPU_TORCH := $(shell grep '^torch==' requirements.lock)+cpu
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu

# The tests start many processes, and each would compile the source again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test bench lint docs catalogue lock

demo: $(READY)
	$(BIN)/memcheckup demo demo

test: $(READY)
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

# About 45 minutes. ONLY="logs start" runs some. It needs MEMCHECKUP_REFERENCE_DATA.
bench: $(READY)
	$(BIN)/pip install --quiet --constraint requirements.lock ranx
	$(BIN)/python benchmarks/speed $(ONLY)

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Rewrites the files that follow from the code.
docs: catalogue
	$(BIN)/python docs/generate.py

catalogue: $(READY)
	$(BIN)/python docs/catalogue.py

# Torch and Dagster are held at the releases that the project is measured with.
lock:
	$(PYTHON) -m venv --clear .venv
	$(BIN)/pip install --quiet torch==2.13.0 dagster==1.13.27 "protobuf<7" \
		--editable ".[dask,dev,graphiti,langmem,mcp,mem0,postgres,s3]"
	{ head -n 1 requirements.lock; $(BIN)/pip freeze --all --exclude-editable --exclude pip \
		| grep -vE '^(nvidia|cuda|triton)' \
		| sed -e 's/+cpu$$//' -e '/^uvloop/s/$$/ ; sys_platform != "win32"/'; } > .venv/requirements.lock
	mv .venv/requirements.lock requirements.lock

# PyPI's Torch for Linux brings 3 GB of CUDA. The configured index is asked for the CPU build first.
# Most of the installed files are never imported, so each is compiled at its first use.
$(READY): requirements.lock pyproject.toml
	$(PYTHON) -m venv .venv
	[ "$$(uname)" != Linux ] \
		|| $(BIN)/pip install --quiet --no-compile --no-deps $(CPU_TORCH) 2> /dev/null \
		|| $(BIN)/pip install --quiet --no-compile --no-deps $(CPU_TORCH) --index-url $(TORCH_INDEX) \
		|| echo "Torch's CPU build was not found, so the CUDA build is installed."
	$(BIN)/pip install --quiet --no-compile --requirement requirements.lock
	$(BIN)/pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@
