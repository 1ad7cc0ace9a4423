# Checks the memory system on each pull request. Move this to .github/workflows at the top of the
# repository if it is not there, and then pass --config.
name: memcheckup

on:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  checkup:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # lets a version be a git ref, such as ref = "origin/main"
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Keep the models and the judges' work
        uses: actions/cache@v4
        with:
          path: |
            ~/.cache/huggingface
            .memcheckup/cache
          key: memcheckup-${{ hashFiles('checkup.toml', 'requirements.txt') }}
      - name: Install
        # requirements.txt lists your system's packages, and memcheckup by its git URL or wheel.
        run: pip install -r requirements.txt
      - name: Run the checkup
        # While you are still below a line, add --gate regression.
        run: >
          memcheckup run v2 --against v1
          --output report/card.html --output report/card.md --output report/junit.xml
      - name: Put the card in the run's summary
        if: ${{ !cancelled() && hashFiles('report/card.md') != '' }}
        run: cat report/card.md >> "$GITHUB_STEP_SUMMARY"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: health-card
          path: report
