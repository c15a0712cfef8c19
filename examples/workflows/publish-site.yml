# Rebuilds the site and publishes it on GitHub Pages whenever results or showcase data are merged.
# Copy it to .github/workflows/ in a fork of nixbench, and set the repository's Pages source to GitHub Actions.
name: Publish the site

on:
  push:
    branches: [main]
    paths: ["results/**", "showcase/**", "tasks/**"]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Install nixbench
        run: pip install --constraint requirements-dev.txt .

      - name: Allow sandboxes
        # React artifacts are built in one, and Ubuntu's AppArmor denies that by default.
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0

      - name: Remember what has been verified
        uses: actions/cache@v4
        with:
          path: ~/.cache/nixbench/verified
          key: verified-${{ github.run_id }}
          restore-keys: verified-

      - name: Verify new results
        if: hashFiles('results/**') != ''
        # Exit 1 means that a run has a problem. Its row is published without the mark.
        run: |
          if grep -rhs --include=plan.json '"suite":' results | grep -qv '"core"'; then
            nixbench setup --no-validate
          fi
          nixbench verify --only-new || [ $? = 1 ]

      - name: Build
        run: |
          nixbench showcase validate
          nixbench site _site

      - uses: actions/upload-pages-artifact@v3
        with:
          path: _site
      - id: deploy
        uses: actions/deploy-pages@v4
