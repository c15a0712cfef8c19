# Verifies the results that a pull request adds. Copy it to .github/workflows/ in a fork of nixbench.
# The program and the tasks come from the base branch. Of the pull request, only its new results are read, as data.
name: Verify results

on:
  pull_request:
    paths: ["results/**"]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    env:
      BASE: ${{ github.event.pull_request.base.sha }}
      HEAD: ${{ github.event.pull_request.head.sha }}
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.head.sha }}
          fetch-depth: 0
          persist-credentials: false
          path: proposed
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          persist-credentials: false
          path: host
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Install nixbench
        run: pip install --constraint host/requirements-dev.txt ./host

      - name: Allow sandboxes
        # Ubuntu's AppArmor denies them by default.
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - name: Take the new results, and refuse any other change
        run: |
          if ! git -C proposed diff --quiet --no-renames --diff-filter=a "$BASE...$HEAD" ||
            ! git -C proposed diff --quiet --no-renames "$BASE...$HEAD" -- . ':!results'; then
            echo "A submission only adds files under results/. Send other changes in a pull request of their own."
            exit 1
          fi
          mkdir submission
          git -C proposed diff -z --name-only --no-renames "$BASE...$HEAD" >added
          git -C proposed read-tree "$HEAD"
          git -C proposed checkout-index -z --stdin --prefix="$PWD/submission/" <added

      - name: Get the pinned sources
        run: |
          if grep -rhs --include=plan.json '"suite":' submission | grep -qv '"core"'; then
            nixbench setup --no-validate
          fi

      - name: Verify
        run: nixbench verify submission/results
