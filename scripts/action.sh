#!/usr/bin/env bash
# The GitHub Action's one step. Inputs come as variables, so none is ever read as shell. Nothing of the rated repository is run.
set -euo pipefail

base=${BASE:-}
if [[ -z $base && ${GITHUB_REF:-} == refs/pull/*/merge && $(git rev-parse HEAD) == "${GITHUB_SHA:-}" ]]; then
  # A pull request is checked out merged into its base, which may have moved since the event.
  base=$(git cat-file commit HEAD | sed -n '2s/^parent //p')
fi
base=${base:-${EVENT_BASE:-}}
if [[ $base =~ ^0*$ ]]; then
  echo "::error::This event has no earlier commit to compare with. Give one as the input base."
  exit 2
fi
if ! git rev-parse --quiet --verify --end-of-options "$base^{commit}" >/dev/null; then
  depth=()
  if [[ $(git rev-parse --is-shallow-repository) == true ]]; then depth=(--depth=1); fi
  git fetch --quiet --no-tags ${depth[@]+"${depth[@]}"} -- origin "$base"
  base=$(git rev-parse FETCH_HEAD)
fi

flags=(--markdown "--base=$base")
if [[ -n ${DEPLOYMENT:-} && -n ${SKILLGAUGE_KEY:-} ]]; then
  flags+=("--deployment=$DEPLOYMENT")
else
  if [[ -n ${DEPLOYMENT:-} ]]; then echo "::notice::There is no key, so the deployment's policy was not used."; fi
  if [[ -n ${PRESET:-} ]]; then flags+=("--preset=$PRESET"); fi
fi
if [[ -n ${MIN_QUALITY:-} ]]; then flags+=("--min-quality=$MIN_QUALITY"); fi
if [[ -n ${BASELINE:-} ]]; then flags+=("--baseline=$BASELINE"); fi

report=$(mktemp "$RUNNER_TEMP/skillgauge-XXXXXX")
status=0
env -u COMMENT_TOKEN node "$GITHUB_ACTION_PATH/bin/skillgauge.mjs" rate "${flags[@]}" -- "${SKILLS:-.}" >"$report" || status=$?
if [[ $status -gt 1 || ! -s $report ]]; then exit 2; fi
cat "$report" >>"$GITHUB_STEP_SUMMARY"
echo "report=$report" >>"$GITHUB_OUTPUT"

comment() {
  local issues="repos/$GITHUB_REPOSITORY/issues" earlier
  export GH_TOKEN=$COMMENT_TOKEN
  earlier=$(gh api --paginate "$issues/$COMMENT_ON/comments" \
    --jq '.[] | select(.user.type == "Bot" and (.body | startswith("<!-- skillgauge -->"))) | .id') || return
  if [[ -n $earlier ]]; then
    gh api --silent --method PATCH "$issues/comments/${earlier%%$'\n'*}" --field "body=@$report"
  elif ! grep -q '^### .* No skill changed$' "$report"; then
    gh api --silent "$issues/$COMMENT_ON/comments" --field "body=@$report"
  fi
}
if [[ -n ${COMMENT_ON:-} ]] && ! comment; then
  echo "::notice::The comment could not be written; it needs pull-requests: write. The report is in the job's summary."
fi
if [[ $status == 1 ]]; then echo "::error::This change makes the skills worse. The job's summary says how."; fi
exit "$status"
