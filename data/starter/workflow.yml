# Compares the memory system in each pull request with its base. On the default branch it also fills
# the caches that pull requests read.
name: @NAME@

on:
  pull_request:
  push:
    branches: @BRANCHES@
  workflow_dispatch:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  CHECKUP_NAME: @NAME@
  CHECKUP_CONFIG: @CONFIG@
  CHECKUP_VERSION: @VERSION@
  # While you are still below a line, keep only "regression".
  CHECKUP_GATE: "lines,regression"

jobs:
  checkup:
    name: @NAME@
    runs-on: ubuntu-latest
    timeout-minutes: 120
    defaults:
      run:
        shell: bash
        working-directory: @FOLDER@
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: @PYTHON@

      - name: Install
        working-directory: .
        env:
          # A git URL or a wheel. Never the bare name, under which anyone could publish a package.
          SOURCE: ${{ secrets.MEMCHECKUP_SOURCE || vars.MEMCHECKUP_SOURCE }}
          DEFAULT_SOURCE: @SOURCE@
          TORCH: @TORCH@
          FOLDER: @FOLDER@
        run: |
          source=${SOURCE:-$DEFAULT_SOURCE}
          if [[ $source != */* ]]; then
            echo "::error::Set the repository variable or secret MEMCHECKUP_SOURCE to the git URL or wheel of memcheckup, as in git+https://HOST/OWNER/memcheckup@COMMIT."
            exit 2
          fi
          # PyPI's Torch for Linux brings 3 GB of CUDA. Your own index may have the CPU build.
          pip install --no-deps "$TORCH" 2> /dev/null ||
            pip install --no-deps "$TORCH" --index-url https://download.pytorch.org/whl/cpu
          # Your system's packages. If they are listed elsewhere, add them here.
          packages=("$source")
          for file in requirements.txt "$FOLDER/requirements.txt"; do
            if [ -f "$file" ]; then packages+=(--requirement "$file"); fi
          done
          pip install "${packages[@]}"

      - name: Restore the models
        id: models
        uses: actions/cache/restore@v4
        with:
          path: ~/.cache/huggingface/hub
          key: ${{ env.CHECKUP_NAME }}.models.none
          restore-keys: ${{ env.CHECKUP_NAME }}.models.
      - name: Restore the judges' work
        uses: actions/cache/restore@v4
        with:
          path: @CACHE@
          key: ${{ env.CHECKUP_NAME }}.judges.none
          restore-keys: ${{ env.CHECKUP_NAME }}.judges.

      - name: Run the checkup
        timeout-minutes: 100
        # Give your system its keys here, under `env`.
        run: |
          base=()
          if [ -n "${GITHUB_BASE_REF:-}" ]; then
            base=(--base "origin/$GITHUB_BASE_REF")
          elif git rev-parse --quiet --verify HEAD^ > /dev/null; then
            base=(--base HEAD^)
          fi
          code=0
          memcheckup ci --config "$CHECKUP_CONFIG" --gate "$CHECKUP_GATE" "${base[@]}" \
            --output memcheckup-report/card.html --output memcheckup-report/card.md \
            --output memcheckup-report/junit.xml -- "$CHECKUP_VERSION" || code=$?
          echo "CHECKUP_CODE=$code" >> "$GITHUB_ENV"

      # A cache is never rewritten, so one that lacks a model must not keep the whole set's name.
      - name: Name the models
        if: ${{ !cancelled() }}
        run: |
          files=$(find ~/.cache/huggingface/hub -path '*/snapshots/*' 2> /dev/null | sort || true)
          if [ -n "$files" ]; then
            echo "MODELS_KEY=$CHECKUP_NAME.models.$(sha256sum <<< "$files" | cut -c 1-16)" >> "$GITHUB_ENV"
          fi
      - name: Save the models
        if: ${{ !cancelled() && env.MODELS_KEY && env.MODELS_KEY != steps.models.outputs.cache-matched-key }}
        uses: actions/cache/save@v4
        with:
          path: ~/.cache/huggingface/hub
          key: ${{ env.MODELS_KEY }}
      - name: Save the judges' work
        if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: @CACHE@
          key: ${{ env.CHECKUP_NAME }}.judges.${{ github.run_id }}.${{ github.run_attempt }}

      - name: Write the summary
        if: ${{ !cancelled() }}
        run: |
          mkdir -p memcheckup-report
          if [ ! -f memcheckup-report/card.md ]; then
            echo "**The memory checkup could not finish.** The job's log says why." > memcheckup-report/card.md
          fi
          cat memcheckup-report/card.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        continue-on-error: true
        with:
          name: ${{ env.CHECKUP_NAME }}
          path: @REPORT@

      # It needs nothing installed, so that no failure can leave an earlier pass standing.
      - name: Post or update the comment
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        shell: python
        env:
          GITHUB_TOKEN: ${{ github.token }}
          PULL_REQUEST: ${{ github.event.pull_request.number }}
        run: |
          import itertools, json, pathlib, urllib.request
          from os import environ

          issues = f"{environ['GITHUB_API_URL']}/repos/{environ['GITHUB_REPOSITORY']}/issues"
          thread = f"{issues}/{environ['PULL_REQUEST']}/comments"
          mark = f"<!-- {environ['CHECKUP_NAME']} -->"

          def call(method, url, body=None):
              headers = {"Authorization": f"Bearer {environ['GITHUB_TOKEN']}", "Content-Type": "application/json"}
              request = urllib.request.Request(url, body and json.dumps(body).encode(), headers, method=method)
              with urllib.request.urlopen(request, timeout=60) as reply:
                  return json.load(reply)

          def earlier():
              for page in itertools.count(1):
                  comments = call("GET", f"{thread}?per_page=100&page={page}")
                  for comment in comments:
                      if (comment["user"] or {}).get("type") == "Bot" and comment["body"].startswith(mark):
                          return comment["id"]
                  if len(comments) < 100:
                      return None

          body = {"body": f"{mark}\n" + pathlib.Path("memcheckup-report/card.md").read_text("utf-8")}
          try:
              if found := earlier():
                  call("PATCH", f"{issues}/comments/{found}", body)
              else:
                  call("POST", thread, body)
          except OSError as error:
              print(f"::warning::No comment was posted ({error}). A fork may not post one. The card is in the job's summary.")

      - name: End with the gate's exit code
        run: exit "$CHECKUP_CODE"
