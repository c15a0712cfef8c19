# Runs one agent on request, and opens a pull request with its results.
# Copy it to .github/workflows/ in a fork of nixbench, and add the provider's key as a secret.
name: Run an agent

on:
  workflow_dispatch:
    inputs:
      agent:
        description: The adapter
        type: choice
        options: [codex, claude-code, gemini-cli]
      model:
        description: The model's name
        required: true
      suite:
        description: The tasks
        type: choice
        options: [core, nixpkgs, all]
      max-cost:
        description: The most to spend, in US dollars
        default: "20"

permissions:
  contents: write
  pull-requests: write

jobs:
  run:
    runs-on: ubuntu-24.04
    timeout-minutes: 360
    env:
      AGENT: ${{ inputs.agent }}
      MODEL: ${{ inputs.model }}
      SUITE: ${{ inputs.suite }}
      MAX_COST: ${{ inputs.max-cost }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v4
        with:
          node-version: "22"

      - name: Install nixbench and the agent
        run: |
          pip install --constraint requirements-dev.txt .
          case "$AGENT" in
            codex) npm install --global @openai/codex ;;
            claude-code) npm install --global @anthropic-ai/claude-code ;;
            gemini-cli) npm install --global @google/gemini-cli ;;
          esac

      - name: Allow sandboxes
        # Ubuntu's AppArmor denies them by default. This runner is thrown away afterwards.
        run: |
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          nixbench doctor

      - name: Get the pinned sources
        if: inputs.suite != 'core'
        run: nixbench setup

      - name: Check that the results can be pushed
        run: git push --dry-run origin "HEAD:refs/heads/results/$GITHUB_RUN_ID"

      - name: Run
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
          ANTHROPIC_API_KEY: ${{ secrets.ANTHROPIC_API_KEY }}
          GEMINI_API_KEY: ${{ secrets.GEMINI_API_KEY }}
        # Exit 1 means that the agent failed a task, which is a result like any other.
        run: |
          nixbench run-all --agent "$AGENT" --model "$MODEL" --suite "$SUITE" --max-cost "$MAX_COST" || [ $? = 1 ]
          nixbench report --format markdown >>"$GITHUB_STEP_SUMMARY"

      - name: Take out what the evaluators said
        # Their logs and notes can quote hidden inputs, and whoever reads the repository can read what follows.
        id: private
        if: always() && hashFiles('results/**') != ''
        run: |
          find results -name check.log -delete
          find results -name result.json -o -name score.json -o -name summary.json | while read -r file; do
            record=$(jq 'del(.. | objects | .notes)' "$file")
            printf '%s\n' "$record" >"$file"
          done

      - name: Keep the evidence, even of a run that is incomplete
        if: always() && steps.private.outcome == 'success'
        uses: actions/upload-artifact@v4
        with:
          name: results
          path: results

      - name: Propose the results
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git switch --create "results/$GITHUB_RUN_ID"
          git add --force results
          git -c user.name=nixbench -c user.email=nixbench@users.noreply.github.com \
            commit --message "Add results of $MODEL in $AGENT"
          git push origin HEAD
          # By default a repository doesn't let Actions open pull requests.
          gh pr create --fill ||
            echo "Open the pull request: $GITHUB_SERVER_URL/$GITHUB_REPOSITORY/compare/results/$GITHUB_RUN_ID" |
            tee --append "$GITHUB_STEP_SUMMARY"
