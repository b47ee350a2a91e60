{% macro github(expression) %}{{ "${{ " ~ expression ~ " }}" }}{% endmacro %}
{% macro save(what, always=false) %}
        run: |
          cd "$DIGEST_HOME"
          mkdir -p drafts
          git add --all{{ " archive drafts" if source }}
          {{ "git commit --allow-empty" if always else "git diff --cached --quiet || git commit" }} --quiet --message "Save {{ what }}"
          for attempt in 1 2 3 4 5; do
            git push --quiet origin "HEAD:refs/heads/$BRANCH" && exit 0
            sleep "$attempt"
            # A push landed meanwhile. Archive files are never edited, and of a draft the editor's copy wins whole.
            git -c merge.default=binary pull --quiet --rebase -X ours origin "$BRANCH" || git rebase --abort || true
          done
          exit 1
{%- endmacro %}
{% macro mail_secrets() %}
          DIGEST_SITE_URL: {{ github("steps.pages.outputs.base_url") }}
{% for name in ["SMTP_USERNAME", "SMTP_PASSWORD", "SMTP_TOKEN", "MAIL_SENDER", "MAIL_TO", "MAIL_WEEKLY_TO", "READER_EMAILS", "LEDGER_KEY", "CHATS"] %}
          DIGEST_{{ name }}: {{ github("secrets.DIGEST_" ~ name) }}
{% endfor %}
{%- endmacro %}
{% if not source %}
# Made from templates/init/workflow.yml by `make workflow`. The digest's home is the `data` branch.
{% endif %}
name: Digest

on:
  schedule:
    - cron: "23 5 * * *" # UTC; runs at the start of an hour are dropped most often
{% if source %}
  push:
    paths: ["inbox/**", "digest.toml", "subjects.toml", "templates/**", "readers/**", "docs/**", "mkdocs.yml", ".github/workflows/digest.yml"]
{% endif %}
  workflow_dispatch:
    inputs:
      action:
        description: What to do before the run
        type: choice
        default: nothing
        options: [nothing, approve, draft, add, feature, rename, merge, mute, unmute, pin, move, split, regroup, headline, withdraw, undo, again]
      level:
        description: What rename, merge, mute and pin act on
        type: choice
        default: themes
        options: [themes, topics]
      target:
        description: The theme or topic; for approve, draft and again (to send an edition once more) a date; for add, feature, move, headline and withdraw the paper's link; for regroup the first date; for undo the dump's name
      value:
        description: The new name, headline or note, the theme to merge or move into, keywords with commas, or for again the name of one recipient

env:
{% if source %}
  # To upgrade, end this line with @ and a newer tag or commit.
  DIGEST: "abstract-digest @ git+{{ source }}"
  DIGEST_HOME: .
  BRANCH: {{ github("github.ref_name") }}
{% else %}
  DIGEST: .
  DIGEST_HOME: home
  BRANCH: data
{% endif %}

permissions: {}

concurrency:
  group: digest
  cancel-in-progress: false
  queue: max # or a second edit by hand would cancel one that waits

jobs:
  publish:
    if: github.event_name == 'schedule' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: {{ github("steps.deploy.outputs.page_url") }}
    env:
      DIGEST_REPOSITORY_IS_PRIVATE: {{ github("github.event.repository.private") }}
      GIT_AUTHOR_NAME: Digest
      GIT_AUTHOR_EMAIL: digest@digest.invalid
      GIT_COMMITTER_NAME: Digest
      GIT_COMMITTER_EMAIL: digest@digest.invalid
    steps:
      - uses: actions/checkout@v7
        with:
          ref: {{ github("github.ref_name") }} # the branch as it is now, not as it was when this run was queued

      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
          cache: pip
          cache-dependency-path: {{ ".github/workflows/digest.yml" if source else "pyproject.toml" }}

      - name: Install Digest
{% if source %}
        env:
          INSTALL_TOKEN: {{ github("secrets.DIGEST_INSTALL_TOKEN") }} # only for a private copy of Digest
        run: |
          if [ -n "$INSTALL_TOKEN" ]; then
            export GIT_CONFIG_COUNT=1 GIT_CONFIG_VALUE_0=https://github.com/
            export GIT_CONFIG_KEY_0="url.https://x-access-token:$INSTALL_TOKEN@github.com/.insteadOf"
          fi
          pip install --quiet "$DIGEST"
{% else %}
        run: pip install --quiet "$DIGEST"
{% endif %}
{% if not source %}

      - name: Open the data branch
        run: |
          if [ -n "$(git ls-remote --heads origin "$BRANCH")" ]; then
            git fetch --quiet --depth 1 origin "$BRANCH"
            start=FETCH_HEAD
          else
            start=$(git commit-tree -m "Start the digest's home" "$(git mktree </dev/null)")
          fi
          git worktree add --quiet --detach "$DIGEST_HOME" "$start"
          digest init --home "$DIGEST_HOME"
{% endif %}

      - uses: actions/cache/restore@v6
        with:
          path: |
            {{ "" if source else "home/" }}.cache
            {{ "" if source else "home/" }}public
          key: digest-{{ github("github.run_id") }}-{{ github("github.run_attempt") }}
          restore-keys: digest-

      - id: pages
        uses: actions/configure-pages@v6
        continue-on-error: true # with Pages still off, the papers are archived all the same

      - name: Edit
        id: edit
        if: inputs.action && inputs.action != 'nothing' && inputs.action != 'again'
        continue-on-error: true # a refused edit changes nothing; the last step turns the run red
        env:
          ACTION: {{ github("inputs.action") }}
          LEVEL: {{ github("inputs.level") }}
          TARGET: {{ github("inputs.target") }}
          VALUE: {{ github("inputs.value") }}
        run: |
          set -o pipefail
          case "$ACTION" in
            approve) digest approve --home "$DIGEST_HOME" --no-build -- ${TARGET:+"$TARGET"} ;;
            draft) digest draft --home "$DIGEST_HOME" -- "$TARGET" ;;
            withdraw | undo) digest "$ACTION" --home "$DIGEST_HOME" --no-build -- "$TARGET" ;;
            headline) digest edit --home "$DIGEST_HOME" --no-build "--headline=$VALUE" -- "$TARGET" ;;
            add) digest add --home "$DIGEST_HOME" --no-build -- "$TARGET" ;;
            feature) digest feature --home "$DIGEST_HOME" --no-build "--note=$VALUE" -- "$TARGET" ;;
            regroup) digest themes regroup --home "$DIGEST_HOME" --no-build ${TARGET:+"--since=$TARGET"} ;;
            mute | unmute | split) digest "${LEVEL:-themes}" "$ACTION" --home "$DIGEST_HOME" --no-build -- "$TARGET" ;;
            *) digest "${LEVEL:-themes}" "$ACTION" --home "$DIGEST_HOME" --no-build -- "$TARGET" "$VALUE" ;;
          esac 2>&1 | sed 's/^/    /' | tee --append "$GITHUB_STEP_SUMMARY"

      - name: Read new papers
        id: read
        continue-on-error: true # what is good is still deployed; the last step turns the run red
        env:
          DIGEST_SOURCE_TOKEN: {{ github("secrets.DIGEST_SOURCE_TOKEN") }}
          DIGEST_OPENALEX_KEY: {{ github("secrets.DIGEST_OPENALEX_KEY") }}
          DIGEST_WRITER_KEY: {{ github("secrets.DIGEST_WRITER_KEY") }}
        run: HF_HOME="$DIGEST_HOME/.cache/models" digest run --home "$DIGEST_HOME" --no-build

      - name: Push the archive
{{ save("the archive", always=true) }}

      - name: Build the site
        id: build
        env:
          DIGEST_SITE_URL: {{ github("steps.pages.outputs.base_url") }}
        run: digest build --home "$DIGEST_HOME"

      - id: upload
        uses: actions/upload-pages-artifact@v5
        with:
          name: site-{{ github("github.run_attempt") }} # a job that is run again must not find two of one name
          path: {{ "" if source else "home/" }}public

      # Pages knows a deployment by its commit, and may ignore a second one. actions/deploy-pages would name the
      # commit that started this run. The archive's latest is new each time.
      - name: Deploy
        id: deploy
        env:
          ARTIFACT: {{ github("steps.upload.outputs.artifact_id") }}
          TOKEN: {{ github("github.token") }}
        run: |
          field() { python -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }
          api() { curl --fail-with-body --silent --header "Authorization: Bearer $TOKEN" "$@"; }
          fail() {
            echo "The site was not deployed, and no message was sent. $1" | tee --append "$GITHUB_STEP_SUMMARY"
            exit 1
          }
          deployments="$GITHUB_API_URL/repos/$GITHUB_REPOSITORY/pages/deployments"
          commit=$(git -C "$DIGEST_HOME" rev-parse HEAD)
          proof=$(TOKEN=$ACTIONS_ID_TOKEN_REQUEST_TOKEN api "$ACTIONS_ID_TOKEN_REQUEST_URL") || fail "The job needs the permission id-token: write."
          request="{\"artifact_id\": $ARTIFACT, \"pages_build_version\": \"$commit\", \"oidc_token\": \"$(field value <<< "$proof")\"}"
          reply=$(mktemp)
          code=$(api --data "$request" --output "$reply" --write-out '%{http_code}' "$deployments") || case $code in
            404) fail "Pages is off. Under Settings > Pages, set Source to GitHub Actions, and run this workflow again." ;;
            *) fail "Pages answered $code: $(cat "$reply"). Check Settings > Pages, and run this workflow again." ;;
          esac
          echo "page_url=$(field page_url < "$reply")" >> "$GITHUB_OUTPUT"
          for _ in $(seq 120); do
            status=unknown
            api --output "$reply" "$deployments/$commit" && status=$(field status < "$reply")
            case $status in
              succeed) exit 0 ;;
              deployment_attempt_error) ;; # Pages tries again by itself
              *fail* | *error* | *cancel* | *lost*) fail "Pages reported $status. Run this workflow again." ;;
            esac
            sleep 5
          done
          api --request POST "$deployments/$commit/cancel" || true
          fail "Pages took over ten minutes. Run this workflow again; if the site is large, lower [site] max_mb."

      # If this runner is lost, the next run knows which messages may have gone, and does not repeat them.
      - name: Record what will be sent
        env:
{{ mail_secrets() }}        run: digest send --home "$DIGEST_HOME" --if-configured --prepare

      - name: Push what will be sent
{{ save("what will be sent") }}

      - name: Send email
        id: send
        env:
          ACTION: {{ github("inputs.action") }}
          TARGET: {{ github("inputs.target") }}
          VALUE: {{ github("inputs.value") }}
{{ mail_secrets() }}        run: |
          [ "$ACTION" != again ] || digest send --home "$DIGEST_HOME" "--again=$TARGET" ${VALUE:+"--to=$VALUE"}
          digest send --home "$DIGEST_HOME" --if-configured

      - name: Push the mail ledger
        if: always() && steps.build.outcome != 'skipped' # it also holds a failure of the build
{{ save("the mail ledger") }}

      - uses: actions/cache/save@v6
        if: always() && steps.read.outcome != 'skipped'
        with:
          path: |
            {{ "" if source else "home/" }}.cache
            {{ "" if source else "home/" }}public
          key: digest-{{ github("github.run_id") }}-{{ github("github.run_attempt") }}

      - name: Summarise
        if: always() && steps.read.outcome != 'skipped'
        env:
          EDIT: {{ github("steps.edit.outcome") }}
          READ: {{ github("steps.read.outcome") }}
          DEPLOY: {{ github("steps.deploy.outcome") }}
        run: |
          word=$([ "$DEPLOY" = success ] && echo published || echo "archived, not deployed")
          digest status --home "$DIGEST_HOME" --runs 1 | sed "s/^/    /; s/ published / $word /" >> "$GITHUB_STEP_SUMMARY"
          for draft in "$DIGEST_HOME"/drafts/*.md; do
            [ -f "$draft" ] || continue
            name="drafts/${draft##*/}"
            printf '\n[Edit %s](%s), then run this workflow with "approve". In a public repository, a draft is public.\n' \
              "$name" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/edit/$BRANCH/$name" >> "$GITHUB_STEP_SUMMARY"
          done
          [ "$READ" = success ] && [ "$EDIT" != failure ]
